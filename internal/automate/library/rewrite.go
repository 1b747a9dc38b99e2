package library

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"rote/db"
	"rote/internal/model/host"
	"rote/internal/model/run"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
)

// Rewrite is a person's change to one revision of a skill. A field that is left out stays as it was.
type Rewrite struct {
	// Rev is the revision that the change was made to.
	Rev int `json:"rev"`
	// Over is a later revision that the person has seen, and means to replace.
	Over int `json:"over,omitempty"`
	// Task has {{input:name}} for each value, or "…" where the input is certain. Any other quoted value is a literal that becomes a slot.
	Task  *string          `json:"task,omitempty"`
	Start *string          `json:"start,omitempty"`
	Steps []skill.StepEdit `json:"steps,omitempty"`
	// Inputs has the inputs that change or are new. The others stay as they are.
	Inputs []skill.InputEdit `json:"inputs,omitempty"`
	// Confirm saves the change in spite of its cautions.
	Confirm bool `json:"confirm,omitempty"`
}

// Rewritten is what a rewrite makes of a skill, with passwords hidden.
type Rewritten struct {
	Skill skill.Skill `json:"skill"`
	// Task is Wording in its public form.
	Task    string        `json:"task"`
	Wording skill.Wording `json:"-"`
	skill.Script
	Changes []DiffLine `json:"changes"`
	// Cautions are what a person must confirm before the change is saved.
	Cautions []string `json:"cautions"`
	// Retired are the wordings that stop finding the skill, because its slots change.
	Retired []string `json:"retired_wordings"`
	// Revises is false if the steps and the inputs stay the same, so that the skill keeps its revision. It keeps its state if the steps do.
	Revises bool `json:"revises"`
	// KeepsState is set if no more than the inputs and the task change.
	KeepsState bool `json:"-"`
}

// Base is a revision as the editor begins with it, with passwords hidden.
type Base struct {
	Skill skill.Skill
	// Task is Wording's text.
	Task    string
	Wording skill.Wording
	// Script has no steps if the revision was memory-only and has been replaced since.
	skill.Script
	// Since is what others have changed, if the revision is no longer the current one, and By who made the latest.
	Since []DiffLine
	By    string
}

// Base returns one revision for editing, or with rev 0 the current one.
func (l *Library) Base(ctx context.Context, id string, rev int) (Base, error) {
	s, err := l.store.Skills.Get(ctx, id)
	if err != nil {
		return Base{}, err
	}
	if rev == 0 {
		rev = s.Rev
	}
	v, err := l.editedVersion(ctx, l.store.Queries, s, rev)
	base := Base{Skill: l.shown(s), Task: v.task, Wording: v.shownWording(), Script: withoutPasswords(v.script)}
	if err != nil || rev == s.Rev {
		return base, err
	}
	if current, err := l.current(ctx, l.store.Queries, s); err == nil {
		base.Since = Diff(&base.Script, new(withoutPasswords(current.script)))
	}
	latest, err := l.store.Skills.Revision(ctx, id, s.Rev)
	base.By = latest.By
	return base, err
}

// editedVersion is versionOf, but lets a person whose memory-only revision has been replaced go on with what they typed.
func (l *Library) editedVersion(ctx context.Context, q *db.Queries, s db.Skill, rev int) (version, error) {
	v, err := l.versionOf(ctx, q, s, rev)
	if errors.Is(err, errNotHeld) && rev != s.Rev {
		v, err = l.versionOf(ctx, q, s, s.Rev)
		v.script.Steps = nil
	}
	return v, err
}

// Preview is Rewrite without saving, whichever revision is current.
func (l *Library) Preview(ctx context.Context, id string, change Rewrite) (Rewritten, error) {
	s, err := l.store.Skills.Get(ctx, id)
	if err != nil {
		return Rewritten{}, err
	}
	p, err := l.propose(ctx, l.store.Queries, s, change)
	p.Skill = l.shown(s)
	return p.Rewritten, err
}

// Rewrite saves a change as the skill's next revision, on probation. It is a conflict if somebody else has made one meanwhile.
func (l *Library) Rewrite(ctx context.Context, id string, change Rewrite, by string) (Rewritten, error) {
	var p proposal
	saved, err := l.change(ctx, id, func(q *db.Queries, s *db.Skill) (err error) {
		if change.Rev < 1 {
			return errNoRev
		}
		if err := editable(*s, max(change.Rev, change.Over)); err != nil {
			return err
		}
		if p, err = l.propose(ctx, q, *s, change); err != nil {
			return err
		}
		if len(p.Cautions) > 0 && !change.Confirm {
			return fault.Invalid("confirm", "is needed for this change. %s", strings.Join(p.Cautions, " "))
		}
		p.recording.By = by
		return l.save(ctx, q, s, p)
	})
	p.Skill = saved
	return p.Rewritten, err
}

func (l *Library) save(ctx context.Context, q *db.Queries, s *db.Skill, p proposal) error {
	r := p.recording
	if !p.KeepsState {
		if err := l.adopt(ctx, q, s, r, p.others, p.reslotted); err != nil {
			return err
		}
		return keepSecrets(ctx, q, s, p)
	}
	if p.retasked {
		if err := l.reword(ctx, q, s, p); err != nil {
			return err
		}
	}
	if !p.Revises {
		return nil
	}
	if !s.Persisted {
		s.SetWording(p.Wording)
	}
	return l.redefine(ctx, q, s, r)
}

func (l *Library) reword(ctx context.Context, q *db.Queries, s *db.Skill, p proposal) error {
	r := p.recording
	if err := retask(ctx, q, s, r.Task); err != nil {
		return err
	}
	if err := q.Skills.AddWording(ctx, s.Host, s.ID, r.Task.Signature, s.Wording().Stored()); err != nil {
		return err
	}
	if err := addFreeWordings(ctx, q, s, p.others); err != nil {
		return err
	}
	return l.reworded(ctx, q, s, r.By, "Its task is now: "+s.Wording().Title(r.Draft.Inputs))
}

// keepSecrets seals the literals that became named secrets, and takes them out of the earlier revisions.
func keepSecrets(ctx context.Context, q *db.Queries, s *db.Skill, p proposal) error {
	for _, name := range slices.Sorted(maps.Keys(p.secrets)) {
		value := p.secrets[name]
		if len(value) > run.MaxSecretLength {
			return fault.Invalid("steps", "would make a secret of more than %d bytes", run.MaxSecretLength)
		}
		if !slices.Contains(p.knownSecrets, name) {
			if err := q.Secrets.Save(ctx, s.Host, host.Secret{Name: name, Source: host.SecretValue}, value); err != nil {
				return err
			}
		}
		revisions, err := q.Skills.Revisions(ctx, s.ID, math.MaxInt32)
		for _, revision := range revisions {
			if err == nil && revision.Script != nil {
				revision.Script = new(revision.Script.WithSecret(name, value))
				err = q.Skills.SaveRevision(ctx, s.ID, revision)
			}
		}
		if err != nil {
			return fmt.Errorf("taking a secret out of earlier revisions: %w", err)
		}
	}
	return nil
}
