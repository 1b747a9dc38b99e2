package skillfile

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"

	"rote/internal/format/jsonin"
	"rote/internal/model/skill"
)

var (
	modifierKey = regexp.MustCompile(`(?i)^(alt|control|meta|shift)(?:left|right)?$`)
	// A key's code, such as KeyA, stands for its character.
	characterCode = regexp.MustCompile(`^(?:Key([A-Z])|Digit(\d))$`)
	keyNames      = map[string]string{"\r": "Enter", "\n": "Enter", "NumpadEnter": "Enter"}
)

// key makes one press of a keyDown and its keyUp, with the modifiers that are down meanwhile.
func (c *conversion) key(s recordedStep) error {
	key := *s.Key
	if match := modifierKey.FindStringSubmatch(key); match != nil {
		name := spelled(match[1], "Alt", "Control", "Meta", "Shift")
		if c.held[name] = true; s.Type == "keyUp" {
			delete(c.held, name)
		}
		return nil
	}
	// These keys only shape the typing, whose result is in the change step.
	if s.Type == "keyUp" || spelled(key, "CapsLock", "NumLock", "AltGraph", "Dead", "Process", "Unidentified") != "" {
		return nil
	}
	if match := characterCode.FindStringSubmatch(key); match != nil {
		key = strings.ToLower(match[1] + match[2])
	} else if name, ok := keyNames[key]; ok {
		key = name
	}
	return c.add(s, skill.Step{Action: skill.Press, Key: strings.Join(append(slices.Sorted(maps.Keys(c.held)), key), "+")})
}

func (c *conversion) scroll(s recordedStep) error {
	part := fmt.Sprint(s.Frame, s.Selectors)
	from := c.scrolled[part]
	c.scrolled[part] = [2]float64{s.X, s.Y}
	for axis, directions := range [2][2]string{{"left", "right"}, {"up", "down"}} {
		distance := math.Round(c.scrolled[part][axis] - from[axis])
		step := skill.Step{Action: skill.Scroll, Direction: directions[0], Amount: int(min(math.Abs(distance), math.MaxInt32))}
		if distance > 0 {
			step.Direction = directions[1]
		}
		if distance != 0 {
			if err := c.add(s, step); err != nil {
				return err
			}
		}
	}
	return nil
}

// await converts a wait for one element to appear, or for its text. Rote has no step for any other condition.
func (c *conversion) await(s recordedStep, next *recordedStep) error {
	text := ""
	for _, parts := range s.Selectors {
		text = cmp.Or(text, textOf(parts))
	}
	for _, name := range slices.Sorted(maps.Keys(s.Properties)) {
		if spelled(name, "innerText", "textContent") == "" || jsonin.Lenient(s.Properties[name], &text) != nil {
			return cannotRun(fmt.Sprintf("waitForElement with the property %.60q", name))
		}
	}
	switch {
	case len(s.Attributes) > 0:
		return cannotRun("waitForElement with attributes")
	case s.Visible != nil && !*s.Visible:
		return cannotRun("waitForElement for an element to go")
	case s.Count != nil && *s.Count != 1 || s.Operator == "<=":
		return cannotRun("waitForElement with a count")
	case text != "" || len(s.Properties) > 0:
		return c.add(s, skill.Step{Action: skill.Expect, Text: text})
	case next.Type != "waitForElement" && next.sameElement(s):
		next.Timeout = cmp.Or(s.Timeout, next.Timeout)
		return nil // every step waits for its own element
	}
	number := len(c.script.Steps) + 1
	c.note("Step %d waits for its element by reading it, so its text is among a run's outputs.", number)
	return c.add(s, skill.Step{Action: skill.Read, As: fmt.Sprintf("step %d", number)})
}
