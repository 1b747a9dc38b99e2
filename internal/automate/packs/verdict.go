package packs

import (
	"cmp"
	"context"
	"slices"

	"rote/db"
	"rote/internal/automate/library"
	"rote/internal/model/correction"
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
	counted := library.Counted{Verdict: skill.NoVerdict}
	if hasSkill {
		var err error
		counted, err = p.options.Library.Count(ctx, q, library.Outcome{SkillID: r.Skill.ID, Rev: r.Skill.Rev, Cause: "a person found it incorrect", By: by})
		if err != nil {
			return skill.NoVerdict, err
		}
	}
	return counted.Verdict, p.retractUses(ctx, q, r, counted.Skill, by)
}

// retractUses turns the good uses of a run into failed ones, with all that follows from a failed use. s is the run's skill, if it has one.
func (p *Packs) retractUses(ctx context.Context, q *db.Queries, r run.Run, s skill.Skill, by string) error {
	used, err := q.Corrections.RetractUses(ctx, r.ID)
	if err != nil {
		return err
	}
	var uses []correction.Use
	for _, id := range used {
		uses = append(uses, correction.Use{CorrectionID: id, Host: cmp.Or(s.Host, r.Host), SkillID: s.ID, RunID: r.ID, Cause: correction.Incorrect})
	}
	if _, err := p.Withdraw(ctx, q, uses, by); err != nil {
		return err
	}
	_, err = q.Corrections.FlagFailing(ctx, used, MaxFailures)
	return err
}
