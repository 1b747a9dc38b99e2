// Package contract learns where each field of a write comes from, and checks a later write against that. It does no I/O.
package contract

import (
	"slices"
	"time"

	"rote/internal/engine/observed"
	"rote/internal/model/skill"
)

// Scene is all that a run has seen up to one step. That step's note is the last.
type Scene struct {
	Blanker *skill.Blanker
	// Values fill templates, secrets and all.
	Values skill.Values
	Files  map[string][]byte
	// Digest returns a keyed hash.
	Digest func(string) string
	// Start is the address that the run was given. Where the site leads from there is its own choice, and names no record.
	Start string
	// OtherStart is set if the run began at another record's address than the skill's own.
	OtherStart bool
	Notes      []Note
	// Untouched is about the optional inputs that the run leaves out.
	Untouched Untouched
	// Booleans are the slots whose value is a box's state. The words true and false stand in many fields, and trace none of them.
	Booleans []int
	// Turns are the run's own moves to another page of a list.
	Turns Turns
	// Requests are the run's, with those answers that have been read.
	Requests []observed.Request
	Now      time.Time
}

// Note is how the page stood just before a step's input. Teaching looks at everything, and a replay only at what its contracts need.
type Note struct {
	// Step is the template, and Corrected is set if a correction has changed it.
	Step      skill.Step
	Corrected bool
	From      string
	// Until, if set, is when the step after it began, which may be a slip that has no note.
	At, Until observed.Moment
	Page      observed.Holdings
	Row       observed.Row
	// Wrote is set once the step has sent a write.
	Wrote bool
}

// Until returns the scene as it stood at one of its notes.
func (s Scene) Until(note int) Scene {
	s.Notes = s.Notes[:note+1]
	return s
}

func (s Scene) current() Note {
	if len(s.Notes) == 0 {
		return Note{}
	}
	return s.Notes[len(s.Notes)-1]
}

// RequestsOf returns what the page sent from a note's step until the next one.
func (s Scene) RequestsOf(note int) []observed.Request {
	from, until := s.Notes[note].At, s.Notes[note].Until
	if until == 0 && note+1 < len(s.Notes) {
		until = s.Notes[note+1].At
	}
	return slices.DeleteFunc(slices.Clone(s.Requests), func(r observed.Request) bool {
		return r.At <= from || until != 0 && r.At > until
	})
}

// Pointing returns the templates by which a step picks its element, such as its row's name. Which page it is on does not count.
func Pointing(step skill.Step) []string {
	if step.Target == nil {
		return nil
	}
	target := *step.Target
	target.Within = slices.DeleteFunc(slices.Clone(target.Within), func(scope skill.Scope) bool { return scope.Kind == skill.OnPage })
	return target.SlotTexts()
}

// entered returns the template of what a step types, chooses or uploads, or "".
func (n Note) entered() string {
	switch {
	case n.Step.Action.Has(skill.TakesFile):
		return n.Step.File
	case n.Step.Action.Has(skill.Ticks): // a state is no text
		return ""
	}
	return n.Step.Value
}

func (n Note) types() bool { return n.Step.Action.Has(skill.Types) }

// choice returns the template that names the option or box which the step chose, or "" if it chose none.
func (n Note) choice() string {
	switch pointing := Pointing(n.Step); {
	case n.types():
		return ""
	case n.Step.Action.Has(skill.SetsField) && n.entered() != "":
		return n.Step.Value
	case len(pointing) > 0 && (n.Step.Action.Has(skill.Ticks) || n.Row.Option):
		return pointing[0]
	}
	return ""
}

// pointsAtRecord reports whether an input picks the row that the step acts on.
func (n Note) pointsAtRecord() bool { return len(Pointing(n.Step)) > 0 }

// inputs lists the templates of all that a write's field may follow from: what was entered, latest first, and then each slot.
func (s Scene) inputs() []string {
	var templates []string
	add := func(template string) {
		if s.Values.Fill(template) != "" && !slices.Contains(templates, template) {
			templates = append(templates, template)
		}
	}
	for _, note := range slices.Backward(s.Notes) {
		add(note.entered())
	}
	for slot, value := range s.traced().Slots {
		if value != "" {
			add(skill.SlotTemplate(slot))
		}
	}
	return templates
}

// traced returns the values that a page or a request may be searched for.
func (s Scene) traced() skill.Values {
	traced := skill.Values{Slots: slices.Clone(s.Values.Slots)}
	for _, slot := range s.Booleans {
		traced.Slots[slot] = ""
	}
	return traced
}

func (s Scene) typed(template string) bool {
	return slices.ContainsFunc(s.Notes, func(n Note) bool { return n.types() && n.entered() == template })
}

func (s Scene) uploads(template string) bool {
	return slices.ContainsFunc(s.Notes, func(n Note) bool { return n.Step.Action.Has(skill.TakesFile) && n.Step.File == template })
}

func (s Scene) uploaded() bool {
	return slices.ContainsFunc(s.Notes, func(n Note) bool { return n.Step.Action.Has(skill.TakesFile) })
}
