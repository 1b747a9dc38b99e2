package library

import (
	"cmp"
	"context"
	"slices"

	"rote/db"
	"rote/internal/format/skillfile"
	"rote/internal/model/skill"
)

// Export returns the file of the skills that a filter lists. Memory-only skills are counted and left out.
func (l *Library) Export(ctx context.Context, filter db.SkillFilter) ([]byte, error) {
	filter, err := checkFilter(filter)
	if err != nil {
		return nil, err
	}
	found, err := l.store.Skills.Stored(ctx, filter, skillfile.MaxSkills)
	if err != nil {
		return nil, err
	}
	if len(found) > skillfile.MaxSkills {
		return nil, skillfile.ErrTooManyToWrite
	}
	saved := []skillfile.Saved{}
	for _, s := range found {
		if s.Script != nil {
			saved = append(saved, savedOf(s))
		}
	}
	// An order that does not follow the replay counts keeps two exports comparable.
	slices.SortFunc(saved, func(a, b skillfile.Saved) int {
		return cmp.Or(cmp.Compare(a.Host, b.Host), cmp.Compare(a.Task, b.Task))
	})
	return skillfile.Write(saved, len(found)-len(saved))
}

func savedOf(s db.StoredSkill) skillfile.Saved {
	public := func(stored string) string { return skill.StoredWording(stored).Public(s.Script.Inputs) }
	saved := skillfile.Saved{Host: s.Host, Task: public(s.Task), ApproveWrites: s.ApproveWrites, Obstacle: s.Obstacle, Script: s.Script.Portable()}
	saved.Tool = s.Tool
	for _, wording := range s.Wordings {
		if wording != s.Task {
			saved.Wordings = append(saved.Wordings, public(wording))
		}
	}
	return saved
}
