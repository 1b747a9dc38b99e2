package skill

import (
	"cmp"
	"slices"
	"strings"

	"rote/internal/model/say"
	"rote/internal/platform/fault"
)

// Action is what a step does.
type Action string

// The actions of a step.
const (
	Navigate Action = "navigate"
	Back     Action = "back"
	Forward  Action = "forward"
	Click    Action = "click"
	Fill     Action = "fill"
	Select   Action = "select"
	Check    Action = "check"
	Hover    Action = "hover"
	Drag     Action = "drag"
	Press    Action = "press"
	Scroll   Action = "scroll"
	Upload   Action = "upload"
	Expect   Action = "expect"
	Read     Action = "read"
)

// Trait is a fact about an action. Code asks for a trait rather than for a list of actions, so that it holds for a new one.
type Trait uint

// The traits of actions.
const (
	NeedsTarget   Trait = 1 << iota
	MayHaveTarget       // it works on an element, or else on the page
	MayWrite            // it can change something on the site
	Submits             // it may send a form
	Clicks              // it may open a dialog of the browser, and can answer it
	HasOffset           // a correction can move its point inside the element
	SetsField           // it gives a field a value, in place of the former one
	Repeatable          // doing it again leaves the page as doing it once did
	Navigates           // it loads another page by itself
	OnlyMoves           // it only changes what is in view
	Observes            // it fails unless the page shows something
	Asserts             // it is the teacher's own word on what success looks like
	Outputs             // it returns what the page shows
	Types               // it types a text, on which the page may act with each key
	Ticks               // it brings a box or a switch to a given state
	UsesFocus           // what it does depends on the field that has the focus
	Scrolls             // it only moves the page under the window
	TakesAddress        // it is told where to go
	TakesFile           // it needs one of the run's files
	Drops               // it carries its target to a destination
)

// ActionSpec is a row of the table of actions.
type ActionSpec struct {
	Action Action
	Params []Param
	// Description is what the agent is told of it.
	Description string
	// EditorLabel offers it as a new step in the editor, and CoachLabel as a tool for pointing on the live page.
	EditorLabel, CoachLabel string
	// Aliases are what other tools' corrections call it, and Recorded is the step of Chrome's Recorder that becomes it as it stands.
	Aliases  []string
	Recorded string

	traits Trait
	words  func(Step) say.Text
	// logTool and batchType are its names in an outside agent's action log.
	logTool, batchType string
}

// actionTable has every action. One that is not here is refused by Step.Validate, and cannot run.
var actionTable = []ActionSpec{{
	Action: Click, traits: NeedsTarget | MayWrite | Submits | Clicks | HasOffset, Params: clickParams,
	Description: "Click an element. If the click opens a confirm or prompt box of the browser, say how to answer it.",
	EditorLabel: "Click", Recorded: "click", logTool: "BrowserClick", batchType: "click",
	words: clickWords,
}, {
	Action: Fill, traits: NeedsTarget | MayWrite | SetsField | Repeatable | Types,
	Params:      []Param{{Name: "value", Label: "Text to type", MayBeSecret: true, CorrectedAs: []string{"value", "text"}, logged: "text"}},
	Description: "Replace the text in a field. Dates are YYYY-MM-DD.",
	EditorLabel: "Type", Aliases: []string{"type", "input"}, Recorded: "change", logTool: "BrowserType", batchType: "type",
	words: func(s Step) say.Text { return say.Textf("Type %s into %s", quote(s.Value), s.Target) },
}, {
	Action: Select, traits: NeedsTarget | MayWrite | SetsField | Repeatable,
	Params:      []Param{{Name: "value", Label: "Option", CorrectedAs: []string{"value"}}},
	Description: "Open a combobox or listbox and choose an option by its exact label.",
	EditorLabel: "Choose an option", Aliases: []string{"choose"},
	words: func(s Step) say.Text { return say.Textf("Choose %s in %s", quote(s.Value), s.Target) },
}, {
	Action: Check, traits: NeedsTarget | MayWrite | SetsField | Ticks,
	Params:      []Param{{Name: "checked", Label: "Leave it", CorrectedAs: []string{"checked"}}},
	Description: "Tick or untick a checkbox, switch or radio button.",
	EditorLabel: "Tick or untick", words: checkWords,
}, {
	Action: Hover, traits: NeedsTarget | HasOffset | OnlyMoves,
	Description: "Rest the pointer on an element, to open its menu.",
	EditorLabel: "Point at", CoachLabel: "Hover", Recorded: "hover",
	words: func(s Step) say.Text { return say.Textf("Point at %s", s.Target) },
}, {
	Action: Drag, traits: NeedsTarget | MayWrite | Submits | HasOffset | Drops, Params: []Param{dialogParam},
	Description: "Drag an element, and drop it on another. To drop it in a column or a list, give the ref of that one's title.",
	EditorLabel: "Drag", CoachLabel: "Drag", logTool: "BrowserDrag", batchType: "drag", words: dragWords,
}, {
	Action: Press, traits: MayHaveTarget | MayWrite | Submits | UsesFocus,
	Params:      []Param{{Name: "key", Label: "Key", Hint: "Such as Enter, Tab or Control+a.", CorrectedAs: []string{"value", "key"}, logged: "key"}},
	Description: "Press a key, such as Enter, Escape, ArrowDown or Control+a, on an element or on whatever has the focus.",
	EditorLabel: "Press a key", logTool: "BrowserPressKey", batchType: "press_key",
	words: func(s Step) say.Text { return say.Textf("Press %s", say.Own(s.Key)) },
}, {
	Action: Scroll, traits: MayHaveTarget | OnlyMoves | Scrolls,
	Params: []Param{
		{Name: "direction", Label: "Direction", Choices: directions, CorrectedAs: []string{"direction"}, logged: "direction"},
		{Name: "amount", Optional: true, Label: "Pixels", Description: "Pixels.", CorrectedAs: []string{"amount"}, logged: "amount"},
	},
	Description: "Scroll the page, or the pane around an element. Only needed where scrolling loads more.",
	EditorLabel: "Scroll", logTool: "BrowserScroll", batchType: "scroll",
	words: func(s Step) say.Text { return say.Textf("Scroll %s", say.Own(cmp.Or(s.Direction, "down"))) },
}, {
	Action: Navigate, traits: Navigates | OnlyMoves | Repeatable | TakesAddress,
	Params:      []Param{{Name: "url", Label: "Address", CorrectedAs: []string{"url", "value"}, logged: "url"}},
	Description: "Go to an address, or to a path of the present site.",
	EditorLabel: "Go to an address", Aliases: []string{"goto"}, logTool: "BrowserNavigate", batchType: "navigate",
	words: func(s Step) say.Text { return say.Textf("Go to %s", Readable(CleanURL(s.URL))) },
}, {
	Action: Back, traits: Navigates | OnlyMoves, Description: "Go back to the previous page.", EditorLabel: "Go back",
	logTool: "BrowserBack", batchType: "back",
	words: func(Step) say.Text { return say.Textf("Go back") },
}, {
	Action: Forward, traits: Navigates | OnlyMoves, Description: "Go forward again, after going back.", EditorLabel: "Go forward",
	logTool: "BrowserForward", batchType: "forward",
	words: func(Step) say.Text { return say.Textf("Go forward") },
}, {
	Action: Upload, traits: NeedsTarget | MayWrite | TakesFile,
	Params:      []Param{{Name: "file", Label: "File", Hint: "The name of one of the run's files."}},
	Description: "Give one of the run's files to a file field, or to the button that asks for one.",
	EditorLabel: "Upload a file",
	words:       func(s Step) say.Text { return say.Textf("Upload %s to %s", quote(s.File), s.Target) },
}, {
	Action: Expect, traits: Observes | Repeatable | Asserts,
	Params:      []Param{{Name: "text", Label: "Text to wait for", CorrectedAs: []string{"value", "text"}}},
	Description: "Wait until the page shows a text. Replays will insist on it too.",
	EditorLabel: "Wait for a text", CoachLabel: "Expect text",
	words: func(s Step) say.Text { return say.Textf("Wait for the text %s", quote(s.Text)) },
}, {
	Action: Read, traits: NeedsTarget | Observes | Outputs, CoachLabel: "Read",
	Params: []Param{
		{Name: "as", Label: "Output", Description: "A short name for the output, such as total. Lists that are read under one name add up."},
		{Name: "all", Optional: true, Label: "Pages of a list", Description: "Follow a list through all its pages.", Switch: &Switch{"Only this one", "All, to the end"}},
		{Name: "links", Optional: true, Label: "Links in rows", Description: "Add each row's addresses.", Switch: &Switch{"Only their words", "Their addresses too"}},
	},
	Description: "Return an element's text to the person, or all the rows of a table or list.",
	words:       readWords,
}}

// Actions returns the table's rows: those of the given actions first, and then the rest in the table's order.
func Actions(first ...Action) []ActionSpec {
	var specs []ActionSpec
	for _, action := range first {
		specs = append(specs, action.Spec())
	}
	rest := slices.DeleteFunc(slices.Clone(actionTable), func(spec ActionSpec) bool { return slices.Contains(first, spec.Action) })
	return append(specs, rest...)
}

// ActionNames lists the actions as the API does.
func ActionNames() (names []Action) {
	for _, spec := range Actions(Navigate, Back, Forward) {
		names = append(names, spec.Action)
	}
	return names
}

// FindAction returns the first row that passes a test.
func FindAction(test func(ActionSpec) bool) (ActionSpec, bool) {
	if at := slices.IndexFunc(actionTable, test); at >= 0 {
		return actionTable[at], true
	}
	return ActionSpec{}, false
}

// Spec returns the action's row, which is empty if the table has none.
func (a Action) Spec() ActionSpec {
	spec, _ := FindAction(func(spec ActionSpec) bool { return spec.Action == a })
	return spec
}

// Has reports whether the action has any of the traits.
func (a Action) Has(traits Trait) bool { return a.Spec().traits&traits != 0 }

// Productive reports whether an action can change something, and so may write.
func (a Action) Productive() bool { return a.Has(MayWrite) }

// Validate refuses an action that is not in the table.
func (a Action) Validate() error {
	if a.Spec().Action == "" {
		return fault.Invalid("action", "%.40q is not an action; use %s", a, OneOf(ActionNames()))
	}
	return nil
}

// OneOf lists two or more names as "a, b or c".
func OneOf[T ~string](names []T) string {
	var words []string
	for _, name := range names[:len(names)-1] {
		words = append(words, string(name))
	}
	return strings.Join(words, ", ") + " or " + string(names[len(names)-1])
}

// PointerRest returns the step that brings up what shows only under the pointer. Its target has yet to be described.
func PointerRest() Step { return Step{Action: Hover, Target: &Target{}} }
