package skill

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"rote/internal/platform/fault"
)

// The limits of a list of steps.
const (
	MaxSteps       = 500
	MaxValueLength = 100_000
	// MaxWaitMS is the most time that a step can be given on top of the run's step timeout.
	MaxWaitMS     = 120_000
	maxTextLength = 2000
	maxScroll     = 100_000
)

// Action is what a step does.
type Action string

// The actions of a step.
const (
	Navigate Action = "navigate"
	Back     Action = "back"
	Click    Action = "click"
	Fill     Action = "fill"
	Select   Action = "select"
	Check    Action = "check"
	Hover    Action = "hover"
	Press    Action = "press"
	Scroll   Action = "scroll"
	Upload   Action = "upload"
	Expect   Action = "expect"
	Read     Action = "read"
)

// Productive reports whether an action can change something, and so may write.
func (a Action) Productive() bool {
	return slices.Contains([]Action{Click, Fill, Select, Check, Press, Upload}, a)
}

func (a Action) needsTarget() bool {
	return slices.Contains([]Action{Click, Fill, Select, Check, Hover, Upload, Read}, a)
}

// Step is one thing done in a browser. In a skill its texts are templates.
type Step struct {
	Action    Action  `json:"action"`
	Target    *Target `json:"target,omitempty"`
	URL       string  `json:"url,omitempty"`
	Value     string  `json:"value,omitempty"`
	Checked   *bool   `json:"checked,omitempty"`
	Key       string  `json:"key,omitempty"`
	Direction string  `json:"direction,omitempty"`
	Amount    int     `json:"amount,omitempty"`
	Text      string  `json:"text,omitempty"`
	As        string  `json:"as,omitempty"`
	// File names one of the run's files.
	File string `json:"file,omitempty"`
	// Dialog is the answer to a native dialog: accept or dismiss. Value is what a prompt is told.
	Dialog string `json:"dialog,omitempty"`
	// WaitMS gives the step longer than the run's step timeout, by this much.
	WaitMS int `json:"wait_ms,omitempty"`
	// Offset moves a click inside its element.
	Offset *Offset `json:"offset,omitempty"`
	// Corrected has the corrections that a person made to the step since Effect was learned. Its next good run learns again.
	Corrected []string `json:"corrected,omitempty"`
	// Lent has the corrections that it has borrowed since then. Its next good run learns again too, but must send the learned write.
	Lent []string `json:"lent,omitempty"`
	// Effect is what teaching saw the step do. It is nil until Rote has performed the step itself.
	Effect *Effect `json:"effect,omitempty"`
}

// Offset is a point of an element, in pixels from its centre.
type Offset struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
	// FromCorner measures from its top left corner instead.
	FromCorner bool `json:"from_corner,omitempty"`
}

// WantsChecked reports the state that a check step asks for; the default is ticked.
func (s Step) WantsChecked() bool { return s.Checked == nil || *s.Checked }

var outputName = regexp.MustCompile(`^[\pL_][\pL\pN_ .-]{0,63}$`)

// CheckSteps validates a demonstration. Its errors name the step and the field.
func CheckSteps(steps []Step) error {
	if len(steps) > MaxSteps {
		return fault.Invalid("steps", "has %d steps; the limit is %d", len(steps), MaxSteps)
	}
	for i, step := range steps {
		if err := step.Validate(); err != nil {
			return fault.Under(fmt.Sprintf("steps[%d]", i), err)
		}
	}
	return nil
}

// Validate checks that a step has what its action needs.
func (s Step) Validate() error {
	if err := s.validateAction(); err != nil {
		return err
	}
	switch {
	case len(s.Value) > MaxValueLength:
		return fault.Invalid("value", "is longer than %d bytes", MaxValueLength)
	case s.WaitMS < 0 || s.WaitMS > MaxWaitMS:
		return fault.Invalid("wait_ms", "must be from 0 to %d", MaxWaitMS)
	case s.Dialog != "" && s.Dialog != "accept" && s.Dialog != "dismiss":
		return fault.Invalid("dialog", "must be accept or dismiss")
	case s.Target != nil:
		return fault.Under("target", s.Target.validate())
	case s.Action.needsTarget():
		return fault.Invalid("target", `is missing; %s needs {"role", "name"} or {"css"}`, s.Action)
	}
	return nil
}

func (s Step) validateAction() error {
	switch s.Action {
	case Click, Fill, Select, Check, Hover, Back:
	case Navigate:
		return CheckURL("url", s.URL)
	case Press:
		if _, err := ParseKey(s.Key); err != nil {
			return err
		}
	case Scroll:
		if !slices.Contains([]string{"", "up", "down", "left", "right"}, s.Direction) {
			return fault.Invalid("direction", "must be up, down, left or right")
		}
		if s.Amount < 0 || s.Amount > maxScroll {
			return fault.Invalid("amount", "must be from 0 to %d pixels", maxScroll)
		}
	case Expect:
		if strings.TrimSpace(s.Text) == "" || len(s.Text) > maxTextLength {
			return fault.Invalid("text", "must be the text to wait for, up to %d bytes", maxTextLength)
		}
	case Read:
		if !outputName.MatchString(s.As) {
			return fault.Invalid("as", "must name the output in up to 64 letters, digits, spaces and _ . -")
		}
	case Upload:
		if s.File == "" {
			return fault.Invalid("file", "must name one of the run's files")
		}
	default:
		return fault.Invalid("action", "%.40q is not an action; use navigate, back, click, fill, select, check, hover, press, scroll, upload, expect or read", s.Action)
	}
	return nil
}
