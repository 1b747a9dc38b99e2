package skillview

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"rote/internal/automate/library"
	"rote/internal/model/paging"
	"rote/internal/model/run"
	"rote/internal/model/skill"
	"rote/internal/platform/clip"
	"rote/internal/platform/secret"
	"rote/views/ui"
)

// FormWording adds a wording.
const FormWording ui.FormID = "wording-form"

// SkillData is what one skill's page shows.
type SkillData struct {
	library.Detail
	// Runs are the latest that used the skill.
	Runs paging.Page[run.Run]
	// Tool has no name unless the skill is offered as an MCP tool of its own.
	Tool skill.Tool
	Form ui.Form
}

// Skill is one skill's page.
func Skill(d SkillData) ui.Page {
	title := "Memory-only skill"
	if d.Persisted {
		title = clip.Runes(d.Title, 60)
	}
	return ui.Page{Title: title, Section: ui.SectionSkills, Body: ui.Labelling(d.Inputs, skillPage(d))}
}

// runnable reports whether a replay would be tried. A task whose password is masked cannot be asked for from here.
func (d SkillData) runnable() bool {
	return !d.Deprecated && d.State != skill.Quarantine && d.Obstacle == "" && len(d.Steps) > 0 &&
		!strings.Contains(d.Task, secret.Hidden)
}

// editable reports whether the viewer can make the skill's next revision from this one.
func (d SkillData) editable(ctx context.Context) bool {
	return ui.MayBuild(ctx) && !d.Deprecated && len(d.Steps) > 0
}

// canRestore reports whether a revision can be rolled back to.
func (d SkillData) canRestore(r skill.Revision) bool {
	return !d.Deprecated && r.Rev != d.Rev && r.Script != nil && r.Obstacle == ""
}

// addressInput is the field of the Run form that says where to start.
func (d SkillData) addressInput() ui.Input {
	if d.Start == "" {
		return ui.Input{Name: "url", Label: "Address", Placeholder: "https://" + d.Host + "/", Hint: "Where the run starts.", Required: d.Steps[0].Action != skill.Navigate}
	}
	return ui.Input{Name: "url", Label: "Address", Placeholder: d.Inputs.Labelled(skill.Readable(d.Start)), Hint: "Leave it empty to start where the skill was taught."}
}

// wordingInput takes another way of asking. Its example is the skill's own task.
func (d SkillData) wordingInput() ui.Input {
	in := ui.Input{Name: "task", Label: "Wording", Required: true, Rows: 2, Hint: "Another way to ask."}
	if len(d.Wording.BlankSlots()) > 0 {
		in.Hint = "Another way to ask, with each input's name where it stands, as in: " + clip.Runes(d.Wording.Named(d.Inputs), 200)
	}
	return in
}

// inputOffers lists the inputs that a wording can name.
func (d SkillData) inputOffers() (offers []ui.Option) {
	for _, in := range d.Placed() {
		offers = append(offers, ui.Option{Value: in.Reference(), Label: in.Label})
	}
	return offers
}

// whyAt puts what an event says of slots in the labels of the revision that it was about.
func (d SkillData) whyAt(event skill.Event) string {
	inputs := d.Inputs
	if at := slices.IndexFunc(d.Revisions, func(r skill.Revision) bool { return r.Rev == event.Rev && r.Script != nil }); at >= 0 {
		inputs = d.Revisions[at].Script.Inputs
	}
	return inputs.Labelled(run.SpellReasons(ui.Sentence(event.Reason())))
}

func stateMeaning(s skill.Skill) string {
	switch {
	case s.Deprecated:
		return "No task finds it until it is restored or taught again."
	case s.State == skill.Trusted:
		return "Two failed replays in a row put it back on probation."
	case s.State == skill.Quarantine:
		return "It is not replayed until it is released or taught again."
	}
	return "One failed replay puts it in quarantine."
}

var originWords = map[skill.Origin]string{
	skill.FromDemonstration: "from a demonstration",
	skill.FromAgent:         "from the agent",
	skill.FromActionLog:     "from an action log",
	skill.FromHeal:          "from a heal",
	skill.FromHandOver:      "from a hand-over to the agent",
	skill.FromCorrection:    "from a correction",
	skill.FromCoach:         "from a coach",
	skill.FromEdit:          "from the editor",
	skill.FromImport:        "from an import",
	skill.FromRollback:      "from a rollback",
}

var skillEventWords = map[skill.EventKind]string{
	skill.EventLearn: "Learned", skill.EventEdit: "Edited", skill.EventCompose: "Composed", skill.EventPromote: "Promoted",
	skill.EventDemote: "Demoted", skill.EventQuarantine: "Quarantined", skill.EventInvalidate: "Invalidated",
	skill.EventDeprecate: "Deprecated", skill.EventRestore: "Restored", skill.EventRelease: "Released", skill.EventReword: "Reworded",
	skill.EventApproval: "Approval", skill.EventInputs: "Inputs",
}

// changes compares a revision with the one before it. note stands in where there is nothing to compare.
func (d SkillData) changes(index int) (lines []library.DiffLine, note string) {
	revision := d.Revisions[index]
	if revision.Script == nil {
		return nil, "Its steps were memory-only, and are not held here."
	}
	var before *skill.Script
	if index+1 < len(d.Revisions) {
		before = d.Revisions[index+1].Script
	}
	if before == nil {
		return library.Diff(revision.Script, revision.Script), ""
	}
	lines = library.Diff(before, revision.Script)
	if !slices.ContainsFunc(lines, func(line library.DiffLine) bool { return line.Change != library.Unchanged }) {
		return nil, fmt.Sprintf("Its steps read the same as revision %d's.", d.Revisions[index+1].Rev)
	}
	return lines, ""
}
