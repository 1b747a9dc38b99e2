package correction

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"rote/internal/model/skill"
)

// At returns a fix that was made at a skill's step, in a run with these values. What the fix leaves unsaid comes from the step,
// and the values become slots, so that it fits other runs and other skills.
func (f Fix) At(step skill.Step, values []string) Fix {
	f.Action = cmp.Or(f.Action, string(step.Action))
	f = f.blanked(values)
	if f.OriginalTarget.empty() {
		f.OriginalTarget = TargetOf(step.Target)
	}
	if step.Target != nil {
		f.ElementType = cmp.Or(f.ElementType, step.Target.Role)
	}
	if len(f.OriginalParams) == 0 {
		f.OriginalParams = f.currentParams(step)
	}
	return f.renumbered(func(slot int) int { return slices.Index(slotOrder(step, slot), slot) })
}

// currentParams returns what a step has for each parameter that the fix gives a value for.
func (f Fix) currentParams(step skill.Step) Params {
	texts := map[string]string{}
	for name := range f.CorrectedParams {
		if param, ok := step.Action.CorrectedParam(name); ok {
			texts[name] = step.Param(param)
		}
	}
	return TextParams(texts)
}

// slotOrder lists the slots that a step's target uses, and then the others, at least up to the one given.
func slotOrder(step skill.Step, upTo int) []int {
	var order []int
	add := func(slot int) {
		if !slices.Contains(order, slot) {
			order = append(order, slot)
		}
	}
	for _, slot := range (skill.Step{Target: step.Target}).Slots() {
		add(slot)
	}
	for slot := range upTo + 1 {
		add(slot)
	}
	return order
}

func (f Fix) renumbered(to func(int) int) Fix {
	return f.mapText(func(text string) string { return skill.Renumber(text, to) })
}

// Filled returns a fix as it reads at a step: in that step's slot numbers, and with a run's values in them if there are any.
func (f Fix) Filled(step skill.Step, values []string) Fix {
	if values == nil {
		return f.local(step)
	}
	return f.local(step).mapText(skill.Values{Slots: values}.Fill)
}

func (f Fix) mapText(change func(string) string) Fix {
	each := func(_, text string) string { return change(text) }
	f.OriginalTarget, f.CorrectedTarget = f.OriginalTarget.MapText(change), f.CorrectedTarget.MapText(change)
	f.OriginalParams, f.CorrectedParams = f.OriginalParams.mapText(each), f.CorrectedParams.mapText(each)
	return f
}

func (f Fix) blanked(values []string) Fix {
	blanker := skill.NewBlanker(values)
	for _, target := range []**Target{&f.OriginalTarget, &f.CorrectedTarget} {
		if t := *target; t != nil {
			*target = t.MapText(blanker.Text)
			(*target).CSS = blanker.Selector(t.CSS)
		}
	}
	each := func(name, text string) string {
		if name == "url" && !skill.HasSlot(text) {
			return blanker.URL(text)
		}
		if name == "url" || slices.Contains(neverTyped, name) {
			return text
		}
		return blanker.Text(text)
	}
	f.OriginalParams, f.CorrectedParams = f.OriginalParams.mapText(each), f.CorrectedParams.mapText(each)
	return f
}

// local returns the fix in a step's own slot numbers.
func (f Fix) local(step skill.Step) Fix {
	return f.renumbered(func(nth int) int { return slotOrder(step, nth)[nth] })
}

// Matches reports whether a fix is about a step, in a run with these values, which may be nil.
func (f Fix) Matches(step skill.Step, values []string) bool {
	if f.Type == ContractChange { // it is about a write, whichever step sends that
		return false
	}
	action := strings.ToLower(f.Action)
	if action != Unknown && action != string(step.Action) && !slices.Contains(step.Action.Spec().Aliases, action) {
		return false
	}
	if f.OriginalTarget == nil || step.Target == nil {
		// A step without a target is known by its action, or by what it was told.
		return f.OriginalTarget == nil && step.Target == nil && action != Unknown
	}
	fill := skill.Values{Slots: values}.Fill
	return f.local(step).OriginalTarget.MapText(fill).names(skill.Values{Slots: values}.FillTarget(step.Target))
}

func (t *Target) names(other *skill.Target) bool {
	same := func(a, b string) bool {
		return strings.EqualFold(strings.Join(strings.Fields(a), " "), strings.Join(strings.Fields(b), " "))
	}
	switch {
	case t.CSS != "" && (t.CSS == other.CSS || other.Described() && other.Hints.ID != "" && t.CSS == "#"+other.Hints.ID):
		return true
	case t.Name != "":
		return same(t.Name, other.Name) && (t.Role == "" || t.Role == other.Role)
	}
	return t.CSS == "" && other.Name == "" && t.Role == other.Role && t.Mark != nil && other.Mark != nil && *t.Mark == *other.Mark
}

// Apply returns the step as the fix would have it. changed is false if the fix has nothing to say to this step, or may not change it so.
// The step's row, group and frame stay, and so does its learned effect.
func (f Fix) Apply(step skill.Step, values []string) (corrected skill.Step, changed bool) {
	corrected, changed = f.change(step, values)
	// The fix may come from another run, so only the values that pick the element can have found their way into it.
	if !changed || (Place{Step: step, Values: pickingValues(step, values)}).Allows(corrected) != nil {
		return step, false
	}
	return corrected, true
}

// pickingValues returns a run's values, with those left empty that a step's target does not use.
func pickingValues(step skill.Step, values []string) []string {
	used := make([]string, len(values))
	for _, slot := range (skill.Step{Target: step.Target}).Slots() {
		if slot >= 0 && slot < len(values) {
			used[slot] = values[slot]
		}
	}
	return used
}

// change is Apply without the rule of what may be corrected.
func (f Fix) change(step skill.Step, values []string) (corrected skill.Step, changed bool) {
	f, corrected = f.local(step), step
	switch f.Type {
	case TargetChange:
		if f.CorrectedTarget == nil || step.Target == nil {
			return step, false
		}
		// A fix that was written by hand may spell out a value that the target uses.
		target := f.blanked(pickingValues(step, values)).CorrectedTarget
		corrected.Target = boundToValues(target.in(step.Target), step.Target)
		f.setParams(&corrected)
	case ParameterChange:
		f.setParams(&corrected)
	case TimingAdjust:
		corrected.WaitMS = max(step.WaitMS, int(f.Wait().Milliseconds()))
	case CoordinatesAdjust:
		if step.Action.Has(skill.HasOffset) {
			corrected.Offset = cmp.Or(f.clickPoint(), step.Offset)
		}
	}
	fits := values == nil || !slices.ContainsFunc(corrected.Slots(), func(slot int) bool { return slot >= len(values) })
	if !fits || corrected.Validate() != nil || skill.SameStep(step, corrected) {
		return step, false
	}
	return corrected, true
}

// boundToValues confines a corrected target to the row of each value that only the old one named.
// Otherwise it would pick the same element whatever the task says.
func boundToValues(corrected, old *skill.Target) *skill.Target {
	for _, slot := range (skill.Step{Target: old}).Slots() {
		if !slices.Contains(skill.Step{Target: corrected}.Slots(), slot) {
			row := skill.Scope{Kind: skill.InRow, Keys: []skill.Key{{Text: fmt.Sprintf("{{slot:%d}}", slot+1), Lead: true}}}
			corrected.Within = append([]skill.Scope{row}, corrected.Within...)
		}
	}
	return corrected
}

// setParams changes a step only if it has every value that the fix says it replaces.
func (f Fix) setParams(step *skill.Step) {
	named := false
	for name := range f.OriginalParams {
		param, ok := step.Action.CorrectedParam(name)
		if ok && f.OriginalParams.Text(name) != step.Param(param) {
			return
		}
		named = named || ok
	}
	for _, name := range f.CorrectedParams.Names() {
		param, ok := step.Action.CorrectedParam(name)
		if !ok {
			continue
		}
		current := step.Param(param)
		// A secret is no literal, and only its value tells one address, key or expected text from all the others.
		if !skill.HasSlot(current) && (named || step.Target != nil && len(skill.References(current)) == 0) {
			step.SetParam(param, f.CorrectedParams.Text(name))
		}
	}
}

// Revise is Apply for the skill that a person corrected. It marks the step, so that its next run may do another thing than it learned.
func (c Correction) Revise(step skill.Step, values []string) (corrected skill.Step, changed bool) {
	if corrected, changed = c.Apply(step, values); changed {
		corrected.Corrected = append(slices.Clone(step.Corrected), c.ID)
	}
	return corrected, changed
}

// Lend is Apply for any other skill. It marks the step, so that its next run must send the write that it learned.
func (c Correction) Lend(step skill.Step, values []string) (corrected skill.Step, changed bool) {
	if corrected, changed = c.Apply(step, values); changed {
		corrected.Lent = append(slices.Clone(step.Lent), c.ID)
	}
	return corrected, changed
}

// Matching returns the corrections that are about a step: the more specific first, and then the one with the better record.
func Matching(all []Correction, step skill.Step, values []string) []Correction {
	found := slices.DeleteFunc(slices.Clone(all), func(c Correction) bool { return !c.Matches(step, values) })
	slices.SortStableFunc(found, Rank)
	return found
}

// Rank orders corrections that answer the same step. Among equals the newer comes first.
func Rank(a, b Correction) int {
	return cmp.Or(cmp.Compare(b.specificity(), a.specificity()), cmp.Compare(b.record(), a.record()), cmp.Compare(b.ID, a.ID))
}

func (f Fix) specificity() (score int) {
	for _, holds := range []bool{f.Host != "", f.Action != Unknown, f.OriginalTarget != nil && f.OriginalTarget.Role != "", len(f.OriginalParams) > 0} {
		if score *= 2; holds {
			score++
		}
	}
	return score
}

// record is the share of uses that worked. An untried correction counts as even.
func (c Correction) record() float64 { return float64(c.Succeeded+1) / float64(c.Applied+2) }
