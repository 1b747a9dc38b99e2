package skill

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"rote/internal/platform/fault"
)

// blankValue is what a wording's blank reads as, when the wording is taken for a task.
const blankValue = "…"

// Reslot fits an edited script to a task. had is how many inputs the script had before the edit, and known are its wordings, its task first.
// Each of the task's values is an {{input:name}}, a bare blank for an input that the steps still use, or a literal of the
// script, which becomes a slot wherever teaching would put one. An input that is neither used nor in the task is dropped.
func Reslot(script Script, had int, known []Wording, task Task) (Succession, error) {
	script, open, err := script.withOpenSlots(known[0])
	if err != nil {
		return Succession{}, err
	}
	placer := blankPlacer{task: task, inputs: script.Inputs, known: known, literals: map[int]string{}}
	if placer.slots, err = task.namedBlanks(script.Inputs); err != nil {
		return Succession{}, err
	}
	literals := make([]string, len(script.Inputs))
	for blank, value := range task.Slots {
		if value == blankValue || value == "..." {
			continue
		}
		if slices.Index(task.Slots, value) < blank {
			return Succession{}, fault.Invalid("task", "quotes one value twice, so Rote cannot tell which goes where")
		}
		placer.slots[blank], placer.literals[blank] = len(literals), value
		literals, script.Inputs = append(literals, value), append(slices.Clip(script.Inputs), Input{Required: true})
	}
	if err := cmp.Or(script.checkUnused(known[0], placer, len(open), had), placer.place(open)); err != nil {
		return Succession{}, err
	}
	script = script.blanked(literals)
	task.Slots, task.Inputs, task.Blanks = literals, script.Inputs, placer.slots
	script.Inputs = proposeInputs(task, script)
	if err := cmp.Or(script.checkLiterals(literals), script.checkPasswordInputs()); err != nil {
		return Succession{}, err
	}
	return script.withoutUnused(task, had), nil
}

// withOpenSlots returns the slots that a bare blank may stand for: those of the old task that are still used, and one
// that a step has made by using the next number.
func (s Script) withOpenSlots(old Wording) (_ Script, open []int, err error) {
	used := s.slots()
	open = slices.DeleteFunc(slices.Clone(old.BlankSlots()), func(slot int) bool { return !slices.Contains(used, slot) })
	// Were a new slot allowed beside an unused one, a slip of the finger would swap their meanings.
	for len(open) >= len(old.BlankSlots()) && slices.Contains(used, len(s.Inputs)) {
		open, s.Inputs = append(open, len(s.Inputs)), append(slices.Clip(s.Inputs), Input{Required: true})
	}
	if at := slices.IndexFunc(used, func(slot int) bool { return slot < 0 || slot >= len(s.Inputs) }); at >= 0 {
		return s, nil, fault.Invalid("task", "has no value for %s, which a step uses", s.Inputs.shown(used[at]))
	}
	return s, open, nil
}

// checkUnused refuses a task that still asks for an input which no step uses, and a new input which none does.
func (s Script) checkUnused(old Wording, placer blankPlacer, open, had int) error {
	used := s.slots()
	for slot, in := range placer.inputs {
		hasBareBlank := len(placer.bare()) > open && slices.Contains(old.BlankSlots(), slot)
		switch {
		case slices.Contains(used, slot) || in.IsOutput():
		case hasBareBlank || slices.Contains(placer.slots, slot):
			return fault.Invalid("task", "has %s, which no step uses; take it out, or use it in a step", in.Shown())
		case slot >= had:
			return fault.Invalid("inputs", "has %s, which no step uses; write %s in a step", in.Shown(), in.Reference())
		}
	}
	return nil
}

// checkLiterals refuses a quoted value that has not become a sound slot.
func (s Script) checkLiterals(literals []string) error {
	for slot, value := range literals {
		if value != "" && !slices.Contains(s.slots(), slot) {
			return fault.Invalid("task", "quotes a value that no step holds; spell it exactly as a step does")
		}
		if i := slices.IndexFunc(s.Steps, func(step Step) bool { return step.spellsOut(value) }); i >= 0 {
			return fault.Invalid("task", "quotes a value that the selector of step %d spells out; give that step a name first", i+1)
		}
	}
	return nil
}

// checkPasswordInputs refuses a default or an example of an input that the edited steps have made a password.
func (s Script) checkPasswordInputs() error {
	for slot, in := range s.Inputs {
		if s.isPassword(slot) && in.Default+in.Example != "" {
			return fault.Invalid("inputs", "has a default or an example for %s, which would store a password in clear; take it out", in.Shown())
		}
	}
	return nil
}

// withoutUnused drops the slots that no step uses. Of the script's slots, the first had are old.
func (s Script) withoutUnused(task Task, had int) Succession {
	order := slices.Compact(slices.Sorted(slices.Values(s.slots())))
	task.Inputs = s.Inputs
	next := Succession{Task: task.reordered(order), Script: s.reordered(order)}
	for slot := range had {
		next.moves = append(next.moves, slices.Index(order, slot))
	}
	return next
}

func (s Script) renumbered(to func(slot int) int) Script {
	s.Start, s.Steps = Renumber(s.Start, to), slices.Clone(s.Steps)
	for i, step := range s.Steps {
		s.Steps[i] = step.mapText(func(p part, template string) string {
			if p == partHint && slices.ContainsFunc(slotsIn(template), func(slot int) bool { return to(slot) < 0 }) {
				return ""
			}
			return Renumber(template, to)
		})
		s.Steps[i].Effect = step.Effect.renumbered(to)
	}
	return s
}

// blanked puts slots in place of literals. An empty literal stands for a slot that is there already.
func (s Script) blanked(literals []string) Script {
	b := NewBlanker(literals)
	if len(b.all()) == 0 {
		return s
	}
	old := s
	s.Start, s.Steps = b.addressTemplate(s.Start), slices.Clone(s.Steps)
	justTyped := false
	for i, step := range s.Steps {
		step.URL, step.Value, step.Text, step.File = b.addressTemplate(step.URL), b.Text(step.Value), b.Text(step.Text), b.Text(step.File)
		if step.Target != nil {
			step.Target = b.targetTemplate(step, !justTyped || offeredInLog(step.Target, literals))
		}
		step.To = b.targetTemplate(Step{Action: step.Action, Target: step.To}, true)
		for _, slot := range b.all() {
			step.Effect = step.Effect.replacing(literals[slot], slotPlaceholder(slot, ""), "")
		}
		b.Done(step)
		s.Steps[i], justTyped = step, step.Action.Has(Types) || justTyped && step.Action == Scroll
	}
	followContracts(s.Steps, old.Steps, inPlace(len(s.Steps)))
	if s.Start != old.Start { // what was fixed now comes with a record
		s.Steps = withoutContracts(s.Steps)
	}
	return s
}

// addressTemplate is URL for an address that is a template already.
func (b *Blanker) addressTemplate(template string) string {
	origin, rest := splitOrigin(template)
	parts := strings.Split(rest, "#")
	for i := range parts {
		parts[i] = b.pathAndQuery(parts[i])
	}
	return origin + strings.Join(parts, "#")
}

// targetTemplate is Target for a target that is a template already.
func (b *Blanker) targetTemplate(step Step, offered bool) *Target {
	pointing := b.pointing(step)
	naming := slices.DeleteFunc(slices.Clone(pointing), func(slot int) bool { return b.typed[slot] && !offered })
	slots := map[part][]int{partName: naming, partContext: pointing, partHint: b.all()}
	return step.Target.mapText(partName, func(p part, template string) string {
		if p == partCSS {
			return b.selector(template, pointing, step.Action)
		}
		return b.text(template, slots[p])
	})
}

// QuoteIn puts a value in quotes where a task spells it out, in any letter case, and reports whether it does.
func QuoteIn(task, value string) (string, bool) {
	anyCase := regexp.MustCompile(`(?i)` + regexp.QuoteMeta(strings.ToValidUTF8(value, "")))
	var out strings.Builder
	found := false
	for _, span := range splitQuotes(task) {
		found = found || span.quoted && span.inner == value
		for _, shown := range anyCase.FindAllString(span.raw, 8) {
			if at := indexWhole(span.raw, shown, 0); at >= 0 && !span.quoted && !found {
				span.raw, found = span.raw[:at]+Phrase(Blank, []string{value})+span.raw[at+len(shown):], true
			}
		}
		out.WriteString(span.raw)
	}
	return out.String(), found
}

// Asking returns a task that also quotes a value: where it spells it out, or else at its end, after the value's label.
func Asking(task, label, value string) string {
	if quoted, found := QuoteIn(task, value); found && value != blankValue {
		return quoted
	}
	lead := " with "
	if strings.Contains(task, lead) {
		lead = " and "
	}
	if label = strings.ToLower(usableLabel(label)); label != "" {
		lead += strayQuotes.Replace(label) + " "
	}
	return strings.TrimRight(task, " .") + lead + Phrase(Blank, []string{value})
}
