package library

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"

	"rote/db"
	"rote/internal/format/skillfile"
	"rote/internal/model/host"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
)

func (l *Library) planImport(ctx context.Context, q *db.Queries, entry skillfile.Entry, replace bool) (ImportedItem, error) {
	shown := withoutPasswords(entry.Draft.Script)
	item := ImportedItem{
		Action: Add, Host: entry.Host, Task: maskedWording(entry.Task.Wording, entry.Draft.Script), Format: entry.Format, Path: entry.Path,
		Changes: Diff(&shown, &shown), inputs: shown.Inputs,
	}
	item.Title = skill.Wording{Text: item.Task, Slots: entry.Task.Blanks}.Title(shown.Inputs)
	s, err := q.Skills.BySignature(ctx, entry.Host, entry.Task.Signature)
	if fault.Is(err, fault.KindNotFound) {
		return item, nil
	} else if err != nil {
		return item, err
	}
	item.ID, item.Action, item.ApproveWrites = s.ID, Conflict, s.ApproveWrites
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
	case same && entry.Draft.SignIn != "" && entry.Draft.SignIn != current.script.SignIn:
		item.Notes = append(item.Notes, "The steps are the same, but here it does not start from the file's saved sign-in. Replacing it takes that.")
	case same && !skill.SameWrites(current.script.Steps, entry.Draft.Steps):
		item.Notes = append(item.Notes, "The steps are the same, but their writes must hold other values here. Replacing it takes the file's.")
	case same && slices.Contains(skill.Changes(current.script, entry.Draft.Script, nil), skill.OtherConfirmation):
		item.Notes = append(item.Notes, "The steps are the same, but the site must confirm them in another way here. Replacing it takes the file's.")
	case same && !l.sameInputs(ctx, q, s, current.script, entry):
		item.Notes = append(item.Notes, "The steps are the same, but their inputs differ here. Replacing it takes the file's.")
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

// GainedTitles are Wordings with their inputs' labels.
func (item ImportedItem) GainedTitles() (titles []string) {
	for _, wording := range item.gains {
		titles = append(titles, wording.Title(item.inputs))
	}
	return titles
}

// sameInputs reports whether an entry would send each value where the skill here does, and says the same of it if it says anything.
func (l *Library) sameInputs(ctx context.Context, q *db.Queries, s db.Skill, here skill.Script, entry skillfile.Entry) bool {
	found, _, err := l.wordingFor(ctx, q, s, entry.Task)
	return err == nil && slices.Equal(found.Slots, entry.Task.Blanks) && (!entry.NamesInputs || here.Inputs.SameForCallers(entry.Draft.Inputs))
}

// importNotes says what an entry needs before it works here.
func importNotes(entry skillfile.Entry, secrets []host.Secret) []string {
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
			if !reference.Asked && !slices.Contains(notes, note) && !slices.ContainsFunc(secrets, func(s host.Secret) bool { return s.Name == reference.Name }) {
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

// keepImport stores what was planned, and gives the items their ids.
func (l *Library) keepImport(ctx context.Context, q *db.Queries, entries []skillfile.Entry, items []ImportedItem, by string) error {
	for i, entry := range entries {
		if err := l.keepSteps(ctx, q, entry, &items[i], by); err != nil {
			return err
		}
		if err := keepSettings(ctx, q, items[i], by); err != nil {
			return err
		}
	}
	return nil
}

func (l *Library) keepSteps(ctx context.Context, q *db.Queries, entry skillfile.Entry, item *ImportedItem, by string) (err error) {
	var s db.Skill
	switch item.Action {
	case Add:
		item.ID = db.NewID()
		s.ID, s.Host = item.ID, entry.Host
	case Replace:
		if s, err = q.Skills.Get(ctx, item.ID); err != nil {
			return err
		}
	default:
		return nil
	}
	r := Recording{Host: entry.Host, Task: entry.Task, Draft: entry.Draft, Origin: skill.FromImport, By: by, why: importWords[entry.Format]}
	if item.Action == Replace {
		next, err := l.succeed(ctx, q, s, r)
		if err != nil {
			return err
		}
		if entry.NamesInputs {
			next.Succession = next.WithOwnInputs()
		}
		if err := l.moveWordings(ctx, q, &s, next); err != nil {
			return err
		}
		r.Task, r.Draft.Script = next.Task, next.Script
		for i, wording := range item.gains {
			item.gains[i] = next.FitOwn(wording)
		}
	}
	return l.keep(ctx, q, &s, r, true)
}
