package library

import (
	"cmp"
	"context"
	"fmt"

	"rote/db"
	"rote/internal/format/skillfile"
	"rote/internal/platform/secret"
)

// importSettings plans what a file brings besides steps: Ask first, further wordings and tools.
type importSettings struct {
	q *db.Queries
	// claimed has the host and signature of each task of the file, and of each wording that an entry has been given.
	claimed map[[2]string]bool
	asking  askingSkills
	// switchedOn has the ids of the stored skills that the plan makes ask first.
	switchedOn     map[string]bool
	approvalsAdded int
	// toolNames has those that entries have been given, in lower case.
	toolNames map[string]bool
}

func newImportSettings(q *db.Queries, entries []skillfile.Entry) *importSettings {
	settings := &importSettings{
		q: q, claimed: map[[2]string]bool{}, asking: newAskingSkills(q), switchedOn: map[string]bool{}, toolNames: map[string]bool{},
	}
	for _, entry := range entries {
		settings.claimed[[2]string{entry.Host, entry.Task.Signature}] = true
	}
	return settings
}

// mergeSettings gives an entry the settings of its repeat in the same file.
func mergeSettings(first *skillfile.Entry, repeat skillfile.Entry) {
	first.ApproveWrites = first.ApproveWrites || repeat.ApproveWrites
	first.Wordings = append(first.Wordings, repeat.Wordings...)
	first.Tool = cmp.Or(first.Tool, repeat.Tool)
	first.Draft.SignIn = cmp.Or(first.Draft.SignIn, repeat.Draft.SignIn)
}

// plan completes an item whose action is known, and whose ApproveWrites is still that of the skill here.
func (s *importSettings) plan(ctx context.Context, entry skillfile.Entry, item *ImportedItem) error {
	if err := s.planApproval(ctx, entry, item); err != nil {
		return err
	}
	if err := s.planTool(ctx, entry, item); err != nil {
		return err
	}
	return s.planWordings(ctx, entry, item)
}

// planApproval only ever switches Ask first on. It does so whatever becomes of the steps, since the setting is about the task.
func (s *importSettings) planApproval(ctx context.Context, entry skillfile.Entry, item *ImportedItem) error {
	switch {
	case item.ApproveWrites && !entry.ApproveWrites:
		item.Notes = append(item.Notes, "Ask first stays on, although the file does not have it.")
	case item.ApproveWrites:
	case entry.ApproveWrites:
		s.askFirst(item, "The file switches Ask first on, so its runs wait for approval before each write.")
	case item.Action == Add:
		inherited, err := s.asking.inheritanceOf(ctx, entry.Host, entry.Task.Signature, essenceOf(s.q, entry.Draft.Steps))
		if err != nil || inherited.importNote == "" {
			return err
		}
		s.askFirst(item, inherited.importNote)
	}
	return nil
}

func (s *importSettings) askFirst(item *ImportedItem, note string) {
	item.ApproveWrites, item.Notes = true, append(item.Notes, note)
	s.switchOn(item.ID)
}

// switchOn counts a skill once, however many entries reach it. A new skill has no id.
func (s *importSettings) switchOn(id string) {
	if id == "" || !s.switchedOn[id] {
		s.switchedOn[id] = true
		s.approvalsAdded++
	}
}

// planWordings gives an item the wordings that it can take, and says how many it cannot.
func (s *importSettings) planWordings(ctx context.Context, entry skillfile.Entry, item *ImportedItem) error {
	if len(entry.Wordings) == 0 {
		return nil
	}
	taker := wordingTaker{host: entry.Host, id: item.ID, signature: entry.Task.Signature, memoryOnly: entry.Draft.Sensitive != ""}
	offer, err := taker.sort(ctx, s.q, entry.Wordings, s.claimed)
	if err != nil {
		return err
	}
	item.gains = offer.free
	for _, wording := range offer.free {
		item.Wordings = append(item.Wordings, wording.Public(entry.Draft.Inputs))
	}
	for _, taken := range offer.taken {
		s.leaveToOwner(entry, item, taken.wording, taken.owner)
	}
	unfit := offer.unfit
	if unfit > 0 {
		item.Notes = append(item.Notes, fmt.Sprintf("It leaves out %d %s. A skill has at most %d, none with sensitive text, and a memory-only skill has one.", unfit, plural(unfit, "wording"), MaxWordings))
	}
	if item.Action == Conflict && len(item.Wordings) > 0 {
		item.Notes = append(item.Notes, "It gains the file's further wordings only if its steps are replaced.")
		item.Wordings, item.gains = nil, nil
	}
	return nil
}

// leaveToOwner handles a wording that finds another skill. owner is zero if that skill is one of the file's.
func (s *importSettings) leaveToOwner(entry skillfile.Entry, item *ImportedItem, wording string, owner db.Skill) {
	note := fmt.Sprintf("The wording “%s” is left out, because it finds another skill.", secret.Redact(wording, secret.Hidden))
	if entry.ApproveWrites && owner.ID != "" && !owner.ApproveWrites {
		note += " Ask first is switched on for that one too."
		item.alsoAsking = append(item.alsoAsking, owner.ID)
		s.switchOn(owner.ID)
	}
	item.Notes = append(item.Notes, note)
}

// keepSettings stores the settings that were planned for an item whose skill exists.
func keepSettings(ctx context.Context, q *db.Queries, item ImportedItem, by string) error {
	asking := item.alsoAsking
	if item.ApproveWrites {
		asking = append(asking, item.ID)
	}
	for _, id := range asking {
		s, err := q.Skills.Get(ctx, id)
		if err != nil {
			return err
		}
		if err := setApproval(ctx, q, &s, true, by, "An import switched Ask first on. "+whyAsksFirst); err != nil {
			return err
		}
	}
	for _, wording := range item.gains {
		if err := q.Skills.AddWording(ctx, item.Host, item.ID, wording.Signature(), wording.Stored()); err != nil {
			return err
		}
	}
	if item.Tool != nil {
		return q.Tools.Save(ctx, item.ID, *item.Tool)
	}
	return nil
}
