package worker

import (
	"context"

	"rote/db"
	"rote/internal/automate/library"
	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
)

var verdictWords = map[skill.Verdict]say.Own{
	skill.Promoted:    "The skill is now trusted.",
	skill.Kept:        "The skill stays trusted. A second failure in a row puts it on probation.",
	skill.Demoted:     "The skill is back on probation.",
	skill.Quarantined: "The skill is now in quarantine.",
}

// storeSkill makes all of a run's changes to skills.
func (c *conclusion) storeSkill(ctx context.Context, q *db.Queries) error {
	c.changes.uses = settledUses(c.changes.uses, c.ended.Failure)
	if err := c.countAndRecord(ctx, q); err != nil {
		return err
	}
	return c.withdrawCorrections(ctx, q)
}

// withdrawCorrections leaves the run with the revision that it replayed, so that its page shows the step that failed.
func (c *conclusion) withdrawCorrections(ctx context.Context, q *db.Queries) error {
	setbacks, err := c.worker.options.Packs.Withdraw(ctx, q, c.changes.uses, "Rote")
	for _, setback := range setbacks {
		if setback.Withdrawn {
			c.addEvent(run.EventSkill, "withdrawn", say.Textf("A correction is withdrawn, because %s.", say.Own(setback.Cause.Words())))
		}
		for _, revised := range setback.Revised {
			if revised.ID == setback.SkillID {
				c.addEvent(run.EventSkill, "recorded", say.Textf("The step is back as it was before the correction. %s", recordedWords(revised, true)))
			}
		}
	}
	return err
}

// countAndRecord counts the replay and records what the run has learned.
func (c *conclusion) countAndRecord(ctx context.Context, q *db.Queries) (err error) {
	current, records := c.matched, c.changes.recording != nil
	if outcome := c.changes.outcome; outcome != nil {
		counted, err := c.countReplay(ctx, q, *outcome)
		if err != nil {
			return fault.IgnoreNotFound(err)
		}
		current = counted.Skill
		if current.Rev != outcome.Rev || current.Deprecated {
			records = false // what this run mended is no longer what the skill does
		}
		if records && learnsWrongValue(*outcome, *c.changes.recording) {
			records = false
			c.ended.SetNote(say.Textf("The skill keeps its steps, because the task's value did not name the record that was chosen. If the page has changed, teach the task again."))
		}
		current.Rev = outcome.Rev // a run that records nothing stays with the revision that it replayed
		if words := verdictWords[counted.Verdict]; words != "" && !records {
			c.addEvent(run.EventSkill, string(counted.Verdict), say.Textf("%s", words))
		}
	}
	if records {
		if current, err = c.record(ctx, q, *c.changes.recording); err != nil {
			return err
		}
	}
	if study := c.changes.study; study != nil {
		if current, err = c.keepStudy(ctx, q, *study); err != nil {
			return err
		}
	}
	if current.ID != "" {
		c.ended.Skill = &run.SkillRef{ID: current.ID, Rev: current.Rev, State: current.State}
	}
	return c.amend(ctx, q)
}

// amend leaves the run with the revision that it replayed. A skill that has changed meanwhile is left alone.
func (c *conclusion) amend(ctx context.Context, q *db.Queries) error {
	if c.changes.amendment == nil {
		return nil
	}
	revised, err := c.worker.options.Library.ReviseIn(ctx, q, *c.changes.amendment)
	if err == nil {
		c.addEvent(run.EventSkill, "recorded", say.Textf("A correction answers for the held write. %s", recordedWords(revised, true)))
	}
	return fault.IgnoreRefusal(err)
}

func (c *conclusion) countReplay(ctx context.Context, q *db.Queries, outcome library.Outcome) (library.Counted, error) {
	if !outcome.OK && !outcome.Excused {
		return c.countFailure(ctx, q, outcome)
	}
	counted, err := c.worker.options.Library.Count(ctx, q, outcome)
	if err == nil && outcome.OK && c.ended.Via == run.ViaReplay && counted.Learning.DurationMS > 0 {
		c.saved = counted.Learning
		c.saved.DurationMS -= c.ended.DurationMS
	}
	return counted, err
}

// countFailure counts only the first of a batch's rows that fail a revision, since they all meet the same page.
func (c *conclusion) countFailure(ctx context.Context, q *db.Queries, outcome library.Outcome) (library.Counted, error) {
	batchID, err := q.Batches.OfRun(ctx, c.ended.ID)
	if err != nil {
		return library.Counted{}, err
	}
	if batchID == "" {
		return c.worker.options.Library.Count(ctx, q, outcome)
	}
	first, err := q.Batches.MarkCounted(ctx, batchID, outcome.Rev)
	if err != nil {
		return library.Counted{}, err
	}
	outcome.Excused = !first
	counted, err := c.worker.options.Library.Count(ctx, q, outcome)
	if err == nil && counted.Skill.State == skill.Quarantine {
		err = q.Batches.ClearCounted(ctx, batchID) // a person who releases the skill means to try it afresh
	}
	return counted, err
}

func (c *conclusion) record(ctx context.Context, q *db.Queries, recording library.Recording) (skill.Skill, error) {
	if c.changes.outcome == nil { // the run learned the task from the start
		usage := c.ended.Usage
		recording.Effort = &skill.Effort{
			DurationMS: c.ended.DurationMS, ModelCalls: usage.ModelCalls, Tokens: usage.PromptTokens + usage.CompletionTokens, Cost: usage.Cost,
		}
	}
	recorded, err := c.worker.options.Library.Record(ctx, q, recording)
	if err != nil {
		return skill.Skill{}, err
	}
	if c.changes.asksFirst {
		if err := library.AskFirstAsCalled(ctx, q, recorded.Skill.ID, recording.By); err != nil {
			return skill.Skill{}, err
		}
	}
	c.ended.SetNote(say.Textf("%s", say.Own(recorded.Note)))
	c.addEvent(run.EventSkill, "recorded", recordedWords(recorded.Skill, recorded.Revised))
	return recorded.Skill, nil
}

func (c *conclusion) keepStudy(ctx context.Context, q *db.Queries, study library.Study) (skill.Skill, error) {
	studied, kept, err := c.worker.options.Library.KeepStudy(ctx, q, study)
	if kept {
		c.addEvent(run.EventSkill, "recorded", say.Textf("This run has learned what the skill's steps send and show. %s", recordedWords(studied, false)))
	}
	return studied, err
}

func recordedWords(s skill.Skill, revised bool) say.Text {
	words := say.Textf("The skill keeps revision %d, and is %s.", s.Rev, stateWords[s.State])
	if revised {
		words = say.Textf("Saved as revision %d of the skill, on probation.", s.Rev)
	}
	if !s.Persisted {
		words = words.Addf(" It lives in memory only. %s", say.Own(s.Sensitive))
	}
	return words
}
