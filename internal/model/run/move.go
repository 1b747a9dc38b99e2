package run

import (
	"math"
	"slices"
	"strings"
	"time"

	"rote/internal/model/skill"
	"rote/internal/platform/fault"
)

const maxMoveNumber = 100_000

// MoveKind is what a person does about a waiting run.
type MoveKind string

// Moves that answer a step.
const (
	Approve MoveKind = "approve"
	// RunOn approves the step, and has the run ask no more unless it stops.
	RunOn MoveKind = "run_on"
	Skip  MoveKind = "skip"
	// Accept says that a step whose write went through has worked.
	Accept       MoveKind = "accept"
	TakeOver     MoveKind = "take_over"
	Stop         MoveKind = "stop"
	CorrectValue MoveKind = "value"
	CorrectWait  MoveKind = "wait"
)

// Moves on the page.
const (
	Point   MoveKind = "point"
	Enter   MoveKind = "enter"
	Scroll  MoveKind = "scroll"
	Press   MoveKind = "press"
	Back    MoveKind = "back"
	Forward MoveKind = "forward"
	Open    MoveKind = "open"
	Find    MoveKind = "find"
	// Dismiss drops an entry, and Remove a step so far.
	Dismiss MoveKind = "dismiss"
	Remove  MoveKind = "remove"
	Finish  MoveKind = "finish"
)

// Moves about the inputs of a skill that is being taught.
const (
	// NameValue makes a value an input.
	NameValue MoveKind = "name"
	// Rename gives an input another label or type.
	Rename MoveKind = "rename"
	// AnswerChance says whether an input's value is meant inside a longer text.
	AnswerChance MoveKind = "chance"
)

// Tool says what pointing at an element means, or how an entry is meant.
type Tool string

// The tools with a meaning of their own. Without one, the element is used in its usual way or, in a step under review, becomes the target.
const (
	ToClick       Tool = "click"
	ToExpect      Tool = "expect"
	ToRead        Tool = "read"
	ToDoubleClick Tool = "double_click"
	ToRightClick  Tool = "right_click"
	// ToDrag takes two moves: one points at what to drag, and the next at where to drop it.
	ToDrag Tool = "drag"
	// ToAim corrects a step's click point.
	ToAim Tool = "aim"
	// ToSubmit presses Enter after typing.
	ToSubmit Tool = "submit"
	// ToAsk has each run ask a person for the value.
	ToAsk Tool = "ask"
	// ToRefuse answers no to the page's question.
	ToRefuse Tool = "refuse"
)

// tools lists every tool. An action that can be taught by pointing is a tool of the same name.
func tools() []Tool {
	all := []Tool{ToClick, ToDoubleClick, ToRightClick}
	for _, spec := range skill.Actions() {
		if spec.CoachLabel != "" {
			all = append(all, Tool(spec.Action))
		}
	}
	return append(all, ToAim, ToSubmit, ToAsk, ToRefuse)
}

// Move is a person's answer to one turn of a waiting run.
type Move struct {
	Turn int      `json:"turn"`
	Kind MoveKind `json:"move"`
	Tool Tool     `json:"tool,omitempty"`
	// Ref names an element of the scene. Without one, X and Y are a point of the picture, in fractions of its size.
	Ref string  `json:"ref,omitempty"`
	X   float64 `json:"x,omitempty"`
	Y   float64 `json:"y,omitempty"`
	// Value is what is typed, chosen, pressed, opened or looked for. With a point, it is first typed into the open entry.
	Value string `json:"value,omitempty"`
	// Name is a secret's name, or an input's label.
	Name string `json:"name,omitempty"`
	// Number is the pixels to scroll down, the seconds to wait, the place of the step to remove, or an input's number.
	Number float64 `json:"number,omitempty"`
	// Type is a renamed input's. It may be left out.
	Type skill.InputType `json:"type,omitempty"`
	// Meant answers the move chance.
	Meant *bool `json:"meant,omitempty"`
	// All and Links are those of the read step that an entry makes.
	All   bool `json:"all,omitempty"`
	Links bool `json:"links,omitempty"`
	// Optional has replays skip the step that a point makes, if its element is not there.
	Optional bool `json:"optional,omitempty"`
	// Shown is when the page that the move came from was made. It is zero for a program's move.
	Shown time.Time `json:"-"`
}

// Check refuses a move that a scene does not offer, or that no scene could.
func (m Move) Check(scene Scene) error {
	switch {
	case !slices.Contains(scene.Moves, m.Kind):
		var open []string
		for _, kind := range scene.Moves {
			open = append(open, string(kind))
		}
		return fault.Invalid("move", "must be one of %s", strings.Join(open, ", "))
	case m.Tool != "" && !slices.Contains(tools(), m.Tool):
		return fault.Invalid("tool", "must be %s", skill.OneOf(tools()))
	case !(m.X >= 0 && m.X <= 1 && m.Y >= 0 && m.Y <= 1):
		return fault.Invalid("x", "and y must be from 0 to 1")
	case m.Kind == Point && m.Ref == "" && m.X == 0 && m.Y == 0:
		return fault.Invalid("ref", "is missing; give an element's ref, or x and y")
	case !(math.Abs(m.Number) <= maxMoveNumber):
		return fault.Invalid("number", "must be from -%[1]d to %[1]d", maxMoveNumber)
	case len(m.Value) > skill.MaxValueLength:
		return fault.Invalid("value", "is longer than %d bytes", skill.MaxValueLength)
	case scene.Need == NeedsValue && m.Kind == Enter && strings.TrimSpace(m.Value) == "":
		return fault.Invalid("value", "is empty; type what the run asks for")
	case m.Kind == AnswerChance && m.Meant == nil:
		return fault.Invalid("meant", "is missing; give true if the input is meant there, or false if the text is always the same")
	case m.Kind == CorrectWait && !(m.Number > 0 && m.Number*1000 <= skill.MaxWaitMS):
		return fault.Invalid("number", "must be a wait of up to %d seconds", skill.MaxWaitMS/1000)
	}
	return nil
}

// TooSoon reports whether a move came before its maker could have looked at the page.
func (m Move) TooSoon(now time.Time) bool {
	return !m.Shown.IsZero() && now.Sub(m.Shown) < LookTime
}
