package library

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"rote/db"
	"rote/internal/model/scope"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
)

// Recording is a task's steps, as someone has just done them.
type Recording struct {
	Host   string
	Task   skill.Task
	Draft  skill.Draft
	Origin skill.Origin
	RunID  string
	By     string
	// Effort is what the run took, if it learned the task from the start.
	Effort *skill.Effort
	// Amended is set if the run went on although a check of the present revision had failed, as after "It worked" or a corrected contract.
	// That makes a revision even if nothing else tells the two apart.
	Amended bool
	// why replaces the usual words of the event.
	why string
}

// Recorded is a skill after a recording.
type Recorded struct {
	Skill skill.Skill
	// Revised is set if the recording made the skill or its next revision.
	Revised bool
	// Note says why the steps were not kept, cannot be replayed, or may save nothing. It quotes nothing.
	Note string
}

var originWords = map[skill.Origin]string{
	skill.FromDemonstration: "a demonstration",
	skill.FromAgent:         "the agent",
	skill.FromActionLog:     "an outside agent's action log",
	skill.FromHeal:          "a replay that healed",
	skill.FromHandOver:      "a replay that the agent finished",
	skill.FromCorrection:    "a correction",
	skill.FromCoach:         "a coach",
	skill.FromEdit:          "the editor",
	skill.FromImport:        "an import",
	skill.FromRollback:      "a rollback",
}

// RecordLog records what an outside agent did with its own browser.
func (l *Library) RecordLog(ctx context.Context, host, text string, log []skill.LogEntry, by string) (Recorded, error) {
	host, task, err := parseKey(host, text)
	if err != nil {
		return Recorded{}, err
	}
	if err := scope.CheckHost(ctx, host); err != nil {
		return Recorded{}, err
	}
	if task, _, err = l.Finder.ToTeach(ctx, host, task); err != nil {
		return Recorded{}, err
	}
	draft, err := skill.DistilLog(task, log)
	if err != nil {
		return Recorded{}, err
	}
	var recorded Recorded
	err = l.store.Tx(ctx, func(q *db.Queries) error {
		if err := q.Hosts.Add(ctx, host); err != nil {
			return err
		}
		recorded, err = l.Record(ctx, q, Recording{Host: host, Task: task, Draft: draft, Origin: skill.FromActionLog, By: by})
		return err
	})
	return recorded, err
}

func parseKey(host, text string) (string, skill.Task, error) {
	host, err := skill.ParseHost(host)
	if err != nil {
		return "", skill.Task{}, err
	}
	task, err := skill.ParseTask(text)
	return host, task, err
}

// Record makes a skill, confirms its current revision, or makes its next one. q's transaction must hold the host's lock.
func (l *Library) Record(ctx context.Context, q *db.Queries, r Recording) (Recorded, error) {
	if err := scope.CheckHost(ctx, r.Host); err != nil {
		return Recorded{}, err
	}
	s, err := q.Skills.BySignature(ctx, r.Host, r.Task.Signature)
	if fault.Is(err, fault.KindNotFound) {
		s, err = db.Skill{Skill: skill.Skill{ID: db.NewID(), Host: r.Host}}, nil
	}
	if err != nil {
		return Recorded{}, err
	}
	live := s.Rev > 0 && !s.Deprecated
	if live && r.Draft.Obstacle != "" && s.Obstacle == "" && s.State != skill.Quarantine {
		return Recorded{Skill: l.shown(s), Note: "The skill keeps its revision, because these steps could not be replayed. " + r.Draft.Obstacle}, nil
	}
	next, err := l.succeed(ctx, q, s, r)
	if err != nil {
		return Recorded{}, err
	}
	known := next.known
	r.Task, r.Draft.Script = next.Task, next.Script
	sameSteps := live && (known == nil || !next.Reslotted()) && bytes.Equal(essenceOf(q, r.Draft.Steps), s.Essence)
	if sameSteps && known != nil && r.Origin == skill.FromActionLog { // a log says nothing of these
		r.Draft.Start, r.Draft.SignIn, r.Draft.Sensitive = known.Start, known.SignIn, cmp.Or(r.Draft.Sensitive, s.Sensitive)
	}
	r, revised := r.against(known, sameSteps)
	isNew := s.Rev == 0
	if err = l.moveWordings(ctx, q, &s, next); err == nil {
		err = l.keep(ctx, q, &s, r, revised)
	}
	if err == nil && isNew {
		err = inheritApproval(ctx, q, &s, r.By)
	}
	cautions := []string{s.Obstacle, skill.UnsentCaution(r.Draft.Steps), skill.TiedNote(r.Draft.Steps)}
	note := strings.Join(slices.DeleteFunc(cautions, func(caution string) bool { return caution == "" }), " ")
	return Recorded{Skill: l.shown(s), Revised: revised, Note: note}, err
}

// against returns a recording as it is to be stored after a skill's present script, and whether it is the next revision.
// This is the one rule by which a recording may stay in the present revision. known is nil if there is none, or it is not held.
func (r Recording) against(known *skill.Script, sameSteps bool) (_ Recording, revised bool) {
	// A hand-over may keep every step and change only what they are expected to do.
	revised = !sameSteps || r.Origin == skill.FromHandOver || r.Amended
	if known == nil {
		return r, revised
	}
	r.Draft.Steps = skill.KeepDecisions(known.Steps, r.Draft.Steps)
	if !sameSteps {
		return r, true
	}
	if changed := skill.Changes(*known, r.Draft.Script, r.Task.Slots); len(changed) > 0 {
		r.why = "The same steps, with " + aspectWords(changed) + ", from " + originWords[r.Origin] + "."
		return r, true
	}
	if !revised {
		r.Draft.Steps = skill.Refreshed(known.Steps, r.Draft.Steps)
	}
	return r, revised
}

func aspectWords(changed []skill.Aspect) string {
	words := make([]string, len(changed))
	for i, aspect := range changed {
		words[i] = string(aspect)
	}
	return strings.Join(words, " and ")
}

// knownScript returns the script that a recording replaces, if there is one and this process holds it.
func (l *Library) knownScript(ctx context.Context, q *db.Queries, s db.Skill) (*skill.Script, error) {
	if s.Rev == 0 {
		return nil, nil
	}
	script, err := l.script(ctx, q, s)
	return script, fault.IgnoreNotFound(err)
}

func essenceOf(q *db.Queries, steps []skill.Step) []byte {
	return q.Hash("essence", skill.Essences(steps)...)
}

// keep stores a recording as a skill's next revision, or else as its current one.
// Only Record and KeepStudy do the latter, and only with a script that has no changes.
func (l *Library) keep(ctx context.Context, q *db.Queries, s *db.Skill, r Recording, revised bool) (err error) {
	for _, step := range r.Draft.Steps {
		if err := step.Action.Validate(); err != nil {
			return err
		}
	}
	if held, ok := l.memory.peek(s.ID, s.Essence); ok && !s.Persisted && s.Task == "" {
		s.SetWording(held.shownWording())
	}
	s.Essence, s.Obstacle, s.Sensitive, s.Owner = essenceOf(q, r.Draft.Steps), r.Draft.Obstacle, r.Draft.Sensitive, 0
	if s.Sensitive != "" {
		s.Owner = l.process
	}
	// A wording that came with a sensitive literal may spell it out, so only memory-only revisions keep it.
	if s.Task == "" || s.Persisted != (s.Owner == 0) || s.Owner != 0 && revised {
		s.SetWording(r.Task.Asked())
	}
	s.Title = s.Wording().Title(r.Draft.Inputs)
	if r.Effort != nil {
		s.Learning = *r.Effort
	}
	if revised {
		err = l.revise(ctx, q, s, r)
	} else {
		err = l.confirm(ctx, q, s, r)
	}
	if err != nil {
		return err
	}
	return l.saveScript(ctx, q, s, r)
}

func (l *Library) revise(ctx context.Context, q *db.Queries, s *db.Skill, r Recording) error {
	s.Revise()
	kind, why := skill.EventEdit, "New steps from "+originWords[r.Origin]+"."
	if s.Rev == 1 {
		kind, why = skill.EventLearn, "Learned from "+originWords[r.Origin]+"."
	}
	// Each prefix's hash extends the one before, so the work is linear in the steps.
	var prefixes [][]byte
	s.Shape = q.Hash("shape", s.Host)
	for i, shape := range skill.Shapes(r.Draft.Steps) {
		if i >= 2 {
			prefixes = append(prefixes, s.Shape)
		}
		s.Shape = q.Hash("shape", string(s.Shape), shape)
	}
	err := announce(ctx, q, s, kind, r.By, cmp.Or(r.why, why)+" One good replay makes it trusted.")
	if err != nil {
		return err
	}
	if s.BuildsOn, err = q.Skills.SetFoundations(ctx, s, prefixes); err != nil || len(s.BuildsOn) == 0 {
		return err
	}
	return q.Skills.AddEvent(ctx, s.ID, skill.Event{Kind: skill.EventCompose, Rev: s.Rev, By: r.By,
		Why: fmt.Sprintf("It begins with the steps of %d trusted %s.", len(s.BuildsOn), plural(len(s.BuildsOn), "skill"))})
}

func plural(n int, noun string) string {
	if n == 1 {
		return noun
	}
	return noun + "s"
}

// confirm handles the same steps again. Only a person's teaching ends a quarantine.
func (l *Library) confirm(ctx context.Context, q *db.Queries, s *db.Skill, r Recording) error {
	s.Streak = 0
	if s.State == skill.Quarantine {
		if r.Origin == skill.FromDemonstration || r.Origin == skill.FromCoach {
			s.Release()
			return announce(ctx, q, s, skill.EventRelease, r.By, "A person taught the same steps again.")
		}
		s.Confirmations++
	}
	return q.Skills.Save(ctx, s)
}

func (l *Library) saveScript(ctx context.Context, q *db.Queries, s *db.Skill, r Recording) error {
	revision := skill.Revision{Rev: s.Rev, Script: &r.Draft.Script, Origin: r.Origin, RunID: r.RunID, By: r.By, Obstacle: s.Obstacle}
	wording := r.Task.Asked().Stored()
	if s.Owner != 0 {
		l.memory.put(s.ID, s.Essence, held{host: s.Host, task: maskedWording(s.Task, *revision.Script), wording: r.Task.Asked(), script: *revision.Script})
		revision.Script, wording = nil, ""
	}
	if err := q.Skills.SaveRevision(ctx, s.ID, revision); err != nil {
		return err
	}
	return q.Skills.AddWording(ctx, s.Host, s.ID, r.Task.Signature, wording)
}
