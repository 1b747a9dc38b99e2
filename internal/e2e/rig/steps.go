package rig

import "rote/internal/model/skill"

// CSS points at an element, inside any frames from the outermost in.
func CSS(selector string, frames ...string) *skill.Target {
	return &skill.Target{CSS: selector, Frames: frames}
}

// Named points at an element by its role and name.
func Named(role, name string) *skill.Target { return &skill.Target{Role: role, Name: name} }

// Click makes a click step.
func Click(selector string, frames ...string) skill.Step {
	return skill.Step{Action: skill.Click, Target: CSS(selector, frames...)}
}

// ClickNamed makes a click step that points by role and name.
func ClickNamed(role, name string) skill.Step {
	return skill.Step{Action: skill.Click, Target: Named(role, name)}
}

// Fill makes a fill step.
func Fill(selector, value string, frames ...string) skill.Step {
	return skill.Step{Action: skill.Fill, Target: CSS(selector, frames...), Value: value}
}

// Select makes a select step.
func Select(selector, label string) skill.Step {
	return skill.Step{Action: skill.Select, Target: CSS(selector), Value: label}
}

// Check makes a step that ticks a box.
func Check(selector string) skill.Step { return skill.Step{Action: skill.Check, Target: CSS(selector)} }

// Read makes a read step.
func Read(selector, as string) skill.Step {
	return skill.Step{Action: skill.Read, Target: CSS(selector), As: as}
}

// Press makes a press step.
func Press(key string) skill.Step { return skill.Step{Action: skill.Press, Key: key} }

// Expect makes an expect step.
func Expect(text string) skill.Step { return skill.Step{Action: skill.Expect, Text: text} }

// Steps lists steps.
func Steps(steps ...skill.Step) []skill.Step { return steps }

// DoubleClick makes a step that clicks twice.
func DoubleClick(selector string) skill.Step {
	return skill.Step{Action: skill.Click, Target: CSS(selector), Count: 2}
}

// RightClick makes a step that opens a context menu.
func RightClick(selector string) skill.Step {
	return skill.Step{Action: skill.Click, Target: CSS(selector), Button: skill.RightButton}
}

// Drag makes a drag step.
func Drag(selector, to string) skill.Step {
	return skill.Step{Action: skill.Drag, Target: CSS(selector), To: CSS(to)}
}

// Optional makes a step optional.
func Optional(step skill.Step) skill.Step {
	step.Optional = true
	return step
}
