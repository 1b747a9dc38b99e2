package skill

import (
	"slices"
	"strings"
)

// mapRequests returns a copy of an effect with each request changed. One that loses terms has the step studied again.
// The numbers in a question have a contract too, which is changed as if it were a write's.
func (e *Effect) mapRequests(change func(Write) Write) *Effect {
	if e == nil {
		return nil
	}
	c := *e
	changeRequest := func(old Write) Write {
		changed := change(old)
		if changed.losesTermsOf(old) {
			c.Edition = 0
		}
		return changed
	}
	changeNumbers := func(numbers *Contract) *Contract { return changeRequest(Write{Contract: numbers}).Contract }
	c.Writes, c.Dialogs = slices.Clone(e.Writes), slices.Clone(e.Dialogs)
	for i, old := range e.Writes {
		c.Writes[i] = changeRequest(old)
	}
	for i, dialog := range e.Dialogs {
		c.Dialogs[i].Numbers = changeNumbers(dialog.Numbers)
	}
	c.AsksNumbers = changeNumbers(e.AsksNumbers)
	return &c
}

func (w Write) losesTermsOf(old Write) bool {
	return w.AwaitsStudy() && !old.AwaitsStudy() || w.Contract == nil && old.Contract != nil
}

// AwaitsStudy reports whether a write lacks its contract, or a term of it.
func (w Write) AwaitsStudy() bool {
	if w.Contract == nil {
		return w.Class.Changes() || w.Required()
	}
	return slices.ContainsFunc(w.Terms(), Term.isUnlearned)
}

// isUnlearned reports whether the term only stands in for one that the next good run learns.
func (t Term) isUnlearned() bool { return t.Origin == OriginAny && !t.ByPerson }

// withoutContract returns a write that learns its contract again, and then gets back what people have decided.
func (w Write) withoutContract() Write {
	waiting := w.personsTerms()
	var taught []Term
	for _, term := range w.Decided.Taught {
		if term.Origin == OriginInput {
			taught = append(taught, term.Bare())
		}
	}
	w.Contract, w.Decided = nil, Decided{Taught: taught, Waiting: waiting}
	return w
}

// relearning is withoutContract for a write that steps lead up to. Until it has a contract again, it must carry the inputs that they still type.
// A request that has only marks keeps them, since they follow no step.
func (w Write) relearning(steps []Step) Write {
	if !w.HasContract() {
		return w
	}
	carries := map[string]string{}
	for _, term := range w.Terms() {
		spelledOut := term.Origin == OriginInput && term.Form == "" && term.Chance == "" && HasSlot(term.Value) && len(References(term.Value)) == 0
		typesIt := func(s Step) bool { return s.Action.Has(Types) && s.Value == term.Value }
		if spelledOut && slices.ContainsFunc(steps, typesIt) && len(TermsOf(w.Terms(), term.Field)) == 1 {
			carries[term.Field] = term.Value
		}
	}
	if w = w.withoutContract(); len(carries) > 0 {
		w.Carries = carries
	}
	return w
}

func (w Write) allTerms() []Term {
	return slices.Concat(w.Terms(), w.Decided.Taught, w.Decided.Waiting)
}

// MapTerms returns the write with each term changed, also those that are not in force.
func (w Write) MapTerms(change func(Term) Term) Write {
	each := func(terms []Term) []Term {
		terms = slices.Clone(terms)
		for i := range terms {
			terms[i] = change(terms[i])
		}
		return terms
	}
	w.Decided = Decided{Taught: each(w.Decided.Taught), Waiting: each(w.Decided.Waiting)}
	if w.Contract == nil {
		return w
	}
	return w.withContract(each(w.Terms()))
}

// MapTerms is Write.MapTerms for each request of an effect.
func (e *Effect) MapTerms(change func(Term) Term) *Effect {
	return e.mapRequests(func(w Write) Write { return w.MapTerms(change) })
}

// WithoutTerms returns an effect without the terms that may not be kept. Their fields go unchecked until the next good run
// learns them again. The other fields stay checked, unless the fault is in a field's name.
func (e *Effect) WithoutTerms(unwanted func(Term) bool) *Effect {
	return e.mapRequests(func(w Write) Write { return w.withoutTerms(unwanted) })
}

func (w Write) withoutTerms(unwanted func(Term) bool) Write {
	faulty := fieldsWhere(w.allTerms(), unwanted)
	if len(faulty) == 0 {
		return w
	}
	for field := range faulty {
		if unwanted(Term{Field: field}) {
			w = w.withoutContract()
			break
		}
	}
	w.Decided.Waiting = termsWhere(w.Decided.Waiting, func(t Term) bool { return !unwanted(t) })
	w.Decided.Taught = termsWhere(w.Decided.Taught, func(t Term) bool { return !faulty[t.Field] })
	if inForce := fieldsWhere(w.Terms(), unwanted); len(inForce) > 0 {
		w = w.withContract(varyingIn(w.Terms(), inForce))
	}
	return w
}

// fieldsWhere returns the set of the fields that have a term which passes a test.
func fieldsWhere(terms []Term, test func(Term) bool) map[string]bool {
	fields := map[string]bool{}
	for _, term := range termsWhere(terms, test) {
		fields[term.Field] = true
	}
	return fields
}

// varyingIn returns terms by which some fields may hold anything.
func varyingIn(terms []Term, fields map[string]bool) (changed []Term) {
	done := map[string]bool{}
	for _, term := range terms {
		switch {
		case !fields[term.Field]:
			changed = append(changed, term)
		case !done[term.Field]:
			changed, done[term.Field] = append(changed, Varying(term.Field)...), true
		}
	}
	return changed
}

// holds reports whether a term spells out a text, in any letter case.
func (t Term) holds(text string) bool {
	spelled := strings.ToLower(LiteralPart(t.Field + " " + t.Value + " " + t.Chance))
	return ContainsWhole(spelled, strings.ToLower(text))
}

func (t Term) slots() []int {
	return slotsIn(t.Field + " " + t.Input())
}

// withTermsRenumbered returns an effect with other numbers for the slots of its terms. A term whose slot is gone is learned again.
func (e *Effect) withTermsRenumbered(to func(slot int) int) *Effect {
	lostSlot := func(t Term) bool { return slices.ContainsFunc(t.slots(), func(slot int) bool { return to(slot) < 0 }) }
	return e.WithoutTerms(lostSlot).MapTerms(func(t Term) Term {
		t.Field, t.Follows = Renumber(t.Field, to), Renumber(t.Follows, to)
		if t.Origin == OriginInput {
			t.Value = Renumber(t.Value, to)
		}
		return t
	})
}

// carries reports whether a term is all of what a step typed, in a form that another text can take too.
func (t Term) carries(typed string) bool {
	return t.Origin == OriginInput && t.Form != AsChoice && t.Form != AsTick && t.Value == typed
}

// Retyped returns steps whose writes must carry one text where they carried another. Doing so twice changes nothing more.
func Retyped(steps []Step, old, typed string) []Step {
	steps = slices.Clone(steps)
	for i := range steps {
		steps[i].Effect = steps[i].Effect.MapTerms(func(t Term) Term {
			if old != "" && typed != "" && t.carries(old) {
				t.Value, t.Chance = typed, ""
			}
			return t
		})
	}
	return steps
}

// WithStep returns the steps with one replaced, and with contracts that fit the change.
func WithStep(old []Step, index int, step Step) []Step {
	steps := slices.Clone(old)
	steps[index] = step
	followContracts(steps, old, inPlace(len(old)))
	return steps
}

func inPlace(count int) []int {
	origins := make([]int, count)
	for i := range origins {
		origins[i] = i
	}
	return origins
}

// followContracts fits the contracts of edited steps to what the steps now enter. origins gives each step's old one, or -1.
// A contract is kept wherever it can be told what has changed, since the run that learns one checks only its inputs.
func followContracts(steps, old []Step, origins []int) {
	for at, origin := range origins {
		if origin < 0 || len(steps[at].Effect.Terms()) == 0 && len(steps[at].Requests()) == 0 {
			continue
		}
		retyped, known := retypedBefore(steps[:at+1], old[:origin+1], origins)
		steps[at].Effect = steps[at].Effect.mapRequests(func(w Write) Write {
			if !known || !w.canFollow(retyped) {
				return w.relearning(unmovedSteps(steps[:at+1], old, origins))
			}
			return w.MapTerms(func(t Term) Term {
				if typed, changed := retyped[t.Value]; changed && t.carries(t.Value) {
					t.Value, t.Chance = typed, ""
				}
				return t
			})
		})
	}
}

// unmovedSteps returns the steps that work on the same element as before an edit.
func unmovedSteps(steps, old []Step, origins []int) (unmoved []Step) {
	for i, step := range steps {
		if origins[i] >= 0 && SameTarget(step, old[origins[i]]) {
			unmoved = append(unmoved, step)
		}
	}
	return unmoved
}

// retypedBefore compares the steps that lead up to a write with those that did. It returns the texts that are typed in place of others.
// known is false if anything else has changed that the write may carry.
func retypedBefore(steps, old []Step, origins []int) (retyped map[string]string, known bool) {
	origins = origins[:len(steps)]
	for i, step := range old {
		if shapesWrites(step) && !slices.Contains(origins, i) {
			return nil, false
		}
	}
	retyped = map[string]string{}
	for i, step := range steps {
		switch origin := origins[i]; {
		case !shapesWrites(step):
		case origin < 0, origin >= len(old), !sameChoice(old[origin], step):
			return nil, false
		case old[origin].Value == step.Value:
		case !step.Action.Has(Types), typedTwice(old, origin):
			return nil, false
		default:
			retyped[old[origin].Value] = step.Value
		}
	}
	return retyped, true
}

// shapesWrites reports whether a step can bear on what a later write carries.
func shapesWrites(s Step) bool {
	closesPopup := s.Effect != nil && s.Effect.Popup
	return s.Action.Has(MayWrite|Navigates) && !closesPopup
}

// sameChoice reports whether two steps go to the same place and pick the same things. A button may have another name, and must still send the same.
func sameChoice(a, b Step) bool {
	choice := func(s Step) Step {
		s.Value, s.WaitMS, s.Offset = "", 0, nil
		if t := s.Target; t != nil && t.Role == "button" && !HasSlot(t.Name) {
			s.Target = &Target{Within: t.Within, Frame: t.Frame}
		}
		return s
	}
	return SameStep(choice(a), choice(b))
}

// typedTwice reports whether another step enters the same text, so that a term does not say which of them it follows.
func typedTwice(steps []Step, index int) bool {
	sameValue := func(s Step) bool { return s.Value == steps[index].Value }
	return slices.ContainsFunc(steps[:index], sameValue) || slices.ContainsFunc(steps[index+1:], sameValue)
}

// canFollow reports whether each retyped text shows in the contract, and only as the whole of an input. A question need not show it.
func (w Write) canFollow(retyped map[string]string) bool {
	for old := range retyped {
		literal := strings.TrimSpace(LiteralPart(old))
		carried := slices.ContainsFunc(w.allTerms(), func(t Term) bool { return t.carries(old) })
		elsewhere := slices.ContainsFunc(w.allTerms(), func(t Term) bool {
			return !t.carries(old) && (t.holds(literal) || t.Origin == OriginInput && HasSlot(old) && strings.Contains(t.Value, old))
		})
		if isQuestion := w.Method == ""; elsewhere || !carried && !isQuestion {
			return false
		}
	}
	return true
}

// withoutContracts returns steps whose writes learn their contracts again.
func withoutContracts(steps []Step) []Step {
	steps = slices.Clone(steps)
	for i := range steps {
		steps[i].Effect = steps[i].Effect.mapRequests(func(w Write) Write { return w.relearning(steps[:i+1]) })
	}
	return steps
}

// referringTo returns an effect whose contracts name a secret where they had its value.
func (e *Effect) referringTo(name, value string) *Effect {
	return e.MapTerms(func(t Term) Term {
		if t.Origin == OriginInput {
			t.Value = ReferTo(t.Value, name, value)
		}
		return t
	}).WithoutTerms(func(t Term) bool { return t.holds(value) })
}
