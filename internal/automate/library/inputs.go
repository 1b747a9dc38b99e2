package library

import (
	"context"
	"math"
	"slices"

	"rote/db"
	"rote/internal/model/skill"
)

// succession is a recording that has been fitted to its skill, so that each input keeps its slot and its name.
type succession struct {
	skill.Succession
	// found is the skill's wording that has the recording's signature, as it was.
	found skill.Wording
	// known is the script that the recording replaces, with the recording's slots. It is nil if there is none, or it is not held.
	known *skill.Script
}

// succeed stores nothing.
func (l *Library) succeed(ctx context.Context, q *db.Queries, s db.Skill, r Recording) (next succession, err error) {
	known, err := l.knownScript(ctx, q, s)
	if err != nil || known == nil {
		return succession{Succession: skill.Succeed(skill.Script{}, skill.Wording{}, r.Task, r.Draft.Script)}, err
	}
	if next.found, _, err = l.wordingFor(ctx, q, s, r.Task); err != nil {
		return next, err
	}
	next.Succession = skill.Succeed(*known, next.found, r.Task, r.Draft.Script)
	next.known = &next.Old
	return next, nil
}

// wordingFor returns the wording by which a task has found a skill. It reports false if that is neither stored nor held.
func (l *Library) wordingFor(ctx context.Context, q *db.Queries, s db.Skill, task skill.Task) (skill.Wording, bool, error) {
	own := s.Wording()
	if held, ok := l.memory.peek(s.ID, s.Essence); ok && !s.Persisted {
		own = held.wording
	}
	if own.Text == task.Wording || own.Signature() == task.Signature {
		return own, true, nil
	}
	wordings, err := wordingsOf(ctx, q, s.ID)
	at := slices.IndexFunc(wordings, func(w skill.Wording) bool { return w.Signature() == task.Signature })
	if at < 0 {
		return skill.Wording{Text: task.Wording}, false, err
	}
	return wordings[at], true, nil
}

// moveWordings has a skill's wordings follow its slots, before the recording that moves them is kept.
func (l *Library) moveWordings(ctx context.Context, q *db.Queries, s *db.Skill, next succession) error {
	asked := next.Task.Asked()
	if s.Rev == 0 || !next.Reslotted() && slices.Equal(asked.Slots, next.found.Slots) {
		return nil
	}
	if next.Reslotted() {
		if err := l.freezeWordings(ctx, q, *s); err != nil {
			return err
		}
	}
	old, err := wordingsOf(ctx, q, s.ID)
	if err != nil {
		return err
	}
	moved := func(w skill.Wording) (skill.Wording, bool) {
		if w.Signature() == next.Task.Signature {
			return skill.Wording{Text: w.Text, Slots: asked.Slots}, true
		}
		return next.Fit(w)
	}
	own, stays := moved(s.Wording())
	if !stays {
		own = asked
	}
	s.SetWording(own)
	if err := q.Skills.ClearWordings(ctx, s.ID); err != nil {
		return err
	}
	var kept []skill.Wording
	for _, w := range old {
		if w, stays = moved(w); stays {
			kept = append(kept, w)
		}
	}
	return addFreeWordings(ctx, q, s, kept)
}

// redefine makes a skill's next revision from the same steps with other inputs. It keeps its state, since it replays as before.
func (l *Library) redefine(ctx context.Context, q *db.Queries, s *db.Skill, r Recording) error {
	s.Rev++
	s.Title = s.Wording().Title(r.Draft.Inputs)
	if err := q.Skills.Save(ctx, s); err != nil {
		return err
	}
	if err := l.saveScript(ctx, q, s, r); err != nil {
		return err
	}
	return q.Skills.AddEvent(ctx, s.ID, skill.Event{Kind: skill.EventInputs, Rev: s.Rev, By: r.By, Why: "Its inputs were changed. The steps are the same."})
}

// giveInputs stores the inputs of the skills from a release that did not. They get the names by which that release knew them.
func giveInputs(ctx context.Context, q *db.Queries) error {
	skills, err := q.Skills.WithoutInputs(ctx)
	if err != nil {
		return err
	}
	for _, s := range skills {
		revisions, err := q.Skills.Revisions(ctx, s.ID, math.MaxInt32)
		if err != nil {
			return err
		}
		title := s.Task
		revisions = withInputs(revisions, s.Task)
		if err := askAboutChance(ctx, q, s, revisions); err != nil {
			return err
		}
		for _, revision := range revisions {
			if revision.Rev == s.Rev {
				title = s.Wording().Title(revision.Script.Inputs)
			}
			if err := q.Skills.SaveRevision(ctx, s.ID, revision); err != nil {
				return err
			}
		}
		if err := q.Skills.SetTitle(ctx, s.ID, title); err != nil {
			return err
		}
	}
	return nil
}

// withInputs returns those of a skill's revisions that have a script, each with its inputs. They come newest first.
func withInputs(revisions []skill.Revision, task string) []skill.Revision {
	revisions = slices.DeleteFunc(revisions, func(r skill.Revision) bool { return r.Script == nil })
	var earlier []skill.Script
	for _, revision := range revisions[:min(len(revisions), historyLength)] {
		if revision.Wordings == nil { // the slots of the others meant something else
			earlier = append(earlier, *revision.Script)
		}
	}
	var present skill.Inputs
	for i, revision := range revisions {
		script := *revision.Script
		switch {
		case len(revision.Wordings) > 0:
			script = script.WithProposedInputs(revision.Wordings[0])
		case revision.Wordings != nil:
		case present == nil:
			script = script.WithProposedInputs(task, earlier...)
			present = script.Inputs
		default:
			script.Inputs = present
		}
		revisions[i].Script = &script
	}
	return revisions
}
