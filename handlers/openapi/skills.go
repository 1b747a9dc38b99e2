package openapi

import (
	"net/http"

	"rote/handlers/api"
	"rote/internal/automate/library"
	"rote/internal/format/skillfile"
	"rote/internal/model/paging"
	"rote/internal/model/skill"
)

func skills() resource {
	state, search := choice[skill.State]("state", ""), text("q", "Words of the task.")
	return resource{"Skills", "A skill is the replayable steps for one host and one task. An agent with its own browser can record, find and report on them.", []operation{
		op("GET /skills", "listSkills", "List skills").with(onHost, state, search, flag("deprecated", "List the deprecated ones instead.")).paged().
			gives(paging.Page[skill.Skill]{}, "By host, trusted first, then by replays. Without their steps."),
		op("POST /skills", "recordSkill", "Learn a skill from an action log").about("A log that cannot be replayed safely is a 422.").takesLoosely(api.SkillLog{}).
			gives(skill.Skill{}, "The skill already had these steps.").answers(http.StatusCreated, skill.Skill{}, "A new skill or revision."),
		op("POST /skills/find", "findSkill", "Find the steps for a task").about("If nothing can be replayed, a 404 says why.").takesLoosely(api.SkillKey{}).
			gives(api.FoundSkill{}, "The steps with their slots filled, and the corrections that match them."),
		op("POST /skills/:id/replays", "reportReplay", "Count a replay that was made elsewhere").takesLoosely(api.SkillReplay{}).gives(api.SkillVerdict{}, "What that did to the skill."),
		op("GET /skills/:id", "getSkill", "Get a skill with its steps").gives(library.Detail{}, "The skill."),
		op("GET /skills/:id/inputs", "getSkillInputs", "Name a skill's inputs and outputs").gives(api.SkillInputs{}, "The inputs, in the task's order."),
		op("DELETE /skills/:id", "deprecateSkill", "Deprecate a skill").with(text("reason", "Shown in its history.")).givesSkill(),
		op("POST /skills/deprecate", "deprecateSkillByTask", "Deprecate the skill for a task").takes(api.SkillDeprecation{}).givesSkill(),
		op("POST /skills/:id/restore", "restoreSkill", "Undo a deprecation").givesSkill(),
		op("POST /skills/:id/release", "releaseSkill", "Release a skill from quarantine").givesSkill(),
		op("POST /skills/:id/approval", "setSkillApproval", "Have a skill's writes wait for approval").takes(api.SkillApproval{}).givesSkill(),
		op("POST /skills/:id/wordings", "addWording", "Add a way to ask for a skill").takes(api.SkillWording{}).givesSkill(),
		op("DELETE /skills/:id/wordings", "removeWording", "Remove a way to ask for a skill").with(needed("task", "The wording.")).givesSkill(),
		op("GET /skills/:id/revisions", "listRevisions", "List a skill's revisions").gives(api.SkillRevisions{}, "The latest ones, newest first."),
		op("POST /skills/:id/revisions", "editSkill", "Edit a skill").with(preview).takes(library.Rewrite{}).gives(library.Rewritten{}, "The next revision."),
		op("POST /skills/:id/requests", "changeSkillRequest", "Change a request's class or contract").takes(library.RequestChange{}).
			gives(library.RequestChanged{}, "The next revision, with what has changed."),
		op("POST /skills/:id/rollback", "rollBackSkill", "Go back to an earlier revision's steps").takes(api.SkillRollback{}).givesSkill(),
		op("GET /skills/export", "exportSkills", "Export skills").with(text("id", "Only this skill."), onHost, state, search).gives(skillfile.File{}, "A file that can be imported."),
		op("POST /skills/import", "importSkills", "Import skills").with(preview, flag("replace", "Take the file's steps where a skill has others.")).
			takesFile("An exported file, or a recording.").gives(library.Imported{}, "What was done with each skill."),
	}}
}

func (o operation) givesSkill() operation { return o.gives(skill.Skill{}, "The skill as it is now.") }

var skillNotes = []note{
	{of: skill.Skill{}, fields: words{
		"task": "Its first wording, with the slots blanked.", "why": "What last changed its state.", "builds_on": "The ids of the skills whose steps it contains.",
		"persisted": "False for a skill that lives in memory only, because it holds a sensitive value.", "obstacle": "Why it cannot be replayed.",
		"approve_writes": "Its runs wait for a person before each write.",
	}},
	{of: skill.Step{}, name: "Step", needs: needs("action"), fields: words{
		"url": "For navigate.", "value": "For fill, or an option's label for select. It may hold {{secret:name}} or {{totp:name}}.",
		"checked": "For check. Default true.", "key": "For press, such as Enter or Control+a.", "direction": "For scroll: up, down, left or right.",
		"amount": "For scroll, in pixels.", "text": "For expect.", "as": "For read: the output's name.", "file": "For upload: one of the request's files.",
		"all": "For read: follow a list through all its pages.", "links": "For read: add each row's addresses.",
		"dialog": "The answer to a native dialog: accept or dismiss.", "wait_ms": "Time on top of the run's step timeout.",
		"count": "For click: 2 for a double click.", "button": "For click: left, or right to open a context menu.",
		"to": "For drag: where to drop the target.", "optional": "Skip the step if the page is ready and does not have its target.",
		"effect": "What teaching saw the step do. Rote fills it in.",
	}},
	{of: skill.Target{}, name: "Target", about: "An element. A demonstration only points, by role and name or by css; Rote describes the element for itself.",
		fields: words{"frames": "CSS for each iframe, from the outermost in.", "within": "The rows and groups that must surround it."}},
	{of: library.Imported{}, fields: words{"approvals_added": "How many skills begin to ask first.", "wordings_added": "How many further wordings skills gain."}},
	{of: library.ImportedItem{}, fields: words{"approve_writes": "Whether it asks first after the import, which never switches that off.", "wordings": "The further ones that it gains."}},
	{of: skill.Write{}, keepsFields: true, fields: words{"aside": "Set if a replay need not send it."}},
	{of: skill.Key{}, name: "RowKey"},
	{of: skill.PlacedInput{}, name: "Input", fields: words{"number": "That of its slot, from 1. It stays the same when the task is reworded."}},
	{of: skill.Input{}, name: "Slot", about: "What one slot of the steps stands for.", fields: words{
		"shape":   "That of a code, with 9 for digits and a for letters.",
		"binding": "Refuse a value that is not among the options or not of the shape.",
		"aliases": "Other names that are taken for it.",
		"chance":  "The only value that it takes, until a builder has said whether it is meant inside a longer text.",
		"output":  "Set for a slot that no caller fills: the name of the read that does.",
	}},
	{of: skill.InputEdit{}, fields: words{"from": "The input's present name. Leave it out to add one.", "chance": "Whether a longer text that held the value follows it, or stays as taught."}},
	{of: api.SkillLog{}, needs: needs("host", "task", "action_log"), shapes: map[string]any{"action_log": []skill.LogEntry{}}},
	{of: skill.LogEntry{}, needs: needs("tool"), fields: words{"tool": "Such as BrowserClick.", "ok": "An entry in which it is false is dropped."}},
	{of: api.SkillKey{}, needs: needs("host", "task")},
	{of: api.SkillDeprecation{}, needs: needs("host", "task")},
	{of: api.SkillReplay{}, needs: needs("rev", "ok")},
	{of: api.SkillApproval{}, needs: needs("approve_writes")},
	{of: api.SkillWording{}, needs: needs("task"), fields: words{"task": "With {{input:name}} for each value."}},
	{of: api.SkillRollback{}, needs: needs("rev", "to"), fields: words{"rev": "The current revision, as you know it.", "to": "The revision whose steps come back."}},
	{of: library.Rewrite{}, needs: needs("rev")},
	{of: library.RequestChange{}, needs: needs("rev", "step", "request"), fields: words{
		"rev": "The current revision, as you know it.", "confirm": "Needed for a change that has cautions.",
	}},
	{of: skill.RequestEdit{}, fields: words{"step": "Counted from 0.", "request": "Its place in that step's effect.writes, from 0."}},
	{of: skill.FieldEdit{}, needs: needs("field", "rule"), fields: words{"field": "As the contract's terms spell it.", "value": "For the rule fixed."}},
	{of: skill.Term{}, about: "What one value of a write may be.", fields: words{
		"field":     "Its name, with # for each number in it. A field of the query begins with ?, and a part of the path with /.",
		"digest":    "A keyed hash, in place of a fixed value that is sensitive or long.",
		"by_person": "A person decided it.",
	}},
}
