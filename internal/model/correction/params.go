package correction

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"rote/internal/model/skill"
)

// Params are a step's parameters by name. Rote acts on value, url, text, key, checked, direction, amount and dialog,
// and keeps any others as they came, for workflows that run elsewhere.
type Params map[string]json.RawMessage

// TextParams makes parameters from texts.
func TextParams(texts map[string]string) Params {
	params := Params{}
	for name, text := range texts {
		params[name], _ = json.Marshal(text) // a string always encodes
	}
	return params
}

// Text returns a parameter as text, whether it came as a string or not.
func (p Params) Text(name string) string {
	var text string
	if json.Unmarshal(p[name], &text) != nil {
		return string(canonical(p[name]))
	}
	return text
}

// Names lists the parameters in order.
func (p Params) Names() []string { return slices.Sorted(maps.Keys(p)) }

func (p Params) mapText(change func(name, text string) string) Params {
	changed := maps.Clone(p)
	for name := range p {
		if text := change(name, p.Text(name)); text != p.Text(name) {
			changed[name], _ = json.Marshal(text)
		}
	}
	return changed
}

func (p Params) canonical() Params {
	same := maps.Clone(p)
	for name, value := range p {
		same[name] = canonical(value)
	}
	return same
}

func canonical(value json.RawMessage) json.RawMessage {
	same := jsontext.Value(slices.Clone(value))
	if same.Canonicalize() != nil {
		return value
	}
	return json.RawMessage(same)
}

// Wait is how much longer the fix gives a step.
func (f Fix) Wait() time.Duration {
	seconds := f.WaitTime
	var named map[string]json.RawMessage
	if seconds == 0 && json.Unmarshal(f.Timing, &seconds) != nil && json.Unmarshal(f.Timing, &named) == nil {
		for name, value := range named {
			var number float64
			if json.Unmarshal(value, &number) == nil && strings.HasSuffix(strings.ToLower(name), "ms") {
				number /= 1000
			}
			seconds = max(seconds, number)
		}
	}
	return time.Duration(min(max(seconds, 0)*1000, skill.MaxWaitMS)) * time.Millisecond
}

func (f Fix) clickPoint() *skill.Offset {
	if f.Coordinates != nil {
		return &skill.Offset{X: f.Coordinates.X, Y: f.Coordinates.Y, FromCorner: true}
	}
	if f.Offset != nil {
		return &skill.Offset{X: f.Offset.X, Y: f.Offset.Y}
	}
	return nil
}
