package coach

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"rote/internal/engine/browser"
	"rote/internal/model/run"
	"rote/internal/model/skill"
	"rote/internal/platform/clip"
	"rote/internal/platform/fault"
	"rote/internal/platform/secret"
)

// entry is a step that waits for a word from the person.
type entry struct {
	run.Entry
	el    *browser.Element
	clues []string
	// step is the one that made the page ask its question.
	step skill.Step
	// optional is set if the step is to be.
	optional bool
}

func (e *entry) awaitsDrop() bool { return e != nil && e.Kind == run.EnterDrop }

// entryFor returns what the person must enter to use an element with a tool, or nil if pointing was enough.
func (c *Coach) entryFor(pointed *browser.Element, usage browser.Usage, tool run.Tool) *entry {
	mask := c.options.Masker.Mask
	e := &entry{Entry: run.Entry{Label: clip.Runes(mask(usage.Name), maxLineText)}, el: usage.Element, clues: append(usage.Clues, usage.Name)}
	switch {
	case tool == run.ToExpect:
		e.Kind, e.Value, e.el = run.EnterExpect, mask(usage.Text), pointed
	case tool == run.ToRead:
		e.Kind, e.Label, e.el = run.EnterRead, clip.Runes(mask(cmp.Or(usage.Text, usage.Value)), maxLineText), pointed
	case tool == run.ToDrag:
		e.Kind, e.Label, e.el = run.EnterDrop, clip.Runes(mask(cmp.Or(usage.Text, usage.Name)), maxLineText), pointed
	case tool != "":
		return nil
	case usage.Kind == browser.TypedInto && (usage.Concealed || secret.PasswordLike(e.clues...)):
		c.askForSecret(e)
	case usage.Kind == browser.TypedInto:
		e.Kind, e.Value, e.Options = run.EnterText, mask(usage.Value), masked(c.session.Task().Slots, mask)
		e.Offers = c.offers()
	case usage.Kind == browser.ChosenFrom:
		e.Kind, e.Value, e.Options = run.EnterChoice, mask(usage.Value), masked(usage.Options, mask)
		e.Offers = c.offers()
	case usage.Kind == browser.GivenAFile:
		e.Kind, e.Options = run.EnterFile, c.options.Files
	default:
		return nil
	}
	return e
}

func (c *Coach) askForSecret(e *entry) {
	e.Kind, e.Value, e.Options = run.EnterSecret, "", c.session.SecretNames()
}

// stepFor returns the step that an entry and the person's answer make.
func (e *entry) stepFor(move run.Move) skill.Step {
	if move.Tool == run.ToClick {
		return skill.Step{Action: skill.Click}
	}
	switch e.Kind {
	case run.EnterChoice:
		return skill.Step{Action: skill.Select, Value: move.Value}
	case run.EnterFile:
		return skill.Step{Action: skill.Upload, File: move.Value}
	case run.EnterExpect:
		return skill.Step{Action: skill.Expect, Text: strings.TrimSpace(move.Value)}
	case run.EnterRead:
		return skill.Step{Action: skill.Read, As: strings.TrimSpace(move.Value), All: move.All, Links: move.Links}
	case run.EnterDialog:
		return withDialogAnswer(e.step, move)
	}
	return skill.Step{Action: skill.Fill, Value: move.Value}
}

func withDialogAnswer(step skill.Step, move run.Move) skill.Step {
	if move.Tool == run.ToRefuse {
		step.Dialog = "dismiss"
		return step
	}
	step.Dialog = "accept"
	if step.Action.Has(skill.Clicks) {
		step.Value = move.Value
	}
	return step
}

// enter does the step that an entry stood for.
func (c *Coach) enter(ctx context.Context, e *entry, move run.Move) (err error) {
	if e == nil {
		return fault.Invalid("", "Point at a field first.")
	}
	step, el := e.stepFor(move), e.el
	step.Optional = step.Optional || e.optional
	switch {
	case e.awaitsDrop():
		err = fault.Invalid("", "Point at where to drop it.")
	case move.Tool == run.ToClick:
	case e.Kind == run.EnterSecret:
		step.Value, err = c.nameSecret(move)
	case e.Kind == run.EnterText && c.sensitive(move.Value, e.clues):
		c.askForSecret(e)
		err = fault.Invalid("", "That looks like a secret, so it must not enter the skill. Type it again, and give it a name.")
	case e.Kind == run.EnterExpect:
		el = nil
	case e.Kind == run.EnterRead:
		step.Target = &skill.Target{Ref: c.page.Ref(el)}
		if step.Validate() != nil {
			err = fault.Invalid("", "Name the output in up to 64 letters, digits and spaces, beginning with a letter.")
		}
	case e.Kind == run.EnterDialog && move.Tool != run.ToRefuse && c.secretAnswer(move.Value, e.Label):
		err = fault.Invalid("", "That looks like a secret, so it must not enter the skill. Answer {{secret:name}} for one of the host's, or {{ask:name}} to be asked for it.")
	}
	if err != nil {
		c.entry = e
		return err
	}
	if err = c.do(ctx, step, el); err != nil || move.Tool != run.ToSubmit {
		return err
	}
	return c.do(ctx, skill.Step{Action: skill.Press, Key: "Enter"}, nil)
}

// sensitive reports whether a typed text would be a sensitive literal in the skill. A slot's value or a reference never is.
func (c *Coach) sensitive(text string, clues []string) bool {
	task := c.session.Task()
	isInput := slices.Contains(task.Slots, text) || skill.NamesSlot(text) && strings.TrimSpace(skill.LiteralPart(c.script().Inputs.ToSlots(text))) == ""
	return !isInput && len(skill.References(text)) == 0 && (secret.SensitiveField(text, clues...) || secret.Detect(text) != "")
}

// secretAnswer is sensitive for the answer to a native question. A named secret's value becomes its reference by itself.
func (c *Coach) secretAnswer(text, question string) bool {
	return text != "" && len(skill.References(c.options.Masker.Mask(text))) == 0 && c.sensitive(text, []string{question})
}

// nameSecret returns what a step types in place of a secret that the person has given.
func (c *Coach) nameSecret(move run.Move) (string, error) {
	reference := skill.Reference{Name: strings.TrimSpace(move.Name), Asked: move.Tool == run.ToAsk}
	switch {
	case move.Value != "" && slices.Contains(c.session.Task().Slots, move.Value):
		return move.Value, nil
	case !skill.ValidName(reference.Name):
		return "", fault.Invalid("", "Name the secret in up to 64 letters, digits and _ . -")
	case move.Value == "" && !reference.Asked && slices.Contains(c.session.SecretNames(), reference.Name):
	case move.Value == "" || len(move.Value) > run.MaxSecretLength:
		return "", fault.Invalid("", "Type the secret's value, of up to %d bytes.", run.MaxSecretLength)
	case reference.Asked:
		c.session.Answer(reference.Name, move.Value)
	default:
		// One that was given earlier in this run may have been mistyped.
		if _, own := c.Secrets[reference.Name]; !own && !c.session.MayName(reference.Name, move.Value) {
			return "", fault.Invalid("", "This host already has a secret named “%s”. Use that one, or give this one another name.", reference.Name)
		}
		c.session.AddSecret(reference.Name, move.Value)
		c.Secrets[reference.Name] = move.Value
	}
	return reference.String(), nil
}
