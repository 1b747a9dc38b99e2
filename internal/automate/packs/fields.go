package packs

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"rote/internal/automate/library"
	"rote/internal/model/correction"
	"rote/internal/model/pack"
	"rote/internal/model/run"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
)

// FieldState is what has become of a field for which a write was held, in the skill as it is now.
type FieldState string

// The states of such a field.
const (
	FieldOpen     FieldState = "open"
	FieldAccepted FieldState = "accepted"
	FieldVaries   FieldState = "varies"
	// FieldChanged has another rule by now, or belongs to a write that the skill no longer sends.
	FieldChanged FieldState = "changed"
)

// HeldField is a difference, with what a person can still say of it.
type HeldField struct {
	run.Difference
	State FieldState
	// Caution completes a sentence that begins with the field's name, if letting it vary loses a check of the task itself.
	Caution string
}

// HeldWrite is a run's held write, set against its skill as that is now.
type HeldWrite struct {
	Fields []HeldField
	// Obstacle says why the skill cannot take an answer here. It is empty when it can.
	Obstacle string
}

// Open counts the fields that still hold the write.
func (h HeldWrite) Open() (count int) {
	for _, field := range h.Fields {
		if field.State == FieldOpen {
			count++
		}
	}
	return count
}

// HeldWrite returns the fields for which a run's write was held. It has none for any other run.
func (p *Packs) HeldWrite(ctx context.Context, r run.Run) (held HeldWrite, err error) {
	if r.Failure == nil || len(r.Failure.Differences) == 0 {
		return held, nil
	}
	var steps []skill.Step
	if steps, held.Obstacle, err = p.answerableSteps(ctx, r); err != nil {
		return held, err
	}
	for _, d := range r.Failure.Differences {
		field := HeldField{Difference: d, State: FieldOpen}
		if held.Obstacle == "" {
			field.State, field.Caution = stateOf(r.Failure, d, steps), skill.Unchecked(r.Failure.TermsFor(d))
		}
		held.Fields = append(held.Fields, field)
	}
	return held, nil
}

func (p *Packs) answerableSteps(ctx context.Context, r run.Run) (steps []skill.Step, obstacle string, err error) {
	if r.Skill == nil || !r.Failure.HeldFields() {
		return nil, "The write was not that of a skill, so there is no contract to change.", nil
	}
	s, err := p.store.Skills.Get(ctx, r.Skill.ID)
	if err != nil {
		return nil, "The skill is gone.", fault.IgnoreNotFound(err)
	}
	if s.Deprecated {
		return nil, "The skill is deprecated. Restore it to answer for these fields.", nil
	}
	script, err := p.options.Library.Script(ctx, s.ID, s.Rev)
	if fault.Is(err, fault.KindConflict) {
		return nil, "The skill lived only in the memory of a process, and this one does not hold it. Teach it again.", nil
	}
	return script.Steps, "", err
}

func stateOf(failure *run.Failure, d run.Difference, steps []skill.Step) FieldState {
	has := func(terms []skill.Term) bool {
		_, _, found := failure.HeldIn(steps, func(w skill.Write) bool { return skill.SameTerms(skill.TermsOf(w.Terms(), d.Name), terms) })
		return found
	}
	switch {
	case has(skill.Varying(d.Name)):
		return FieldVaries
	case d.CanAccept && has(d.Accept):
		return FieldAccepted
	case has(failure.TermsFor(d)):
		return FieldOpen
	}
	return FieldChanged
}

// AwaitsAnswer reports whether a skill's revision last failed for a write that only a person may let go.
func (p *Packs) AwaitsAnswer(ctx context.Context, s skill.Skill) (bool, error) {
	failed, err := p.lastMiss(ctx, s.ID, s.Rev)
	return failed != nil && failed.failure.AwaitsAnswer(), err
}

// AnswerField answers for one field of a run's held write, as feedback on that run. The same answer again changes nothing and
// returns no feedback. One that the skill cannot take is refused, and nothing is stored.
func (p *Packs) AnswerField(ctx context.Context, r run.Run, field string, answer correction.Answer, by string) (*Heard, error) {
	fix := correction.Fix{Fields: correction.Answers{field: answer}}
	if _, err := r.Failure.Answer(fix); err != nil {
		return nil, err
	}
	held, err := p.HeldWrite(ctx, r)
	if err != nil {
		return nil, err
	}
	at := slices.IndexFunc(held.Fields, func(f HeldField) bool { return f.Field == field || f.Name == field })
	switch state := held.Fields[at].State; {
	case held.Obstacle != "":
		return nil, fault.New(fault.KindConflict, "%s", held.Obstacle)
	case state == FieldAccepted && answer == correction.Accept, state == FieldVaries && answer == correction.Vary:
		return nil, nil
	case state != FieldOpen:
		return nil, errFieldChanged(held.Fields[at].Name)
	}
	f := Feedback{Verdict: pack.Incorrect}
	if f.Corrections, err = json.Marshal(correction.Input{Fix: fix}); err != nil {
		return nil, err
	}
	heard, err := p.hear(ctx, f, &r, by)
	return &heard, err
}

func errFieldChanged(field string) error {
	return fault.New(fault.KindConflict, "The skill has had another rule for “%s” since this run. Run the task again, or change the rule on the skill's page.", skill.FieldLabel(field))
}

// answerInRun is InRun for answers to the fields of a held write. A run that only found its skill in quarantine stands for the one that put it there.
func (p *Packs) answerInRun(ctx context.Context, c Capture, r run.Run) (_ Capture, err error) {
	c.held = r.Failure
	if r.Skill != nil {
		c.SkillID = r.Skill.ID
	}
	if r.Skill != nil && r.Failure != nil && r.Failure.Reason == run.SkillQuarantined {
		at, err := p.lastMiss(ctx, r.Skill.ID, r.Skill.Rev)
		if err != nil {
			return c, err
		}
		if at != nil {
			c.held = at.failure
		}
	}
	if c.Fix, err = c.held.Answer(c.Fix); err != nil {
		return c, err
	}
	c.Fix.FailureReason = string(c.held.Reason)
	if c.Source.NodeID == "" && c.held.Step != nil {
		c.Source.NodeID = fmt.Sprint(*c.held.Step)
	}
	return c, nil
}

// reviseContract gives the answers to the skill whose write was held. Somebody may be answering for another field at the same moment,
// so it reads and revises the skill under its host's lock.
func (p *Packs) reviseContract(ctx context.Context, c Capture, got *Captured) error {
	if got.Type != correction.ContractChange {
		return nil
	}
	revised, changed, err := p.options.Library.Amend(ctx, c.SkillID, func(script skill.Script) (*library.Edit, error) {
		edit, err := answeredScript(script, c.held, got.Fix)
		if edit != nil {
			edit.By, edit.RunID = c.Source.Person, c.Source.SessionID
		}
		return edit, err
	})
	if changed {
		got.Revised = append(got.Revised, revised)
	}
	return err
}

// answeredScript returns nil if the script has the answers already.
func answeredScript(script skill.Script, held *run.Failure, fix correction.Fix) (*library.Edit, error) {
	names := fix.Fields.Names()
	step, index, found := held.HeldIn(script.Steps, func(w skill.Write) bool {
		return !slices.ContainsFunc(names, func(name string) bool { return fix.StandingOf(w, name) == correction.Unrelated })
	})
	if !found {
		return nil, fault.New(fault.KindConflict, "It has had other rules for these fields since that run. Run the task again, or change the rules on its page.")
	}
	write, changed := script.Steps[step].Requests()[index], false
	for _, name := range names {
		if fix.StandingOf(write, name) == correction.Open {
			write, changed = write.Decide(name, fix.Terms(name)), true
		}
	}
	if !changed {
		return nil, nil
	}
	script.Steps = slices.Clone(script.Steps)
	script.Steps[step] = script.Steps[step].WithRequest(index, write)
	return new(ContractEdit(script, step, names)), nil
}

// ContractEdit is the revision of a script in which corrections have changed a step's contract.
// Its diff has the values, and its words leave them out, since a memory-only skill's history is stored.
func ContractEdit(script skill.Script, step int, fields []string) library.Edit {
	why := fmt.Sprintf("A correction changed what step %d may send in %s.", step+1, skill.FieldList(fields))
	return library.Edit{Script: script, Origin: skill.FromCorrection, Why: why}
}

// mendContract is mend for a skill whose write was held. Its fields may each have a correction of their own, so it takes all of the host's.
func (p *Packs) mendContract(ctx context.Context, s skill.Skill, failed *place, fresh []correction.Correction, by string) (*skill.Skill, error) {
	all, err := p.ForHost(ctx, s.Host)
	if err != nil {
		return nil, err
	}
	amendment, ok := failed.failure.Amend(failed.script.Steps, all)
	if !ok || !slices.ContainsFunc(fresh, amendment.Uses) {
		return nil, nil
	}
	failed.script.Steps = amendment.Steps
	edit := ContractEdit(failed.script, amendment.Step, failed.failure.HeldNames())
	edit.SkillID, edit.BaseRev, edit.By = s.ID, s.Rev, by
	if s, err = p.options.Library.Revise(ctx, edit); err != nil {
		return nil, err
	}
	return &s, nil
}

// unusedFields says why a fix's answers change no contract, or returns "".
func unusedFields(fix correction.Fix) string {
	switch {
	case len(fix.Fields) == 0:
		return ""
	case fix.Type != correction.ContractChange:
		return "A correction does one thing, so its fields change nothing. Send them as a correction of their own."
	case fix.Write == nil:
		return "It names no write, so it changes no replay. Give it as feedback on the run whose write was held."
	}
	return ""
}
