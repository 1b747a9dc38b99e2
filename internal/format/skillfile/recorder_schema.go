package skillfile

import (
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"rote/internal/format/jsonin"
	"rote/internal/platform/fault"
)

// recording is a user flow as Chrome DevTools' Recorder exports it, and as the package @puppeteer/replay defines it.
type recording struct {
	Title   string   `json:"title"`
	Timeout *float64 `json:"timeout"`
	// SelectorAttribute is set if the person chose an attribute, such as data-testid, to find elements by.
	SelectorAttribute string         `json:"selectorAttribute"`
	Steps             []recordedStep `json:"steps"`
}

// recordedStep has the fields of every type of step. Those that a type requires are pointers.
type recordedStep struct {
	Type           string   `json:"type"`
	Timeout        *float64 `json:"timeout"`
	AssertedEvents []struct {
		Type string `json:"type"`
	} `json:"assertedEvents"`
	// Target is "main", or the address of another tab.
	Target    string     `json:"target"`
	Frame     []int      `json:"frame"`
	Selectors []selector `json:"selectors"`

	OffsetX    *float64 `json:"offsetX"`
	OffsetY    *float64 `json:"offsetY"`
	Duration   float64  `json:"duration"`
	Button     string   `json:"button"`
	DeviceType string   `json:"deviceType"`
	Value      *string  `json:"value"`
	Key        *string  `json:"key"`
	URL        *string  `json:"url"`
	X          float64  `json:"x"`
	Y          float64  `json:"y"`

	Width       *float64 `json:"width"`
	Height      *float64 `json:"height"`
	Scale       *float64 `json:"deviceScaleFactor"`
	IsMobile    *bool    `json:"isMobile"`
	HasTouch    *bool    `json:"hasTouch"`
	IsLandscape *bool    `json:"isLandscape"`
	Latency     *float64 `json:"latency"`
	Download    *float64 `json:"download"`
	Upload      *float64 `json:"upload"`

	Operator   string                    `json:"operator"`
	Count      *float64                  `json:"count"`
	Visible    *bool                     `json:"visible"`
	Attributes map[string]string         `json:"attributes"`
	Properties map[string]jsontext.Value `json:"properties"`
	// Name is a custom step's.
	Name string `json:"name"`
}

// selector is a path of parts, each inside the one before. A file may give a single part as a string.
type selector []string

func (s *selector) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		*s = selector{""}
		return jsonin.Lenient(data, &(*s)[0])
	}
	return jsonin.Lenient(data, (*[]string)(s))
}

const maxRecordedTimeout = 30_000

var stepTypes = []string{
	"change", "click", "close", "customStep", "doubleClick", "emulateNetworkConditions", "hover", "keyDown", "keyUp", "navigate",
	"scroll", "setViewport", "waitForElement", "waitForExpression",
}

// spelled returns the one of some words that a text is in any letter case, or "".
func spelled(text string, words ...string) string {
	if at := slices.IndexFunc(words, func(word string) bool { return strings.EqualFold(word, text) }); at >= 0 {
		return words[at]
	}
	return ""
}

func checkTimeout(timeout *float64) error {
	if timeout != nil && (*timeout < 1 || *timeout > maxRecordedTimeout) {
		return fault.Invalid("timeout", "must be from 1 to %d milliseconds", maxRecordedTimeout)
	}
	return nil
}

// check holds a step to the schema, and spells its type as the schema does.
func (s *recordedStep) check() error {
	given := s.Type
	if s.Type = spelled(given, stepTypes...); s.Type == "" {
		return fault.Invalid("type", "%.60q is not a step of Chrome's Recorder", given)
	}
	is := func(types ...string) bool { return slices.Contains(types, s.Type) }
	for _, required := range []struct {
		field   string
		missing bool
	}{
		{"selectors", (s.Selectors != nil || is("click", "doubleClick", "hover", "change", "waitForElement")) && len(s.Selectors) == 0},
		{"offsetX", is("click", "doubleClick") && s.OffsetX == nil}, {"offsetY", is("click", "doubleClick") && s.OffsetY == nil},
		{"value", is("change") && s.Value == nil}, {"key", is("keyDown", "keyUp") && s.Key == nil}, {"url", is("navigate") && s.URL == nil},
		{"width", is("setViewport") && s.Width == nil}, {"height", is("setViewport") && s.Height == nil},
		{"deviceScaleFactor", is("setViewport") && s.Scale == nil}, {"isMobile", is("setViewport") && s.IsMobile == nil},
		{"hasTouch", is("setViewport") && s.HasTouch == nil}, {"isLandscape", is("setViewport") && s.IsLandscape == nil},
		{"latency", is("emulateNetworkConditions") && s.Latency == nil},
		{"download", is("emulateNetworkConditions") && s.Download == nil}, {"upload", is("emulateNetworkConditions") && s.Upload == nil},
	} {
		if required.missing {
			return fault.Invalid(required.field, "is missing, and a %s step needs it", s.Type)
		}
	}
	for _, event := range s.AssertedEvents {
		if spelled(event.Type, "navigation") == "" {
			return fault.Invalid("assertedEvents", "%.60q is not an event; the only one is navigation", event.Type)
		}
	}
	switch {
	case s.Button != "" && spelled(s.Button, "primary", "auxiliary", "secondary", "back", "forward") == "":
		return fault.Invalid("button", "must be primary, auxiliary, secondary, back or forward")
	case s.DeviceType != "" && spelled(s.DeviceType, "mouse", "pen", "touch") == "":
		return fault.Invalid("deviceType", "must be mouse, pen or touch")
	case !slices.Contains([]string{"", ">=", "==", "<="}, s.Operator):
		return fault.Invalid("operator", "must be >=, == or <=")
	case slices.ContainsFunc(s.Frame, func(index int) bool { return index < 0 }):
		return fault.Invalid("frame", "must count frames from 0")
	}
	return checkTimeout(s.Timeout)
}
