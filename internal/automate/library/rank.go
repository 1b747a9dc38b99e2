package library

import (
	"context"
	"unicode/utf8"

	"rote/internal/model/skill"
	"rote/internal/platform/fault"
)

// Rank lists up to limit skills that have some of a query's words, in any of their forms, the nearest first.
// It looks in wordings and in the labels of inputs, and leaves deprecated skills out. An empty host stands for all.
func (l *Library) Rank(ctx context.Context, host, query string, limit int) (_ []skill.Skill, err error) {
	if utf8.RuneCountInString(query) > skill.MaxTaskLength {
		return nil, fault.Invalid("query", "is longer than %d characters", skill.MaxTaskLength)
	}
	if host != "" {
		if host, err = skill.ParseHost(host); err != nil {
			return nil, err
		}
	}
	found, err := l.store.Skills.Ranked(ctx, host, query, limit)
	return l.allShown(found), err
}
