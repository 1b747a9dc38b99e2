package worker

import (
	"cmp"
	"context"

	"rote/db"
	"rote/internal/automate/library"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
	"rote/internal/platform/secret"
)

// hostSkills is the part of the library that a run's agent may see and change: that of the run's own host.
type hostSkills struct {
	library  *library.Library
	store    *db.DB
	host, by string
	values   []string
	masker   *secret.Masker
}

func (h hostSkills) List(ctx context.Context, search string, limit int) ([]skill.Skill, bool, error) {
	page, err := h.library.List(ctx, db.SkillFilter{Host: h.host, Search: search, Limit: limit})
	return page.Items, page.Next != "", err
}

func (h hostSkills) Deprecate(ctx context.Context, id, reason string) error {
	if found, err := h.store.Skills.Get(ctx, id); err != nil || found.Host != h.host {
		return cmp.Or(err, fault.NotFound("There is no such skill."))
	}
	// The reason is stored in clear, so it keeps neither secrets nor the task's values.
	reason = skill.Readable(skill.NewBlanker(h.values).Step(skill.Step{Text: h.masker.Mask(reason)}).Text)
	_, err := h.library.Deprecate(ctx, id, reason, "the agent, for "+h.by)
	return err
}
