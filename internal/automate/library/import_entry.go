package library

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"

	"rote/db"
	"rote/internal/format/skillfile"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
)

func (l *Library) planImport(ctx context.Context, q *db.Queries, entry skillfile.Entry, replace bool) (ImportedItem, error) {
	shown := withoutPasswords(entry.Draft.Script)
	item := ImportedItem{
		Action: Add, Host: entry.Host, Task: maskedWording(entry.Task.Wording, entry.Draft.Script), Format: entry.Format, Path: entry.Path,
		Changes: Diff(&shown, &shown),
	}
	s, err := q.SkillBySignature(ctx, entry.Host, entry.Task.Signature)
	if fault.Is(err, fault.KindNotFound) {
		return item, nil
	} else if err != nil {
		return item, err
	}
	item.ID, item.Action = s.ID, Conflict
	current, err := l.current(ctx, q, s)
	same := bytes.Equal(s.Essence, essenceOf(q, entry.Draft.Steps))
	switch {
	case errors.Is(err, errNotHeld):
		// Importing it again is the way back for a skill that was lost with its process.
		if replace || same && !s.Deprecated {
			item.Action = Replace
		}
		return item, nil
	case err != nil:
		return item, err
	case s.Deprecated:
		item.Notes = append(item.Notes, "It is deprecated here. Replacing it brings it back.")
	case same && current.script.Start == entry.Draft.Start:
		item.Action = Same
	case entry.Draft.Obstacle != "" && s.Obstacle == "":
		replace, item.Notes = false, append(item.Notes, "Steps that cannot be replayed never replace those that can.")
	}
	if replace && item.Action == Conflict {
		item.Action = Replace
	}
	item.Changes = Diff(new(withoutPasswords(current.script)), &shown)
	return item, nil
}

// importNotes says what an entry needs before it works here.
func importNotes(entry skillfile.Entry, secrets []db.HostSecret) []string {
	notes, draft := slices.Clone(entry.Notes), entry.Draft
	if draft.Obstacle != "" {
		notes = append(notes, "It cannot be replayed until it is edited. "+draft.Obstacle)
	}
	if draft.Sensitive != "" {
		notes = append(notes, draft.Sensitive+" It lives in memory only, until the editor makes that a slot or a named secret.")
	}
	for _, step := range draft.Steps {
		for _, reference := range step.References() {
			note := fmt.Sprintf("It needs the secret %s, which this host does not have yet.", reference.Name)
			if !reference.Asked && !slices.Contains(notes, note) && !slices.ContainsFunc(secrets, func(s db.HostSecret) bool { return s.Name == reference.Name }) {
				notes = append(notes, note)
			}
		}
	}
	if draft.SignIn != "" {
		notes = append(notes, fmt.Sprintf("It starts from the saved sign-in %s, which no file holds.", draft.SignIn))
	}
	if draft.Start == "" && draft.Steps[0].Action != skill.Navigate {
		notes = append(notes, "It has no start address. Give it one in the editor, or give each run its own.")
	}
	return notes
}

var importWords = map[skillfile.Format]string{
	skillfile.Library: "Imported from a library.", skillfile.Recording: "Imported from a Chrome recording.", skillfile.OpenSwarm: "Imported from OpenSwarm.",
}

// keepImport stores what was planned, and gives the items their ids. Further wordings come last, so that none takes another entry's task.
func (l *Library) keepImport(ctx context.Context, q *db.Queries, entries []skillfile.Entry, items []ImportedItem, by string) error {
	kept := make([]db.Skill, len(entries))
	for i, entry := range entries {
		s, err := &kept[i], error(nil)
		if items[i].Action == Add {
			s.ID, s.Host = db.NewID(), entry.Host
		} else if *s, err = q.Skill(ctx, items[i].ID); err != nil {
			return err
		}
		if items[i].ID = s.ID; items[i].Action == Add || items[i].Action == Replace {
			s.ApproveWrites = s.ApproveWrites || entry.ApproveWrites
			r := Recording{Host: entry.Host, Task: entry.Task, Draft: entry.Draft, Origin: skill.FromImport, By: by, why: importWords[entry.Format]}
			if err := l.keep(ctx, q, s, r, true); err != nil {
				return err
			}
		}
	}
	for i, entry := range entries {
		if items[i].Action != Conflict {
			if err := addFreeWordings(ctx, q, &kept[i], entry.Wordings[:min(len(entry.Wordings), MaxWordings)]); err != nil {
				return err
			}
		}
	}
	return nil
}
