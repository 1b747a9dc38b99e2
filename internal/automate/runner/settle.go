package runner

import (
	"context"

	"rote/db"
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

// settleSkill counts the replay and records what the run has learned.
func (x *execution) settleSkill(ctx context.Context, q *db.Queries, ended *run.Run) (news []run.RawEvent, saved skill.Effort, err error) {
	current, lesson := x.match.Skill, x.lesson
	spent := skill.Effort{DurationMS: ended.DurationMS, ModelCalls: x.usage.ModelCalls, Tokens: x.usage.PromptTokens + x.usage.CompletionTokens, Cost: x.usage.Cost}
	if x.outcome != nil && !x.outcome.OK {
		// A bad row can look like a changed page. Its batch pauses after three, and the skill keeps its trust.
		batchID, err := q.Batches.OfRun(ctx, x.id)
		if err != nil {
			return nil, saved, err
		}
		x.outcome.Excused = x.outcome.Excused || batchID != ""
	}
	if x.outcome != nil {
		counted, err := x.options.Library.Count(ctx, q, *x.outcome)
		if err != nil {
			return nil, saved, fault.IgnoreNotFound(err)
		}
		if current = counted.Skill; current.Rev != x.outcome.Rev || current.Deprecated {
			lesson = nil // what this run mended is no longer what the skill does
		}
		if words := verdictWords[counted.Verdict]; words != "" && lesson == nil {
			news = append(news, run.RawEvent{Kind: run.EventSkill, Name: string(counted.Verdict), Text: say.Textf("%s", words)})
		}
		if learning := counted.Learning; x.outcome.OK && x.via == run.ViaReplay && learning.DurationMS > 0 {
			saved, saved.DurationMS = learning, learning.DurationMS-spent.DurationMS
		}
	}
	if lesson != nil {
		recording := *lesson
		if x.outcome == nil {
			recording.Effort = &spent
		}
		recorded, err := x.options.Library.Record(ctx, q, recording)
		if err != nil {
			return nil, saved, err
		}
		current = recorded.Skill
		ended.SetNote(run.FromProse(recorded.Note).Masked(x.masker.Mask))
		news = append(news, run.RawEvent{Kind: run.EventSkill, Name: "recorded", Text: recordedWords(recorded.Skill, recorded.Revised)})
	}
	if current.ID != "" {
		ended.Skill = &run.SkillRef{ID: current.ID, Rev: current.Rev, State: current.State}
	}
	return news, saved, nil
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
