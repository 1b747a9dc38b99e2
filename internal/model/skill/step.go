package skill

import (
	"fmt"
	"slices"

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
	// All has a read follow its list to the end, and Links has it add each row's addresses.
	All   bool `json:"all,omitempty"`
	Links bool `json:"links,omitempty"`
	// Part has a read keep only a part of its text. It is an excerpt, such as "Your code is ‹code›.".
	Part string `json:"part,omitempty"`
	// File names one of the run's files.
	File string `json:"file,omitempty"`
	// Dialog is the answer to a native dialog: accept or dismiss. Value is what a prompt is told.
	Dialog string `json:"dialog,omitempty"`
	// WaitMS gives the step longer than the run's step timeout, by this much.
	WaitMS int `json:"wait_ms,omitempty"`
	// Offset moves a click inside its element.
	Offset *Offset `json:"offset,omitempty"`
	// Count is 2 for a double click, and Button is RightButton for a right click.
	Count  int    `json:"count,omitempty"`
	Button string `json:"button,omitempty"`
	// To is where a drag drops its target.
	To *Target `json:"to,omitempty"`
	// Optional has the step skipped if the page is ready and does not have its target.
	Optional bool `json:"optional,omitempty"`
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
// A value such as true or false, as a boolean input fills it in, counts before Checked.
func (s Step) WantsChecked() bool {
	if ticked, isFlag := ReadFlag(s.Value); isFlag {
		return ticked
	}
	return s.Checked == nil || *s.Checked
}

// RequiredWrites returns the learned requests that a replay of the step must send.
func (s Step) RequiredWrites() []Write {
	return slices.DeleteFunc(slices.Clone(s.Requests()), func(w Write) bool { return !w.Required() })
}

// RightButton is the Button of a right click.
const RightButton = "right"

// ClicksPlainly reports whether a step is one click of the left button, which is all that works a link, a box or a switch.
func (s Step) ClicksPlainly() bool {
	return s.Action.Has(Clicks) && s.Count < 2 && s.Button != RightButton
}

// actsOrReads reports whether a step can be what a task is for.
func (s Step) actsOrReads() bool { return s.Action.Productive() || s.Action.Has(Outputs) }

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
	if err := s.Action.Validate(); err != nil {
		return err
	}
	for _, param := range s.Action.Spec().Params {
		if err := s.validateParam(param.Name); err != nil {
			return err
		}
	}
	if err := s.validateDestination(); err != nil {
		return err
	}
	switch {
	case len(s.Value) > MaxValueLength:
		return fault.Invalid("value", "is longer than %d bytes", MaxValueLength)
	case s.WaitMS < 0 || s.WaitMS > MaxWaitMS:
		return fault.Invalid("wait_ms", "must be from 0 to %d", MaxWaitMS)
	case s.Dialog != "" && s.Dialog != "accept" && s.Dialog != "dismiss":
		return fault.Invalid("dialog", "must be accept or dismiss")
	case s.All && !s.Action.Has(Outputs):
		return fault.Invalid("all", "is only for read")
	case s.Links && !s.Action.Has(Outputs):
		return fault.Invalid("links", "is only for read")
	case s.Part != "" && (!s.Action.Has(Outputs) || s.All || s.Links || !validExcerpt(s.Part)):
		return fault.Invalid("part", "is only for a read of one text, and needs %s or %s once, where the part stands", excerptCode, excerptWords)
	case s.Count != 0 && !s.Action.Has(Clicks):
		return fault.Invalid("count", "is only for click")
	case s.Button != "" && !s.Action.Has(Clicks):
		return fault.Invalid("button", "is only for click")
	case s.Target != nil:
		return fault.Under("target", s.Target.validate())
	case s.Action.Has(NeedsTarget):
		return fault.Invalid("target", `is missing; %s needs {"role", "name"} or {"css"}`, s.Action)
	}
	return nil
}
