package library

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"rote/db"
	"rote/internal/model/paging"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
)

// historyLength bounds each list on a skill's page. Older revisions and events stay in the database.
const historyLength = 100

// List returns a page of skills, by host, trusted first, and then by replays.
func (l *Library) List(ctx context.Context, filter db.SkillFilter) (page paging.Page[skill.Skill], err error) {
	if filter, err = checkFilter(filter); err != nil {
		return page, err
	}
	found, err := l.store.Skills.List(ctx, filter)
	return paging.Page[skill.Skill]{Items: l.allShown(found.Items), Next: found.Next}, err
}

func checkFilter(filter db.SkillFilter) (_ db.SkillFilter, err error) {
	if !slices.Contains([]skill.State{"", skill.Trusted, skill.Probation, skill.Quarantine}, filter.State) {
		return filter, fault.Invalid("state", "must be trusted, probation or quarantine")
	}
	if filter.Host != "" {
		filter.Host, err = skill.ParseHost(filter.Host)
	}
	return filter, err
}

// Detail is all there is to know of one skill.
type Detail struct {
	skill.Skill
	// Script has no steps if the skill is memory-only and this process does not hold it.
	skill.Script
	// Wording is that of its task. Wordings has AllWordings in their public form.
	Wording     skill.Wording   `json:"-"`
	AllWordings []skill.Wording `json:"-"`
	Wordings    []string        `json:"wordings"`
	// Revisions and Events are newest first.
	Revisions   []skill.Revision `json:"-"`
	Events      []skill.Event    `json:"events"`
	Foundations []skill.Skill    `json:"-"`
	BuiltOnBy   []skill.Skill    `json:"-"`
}

// Get returns one skill in full.
func (l *Library) Get(ctx context.Context, id string) (Detail, error) {
	s, err := l.store.Skills.Get(ctx, id)
	if err != nil {
		return Detail{}, err
	}
	d := Detail{Skill: l.shown(s), Script: skill.Script{Steps: []skill.Step{}}, Wording: s.Wording(), Wordings: []string{}}
	if held, ok := l.memory.peek(id, s.Essence); ok && !s.Persisted {
		d.Wording = held.shownWording()
	}
	if d.Revisions, err = l.store.Skills.Revisions(ctx, id, historyLength); err != nil {
		return d, err
	}
	for i, revision := range d.Revisions {
		if held, ok := l.memory.peek(id, s.Essence); ok && !s.Persisted && revision.Rev == s.Rev {
			d.Revisions[i].Script = new(withoutPasswords(held.script))
		}
		for k, stored := range revision.Wordings {
			revision.Wordings[k] = skill.StoredWording(stored).Public(cmp.Or(revision.Script, &skill.Script{}).Inputs)
		}
		if revision.Rev == s.Rev && d.Revisions[i].Script != nil {
			d.Script = *d.Revisions[i].Script
		}
	}
	if d.AllWordings, err = wordingsOf(ctx, l.store.Queries, id); err != nil {
		return d, err
	}
	for _, wording := range d.AllWordings {
		d.Wordings = append(d.Wordings, wording.Public(d.Inputs))
	}
	if d.Events, err = l.store.Skills.Events(ctx, id, historyLength); err != nil {
		return d, err
	}
	below, err := l.store.Skills.Foundations(ctx, id)
	if err != nil {
		return d, err
	}
	above, err := l.store.Skills.BuiltOn(ctx, id, historyLength)
	d.Foundations, d.BuiltOnBy = l.allShown(below), l.allShown(above)
	return d, err
}

// ConcernKind is a reason why a skill needs a person.
type ConcernKind string

// The reasons why a skill needs a person.
const (
	// Confirmed is a quarantined skill whose steps an agent keeps recording again.
	Confirmed    ConcernKind = "confirmed"
	InQuarantine ConcernKind = "quarantine"
	CannotReplay ConcernKind = "cannot_replay"
	KeepsFailing ConcernKind = "keeps_failing"
	Thrashing    ConcernKind = "thrashing"
	// HasQuestion is a skill with an input that may stand inside a longer text by chance.
	HasQuestion ConcernKind = "question"
)

// Concern is a skill that needs attention, with a sentence that says why.
type Concern struct {
	Skill skill.Skill `json:"skill"`
	Kind  ConcernKind `json:"kind"`
	Why   string      `json:"why"`
}

// Concerns lists up to limit skills that need attention, the most recently changed first.
func (l *Library) Concerns(ctx context.Context, limit int) ([]Concern, error) {
	skills, err := l.store.Skills.Troubled(ctx, limit)
	if err != nil {
		return nil, err
	}
	concerns := make([]Concern, len(skills))
	for i, s := range skills {
		kind, why := concernOf(s)
		concerns[i] = Concern{Skill: l.shown(s), Kind: kind, Why: why}
	}
	return l.withQuestions(ctx, concerns, limit)
}

func concernOf(s db.Skill) (ConcernKind, string) {
	switch {
	case s.State == skill.Quarantine && s.Confirmations > 0:
		return Confirmed, fmt.Sprintf("In quarantine, yet an agent has done the same steps %d more %s. Release it if they are right.", s.Confirmations, plural(s.Confirmations, "time"))
	case s.State == skill.Quarantine:
		return InQuarantine, s.Why
	case s.Obstacle != "":
		return CannotReplay, s.Obstacle
	case s.Excused >= 3:
		return KeepsFailing, fmt.Sprintf("Its last %d runs failed through no fault of its steps. Check the site, the secrets and the values.", s.Excused)
	}
	return Thrashing, fmt.Sprintf("Learned %d times and replayed %d %s. The page or the task may vary too much to replay.", s.Rev, s.LifetimeReplays, plural(s.LifetimeReplays, "time"))
}
