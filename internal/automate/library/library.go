// Package library is the service that records, finds and judges skills. Every change to a host's skills happens under that host's lock.
package library

import (
	"context"
	"strings"

	"rote/db"
	"rote/internal/model/skill"
	"rote/internal/model/webhook"
)

// Library holds the skills of every host.
type Library struct {
	Finder  Finder
	store   *db.DB
	process int32
	memory  *memory
}

// New opens the library, and completes what an earlier release has stored: its inputs, and the keys of an older signature version.
func New(ctx context.Context, store *db.DB, process *db.Process) (*Library, error) {
	l := &Library{store: store, process: process.ID, memory: newMemory()}
	l.Finder = Finder{library: l}
	process.Listen(db.ForgetChannel, "", func(payload string) {
		host, id, _ := strings.Cut(payload, " ")
		l.memory.forget(host, id)
	})
	return l, store.Tx(ctx, func(q *db.Queries) error {
		if err := giveInputs(ctx, q); err != nil {
			return err
		}
		return q.Skills.Rekey(ctx, func(wording string) string {
			task, _ := skill.ParseTask(wording) // a wording that now says nothing gets a key that no task has
			return task.Signature
		})
	})
}

// ForgetHost drops a host's memory-only skills from this process.
func (l *Library) ForgetHost(host string) { l.memory.forget(host, "") }

// shown returns a skill as people see it, with the task of a memory-only skill if this process holds it.
func (l *Library) shown(s db.Skill) skill.Skill {
	if held, ok := l.memory.peek(s.ID, s.Essence); ok && !s.Persisted {
		s.Task, s.Title = held.task, held.shownWording().Title(held.script.Inputs)
	}
	if s.BuildsOn == nil {
		s.BuildsOn = []string{}
	}
	return s.Skill
}

func (l *Library) allShown(skills []db.Skill) []skill.Skill {
	shown := make([]skill.Skill, len(skills))
	for i, s := range skills {
		shown[i] = l.shown(s)
	}
	return shown
}

// change runs edit on a skill with its host locked, and returns the skill as edit left it.
func (l *Library) change(ctx context.Context, id string, edit func(*db.Queries, *db.Skill) error) (skill.Skill, error) {
	var s db.Skill
	err := l.store.Tx(ctx, func(q *db.Queries) (err error) {
		if s, err = lockedSkill(ctx, q, id); err != nil {
			return err
		}
		return edit(q, &s)
	})
	return l.shown(s), err
}

// lockedSkill returns a skill, with its host locked until q's transaction ends.
func lockedSkill(ctx context.Context, q *db.Queries, id string) (db.Skill, error) {
	s, err := q.Skills.Get(ctx, id)
	if err != nil {
		return s, err
	}
	if err := q.Hosts.Lock(ctx, s.Host); err != nil {
		return s, err
	}
	return q.Skills.Get(ctx, id) // it may have changed before the lock
}

// announce saves a skill whose standing changed, with the event that says why.
func announce(ctx context.Context, q *db.Queries, s *db.Skill, kind skill.EventKind, by, why string) error {
	s.Why = why
	if err := q.Skills.Save(ctx, s); err != nil {
		return err
	}
	if err := q.Skills.AddEvent(ctx, s.ID, skill.Event{Kind: kind, Rev: s.Rev, By: by, Why: why}); err != nil {
		return err
	}
	if kind == skill.EventQuarantine {
		if err := q.Webhooks.Announce(ctx, webhook.Notice{Kind: webhook.SkillQuarantined, Host: s.Host, ID: s.ID}); err != nil {
			return err
		}
	}
	shaken := map[skill.EventKind]string{
		skill.EventEdit: "edited", skill.EventDemote: "demoted", skill.EventQuarantine: "quarantined", skill.EventDeprecate: "deprecated",
	}
	if shaken[kind] == "" {
		return nil
	}
	return q.Skills.InvalidateAbove(ctx, s.ID, by, "A skill that it builds on was "+shaken[kind]+".")
}
