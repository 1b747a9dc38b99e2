package packs

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"unicode/utf8"

	"rote/db"
	"rote/internal/model/correction"
	"rote/internal/model/pack"
	"rote/internal/model/run"
	"rote/internal/model/scope"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
	"rote/internal/platform/secret"
)

const maxSourceLength = 200

// Origin is the way in which a fix came.
type Origin string

// The origins of a fix.
const (
	FromCoaching Origin = "coaching"
	FromFeedback Origin = "feedback"
	FromCopilot  Origin = "copilot"
	FromAPI      Origin = "api"
	FromForm     Origin = "form"
	FromImport   Origin = "import"
)

// Capture is a fix that somebody has just made.
type Capture struct {
	// Fix is as it was given. Capture itself calls At, Complete and WithoutSensitive.
	Fix    correction.Fix
	Source correction.Source
	Origin Origin
	// Pack is a pack's id or name. If it is empty, the settings choose.
	Pack string
	// Step is the step at which the fix was made, as a template, and Values are its run's slots. Both are optional.
	Step   *skill.Step
	Values []string
	// SkillID names the skill that gets its next revision at once, where Step is at Index. It is optional.
	SkillID string
	Index   int
	// held is the failure whose fields the fix answers for, in place of a step.
	held *run.Failure
	// valueMiss is the step at which the run stopped because of a value, or nil.
	valueMiss *int
	// nearest is as in correction.Place, for that step.
	nearest []string
	// ran is Step as the run had it, with the corrections that the fix replaces. used are the corrections that the run used.
	ran  *skill.Step
	used []string
}

func (c Capture) place(step skill.Step, index int) correction.Place {
	return correction.Place{Step: step, Values: c.Values, ValueAtFault: c.valueMiss != nil && *c.valueMiss == index, Nearest: c.nearest}
}

// Corrected returns the capture's step as its fix would have it. It refuses a fix that may not be made, that could not be stored whole,
// or that would leave the step as it is.
func (c Capture) Corrected() (skill.Step, error) {
	fix, notice, err := c.storable()
	if err != nil {
		return skill.Step{}, err
	}
	if notice != "" {
		return skill.Step{}, fault.Invalid("", "%s", notice)
	}
	corrected, err := c.place(*c.Step, c.Index).Correct(fix)
	if errors.Is(err, correction.ErrUnchanged) {
		err = errUnchanged(c.Index)
	}
	return corrected, err
}

func errUnchanged(index int) error {
	return fault.Invalid("", "That would not change step %d. Choose another step, or another kind of change.", index+1)
}

// harm refuses a fix that may not be made at the capture's step. Any other fault in it is told when it is stored.
func (c Capture) harm() error {
	if fix, _, invalid := c.storable(); invalid == nil && fix.Matches(*c.Step, c.Values) {
		return c.place(*c.Step, c.Index).Harm(fix)
	}
	return nil
}

// Captured is what came of a capture.
type Captured struct {
	pack.Correction
	// Merged is set if the pack had the same fix, which now has one more source.
	Merged bool `json:"merged"`
	// Replaced has the ids of the step's earlier corrections, whose place it has taken.
	Replaced []string `json:"replaced,omitempty"`
	Reach
}

// Capture keeps a fix as a correction. The skill that it names, and each quarantined skill of its host whose failed step it matches,
// get their next revision. It takes the host's lock, so call it outside any transaction.
func (p *Packs) Capture(ctx context.Context, c Capture) (Captured, error) {
	var got Captured
	if err := p.store.Tx(ctx, func(q *db.Queries) error { return p.keep(ctx, q, &c, &got) }); err != nil {
		return Captured{}, err
	}
	p.reviseSkills(ctx, c, &got)
	return got, nil
}

// storable returns the fix without what may not be stored, even if it is invalid, and a sentence about what was left out.
func (c Capture) storable() (fix correction.Fix, notice string, err error) {
	var clues []string
	if fix = c.Fix; c.Step != nil {
		if fix = fix.At(*c.Step, c.Values); c.Step.Target != nil {
			clues = c.Step.Target.Clues()
		}
	}
	fix, err = fix.Complete(c.Source.SessionID)
	// An execution's id looks as random as a key, so the description that only names one is kept out of the check.
	description := fix.Description
	if description == correction.DefaultDescription(c.Source.SessionID) {
		fix.Description = ""
	}
	fix, notice = fix.WithoutSensitive(clues...)
	fix.Description = cmp.Or(fix.Description, secret.RedactCredentials(description))
	return fix, notice, err
}

func checkSource(s correction.Source) (correction.Source, error) {
	for _, id := range []struct {
		field string
		text  *string
	}{{"session_id", &s.SessionID}, {"workflow_id", &s.WorkflowID}, {"node_id", &s.NodeID}} {
		if err := checkText(id.field, *id.text, maxSourceLength); err != nil {
			return s, err
		}
		*id.text = secret.RedactCredentials(strings.TrimSpace(*id.text))
	}
	s.SessionID = cmp.Or(s.SessionID, correction.Unknown)
	return s, nil
}

func checkText(field, text string, longest int) error {
	switch {
	case !utf8.ValidString(text) || strings.ContainsRune(text, 0):
		return fault.Invalid(field, "must be UTF-8 text without NUL characters")
	case utf8.RuneCountInString(text) > longest:
		return fault.Invalid(field, "is longer than %d characters", longest)
	}
	return nil
}

// keep stores what may be stored of a capture, and leaves it with its source as that was stored.
func (p *Packs) keep(ctx context.Context, q *db.Queries, c *Capture, got *Captured) error {
	fix, notice, err := c.storable()
	if err != nil {
		return err
	}
	if c.Source, err = checkSource(c.Source); err != nil {
		return err
	}
	got.note(notice)
	got.note(unusedFields(fix))
	if err := claimHost(ctx, q, fix.Host); err != nil {
		return err
	}
	packID, warning, err := p.destination(ctx, q, c.Pack)
	if err != nil {
		return err
	}
	got.note(warning)
	id, added, err := q.Corrections.Add(ctx, packID, fix)
	if err != nil {
		return err
	}
	if err = q.Corrections.AddSource(ctx, id, string(c.Origin), c.Source); err != nil {
		return err
	}
	if got.Correction, err = q.Corrections.Get(ctx, id); err != nil {
		return err
	}
	got.Merged = !added
	switch {
	case got.Withdrawn != "":
		got.note("This fix was withdrawn, because " + got.Withdrawn.Words() + ". Other skills do not use it until it has worked, or is switched on.")
	case !got.Enabled:
		got.note("This fix was already kept and is switched off, so other skills do not use it until it is switched on.")
	}
	return nil
}

// claimHost locks a host, and makes it if it is new. A fix may name none.
func claimHost(ctx context.Context, q *db.Queries, host string) error {
	if host == "" {
		return nil
	}
	if err := scope.CheckHost(ctx, host); err != nil {
		return err
	}
	return q.Hosts.Add(ctx, host)
}
