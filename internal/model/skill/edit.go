package skill

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"rote/internal/platform/fault"
	"rote/internal/platform/secret"
)

// StepEdit is one step of an edited script: a step of the old one with some fields changed, or a new step.
// Its texts are templates, which may have {{input:name}} and {{output:name}}. A field that is nil stays as it was.
type StepEdit struct {
	// From is the old step, counted from 0. A new step has an Action instead.
	From   *int   `json:"from,omitempty"`
	Action Action `json:"action,omitempty"`
	// Target replaces the whole target by a pointer, as in a demonstration. Role, Name and Around change parts of it.
	Target *Target `json:"target,omitempty"`
	Role   *string `json:"role,omitempty"`
	Name   *string `json:"name,omitempty"`
	// Around replaces the texts of Target.Surroundings.
	Around    []string `json:"around,omitempty"`
	URL       *string  `json:"url,omitempty"`
	Value     *string  `json:"value,omitempty"`
	Checked   *bool    `json:"checked,omitempty"`
	Key       *string  `json:"key,omitempty"`
	Direction *string  `json:"direction,omitempty"`
	Amount    *int     `json:"amount,omitempty"`
	Text      *string  `json:"text,omitempty"`
	As        *string  `json:"as,omitempty"`
	All       *bool    `json:"all,omitempty"`
	Links     *bool    `json:"links,omitempty"`
	File      *string  `json:"file,omitempty"`
	Dialog    *string  `json:"dialog,omitempty"`
	WaitMS    *int     `json:"wait_ms,omitempty"`
	Count     *int     `json:"count,omitempty"`
	Button    *string  `json:"button,omitempty"`
	Optional  *bool    `json:"optional,omitempty"`
	// To, ToRole and ToName are Target, Role and Name for a drag's destination.
	To     *Target `json:"to,omitempty"`
	ToRole *string `json:"to_role,omitempty"`
	ToName *string `json:"to_name,omitempty"`
	// Offset moves the click. A zero one puts it back at the centre.
	Offset *Offset `json:"offset,omitempty"`
	// Secret turns the step's literal value into the named secret of this name.
	Secret string `json:"secret,omitempty"`
	// Relearn forgets what the step did, so that its next good run learns it. Otherwise a changed step must still do the same.
	Relearn bool `json:"relearn,omitempty"`
}

func assign[T any](field, value *T) {
	if value != nil {
		*field = *value
	}
}

// Apply returns a step with the edit's fields. It checks nothing, and leaves Secret to Edit.
func (e StepEdit) Apply(old Step) Step {
	step := old
	step.Action, step.Checked, step.Target = cmp.Or(old.Action, e.Action), cmp.Or(e.Checked, old.Checked), e.retarget(old.Target)
	for field, value := range map[*string]*string{
		&step.URL: e.URL, &step.Value: e.Value, &step.Key: e.Key, &step.Direction: e.Direction,
		&step.Text: e.Text, &step.As: e.As, &step.File: e.File, &step.Dialog: e.Dialog, &step.Button: e.Button,
	} {
		assign(field, value)
	}
	step.To = StepEdit{Target: e.To, Role: e.ToRole, Name: e.ToName}.retarget(old.To)
	assign(&step.Count, e.Count)
	assign(&step.Optional, e.Optional)
	assign(&step.Amount, e.Amount)
	assign(&step.All, e.All)
	assign(&step.Links, e.Links)
	assign(&step.WaitMS, e.WaitMS)
	if step.Offset = cmp.Or(e.Offset, old.Offset); step.Offset != nil && *step.Offset == (Offset{}) {
		step.Offset = nil
	}
	step.URL = encodeSlots(step.URL)
	// An address and an expected text are their own checks, so what was learned about others does not apply.
	if e.Relearn || step.URL != old.URL || step.Text != old.Text || step.nowReadsRows(old) || old.Unseen() && !step.Unseen() {
		step.Effect, step.Corrected, step.Lent = nil, nil, nil
	}
	return step
}

func (e StepEdit) retarget(old *Target) *Target {
	if e.Target != nil {
		old = e.Target.Pointer()
	}
	if e.Role == nil && e.Name == nil && e.Around == nil {
		return old
	}
	old = cmp.Or(old, &Target{})
	target := old.withSurroundings(e.Around)
	assign(&target.Role, e.Role)
	assign(&target.Name, e.Name)
	target.Role, target.Name = strings.ToLower(target.Role), squeeze(target.Name)
	if target.Name == "" || target.Name == old.Name && target.Role == old.Role {
		return target
	}
	// What else told the old element apart would find it again, or heal back to it.
	if target.CSS = ""; target.Mark != nil && !target.Mark.visible() {
		target.Mark = nil
	}
	if h := old.Hints; h != nil {
		target.Role, target.Hints = cmp.Or(target.Role, old.Role), &Hints{Tag: h.Tag, Type: h.Type, Autocomplete: h.Autocomplete, Form: h.Form}
	}
	return target
}

// encodeSlots gives each slot that a person wrote into an address the encoding of its place.
func encodeSlots(address string) string {
	path, query, hasQuery := strings.Cut(address, "?")
	if path = bareSlot.ReplaceAllString(path, "$1|segment}}"); hasQuery {
		return path + "?" + bareSlot.ReplaceAllString(query, "$1|query}}")
	}
	return path
}

// WithStart returns the script with another start address.
func (s Script) WithStart(address string) Script {
	address = encodeSlots(s.Inputs.ToSlots(strings.TrimSpace(address)))
	if address != s.Start { // another page brings other fixed values
		s.Start, s.Steps = address, withoutContracts(s.Steps)
	}
	return s
}

// Unchanged lists the edits that leave a script as it is.
func Unchanged(script Script) []StepEdit {
	edits := make([]StepEdit, len(script.Steps))
	for i := range edits {
		edits[i].From = new(i)
	}
	return edits
}

// Edited is a script after an edit.
type Edited struct {
	Script
	// Secrets has the literals that became named secrets, by name.
	Secrets map[string]string
	// Cautions say how the edit could make a run end as done when it is not.
	Cautions []string
}

// Edit makes a script's steps those of the edits, in their order. Effects stay with their steps, and follow a changed value.
func Edit(old Script, edits []StepEdit) (Edited, error) {
	if len(edits) > MaxSteps {
		return Edited{}, fault.Invalid("steps", "has %d steps; the limit is %d", len(edits), MaxSteps)
	}
	edited := Edited{Script: old, Secrets: map[string]string{}}
	edited.Steps = make([]Step, len(edits))
	before, origins := make([]Step, len(edits)), make([]int, len(edits))
	for i, e := range edits {
		var err error
		if origins[i], err = e.origin(old.Steps, origins[:i]); err == nil {
			if origins[i] >= 0 {
				before[i] = old.Steps[origins[i]]
			}
			e, edited.Inputs, err = e.withSlots(edited.Inputs, before[i])
		}
		if err == nil {
			edited.Steps[i], err = e.applyChecked(before[i], edited.Secrets)
		}
		if err != nil {
			return Edited{}, fault.Under(fmt.Sprintf("steps[%d]", i), err)
		}
	}
	followValues(edited.Steps, before)
	followContracts(edited.Steps, old.Steps, origins)
	edited.Cautions = cautions(old.Steps, edited.Steps, origins)
	return edited, nil
}

// origin returns the old step that an edit is of, or -1.
func (e StepEdit) origin(old []Step, taken []int) (int, error) {
	switch {
	case e.From == nil:
		return -1, nil
	case *e.From < 0 || *e.From >= len(old):
		return 0, fault.Invalid("from", "must be a step of the revision, from 0 to %d", len(old)-1)
	case slices.Contains(taken, *e.From):
		return 0, fault.Invalid("from", "names a step that is already in the list")
	case e.Action != "" && e.Action != old[*e.From].Action:
		return 0, fault.Invalid("action", "cannot be changed; remove the step and add another")
	}
	return *e.From, nil
}

func (e StepEdit) applyChecked(old Step, secrets map[string]string) (Step, error) {
	step := e.Apply(old)
	if e.Around != nil && len(e.Around) != len(step.Target.Surroundings()) {
		return step, fault.Invalid("around", "must have the %d texts that surround the target", len(step.Target.Surroundings()))
	}
	for i, text := range e.Around {
		if strings.TrimSpace(text) == "" {
			return step, fault.Invalid(fmt.Sprintf("around[%d]", i), "is empty")
		}
	}
	if err := e.checkNames(old, step); err != nil {
		return step, err
	}
	if step.Value == secret.Hidden {
		return step, fault.Invalid("value", "is hidden; enter it again")
	}
	if e.Secret != "" {
		literal := Values{}.Fill(step.Value)
		switch other, used := secrets[e.Secret]; {
		case !ValidName(e.Secret):
			return step, fault.Invalid("secret", "must be up to 64 letters, digits and _ . -")
		case !step.TypesLiteral():
			return step, fault.Invalid("secret", "needs a step that types a literal")
		case used && other != literal:
			return step, fault.Invalid("secret", "is also given to another value")
		}
		secrets[e.Secret], step.Value = literal, Reference{Name: e.Secret}.String()
	}
	// Otherwise renaming its field would show a hidden value, and store it.
	if step.Value == old.Value && strings.TrimSpace(LiteralPart(old.Value)) != "" && old.TypesSecret() && !step.TypesSecret() {
		return step, fault.Invalid("value", "was meant for a password-like field; make it a secret or a slot, or enter another")
	}
	return step, step.validateStored()
}

// checkNames refuses a new step whose elements have no names, and an old one whose elements have lost theirs.
func (e StepEdit) checkNames(old, step Step) error {
	named := func(t *Target) bool { return t != nil && t.Name != "" }
	lacksName := func(given, was, is *Target) bool { return given == nil && (e.From == nil || named(was)) && !named(is) }
	switch {
	case step.Action.Has(NeedsTarget) && lacksName(e.Target, old.Target, step.Target):
		return fault.Invalid("name", "is empty; give the name that the element shows")
	case step.Action.Has(Drops) && lacksName(e.To, old.To, step.To):
		return fault.Invalid("to_name", "is empty; give the name or the title of the place to drop it on")
	}
	return nil
}

// TypesLiteral reports whether a step types a text that has no slot and no named secret in it.
func (s Step) TypesLiteral() bool {
	return (s.Action.Has(Types) || s.Action.Has(Clicks)) && s.Value != "" && !HasSlot(s.Value) && len(References(s.Value)) == 0
}

// WithSecret returns a script that refers to a named secret wherever it had that secret's value.
func (s Script) WithSecret(name, value string) Script {
	s.Steps, s.Inputs = slices.Clone(s.Steps), s.Inputs.withoutText(value)
	for i, step := range s.Steps {
		step.Value, step.Text = ReferTo(step.Value, name, value), ReferTo(step.Text, name, value)
		step.Effect = step.Effect.replacing(value, "#", "").referringTo(name, value)
		s.Steps[i] = step
	}
	return s
}

// ReferTo replaces a secret's value in a template by a reference to its name.
func ReferTo(template, name, value string) string {
	return (&Blanker{named: map[string]string{name: value}}).referToSecrets(template)
}
