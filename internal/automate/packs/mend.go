package packs

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"rote/db"
	"rote/internal/model/correction"
	"rote/internal/model/pack"
	"rote/internal/model/paging"
	"rote/internal/model/skill"
)

// Reach is what a change of corrections has done to skills.
type Reach struct {
	// Notice says what was left out or left undone, or is empty.
	Notice string `json:"notice,omitempty"`
	// Revised lists the skills that got their next revision.
	Revised []skill.Skill `json:"revised"`
}

func (r *Reach) note(sentence string) { r.Notice = strings.TrimSpace(r.Notice + " " + sentence) }

func (r *Reach) add(more Reach) {
	r.note(more.Notice)
	r.Revised = append(r.Revised, more.Revised...)
}

// mendQuarantined revises each quarantined skill whose failed step one of some corrections answers, and goes on after an error.
// Call it, outside any transaction, with every correction that may just have begun to match. It passes over those that cannot.
func (p *Packs) mendQuarantined(ctx context.Context, by string, fresh ...pack.Correction) (reach Reach) {
	byHost := map[string][]correction.Correction{}
	for _, c := range fresh {
		if c.Active && c.Type != correction.Other {
			byHost[c.Host] = append(byHost[c.Host], c.Correction)
		}
	}
	hosts := slices.Sorted(maps.Keys(byHost))
	if len(byHost[""]) > 0 { // these match on every host
		hosts = []string{""}
	}
	var first error
	for _, host := range hosts {
		for filter := (db.SkillFilter{Host: host, State: skill.Quarantine, Limit: paging.MaxSize}); ; {
			page, err := p.store.Skills.List(ctx, filter)
			first = cmp.Or(first, err)
			for _, s := range page.Items {
				mended, err := p.mend(ctx, s.Skill, slices.Concat(byHost[s.Host], byHost[""]), by)
				first = cmp.Or(first, err)
				if mended != nil {
					reach.Revised = append(reach.Revised, *mended)
				}
			}
			if filter.After = page.Next; page.Next == "" {
				break
			}
		}
	}
	if first != nil {
		reach.note("A quarantined skill was not changed: " + p.cause(first))
	}
	return reach
}

// mend returns nil if no correction answers the step at which the skill last failed. The step keeps its learned write.
func (p *Packs) mend(ctx context.Context, s skill.Skill, corrections []correction.Correction, by string) (*skill.Skill, error) {
	failed, err := p.lastMiss(ctx, s.ID, s.Rev)
	if err != nil || failed == nil {
		return nil, err
	}
	if failed.failure.HeldFields() {
		if mended, err := p.mendContract(ctx, s, failed, corrections, by); mended != nil || err != nil {
			return mended, err
		}
	}
	for _, c := range correction.Matching(corrections, failed.step(), failed.values) {
		if step, changed := c.Lend(failed.step(), failed.values); changed {
			edit := editOf(s, failed.script, failed.index, step, c.Fix)
			edit.By = by
			if s, err = p.options.Library.Revise(ctx, edit); err != nil {
				return nil, err
			}
			return &s, nil
		}
	}
	return nil, nil
}
