package replay

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"rote/internal/engine/browser"
	"rote/internal/engine/origin"
	"rote/internal/model/say"
	"rote/internal/model/skill"
	"rote/internal/platform/clip"
	"rote/internal/platform/fault"
)

// naming is the task that some names make of a run's.
type naming struct {
	task skill.Task
	// first is the first slot that the caller did not give.
	first int
	// to has the slot that each of the session's becomes, or -1.
	to []int
	// faults say, for the agent, which names were left out and why.
	faults []string
}

// mayName reports whether all of the task's steps are the agent's own, so that it can say what their values are.
func (l *Learner) mayName() bool { return !l.options.Fixed && l.session.onward.passed == 0 }

// Name makes inputs of some parts of the task, before the first step. Its error is for the agent to read.
func (l *Learner) Name(named []skill.NamedValue) error {
	switch {
	case !l.mayName():
		return fault.Invalid("", "this task's inputs are settled already, so go on without naming them")
	case len(l.session.history.all()) > 0:
		return fault.Invalid("", "a step has been taken, so give the inputs with finish")
	}
	n := l.naming(named)
	if len(n.faults) > 0 {
		return fault.Invalid("", "%s", strings.Join(n.faults, "; "))
	}
	l.early = append([]skill.NamedValue{}, named...)
	l.rebind(n.task)
	return nil
}

// Named returns the names that were given before the first step.
func (l *Learner) Named() []skill.NamedValue { return l.early }

// Objections says what is wrong with some names, now that the steps are done.
func (l *Learner) Objections(named []skill.NamedValue) []string {
	if !l.mayName() {
		return nil
	}
	n := l.naming(named)
	for _, slot := range l.unused(n) {
		n.faults = append(n.faults, fmt.Sprintf("no step used %q, the value of %s", clip.Runes(n.task.Slots[slot], 80), n.task.Inputs[slot].Name))
	}
	return n.faults
}

// Conclude gives the steps the slots of the named values, and no others. It comes after Session.Finish, and no step may follow.
// A name that is not for a part of the task is left out. The result completes "No skill was made, because …", or is empty.
func (l *Learner) Conclude(ctx context.Context, named []skill.NamedValue) say.Text {
	s := l.session
	if !l.mayName() {
		named = nil
	}
	n := l.naming(named)
	if unused := l.unused(n); len(unused) > 0 {
		return say.Textf("no step used the value of “%s”, so another value would change nothing", n.task.Inputs[unused[0]].Name)
	}
	if doubt := l.blindStep(n); !doubt.IsEmpty() {
		return doubt
	}
	if n.keeps(s.Task()) {
		s.binding.set(n.task)
	} else {
		l.restate(ctx, n)
	}
	if l.options.Fixed {
		return say.Text{}
	}
	if doubt := l.unaskedAmount(); !doubt.IsEmpty() {
		return doubt
	}
	return origin.Tie(n.task, n.first, skill.Script{Start: s.Template(s.trail.scene.Start), Steps: s.Route()})
}

// unaskedAmount finds a step that moves a stepper or a slider by an amount that the task does not give, and so the page may have.
func (l *Learner) unaskedAmount() say.Text {
	if origin.GivesAmount(l.given.Wording + " " + strings.Join(l.given.Slots, " ")) {
		return say.Text{}
	}
	for i, t := range l.session.history.route() {
		if t.by != nil && t.by.widget.towards.gauge != (browser.Identity{}) && !skill.HasSlot(t.step.Value) {
			return say.Textf("step %d sets an amount that the task does not give", i+1)
		}
	}
	return say.Text{}
}

// keeps reports whether a task has had the named slots all along, and none on a guess.
func (n naming) keeps(task skill.Task) bool {
	isGuess := func(in skill.Input) bool { return in.Name == "" && !in.IsOutput() }
	return slices.Equal(n.task.Slots, task.Slots) && !slices.ContainsFunc(task.Inputs[min(n.first, len(task.Inputs)):], isGuess)
}

func (l *Learner) naming(named []skill.NamedValue) naming {
	had := l.session.Task()
	n := naming{task: l.given, first: len(l.given.Slots), to: slices.Repeat([]int{-1}, len(had.Slots))}
	n.task.Inputs = slices.Clone(had.Inputs[:min(n.first, len(had.Inputs))]) // the steps may have learned more of them
	// The longest comes first, so that York is not found inside New York.
	named = slices.SortedStableFunc(slices.Values(named), func(a, b skill.NamedValue) int { return len(b.Value) - len(a.Value) })
	for _, one := range named {
		if fault := n.add(one.Name, l.spelling(strings.TrimSpace(one.Value))); fault != "" {
			n.faults = append(n.faults, fault)
		}
	}
	values := n.task.Slots[n.first:]
	for slot, value := range had.Slots {
		switch same := cmp.Or(slices.Index(values, value)+1, slices.IndexFunc(values, equalFold(value))+1) - 1; {
		case slot < n.first:
			n.to[slot] = slot
		case had.Inputs[slot].IsOutput(), had.Inputs[slot].IsSwitch(value):
			n.to[slot], n.task = len(n.task.Slots), n.task.Adding(had.Inputs[slot], value)
		case same >= 0:
			n.to[slot] = n.first + same
			n.takeOptions(n.first+same, had.Inputs[slot])
		}
	}
	n.task = l.session.binding.after(n.task, l.session.history.taken)
	return n
}

// takeOptions gives a named input the options that a step has seen for its value.
func (n *naming) takeOptions(slot int, seen skill.Input) {
	if len(seen.Options) > 0 {
		n.task.Inputs[slot].Type, n.task.Inputs[slot].Options = seen.Type, seen.Options
	}
}

func equalFold(value string) func(string) bool {
	return func(other string) bool { return strings.EqualFold(value, other) }
}

// add names a value, or says why it cannot.
func (n *naming) add(name, value string) (fault string) {
	slot := slices.Index(n.task.Slots, value)
	hasName := slot >= 0 && slot < len(n.task.Inputs) && n.task.Inputs[slot].Name != ""
	if hasName || skill.NamesSlot(value) || len(skill.References(value)) > 0 {
		return "" // a caller can give it already
	}
	shown := clip.Runes(value, 80)
	if err := skill.CheckInputName(skill.InputName(name)); err != nil || n.task.Inputs.Find(name) >= 0 {
		return fmt.Sprintf("%q needs a short name of its own, such as order_number", shown)
	}
	task, err := n.task.Naming(name, value)
	switch {
	case err != nil:
		return fmt.Sprintf("%q does not stand in exactly one place of the task", shown)
	case len(task.Slots) > len(n.task.Slots) && task.Wording == n.task.Wording:
		return fmt.Sprintf("%q is not a part of the task, spelled as the task has it", shown)
	}
	n.task = task
	return ""
}

// spelling returns a value as the last step to use it has spelled it, which is how the page has it.
func (l *Learner) spelling(value string) string {
	task := l.session.Task()
	if slices.Contains(l.given.Slots, value) {
		return value
	}
	for _, step := range slices.Backward(l.session.Route()) {
		for _, slot := range step.Slots() {
			if slot >= len(l.given.Slots) && slot < len(task.Slots) && strings.EqualFold(task.Slots[slot], value) {
				return task.Slots[slot]
			}
		}
	}
	return value
}

// respelling returns what turns one step into a step of the named task.
func (l *Learner) respelling(n naming, t *taken) skill.Respelling {
	r := skill.Respelling{Had: l.session.Task().Slots, To: n.to, New: make([]string, len(n.task.Slots))}
	for slot := n.first; slot < len(n.task.Slots); slot++ {
		value := n.task.Slots[slot]
		uncovered := slices.ContainsFunc(r.SpellsOut(t.step), func(old int) bool { return old < len(r.Had) && skill.ContainsWhole(r.Had[old], value) })
		if !n.task.Inputs[slot].IsOutput() && (uncovered || !knew(t, value)) {
			r.New[slot] = value
		}
	}
	return r
}

// knew reports whether a value had a slot when a step was done.
func knew(t *taken, value string) bool {
	return t.by != nil && slices.Contains(t.by.Values.Slots, value)
}

// unused lists the named slots that neither the start address nor a step of the route would have.
func (l *Learner) unused(n naming) (slots []int) {
	s := l.session
	used := skill.Step{URL: s.blanker.For(s.binding.after(n.task, nil)).URL(s.trail.scene.Start)}.Slots()
	for _, t := range s.history.route() {
		used = append(used, l.respelling(n, t).Step(t.step).Slots()...)
	}
	for slot := n.first; slot < len(n.task.Slots); slot++ {
		if !n.task.Inputs[slot].IsOutput() && !slices.Contains(used, slot) {
			slots = append(slots, slot)
		}
	}
	return slots
}

// blindStep finds a step that a named value may have led to its record, and whose description says nothing of that value.
func (l *Learner) blindStep(n naming) say.Text {
	for i, t := range l.session.history.route() {
		used := l.respelling(n, t).Step(t.step).Slots()
		for slot := n.first; slot < len(n.task.Slots); slot++ {
			value := n.task.Slots[slot]
			inRow := slices.ContainsFunc(l.around[t.by], func(text string) bool { return skill.ContainsWhole(text, value) })
			if inRow && !n.task.Inputs[slot].IsOutput() && !knew(t, value) && !slices.Contains(used, slot) {
				return say.Textf("“%s” was named too late for Rote to tell whether it picked the element of step %d", n.task.Inputs[slot].Name, i+1)
			}
		}
	}
	return say.Text{}
}
