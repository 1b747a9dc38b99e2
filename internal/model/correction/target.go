package correction

import (
	"cmp"
	"encoding/json"
	"errors"
	"strings"

	"rote/internal/model/say"
	"rote/internal/model/skill"
)

// Target names an element without its row, group or frame, which a correction leaves as they are.
type Target struct {
	Role string `json:"role,omitempty"`
	Name string `json:"name,omitempty"`
	CSS  string `json:"css,omitempty"`
	// Mark and Tag identify an element that has no name.
	Mark *skill.Mark `json:"mark,omitempty"`
	Tag  string      `json:"tag,omitempty"`
}

// TargetOf returns the part of a step's target that a correction speaks of.
func TargetOf(t *skill.Target) *Target {
	if t == nil {
		return nil
	}
	own := &Target{Role: t.Role, Name: t.Name, CSS: t.CSS}
	if t.Name == "" && t.Mark != nil && t.Described() {
		own.Mark, own.Tag = t.Mark, t.Hints.Tag
	}
	return own
}

// UnmarshalJSON also takes what other tools send: a bare selector, or "selector" and "text" for "css" and "name".
func (t *Target) UnmarshalJSON(data []byte) error {
	if json.Unmarshal(data, &t.CSS) == nil {
		return nil
	}
	type plain Target
	var given struct {
		plain
		Selector, Text, Label string
	}
	if json.Unmarshal(data, &given) != nil {
		return errors.New(`must be {"role", "name"} or {"css"}`)
	}
	*t = Target(given.plain)
	t.Role, t.Name, t.CSS = strings.ToLower(t.Role), cmp.Or(t.Name, given.Text, given.Label), cmp.Or(t.CSS, given.Selector)
	return nil
}

func (t *Target) empty() bool {
	return t == nil || strings.TrimSpace(t.Role+t.Name+t.CSS) == ""
}

// MapText returns a copy with each of its texts changed.
func (t *Target) MapText(change func(string) string) *Target {
	if t == nil {
		return nil
	}
	c := *t
	c.Name, c.CSS = change(t.Name), change(t.CSS)
	if t.Mark != nil {
		c.Mark = &skill.Mark{By: t.Mark.By, Value: change(t.Mark.Value)}
	}
	return &c
}

// in returns the target that has this role and name, in the row, group and frame of another.
func (t *Target) in(place *skill.Target) *skill.Target {
	placed := &skill.Target{Role: t.Role, Name: t.Name, CSS: t.CSS, Mark: t.Mark}
	if place != nil {
		placed.Within, placed.Frame, placed.Frames = place.Within, place.Frame, place.Frames
	}
	if t.Mark != nil && t.CSS == "" {
		placed.Hints = &skill.Hints{Tag: cmp.Or(t.Tag, "*")}
	}
	return placed
}

func (t *Target) String() string { return t.words().String() }

func (t *Target) words() say.Text {
	if t == nil {
		return say.Textf("any element")
	}
	return t.in(nil).Words()
}

// Point is a place in an element, in pixels.
type Point struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// UnmarshalJSON also takes [x, y].
func (p *Point) UnmarshalJSON(data []byte) error {
	type plain Point
	if pair := []float64{}; json.Unmarshal(data, &pair) == nil && len(pair) == 2 {
		p.X, p.Y = pair[0], pair[1]
	} else if json.Unmarshal(data, (*plain)(p)) != nil {
		return errors.New(`must be {"x", "y"} in pixels`)
	}
	return nil
}
