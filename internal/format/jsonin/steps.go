package jsonin

import (
	"bytes"
	"fmt"

	"github.com/go-json-experiment/json/jsontext"

	"rote/internal/model/skill"
	"rote/internal/platform/fault"
)

// Steps reads and validates a demonstration as a person saves it: a list of steps, or an object that has them under "steps".
func Steps(data []byte) ([]skill.Step, error) {
	data = withoutMark(data)
	var file struct {
		Steps []skill.Step `json:"steps"`
		// A saved request also has its task and address, which the caller gives for itself.
		Task string `json:"task"`
		URL  string `json:"url"`
	}
	var list jsontext.Pointer
	var err error
	if bytes.HasPrefix(bytes.TrimLeft(data, whitespace), []byte("{")) {
		list, err = "/steps", Strict(data, &file)
	} else {
		err = underList("steps", Strict(data, &file.Steps))
	}
	switch {
	case err != nil:
		return nil, err
	case len(file.Steps) == 0:
		return nil, fault.Invalid("steps", `has no step; give a list such as [{"action": "click", "target": {"role": "button", "name": "Save"}}]`)
	case len(file.Steps) > skill.MaxSteps:
		return nil, skill.CheckSteps(file.Steps)
	}
	for i, step := range file.Steps {
		if err := step.Validate(); err != nil {
			line := lineOf(data, list.AppendToken(fmt.Sprint(i)))
			return nil, withLine(fault.Under(fmt.Sprintf("steps[%d]", i), err), line)
		}
	}
	return file.Steps, nil
}

// lineOf finds where a value begins in data, which is known to be well-formed.
func lineOf(data []byte, pointer jsontext.Pointer) int {
	decoder := jsontext.NewDecoder(bytes.NewBuffer(data))
	for decoder.StackPointer() != pointer {
		if _, err := decoder.ReadToken(); err != nil {
			break
		}
	}
	line, _ := locate(data, int(decoder.InputOffset()))
	return line
}
