package contract

import (
	"slices"
	"strconv"
	"strings"

	"rote/internal/engine/observed"
	"rote/internal/model/skill"
)

// A box that follows a boolean input is taught in one state, and replayed in both. Its term keeps how the taught state was sent.
// The other state is then the box's own value, the opposite word, or no value at all.

// box is one that a step has set as an input says.
type box struct {
	// note is that step's, and template stands for the state.
	note     int
	template string
	ticked   bool
	// names are what the page calls it.
	names []string
}

// boxesOf returns those that the scene's steps have set.
func boxesOf(s Scene) (boxes []box) {
	for i, note := range s.Notes {
		if !note.Step.TicksByInput() {
			continue
		}
		b := box{note: i, template: note.Step.Value, ticked: saysTicked(s, note.Step.Value)}
		if control, found := controlByID(note.Page, note.Row.Element); found {
			b.names = append(b.names, keyOf(control.Name))
		}
		if target := note.Step.Target; target != nil {
			b.names = append(b.names, strings.Fields(skill.LiteralPart(target.Name))...)
			if target.Described() {
				b.names = append(b.names, keyOf(target.Hints.Field))
			}
		}
		boxes = append(boxes, b)
	}
	return boxes
}

func saysTicked(s Scene, template string) bool {
	ticked, _ := skill.ReadFlag(s.Values.Fill(template))
	return ticked
}

// likeness says how much of a field's name is one of the box's names or words, as "urgent" is of is_urgent.
func (b box) likeness(field string) (letters int) {
	const shortest = 3
	key := keyOf(field)
	for _, name := range b.names {
		name = squashed(name)
		if shared := min(len(name), len(key)); shared >= shortest && (strings.Contains(key, name) || strings.Contains(name, key)) {
			letters += shared
		}
	}
	return letters
}

// learnTicks gives each box the field that says its state, in place of whatever else was made of that field.
func (l *learner) learnTicks(learned []learnedField) []learnedField {
	for _, b := range boxesOf(l.scene) {
		term := skill.Term{Origin: skill.OriginInput, Value: b.template, Form: skill.AsTick}
		control, isControl := l.controlOfBox(b)
		own := slices.IndexFunc(learned, func(f learnedField) bool { return isControl && f.isFrom(control) && holdsValue(control, f.sent.Value) })
		at := own
		if at < 0 {
			at = l.fieldOfBox(b, control, learned)
		}
		switch {
		case own >= 0, at < 0 && isControl && l.isSentWithForm(control, learned):
			term.Field, term.Source = l.nameOf(skill.Pair{Name: control.Name}), skill.InControl
		case at < 0:
			continue
		case !l.scene.Blanker.MayStore(learned[at].sent.Value) || len(learned[at].sent.Value) > longestLiteral:
			continue
		case b.ticked:
			term.Ticked = learned[at].sent.Value
		default:
			term.Unticked = learned[at].sent.Value
		}
		learned = l.withTick(learned, at, term)
	}
	return learned
}

func (f learnedField) isFrom(control observed.FormField) bool {
	return len(controlsNamed(observed.Holdings{Controls: []observed.FormField{control}}, f.sent.Name)) > 0
}

// controlOfBox returns the form's field that a box is, as it stands before the write. If its own click writes, that is as the click leaves it.
func (l *learner) controlOfBox(b box) (observed.FormField, bool) {
	note := l.scene.Notes[b.note]
	control, found := controlByID(l.scene.current().Page, note.Row.Element)
	if former, existed := controlByID(note.Page, note.Row.Element); !found && existed { // the page has drawn it again
		alike := controlsWhose(l.scene.current().Page, func(name string) bool { return name == former.Name })
		alike = slices.DeleteFunc(alike, func(c observed.FormField) bool { return !c.Ticks })
		if found = len(alike) == 1; found {
			control = alike[0]
		}
	}
	if b.note == len(l.scene.Notes)-1 {
		control.Values = ownValues(l.scene, b)
	}
	return control, found && control.Ticks
}

// ownValues returns what a box sends as a form's field, or nothing if it is to be unticked.
func ownValues(s Scene, b box) []string {
	if !b.ticked {
		return nil
	}
	return []string{s.Notes[b.note].Row.Ticked}
}

// isSentWithForm reports whether a box that sent nothing belongs to a form whose other fields the write has under their own names.
func (l *learner) isSentWithForm(box observed.FormField, learned []learnedField) bool {
	return len(box.Values) == 0 && box.Named && slices.ContainsFunc(learned, func(f learnedField) bool {
		control, _, isControl := l.controlOf(f.sent)
		return isControl && control.Form == box.Form && control.Name == f.sent.Name
	})
}

// fieldOfBox returns the place of the field in which a script sends a box's state, or -1. The surest sign comes first.
func (l *learner) fieldOfBox(b box, control observed.FormField, learned []learnedField) int {
	isUnsent := !slices.ContainsFunc(l.scene.Notes[b.note:len(l.scene.Notes)-1], func(n Note) bool { return n.Wrote })
	return firstBest(learned, l.mayTellState,
		func(f learnedField) int { return count(control.Ticks && f.isFrom(control) && isFlag(f.sent.Value)) },
		func(f learnedField) int { return count(l.wasSetWith(b, f.sent)) },
		func(f learnedField) int {
			return b.likeness(f.sent.Name) * count(isFlag(f.sent.Value)) * count(!l.isLikelierOfOther(b, f))
		},
		func(f learnedField) int {
			return count(isUnsent && f.sent.Value == strconv.FormatBool(b.ticked) && !l.isLikelierOfOther(b, f))
		},
		func(f learnedField) int {
			return b.likeness(f.sent.Name) * count(isUnsent && f.Origin == skill.OriginFixed && !l.isLikelierOfOther(b, f))
		},
	)
}

// mayTellState rules out the fields that are known to be something else: another input, or another field that a person sees.
func (l *learner) mayTellState(f learnedField) bool {
	control, _, isControl := l.controlOf(f.sent)
	setByInput := isControl && slices.ContainsFunc(boxesOf(l.scene), func(b box) bool { return l.scene.Notes[b.note].Row.Element == control.ID })
	return f.Origin != skill.OriginInput && f.sent.Value != "" && (!isControl || control.Hidden || setByInput)
}

func (l *learner) isLikelierOfOther(b box, f learnedField) bool {
	return slices.ContainsFunc(boxesOf(l.scene), func(other box) bool { return other.likeness(f.sent.Name) > b.likeness(f.sent.Name) })
}

// wasSetWith reports whether a hidden field came to hold its value as a box was clicked.
func (l *learner) wasSetWith(b box, field skill.Pair) bool {
	control, _, isControl := l.controlOf(field)
	if !isControl || !control.Hidden {
		return false
	}
	changer, changed := l.changedBy(control)
	return changed && changer == b.note && l.existedAt(changer, control)
}

// firstBest returns the place of the one field that scores highest, by the first measure that singles one out, or -1.
func firstBest(fields []learnedField, counts func(learnedField) bool, measures ...func(learnedField) int) int {
	for _, measure := range measures {
		best, highest := -1, 0
		for i, field := range fields {
			switch score := measure(field); {
			case score == 0, score < highest, !counts(field):
			case score == highest:
				best = -1
			default:
				best, highest = i, score
			}
		}
		if best >= 0 {
			return best
		}
	}
	return -1
}

func count(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

// withTick gives a field a box's term, or adds the term if at is -1. It drops the hidden twin that some forms send for "not ticked".
func (l *learner) withTick(learned []learnedField, at int, term skill.Term) []learnedField {
	if at < 0 {
		return append(learned, learnedField{Term: term})
	}
	term.Field = learned[at].Field
	learned[at].Term = term
	return slices.DeleteFunc(learned, func(f learnedField) bool {
		state, isState := skill.ReadFlag(f.sent.Value)
		return f.Field == term.Field && f.Form != skill.AsTick && isState && !state && l.isHiddenValue(f.sent)
	})
}

func (l *learner) isHiddenValue(field skill.Pair) bool {
	return slices.ContainsFunc(controlsNamed(l.scene.current().Page, field.Name), func(c observed.FormField) bool {
		return c.Hidden && holdsValue(c, field.Value)
	})
}

func isFlag(value string) bool {
	_, isState := skill.ReadFlag(value)
	return isState
}

// takeTick marks the values that say a box's state, and reports whether that is the state which the input asks for.
// alone is set if the field has no other term, so that no other box can have sent a 1 or a "yes" in it.
func takeTick(s Scene, term skill.Term, sent []skill.Pair, free []bool, alone bool) bool {
	want := saysTicked(s, term.Value)
	var own []string
	for _, b := range boxesOf(s) {
		if b.template == term.Value {
			own = append(own, ownValues(s, b)...)
		}
	}
	said := map[bool]bool{}
	for i, field := range sent {
		state, isState := stateOf(term, field.Value, own, alone)
		if free[i] && isState && !said[state] {
			free[i], said[state] = false, true
		}
	}
	if want {
		return said[true] // with a twin that says otherwise, sites take the box's word
	}
	mustBeSaid := term.Unticked != "" || isInverted(term)
	return !said[true] && (said[false] || !mustBeSaid)
}

// stateOf reads one value of a box's field.
func stateOf(term skill.Term, value string, own []string, alone bool) (ticked, isState bool) {
	flag, isWord := skill.ReadFlag(value)
	taught := term.Ticked + term.Unticked
	switch {
	case taught != "" && value == taught:
		return term.Ticked != "", true
	case slices.Contains(own, value) && !isInverted(term):
		return true, true
	case !alone:
		return false, false
	case taught == "": // a number may be another box's own value
		return flag, isWord && (!flag || value == "true")
	case isFlag(taught):
		return flag != isInverted(term), isWord
	}
	return term.Ticked == "", true // the page has words of its own, and this is not the taught one
}

// isInverted reports whether a field says the opposite of its box, as silent=false does for "Notify".
func isInverted(term skill.Term) bool {
	flag, isWord := skill.ReadFlag(term.Ticked + term.Unticked)
	return isWord && flag != (term.Ticked != "")
}

// isNewTick reports whether a field that teaching did not see is a ticked box's. A script may leave out one that is not ticked.
func (c *checker) isNewTick(field skill.Pair) bool {
	flag, _ := skill.ReadFlag(field.Value)
	return slices.ContainsFunc(boxesOf(c.scene), func(b box) bool {
		hasTerm := slices.ContainsFunc(c.terms, func(t skill.Term) bool { return t.Form == skill.AsTick && t.Value == b.template })
		isOn := flag || slices.Contains(ownValues(c.scene, b), field.Value)
		return b.ticked && !hasTerm && isOn && b.likeness(field.Name) > 0
	})
}
