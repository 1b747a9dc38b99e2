package library

import (
	"context"
	"slices"

	"rote/internal/model/skill"
)

// withQuestions adds the skills that wait for a builder's answer to those with other concerns, and keeps the latest.
func (l *Library) withQuestions(ctx context.Context, concerns []Concern, limit int) ([]Concern, error) {
	asking, err := l.store.Skills.Asking(ctx, limit)
	if err != nil {
		return nil, err
	}
	for _, s := range asking {
		if slices.ContainsFunc(concerns, func(c Concern) bool { return c.Skill.ID == s.ID }) {
			continue
		}
		revision, err := l.store.Skills.Revision(ctx, s.ID, s.Rev)
		if err != nil {
			return nil, err
		}
		if question := firstQuestion(revision.Script); question != "" {
			concerns = append(concerns, Concern{Skill: l.shown(s), Kind: HasQuestion, Why: question})
		}
	}
	slices.SortStableFunc(concerns, func(a, b Concern) int { return b.Skill.UpdatedAt.Compare(a.Skill.UpdatedAt) })
	return concerns[:min(len(concerns), limit)], nil
}

func firstQuestion(script *skill.Script) string {
	if !script.HasQuestion() {
		return ""
	}
	return script.ChanceQuestion(slices.IndexFunc(script.Inputs, func(in skill.Input) bool { return in.Chance != "" }))
}
