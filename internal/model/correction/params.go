package correction

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"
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

// parameter returns a step's parameter, and a way to set it. ok is false if its action has none of that name.
func parameter(step *skill.Step, name string) (text string, set func(string), ok bool) {
	field := func(text *string) (string, func(string), bool) { return *text, func(to string) { *text = to }, true }
	switch action := step.Action; {
	case action == skill.Fill && (name == "value" || name == "text"), action == skill.Select && name == "value":
		return field(&step.Value)
	case action == skill.Navigate && (name == "url" || name == "value"):
		return field(&step.URL)
	case action == skill.Expect && (name == "text" || name == "value"):
		return field(&step.Text)
	case action == skill.Press && (name == "key" || name == "value"):
		return field(&step.Key)
	case action == skill.Click && name == "dialog":
		return field(&step.Dialog)
	case action == skill.Scroll && name == "direction":
		return field(&step.Direction)
	case action == skill.Scroll && name == "amount":
		return strconv.Itoa(step.Amount), func(to string) { step.Amount, _ = strconv.Atoi(to) }, true
	case action == skill.Check && name == "checked":
		return strconv.FormatBool(step.WantsChecked()), func(to string) { step.Checked = new(to == "true") }, true
	}
	return "", nil, false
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
