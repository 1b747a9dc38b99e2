package skill

import (
	"regexp"
	"slices"
	"strings"

	"rote/internal/platform/fault"
)

// blankValue is what a wording's blank reads as, when the wording is taken for a task.
const blankValue = "…"

// Reslot fits an edited script, which had some number of slots, to a task. The task's blanks are the slots that the script
// still uses, in their order. Each other quoted value is a literal of the script, and becomes a slot wherever teaching would put one.
// moved reports whether the slots now differ from the old ones.
func Reslot(script Script, had int, task Task) (fitted Script, moved bool, err error) {
	used := slices.Compact(slices.Sorted(slices.Values(script.slots())))
	var blanks []int
	literals := make([]string, len(task.Slots))
	for slot, value := range task.Slots {
		if value == blankValue || value == "..." {
			blanks = append(blanks, slot)
		} else if literals[slot] = value; slices.Index(task.Slots, value) < slot {
			return script, false, fault.Invalid("task", "quotes one value twice, so Rote cannot tell which goes where")
		}
	}
	if err := checkBlanks(used, had, len(blanks)); err != nil {
		return script, false, err
	}
	script = script.renumbered(func(slot int) int {
		if at := slices.Index(used, slot); at >= 0 {
			return blanks[at]
		}
		return -1
	}).blanked(literals)
	for slot, value := range literals {
		if !slices.Contains(script.slots(), slot) {
			return script, false, fault.Invalid("task", "quotes value %d, which no step holds; spell it exactly as a step does", slot+1)
		}
		for i, step := range script.Steps {
			if step.spellsOut(value) {
				return script, false, fault.Invalid("task", "quotes value %d, which the selector of step %d spells out; give that step a name first", slot+1, i+1)
			}
		}
	}
	return script, len(task.Slots) != had || len(blanks) != had, nil
}

func checkBlanks(used []int, had, blanks int) error {
	unused := -1
	for slot := had - 1; slot >= 0; slot-- {
		if !slices.Contains(used, slot) {
			unused = slot
		}
	}
	if len(used) > 0 {
		// Were a new slot allowed beside an unused one, a slip of the finger would swap their meanings.
		if first, last := used[0], used[len(used)-1]; first < 0 || last >= had && (unused >= 0 || last >= blanks) {
			return fault.Invalid("task", "has no value %d, which a step uses", max(last+1, 0))
		}
	}
	switch {
	case blanks > len(used) && unused >= 0:
		return fault.Invalid("task", "has value %d, which no step uses; take its %s out, or use it in a step", unused+1, Blank)
	case blanks != len(used):
		return fault.Invalid("task", "must have one %s for each value that the steps use, which is %d", Blank, len(used))
	}
	return nil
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
