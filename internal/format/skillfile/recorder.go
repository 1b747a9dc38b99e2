package skillfile

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"rote/internal/model/skill"
	"rote/internal/platform/fault"
	"rote/internal/platform/secret"
)

// usualTimeout is how long both Rote and the Recorder wait for a step unless told otherwise, in milliseconds.
const usualTimeout = 5000

// conversion turns a recording into steps, one recorded step at a time.
type conversion struct {
	recording
	script skill.Script
	notes  []string
	// held has the modifier keys that are down.
	held map[string]bool
	// scrolled is how far each part of the page has been scrolled, since a recording gives positions and a step gives distances.
	scrolled map[string][2]float64
	inTab    bool
}

func (r recording) entry() (e Entry, err error) {
	e.Format = Recording
	if e.Task, err = skill.ParseTask(r.Title); err != nil {
		return e, renamed("title", err)
	}
	if err := checkTimeout(r.Timeout); err != nil {
		return e, err
	}
	if len(r.Steps) > 4*skill.MaxSteps { // a key takes two, and four with a modifier
		return e, fault.Invalid("steps", "has %d steps; the limit is %d", len(r.Steps), skill.MaxSteps)
	}
	c := conversion{recording: r, held: map[string]bool{}, scrolled: map[string][2]float64{}}
	for _, each := range []func(int) error{func(i int) error { return c.Steps[i].check() }, c.convert} {
		for i := range c.Steps {
			if err := each(i); err != nil {
				return e, fault.Under(fmt.Sprintf("steps[%d]", i), err)
			}
		}
	}
	if c.script.Start == "" {
		return e, errNoStart
	}
	e.Host, e.Notes = skill.HostOf(c.script.Start), c.notes
	e.Draft, err = skill.DistilRecording(e.Task, c.script)
	return e, err
}

var errNoStart = fault.Invalid("", "the recording must begin with a navigate step, which says what site it is for")

func cannotRun(what string) error {
	return fault.Invalid("type", "%s is not a step that Rote can run; take it out of the recording, or teach the task", what)
}

func (c *conversion) note(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(c.notes, note) {
		c.notes = append(c.notes, note)
	}
}

func (c *conversion) convert(i int) error {
	s, next := c.Steps[i], &recordedStep{}
	if i+1 < len(c.Steps) {
		next = &c.Steps[i+1]
	}
	if len(s.AssertedEvents) > 0 || s.Type == "navigate" {
		defer clear(c.scrolled)
	}
	switch s.Type {
	case "setViewport":
		if *s.IsMobile {
			c.note("It was recorded as on a phone, and Rote uses a desktop window.")
		}
		return nil
	case "emulateNetworkConditions":
		if *s.Download == 0 && *s.Upload == 0 {
			return cannotRun("emulateNetworkConditions with no network")
		}
		c.note("It slows the network down (emulateNetworkConditions), and Rote runs at full speed.")
		return nil
	case "close":
		if next.Type == "" {
			return nil // every run ends by closing its tabs
		}
	case "navigate":
		return c.navigate(s)
	case "keyDown", "keyUp":
		return c.key(s)
	case "scroll":
		return c.scroll(s)
	case "waitForElement":
		return c.await(s, next)
	case "doubleClick":
		if next.Type == "change" && next.sameElement(s) { // it selects what the typing then replaces
			return c.click(s, skill.Step{Action: skill.Click})
		}
		return c.click(s, skill.Step{Action: skill.Click, Count: 2})
	case "customStep":
		return cannotRun(fmt.Sprintf("customStep %.60q", s.Name))
	case "waitForExpression":
		return cannotRun("waitForExpression, which is a script,")
	}
	return c.convertByTable(s)
}

// convertByTable converts a recorded step that is one action as it stands.
func (c *conversion) convertByTable(s recordedStep) error {
	spec, ok := skill.FindAction(func(spec skill.ActionSpec) bool { return spec.Recorded == s.Type })
	switch {
	case !ok:
		return cannotRun(s.Type)
	case spec.Action.Has(skill.Clicks):
		return c.click(s, skill.Step{Action: spec.Action})
	case spec.Action.Has(skill.SetsField):
		return c.add(s, skill.Step{Action: spec.Action, Value: *s.Value})
	}
	return c.add(s, skill.Step{Action: spec.Action})
}

func (c *conversion) navigate(s recordedStep) error {
	if c.script.Start != "" {
		return c.add(s, skill.Step{Action: skill.Navigate, URL: *s.URL})
	}
	if *s.URL == "about:blank" || strings.HasPrefix(*s.URL, "chrome://new") {
		return nil // the empty tab in which the recording began
	}
	c.script.Start = *s.URL
	return skill.CheckURL("url", *s.URL)
}

func (c *conversion) click(s recordedStep, step skill.Step) error {
	switch button := strings.ToLower(s.Button); {
	case button == "secondary" && step.Count == 0:
		step.Button = skill.RightButton
	case button != "" && button != "primary":
		return cannotRun(s.Type + " with the " + button + " button")
	}
	if len(c.held) > 0 {
		return cannotRun("click with " + strings.Join(slices.Sorted(maps.Keys(c.held)), "+") + " held down")
	}
	step.Offset = s.clickPoint()
	return c.add(s, step)
}

// add gives a step the recorded one's target and timeout, and appends it.
func (c *conversion) add(s recordedStep, step skill.Step) (err error) {
	if c.script.Start == "" {
		return errNoStart
	}
	if err := c.followTab(s); err != nil {
		return err
	}
	number := len(c.script.Steps) + 1
	if len(s.Selectors) > 0 && step.Action != skill.Expect {
		if step.Target, err = s.pointer(c.SelectorAttribute != ""); err != nil {
			return err
		}
		// A selector that shows a field to be for a password must not be lost to a name that does not.
		for _, css := range s.css() {
			if step.Action.Has(skill.Types) && !step.TypesSecret() && secret.SensitiveField(step.Value, css) {
				step.Target = &skill.Target{CSS: css, Frames: step.Target.Frames}
			}
		}
		if positional.MatchString(step.Target.CSS) {
			c.note("Step %d finds its element by position, so it takes whichever stands there. Give it a name in the editor, or teach the task.", number)
		}
	}
	if timeout := cmp.Or(s.Timeout, c.Timeout); timeout != nil {
		step.WaitMS = max(0, int(*timeout)-usualTimeout)
	}
	c.script.Steps = append(c.script.Steps, step)
	if found, ok := errors.AsType[*fault.Error](step.Validate()); ok {
		return fault.Invalid(strings.Replace(found.Field, "target", "selectors", 1), "%s", found.Message)
	}
	return nil
}

// followTab allows for a tab that a step opens, which a run follows and does not come back from.
func (c *conversion) followTab(s recordedStep) error {
	inTab := s.Target != "" && !strings.EqualFold(s.Target, "main")
	switch {
	case inTab && !c.inTab:
		c.note("From step %d it works in another tab. Rote follows one only if the step before opens it.", len(c.script.Steps)+1)
	case !inTab && c.inTab && s.Target != "":
		return fault.Invalid("target", "goes back to the first tab, which Rote cannot do; teach the task instead")
	}
	c.inTab = c.inTab || inTab
	return nil
}
