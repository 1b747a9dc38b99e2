package correction

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"rote/internal/model/skill"
	"rote/internal/platform/fault"
)

// Place is a step at which somebody wants to make a correction.
// Its methods are the one rule of what may be corrected, whichever way the correction comes.
type Place struct {
	// Step is a template, and Values are the slots of the run that is corrected.
	Step   skill.Step
	Values []string
	// ValueAtFault is set if the run stopped at the step because a value names nothing on the page, or several things.
	ValueAtFault bool
	// Nearest has the names of the elements on the page that were most like the step's target, if it missed that.
	Nearest []string
}

// ErrUnchanged is the one refusal of a fix that does no harm, so a pack may still keep the fix for other skills.
var ErrUnchanged = fault.Invalid("", "That would not change the step.")

// The messages quote nothing, since they are stored in clear with the feedback.
var (
	errValueAtFault = fault.Invalid("", "The run stopped because the task's value does not name exactly one thing on the page, so another target "+
		"would act on a record that the task does not name. Run the task with the right value. If the page has changed, teach the task again.")
	errReplacesSlot = fault.Invalid("", "This step takes its value from the task, so change the task. A correction never replaces a slot.")
	errLosesSlot    = fault.Invalid("", "The step picks its element by the task's value, and that element has nothing to do with the value. "+
		"Point at the one that belongs to it.")
	errRespellsValue = fault.Invalid("", "That name holds the task's value in another spelling, so the step would pick this one record for every value. "+
		"Run the task with the value as the page spells it.")
	errLengthensName = fault.Invalid("", "That name is the task's value with more words, so it may be another record's. "+
		"Run the task with the whole name. If the page has changed, teach the task again.")
)

// Correct returns the step as a fix would have it, or says why the fix may not be made here.
func (p Place) Correct(f Fix) (skill.Step, error) {
	if f.Type == Other || f.Type == ContractChange {
		return p.Step, nil
	}
	if f.replacesSlot(p.Step) {
		return p.Step, errReplacesSlot
	}
	corrected, changed := f.change(p.Step, p.Values)
	switch {
	case !changed && p.ValueAtFault && f.Type == TargetChange: // the target stays only because this run's wrong value is in it
		return p.Step, errValueAtFault
	case !changed:
		return p.Step, ErrUnchanged
	}
	if err := p.Allows(corrected); err != nil {
		return p.Step, err
	}
	return corrected, nil
}

// Harm is the error of Correct, unless the fix would only leave the step as it is.
func (p Place) Harm(f Fix) error {
	if _, err := p.Correct(f); !errors.Is(err, ErrUnchanged) {
		return err
	}
	return nil
}

// Allows refuses a corrected step that could act on another record than the one that a task names.
func (p Place) Allows(corrected skill.Step) error {
	retargeted := !skill.SameTarget(p.Step, corrected)
	switch {
	case retargeted && p.ValueAtFault && !p.isReworded(corrected.Target):
		return errValueAtFault
	case losesSlot(p.Step, corrected):
		return errLosesSlot
	case !retargeted || p.Step.Target == nil || corrected.Target == nil:
		return nil
	case respellsValue(p.Step.Target, corrected.Target, p.Values):
		return errRespellsValue
	case lengthensName(p.Step.Target, corrected.Target):
		return errLengthensName
	}
	return nil
}

// StandsIn reports whether some steps, which a person did in place of the step, still pick by its values as it did.
func (p Place) StandsIn(steps []skill.Step) bool {
	p.ValueAtFault = false
	return slices.ContainsFunc(steps, func(step skill.Step) bool { return step.Action == p.Step.Action && p.Allows(step) == nil })
}

func (f Fix) replacesSlot(step skill.Step) bool {
	if f.Type != ParameterChange {
		return false
	}
	return slices.ContainsFunc(f.paramsOf(step), func(param string) bool { return skill.HasSlot(step.Param(param)) })
}

// paramsOf lists the parameters of a step that a fix gives values for.
func (f Fix) paramsOf(step skill.Step) (params []string) {
	for _, name := range f.CorrectedParams.Names() {
		if param, ok := step.Action.CorrectedParam(name); ok {
			params = append(params, param)
		}
	}
	return params
}

func losesSlot(old, corrected skill.Step) bool {
	return slices.ContainsFunc(old.Slots(), func(slot int) bool { return !slices.Contains(corrected.Slots(), slot) })
}

// respellsValue reports whether a new name spells out a value where no slot could take its place: "T-103" for "t103", or "Bob" for "bob".
func respellsValue(old, corrected *skill.Target, values []string) bool {
	return slices.ContainsFunc(values, func(value string) bool {
		return spells(skill.LiteralPart(corrected.Name), value) && !spells(skill.LiteralPart(old.Name), value)
	})
}

var lettersOrDigits = regexp.MustCompile(`[\pL\pM]+|\pN+`)

// pieces cuts a text into its words and numbers, without letter case and leading zeros.
func pieces(text string) []string {
	found := lettersOrDigits.FindAllString(strings.ToLower(text), -1)
	for i, piece := range found {
		if short := strings.TrimLeft(piece, "0"); short != "" {
			found[i] = short
		}
	}
	return found
}

// spells reports whether some pieces in a row of a text are a value, whatever stands between them.
func spells(text, value string) bool {
	wanted, all := strings.Join(pieces(value), ""), pieces(text)
	for first := range all {
		rest := wanted
		for _, piece := range all[first:] {
			var begins bool
			if rest, begins = strings.CutPrefix(rest, piece); !begins {
				break
			}
			if rest == "" {
				return true
			}
		}
	}
	return false
}

// lengthensName reports whether a name that holds a value only gains words, as "Bob" does in "Bob Junior".
// That is harmless if the element must also stand in the value's row.
func lengthensName(old, corrected *skill.Target) bool {
	before, after := strings.ToLower(old.Name), strings.ToLower(corrected.Name)
	sameKind := corrected.Role == "" || old.Role == "" || corrected.Role == old.Role
	if !skill.HasSlot(before) || !sameKind || after == before || !strings.Contains(after, before) {
		return false
	}
	named := skill.Step{Target: &skill.Target{Name: old.Name}}
	surroundings := skill.Step{Target: &skill.Target{Within: corrected.Within}}
	return losesSlot(named, surroundings)
}
