package library

import (
	"context"
	"fmt"
	"reflect"
	"strings"

	"rote/db"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
)

// RequestChange is a person's change to the class or the contract of one request of a revision.
type RequestChange struct {
	// Rev is the revision that the change was made to.
	Rev int `json:"rev"`
	skill.RequestEdit
	// Confirm saves the change in spite of its cautions.
	Confirm bool `json:"confirm,omitempty"`
}

// RequestChanged is what a change of a request makes of a skill.
type RequestChanged struct {
	Skill   skill.Skill `json:"skill"`
	Changes []DiffLine  `json:"changes"`
	// Cautions are what a person must confirm before the change is saved.
	Cautions []string `json:"cautions"`
	// Revises is false if the request stays as it was, so that the skill keeps its revision and its state.
	Revises bool `json:"revises"`
}

// ChangeRequest saves a change as the skill's next revision, on probation. It is a conflict if somebody else has made one meanwhile.
// A change that lacks its confirmation is refused, and returned with its cautions.
func (l *Library) ChangeRequest(ctx context.Context, id string, change RequestChange, by string) (changed RequestChanged, err error) {
	if change.Rev < 1 {
		return changed, errNoRev
	}
	changed.Skill, err = l.change(ctx, id, func(q *db.Queries, s *db.Skill) error {
		if err := editable(*s, change.Rev); err != nil {
			return err
		}
		current, err := l.current(ctx, q, *s)
		if err != nil {
			return err
		}
		script := current.script
		if script.Steps, changed.Cautions, err = change.Apply(script.Steps, q.Digest); err != nil {
			return err
		}
		changed.Changes = Diff(new(withoutPasswords(current.script)), new(withoutPasswords(script)))
		changed.Revises = !reflect.DeepEqual(current.script.Steps, script.Steps)
		switch {
		case !changed.Revises:
			return nil
		case len(changed.Cautions) > 0 && !change.Confirm:
			return fault.Invalid("confirm", "is needed for this change. %s", strings.Join(changed.Cautions, " "))
		}
		r, err := redraft(*s, current, current.wording, script)
		if err != nil {
			return err
		}
		r.Origin, r.By, r.why = skill.FromEdit, by, storable(change.words())
		return l.keep(ctx, q, s, r, true)
	})
	return changed, err
}

// words is the change for the skill's history. It has no values, since that of a memory-only skill is stored too.
func (c RequestChange) words() string {
	if len(c.Fields) == 0 {
		return fmt.Sprintf("A person changed the class of a request of step %d.", c.Step+1)
	}
	fields := make([]string, len(c.Fields))
	for i, field := range c.Fields {
		fields[i] = field.Field
	}
	return fmt.Sprintf("A person changed what step %d may send in %s.", c.Step+1, skill.FieldList(fields))
}
