package erasure

import (
	"context"
	"encoding/json"
	"slices"

	"rote/db"
	"rote/internal/model/skill"
)

// scrubRevisions takes the value out of each revision's script. A script that cannot do without it becomes nil,
// and its skill is to be deleted if that revision is the current one.
func (f *found) scrubRevisions(holds func(string) bool) {
	for i, r := range f.revisions {
		if r.Script != nil {
			r.Script = scrubbed(*r.Script, holds)
		}
		if f.revisions[i] = r; r.Current && (r.Script == nil || holds(r.Task)) {
			f.Skills = append(f.Skills, SkillTrace{ID: r.SkillID, Host: r.Host, Task: r.Task})
		}
	}
	f.revisions = slices.DeleteFunc(f.revisions, func(r db.HeldRevision) bool {
		return slices.ContainsFunc(f.Skills, func(s SkillTrace) bool { return s.ID == r.SkillID })
	})
	f.Revisions = len(f.revisions)
}

// scrubbed drops the page's words that teaching only happened to see. A step whose checks need the value learns them afresh.
func scrubbed(script skill.Script, holds func(string) bool) *skill.Script {
	anywhere := func(part any) bool {
		encoded, _ := json.Marshal(part) // a script holds only strings, numbers and lists of them
		return db.TextsHold(encoded, holds)
	}
	for i := range script.Steps {
		step := &script.Steps[i]
		for target := step.Target; target != nil; target = target.Frame {
			if target.Described() && anywhere(target.Hints) {
				target.Hints = &skill.Hints{Tag: target.Hints.Tag, Type: target.Hints.Type}
			}
		}
		if e := step.Effect; e != nil {
			shown := len(e.Shows) > 0
			e.Shows, e.Warnings = slices.DeleteFunc(e.Shows, holds), slices.DeleteFunc(e.Warnings, holds)
			if anywhere(e) || shown && len(e.Shows)+len(e.Notices) == 0 {
				step.Effect = nil
			}
		}
	}
	if anywhere(script) {
		return nil
	}
	return &script
}

func (f found) eraseFromSkills(ctx context.Context, q *db.Queries) error {
	for _, r := range f.revisions {
		if err := q.ReplaceScript(ctx, r.SkillID, r.Rev, r.Script); err != nil {
			return err
		}
	}
	for _, s := range f.Skills {
		if err := q.DeleteSkill(ctx, s.ID); err != nil {
			return err
		}
	}
	return nil
}
