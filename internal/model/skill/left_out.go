package skill

import (
	"slices"
	"strings"

	"rote/internal/platform/fault"
)

// LeftOut has the slots, counted from 0, of the optional inputs that a run was not given.
type LeftOut []int

// All reports whether a template has slots, and only ones that are left out.
func (out LeftOut) All(template string) bool { return out.allOf(slotsIn(template)) }

// Any reports whether a template has a slot that is left out.
func (out LeftOut) Any(template string) bool { return out.anyOf(slotsIn(template)) }

func (out LeftOut) allOf(slots []int) bool {
	return len(slots) > 0 && !slices.ContainsFunc(slots, func(slot int) bool { return !slices.Contains(out, slot) })
}

func (out LeftOut) anyOf(slots []int) bool {
	return slices.ContainsFunc(slots, func(slot int) bool { return slices.Contains(out, slot) })
}

// Skips returns, for each step that a run passes over, the slot for whose sake the step is there.
// Those are the steps that enter, pick or wait for what is left out, and the steps that only work the same field.
func (out LeftOut) Skips(steps []Step) map[int]int {
	skips := map[int]int{}
	for i, step := range steps {
		if !out.skips(step) {
			continue
		}
		slots := step.Slots()
		slot := slots[slices.IndexFunc(slots, func(slot int) bool { return slices.Contains(out, slot) })]
		for at, end := firstOfField(steps, i), lastOfField(steps, i); at <= end; at++ {
			skips[at] = slot
		}
	}
	// A list that stays open serves the next pick too, whose input may be given.
	for i, step := range steps {
		if _, skipped := skips[i]; !skipped && step.picksFromList() {
			delete(skips, openerOf(steps, i))
		}
	}
	return skips
}

// skips reports whether a step has nothing to do. A text that also has an input which is given is typed without the others.
func (out LeftOut) skips(step Step) bool {
	if step.Action.Has(Asserts) {
		return out.Any(step.Text)
	}
	return out.All(step.Enters())
}

// Enters returns the template of what a step gives a field: its text, option, state or file, or the name of the option that it clicks.
func (s Step) Enters() string {
	switch {
	case s.Action.Has(TakesFile):
		return s.File
	case s.Action.Has(SetsField) && s.Value != "":
		return s.Value
	case s.choosesTarget():
		return s.Target.Name
	}
	return ""
}

// choosesTarget reports whether a step's target is itself what is chosen: an option, a day, a box, a radio button or a chip.
func (s Step) choosesTarget() bool {
	if s.Target == nil || !s.ClicksPlainly() && !s.Action.Has(Ticks) {
		return false
	}
	isChoice := slices.Contains([]string{"option", "radio", "checkbox", "menuitemradio", "menuitemcheckbox", RoleDay}, s.Target.Role)
	if e := s.Effect; e != nil && s.Target.Role != "tab" {
		isChoice = isChoice || e.Pick != nil || e.Toggles != "" || e.Flip != nil
	}
	return isChoice || s.Action.Has(Ticks)
}

func (s Step) picksFromList() bool {
	return s.ClicksPlainly() && s.Effect != nil && s.Effect.Pick != nil
}

// staysOnPage reports whether a step has been seen to neither write nor lead anywhere.
func (s Step) staysOnPage() bool {
	e := s.Effect
	return e != nil && !e.Wrote() && !e.Navigates && !e.OpensTab && !e.Downloads && e.Address == nil
}

// openerOf returns the click that opened the list which a step picks from or types into, or -1.
func openerOf(steps []Step, at int) int {
	for i := at - 1; i >= 0; i-- {
		step := steps[i]
		narrows := step.Action.Has(Types) && steps[i+1].picksFromList()
		switch {
		case step.Action.Has(Scrolls), narrows, step.picksFromList() && step.Effect.StaysOpen():
			continue
		case !step.ClicksPlainly() || !step.staysOnPage() || step.choosesTarget() || len(step.Slots()) > 0:
			return -1
		case step.Effect.Removes, step.Effect.Unfolds: // it has brought up a part of the form, and not only a list
			return -1
		}
		return i
	}
	return -1
}

// firstOfField returns the first of the steps that lead up to one which picks an option: typing to narrow the list, and opening it.
func firstOfField(steps []Step, at int) int {
	if !steps[at].picksFromList() {
		return at
	}
	first := at
	if at > 0 && steps[at-1].Action.Has(Types) && isSameSearch(steps[at-1], steps[at]) {
		first--
	}
	opener := openerOf(steps, at)
	// A click before the typing may have opened the whole form. It has opened only the list if it was on a field.
	if opener < 0 || first < at && !opensList(steps[opener]) {
		return first
	}
	if slices.ContainsFunc(steps[opener+1:first], func(between Step) bool { return !between.Action.Has(Scrolls) }) {
		return first
	}
	return opener
}

// isSameSearch reports whether what a step types serves only to find what the next one picks.
func isSameSearch(typing, pick Step) bool {
	return !typing.Effect.Wrote() && (!HasSlot(typing.Value) || LeftOut(slotsIn(pick.Enters())).All(typing.Value))
}

func opensList(click Step) bool {
	return slices.Contains([]string{"combobox", "listbox", "textbox", "searchbox", "generic"}, click.Target.Role)
}

// lastOfField returns the last of the steps that finish what one has entered: keys that go to its field, and a click on its suggestion.
func lastOfField(steps []Step, at int) int {
	last := at
	for !steps[at].Action.Has(Asserts) && last+1 < len(steps) && finishesEntry(steps[at], steps[last+1]) {
		last++
	}
	return last
}

func finishesEntry(entry, next Step) bool {
	if !next.staysOnPage() {
		return false
	}
	if next.picksFromList() {
		return entry.Action.Has(Types) && !HasSlot(next.Enters())
	}
	// A key that fetches something may apply other fields too, as Enter does in a row of filters.
	return next.goesToFieldOf(entry) && len(next.Effect.Loads) == 0 && !entry.Effect.StaysOpen()
}

func (s Step) goesToFieldOf(entry Step) bool {
	return s.Action.Has(UsesFocus) && (s.Target == nil || SameTarget(s, entry))
}

// CheckOptional says why a script cannot do without a slot, counted from 0, or returns nil. Its fault names no field; see fault.Under.
func (s Script) CheckOptional(slot int) error {
	out := LeftOut{slot}
	if out.Any(s.Start) {
		return fault.Invalid("", "cannot be left out, since the start address needs it")
	}
	skips := out.Skips(s.Steps)
	for i := range s.Steps {
		if why := out.obstacleAt(s.Steps, i, skips); why != "" {
			return fault.Invalid("", "cannot be left out, since step %d %s", i+1, why)
		}
	}
	return nil
}

// checkOptionals refuses an input that may be left out, if the steps cannot do without it.
func (s Script) checkOptionals() error {
	for slot, in := range s.Inputs {
		if !in.leftOut(in.Default) {
			continue
		}
		if err := s.CheckOptional(slot); err != nil {
			return fault.Under("inputs."+in.Name, fault.Invalid("", "%s; keep it required, or give it a default", err))
		}
	}
	return nil
}

// obstacleAt completes "step 3 …" for one that can be neither skipped nor done without the inputs. It is "" for any other.
func (out LeftOut) obstacleAt(steps []Step, at int, skips map[int]int) string {
	step := steps[at]
	_, skipped := skips[at]
	_, followsSkipped := skips[at-1]
	writesLater := slices.ContainsFunc(steps[at+1:], func(later Step) bool { return later.Effect.Wrote() && !later.Action.Has(Types) })
	switch {
	case out.anyOf(step.finders()):
		return "needs it to find something"
	case step.Action.Has(Clicks) && out.Any(step.Value):
		return "answers a question with it"
	case skipped && step.Effect.Wrote() && (!step.Action.Has(Types) || !writesLater):
		return "saves it on the site"
	case skipped && step.Effect != nil && (step.Effect.Navigates || step.Effect.OpensTab):
		return "leads to another page with it"
	case !skipped && followsSkipped && step.Action.Has(UsesFocus) && step.Target == nil && !steps[at-1].Action.Has(Asserts) && !steps[at-1].Effect.StaysOpen():
		return "presses a key in its field, which does more than enter it"
	}
	return ""
}

// finders lists the slots by which a step finds its page, row or element. The name of an option that it chooses is not among them.
func (s Step) finders() []int {
	if s.choosesTarget() {
		around := *s.Target
		around.Name = ""
		s.Target = &around
	}
	return Step{URL: s.URL, Target: s.Target, To: s.To}.Slots()
}

// Expected returns what a step must bring about in a run without the inputs. The contracts stay as they are.
func (out LeftOut) Expected(taught *Effect) *Effect {
	if taught == nil || len(out) == 0 {
		return taught
	}
	e := taught.mapPhrases(out.asGaps) // this also drops the subject's places that show such an input
	if e.Signs != nil {
		e.Signs.All = out.signs(taught.Signs.All)
	}
	if len(taught.Shows) > 0 && !slices.ContainsFunc(taught.Shows, func(text string) bool { return !out.All(text) }) && !taught.Wrote() {
		e.Changes, e.Shows = false, nil // all that the step did was to show the input, as a button does that adds a tag
	}
	e.Asks = taught.Asks
	e.Dialogs = taught.Dialogs
	out.excuseEchoes(e)
	return e
}

// asGaps puts a gap for the page's own value, or for none, wherever a phrase has an input that is left out.
func (out LeftOut) asGaps(phrase string) string {
	for _, slot := range out {
		phrase = strings.ReplaceAll(phrase, SlotTemplate(slot), leftOutPart)
	}
	return phrase
}

// signs drops those that only show such an input back. A message with one stays, unless another sign confirms the write.
func (out LeftOut) signs(taught []Sign) (signs []Sign) {
	hasOtherMessage := slices.ContainsFunc(taught, func(s Sign) bool { return s.Kind == Says && !s.Optional && !out.All(s.Text) })
	for _, sign := range taught {
		isOnlyMessage := sign.Kind == Says && !hasOtherMessage && alphanumeric(LiteralPart(sign.Text)) != ""
		if out.Any(sign.Row) || out.All(sign.Text) && !isOnlyMessage {
			continue
		}
		sign.Text = out.asGaps(sign.Text)
		signs = append(signs, sign)
	}
	return signs
}

// excuseEchoes lets an answer hold anything, or nothing, in the fields that repeated such an input.
// They are known by the write's own names for it. Where the answer has none of those, any field that repeated an input may be the one.
func (out LeftOut) excuseEchoes(e *Effect) {
	var names []string
	for _, term := range e.Terms() {
		if out.All(term.Input()) {
			names = append(names, lastName(term.Field))
		}
	}
	named := false
	e.eachIndicator(func(indicator *Indicator) {
		if slices.Contains(names, lastName(indicator.Field)) && indicator.Holds != HoldsRecord {
			indicator.Holds, indicator.Value, named = HoldsAnything, "", true
		}
	})
	e.eachIndicator(func(indicator *Indicator) {
		if !named && len(names) > 0 && indicator.Holds == HoldsInput {
			indicator.Holds = HoldsAnything
		}
	})
}

// lastName returns the letters and digits of the last part of a field's name, such as note for order[note] or order.note.
func lastName(field string) string {
	field = strings.TrimRight(field, "[]")
	return alphanumeric(field[strings.LastIndexAny(field, ".[")+1:])
}
