package run

import (
	"time"

	"rote/internal/model/say"
	"rote/internal/model/skill"
)

// Need is what a waiting run needs a person for.
type Need string

// What a run can wait for.
const (
	// NeedsTeaching is for a person to do the steps.
	NeedsTeaching Need = "teaching"
	// NeedsReview is for a coach to approve, skip or correct the next step.
	NeedsReview Need = "review"
	// NeedsHelp is for a coach to mend a step that has failed.
	NeedsHelp Need = "help"
	// NeedsConsent is for a person to allow a write.
	NeedsConsent Need = "consent"
	// NeedsValue is for a person to type what {{ask:name}} stands for.
	NeedsValue Need = "value"
)

// Scene is what a waiting run shows to a person. Its texts are masked.
type Scene struct {
	// Turn counts the run's waits. A move names the turn that it answers.
	Turn int  `json:"turn"`
	Need Need `json:"need"`
	// Moves are the kinds of move that are open.
	Moves []MoveKind `json:"moves"`
	// Until is when the run stops waiting.
	Until   time.Time `json:"until"`
	Address string    `json:"address"`
	// Problem says why the last step or move failed, and Report what the last one did.
	Problem string   `json:"problem,omitempty"`
	Report  []string `json:"report,omitempty"`
	// Written says what the run has written so far, which stopping it does not undo.
	Written string `json:"written,omitempty"`
	// Asked is the name in {{ask:name}}.
	Asked string     `json:"asked,omitempty"`
	Done  []DoneStep `json:"done,omitempty"`
	Next  *NextStep  `json:"next,omitempty"`
	Left  []string   `json:"left,omitempty"`
	Entry *Entry     `json:"entry,omitempty"`
	// Inputs are those that the skill would have if it were saved now. Only teaching has them.
	Inputs []SceneInput `json:"inputs,omitempty"`
	// Box is the place of the element that Next or Entry is about.
	Box *Box `json:"box,omitempty"`
	// Elements are those of the page that match Find, up to a limit, and Unlisted counts the rest.
	Elements []Element `json:"elements,omitempty"`
	Unlisted int       `json:"unlisted,omitempty"`
	Find     string    `json:"find,omitempty"`
}

// LookTime is how long a scene that has just appeared takes no decision from a person. It is longer than a double click,
// whose second half would otherwise answer a scene that nobody has seen. The style sheets' --look-time is the same.
const LookTime = 700 * time.Millisecond

// NeedsLook reports whether a kind of move waits for LookTime. Those that only change the view, or send what a person has typed, do not.
func (s Scene) NeedsLook(kind MoveKind) bool {
	switch kind {
	case Find, Scroll, Dismiss, CorrectValue, CorrectWait, NameValue, Rename:
		return false
	case Enter:
		return s.Entry != nil && s.Entry.Kind == EnterDialog
	}
	return true
}

// WrittenWords tells a person who is about to stop a run what it has written.
func (r Result) WrittenWords() say.Text {
	switch {
	case r.MayHaveWritten():
		return r.warning().Addf(" Stopping does not undo that.")
	case r.Written() == Refused:
		return say.Textf("Nothing has been written: the site refused what was sent.")
	}
	return say.Textf("Nothing has been written.")
}

// DoneStep is a step so far, in words.
type DoneStep struct {
	Words  string   `json:"words"`
	Checks []string `json:"checks,omitempty"`
	Wrote  bool     `json:"wrote,omitempty"`
	// Skipped is set if nobody did the step, and Earlier if an earlier run of the call did. Neither has checks.
	Skipped bool `json:"skipped,omitempty"`
	Earlier bool `json:"earlier,omitempty"`
	// Removable is set if the move remove takes it.
	Removable bool `json:"removable,omitempty"`
}

// SceneInput is an input of the skill that is being taught.
type SceneInput struct {
	// Number is what the moves rename and chance call it. Its name may change with the next step.
	Number int             `json:"number"`
	Name   string          `json:"name"`
	Label  string          `json:"label"`
	Type   skill.InputType `json:"type"`
	// Value is this run's.
	Value string `json:"value"`
	// Uses says where it goes.
	Uses []string `json:"uses,omitempty"`
	// Question asks whether its value is meant inside a longer text, until the move chance has answered.
	Question string `json:"question,omitempty"`
}

// NextStep is the step that the run waits at.
type NextStep struct {
	Words string `json:"words"`
	// Writes is set if it is known to write.
	Writes bool `json:"writes,omitempty"`
	// Value is its literal value, if it has one that can be corrected.
	Value string `json:"value,omitempty"`
	// Corrected says what the coach has changed in it so far.
	Corrected []string `json:"corrected,omitempty"`
}

// EntryKind is what a person is asked to enter for an element that they pointed at.
type EntryKind string

// The kinds of entry.
const (
	EnterText   EntryKind = "text"
	EnterSecret EntryKind = "secret"
	EnterChoice EntryKind = "choice"
	EnterFile   EntryKind = "file"
	// EnterDrop is answered by pointing at where to drop the element.
	EnterDrop   EntryKind = "drop"
	EnterExpect EntryKind = "expect"
	EnterRead   EntryKind = "read"
	EnterDialog EntryKind = "dialog"
)

// Entry is a step that needs a word from the person before it is done.
type Entry struct {
	Kind EntryKind `json:"kind"`
	// Label is the field's name, the text to be read, or the page's question.
	Label string `json:"label"`
	Value string `json:"value,omitempty"`
	// Options are a list's options, the run's files, the host's named secrets, or the inputs' values.
	Options []string `json:"options,omitempty"`
	// Offers are the inputs and the earlier outputs that can be entered.
	Offers []Offer `json:"offers,omitempty"`
}

// Offer is an input or an output. Text is what to enter for it, and Value what that stands for in this run.
type Offer struct {
	Label string `json:"label"`
	Text  string `json:"text"`
	Value string `json:"value"`
}

// Element is one line in the list of a page's elements.
type Element struct {
	Ref   string `json:"ref"`
	Role  string `json:"role"`
	Name  string `json:"name"`
	Notes string `json:"notes,omitempty"`
	Depth int    `json:"depth"`
}
