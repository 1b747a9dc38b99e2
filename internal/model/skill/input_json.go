package skill

import (
	"cmp"
	"encoding/json"
	"regexp"
	"strings"
)

// exactNumber has few enough digits, and no zero at its end, to pass through any program's JSON as it is written.
var exactNumber = regexp.MustCompile(`^-?(0|[1-9]\d{0,8})(\.\d{0,5}[1-9])?$`)

// JSON writes a value as a caller would: as a number or a boolean for an input of that type, unless that would change it.
func (in Input) JSON(value string) json.RawMessage {
	if in.Type == NumberInput && exactNumber.MatchString(value) {
		return json.RawMessage(value)
	}
	if word, ok := in.Recognises(value); ok && in.Type == BooleanInput {
		return json.RawMessage(word)
	}
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // strings always encode
	return json.RawMessage(strings.TrimSpace(text.String()))
}

var sampleValues = map[InputType]string{
	NumberInput: "1", DateInput: "2027-03-31", EmailInput: "name@example.com", BooleanInput: "true", FileInput: "example.pdf",
}

// Sample is a value that suits the input, to show in a call: a builder's own, or else a made-up one.
func (in Input) Sample() string {
	madeUp := sampleValues[in.Type]
	switch {
	case in.Type == ChoiceInput && len(in.Options) > 0:
		madeUp = in.Options[0]
	case in.Type == CodeInput && in.Shape == emailShape:
		madeUp = sampleValues[EmailInput]
	case in.Type == CodeInput:
		madeUp = strings.NewReplacer("9", "123", "a", "abc").Replace(in.Shape)
	}
	return cmp.Or(in.Example, in.Default, madeUp, strings.ToUpper(in.Name))
}
