package runner

import (
	"context"
	"errors"

	"rote/db"
	"rote/internal/automate/library"
	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
)

// Worked takes a person's word that a run which only missed its confirmation has done its task. The run then has succeeded,
// and its skill gets a revision that expects what the site said this time. Nothing is sent.
func (r *Runner) Worked(ctx context.Context, runID, by string) (run.Run, error) {
	tries, err := r.store.Calls.Tries(ctx, runID)
	if err == nil {
		err = tries.CheckWorked(runID)
	}
	if err != nil {
		return run.Run{}, err
	}
	worked := tries.Latest()
	recording, err := r.lessonOf(ctx, worked, by)
	if err != nil {
		return run.Run{}, err
	}
	err = r.store.Tx(ctx, func(q *db.Queries) error { return r.storeWorked(ctx, q, worked, recording, by) })
	if errors.Is(err, db.ErrCallMovedOn) {
		err = r.movedOn(ctx, runID)
	}
	if err != nil {
		return run.Run{}, err
	}
	return r.Get(ctx, runID)
}

func (r *Runner) storeWorked(ctx context.Context, q *db.Queries, worked run.Run, recording *library.Recording, by string) error {
	if err := q.Hosts.Lock(ctx, worked.Host); err != nil {
		return err
	}
	events := []run.Event{ownEvent(run.EventCoach, string(run.Accept), say.Textf("%s said that it worked.", by))}
	isCurrent, err := stillCurrent(ctx, q, worked)
	if err != nil {
		return err
	}
	if recording != nil && isCurrent {
		recorded, err := r.options.Library.Record(ctx, q, *recording)
		if err != nil {
			return err
		}
		now := recorded.Skill
		worked.Skill = &run.SkillRef{ID: now.ID, Rev: now.Rev, State: now.State}
		events = append(events, ownEvent(run.EventSkill, "recorded", say.Textf("Revision %d of the skill expects what the site said this time.", now.Rev)))
	}
	if err := q.Calls.MarkWorked(ctx, worked, events); err != nil {
		return err
	}
	if err := q.Corrections.RedeemUses(ctx, worked.ID); err != nil {
		return err
	}
	return r.tellOwners(ctx, q, worked.ID, worked.ID)
}

// stillCurrent reports whether a run's skill is as the run left it. The run itself may have revised it, by taking back a correction that seemed to fail.
func stillCurrent(ctx context.Context, q *db.Queries, r run.Run) (bool, error) {
	if r.Skill == nil {
		return false, nil
	}
	now, err := q.Skills.Get(ctx, r.Skill.ID)
	if err != nil || now.Deprecated {
		return false, fault.IgnoreNotFound(err)
	}
	for rev := r.Skill.Rev + 1; rev <= now.Rev; rev++ {
		if revision, err := q.Skills.Revision(ctx, now.ID, rev); err != nil || revision.RunID != r.ID || revision.Origin != skill.FromRollback {
			return false, fault.IgnoreNotFound(err)
		}
	}
	return true, nil
}

// lessonOf returns a run's steps with the confirmation that it saw, or nil if they cannot take the place of its skill's.
func (r *Runner) lessonOf(ctx context.Context, worked run.Run, by string) (*library.Recording, error) {
	kept, keptBy, err := r.store.Calls.Checkpoints(ctx, worked.ID)
	if err != nil || keptBy != worked.ID || worked.Skill == nil {
		return nil, err
	}
	point := kept.Doubted
	if point == nil || point.Unlearnable || point.Host != worked.Host {
		return nil, nil
	}
	call, refused := worked.Again(run.History{}, run.Retry{})
	task, unparsed := call.ParsedTask()
	script, unstored := r.options.Library.Script(ctx, worked.Skill.ID, worked.Skill.Rev)
	if errors.Join(refused, unparsed, unstored) != nil || len(point.Done) > len(script.Steps) {
		return nil, nil //nolint:nilerr // the run has worked whether or not its skill can learn from it
	}
	match, _ := r.options.Library.Match(ctx, worked.Host, task, worked.URL) // the skill may be in quarantine by now
	if match.Skill.ID != worked.Skill.ID || match.Refused != nil || len(match.Task.Slots) != len(script.Inputs) {
		return nil, nil //nolint:nilerr // as above
	}
	task = match.Task
	// The texts that later steps expect were never looked for, and stay.
	script.Steps = skill.KeepDecisions(script.Steps, append(point.Steps(), script.Steps[len(point.Done):]...))
	draft, err := skill.Distil(task, script)
	if err != nil || draft.Sensitive != "" {
		return nil, nil //nolint:nilerr // as above
	}
	return &library.Recording{Host: worked.Host, Task: task, Draft: draft, Origin: skill.FromCoach, RunID: worked.ID, By: by, Amended: true}, nil
}
