package packs

import (
	"context"
	"slices"

	"rote/db"
	"rote/internal/automate/library"
	"rote/internal/model/pack"
	"rote/internal/model/run"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
)

// countVerdict counts a run that reported success as a failed replay, and its corrections as failed uses, when it is first called incorrect.
func (p *Packs) countVerdict(ctx context.Context, q *db.Queries, r run.Run, verdict pack.Verdict, by string) (skill.Verdict, error) {
	hosts, hasSkill := []string{r.Host}, false
	if r.Skill != nil {
		s, err := q.Skills.Get(ctx, r.Skill.ID)
		if hasSkill = err == nil; hasSkill {
			hosts = append(hosts, s.Host)
		} else if !fault.Is(err, fault.KindNotFound) {
			return skill.NoVerdict, err
		}
	}
	for _, host := range slices.Compact(slices.Sorted(slices.Values(hosts))) {
		if err := q.Hosts.Lock(ctx, host); err != nil {
			return skill.NoVerdict, err
		}
	}
	if _, err := q.Runs.Lock(ctx, r.ID); err != nil || verdict != pack.Incorrect || r.Status != run.Succeeded {
		return skill.NoVerdict, err
	}
	if earlier, err := q.Feedback.List(ctx, db.FeedbackFilter{RunID: r.ID, Verdict: pack.Incorrect, Limit: 1}); err != nil || len(earlier.Items) > 0 {
		return skill.NoVerdict, err
	}
	used, err := q.Corrections.RetractUses(ctx, r.ID)
	if err == nil {
		_, err = q.Corrections.FlagFailing(ctx, used, MaxFailures)
	}
	if err != nil || !hasSkill {
		return skill.NoVerdict, err
	}
	counted, err := p.options.Library.Count(ctx, q, library.Outcome{SkillID: r.Skill.ID, Rev: r.Skill.Rev, Cause: "a person found it incorrect", By: by})
	return counted.Verdict, err
}
