package mcp

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/jsonschema-go/jsonschema"

	"rote/internal/automate/runner"
	"rote/internal/format/jsonin"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
)

// parameters are what a skill's own tool takes: the skill's inputs, and beside them some options of run_task.
type parameters struct {
	skill   runner.Callable
	options []option
}

type option struct {
	// name is the one that run_task has for it. key is the same, unless an input has that name.
	name, key string
	required  bool
	// field finds it among run_task's arguments.
	field func(*taskArguments) any
}

func parametersOf(c runner.Callable) parameters {
	p := parameters{skill: c}
	add := func(name string, required bool, field func(*taskArguments) any) {
		key := name
		for c.Script.Inputs.Find(key) >= 0 {
			key = "rote_" + key
		}
		p.options = append(p.options, option{name, key, required, field})
	}
	if c.NeedsAddress() {
		add("url", true, func(in *taskArguments) any { return &in.URL })
	}
	if len(c.FixedFiles()) > 0 {
		add("files", true, func(in *taskArguments) any { return &in.Files })
	}
	add("idempotency_key", false, func(in *taskArguments) any { return &in.IdempotencyKey })
	add("rehearse", false, func(in *taskArguments) any { return &in.Rehearse })
	add("wait_seconds", false, func(in *taskArguments) any { return &in.WaitSeconds })
	return p
}

var portableKey = regexp.MustCompile(`^\w{1,64}$`)

// keyOf is an input's name, unless models' APIs would refuse the whole list of tools for it.
// It then still depends on the name alone, so that no value follows a position.
func keyOf(in skill.PlacedInput) string {
	if portableKey.MatchString(in.Name) {
		return in.Name
	}
	return fmt.Sprintf("input_%.4x", sha256.Sum256([]byte(in.Name)))
}

func (p parameters) schema() *jsonschema.Schema {
	schema := &jsonschema.Schema{Type: "object", Properties: map[string]*jsonschema.Schema{}, AdditionalProperties: &jsonschema.Schema{Not: &jsonschema.Schema{}}}
	add := func(key string, required bool, property *jsonschema.Schema) {
		schema.Properties[key], schema.PropertyOrder = property, append(schema.PropertyOrder, key)
		if required {
			schema.Required = append(schema.Required, key)
		}
	}
	for _, in := range p.skill.Inputs {
		add(keyOf(in), in.Required, inputSchema(in.Input))
	}
	ofRunTask := schemaOf[taskArguments]().Properties
	ofRunTask["url"].Description = "The address on " + p.skill.Host + " at which to start"
	ofRunTask["files"].Description += ". It needs: " + strings.Join(p.skill.FixedFiles(), ", ")
	for _, o := range p.options {
		add(o.key, o.required, ofRunTask[o.name])
	}
	return schema
}

// read leaves it to the runner to judge the inputs' names and values, as for any other caller.
func (p parameters) read(arguments []byte) (in taskArguments, err error) {
	var given map[string]jsontext.Value
	if len(arguments) > 0 {
		if err := jsonin.Strict(arguments, &given); err != nil {
			return in, err
		}
	}
	// Some models write null for all that they leave out.
	maps.DeleteFunc(given, func(_ string, value jsontext.Value) bool { return value.Kind() == 'n' })
	for _, o := range p.options {
		value, ok := given[o.key]
		if !ok && o.required {
			return in, fault.Invalid(o.key, "is missing")
		}
		if !ok {
			continue
		}
		if err := jsonin.Strict(value, o.field(&in)); err != nil {
			return in, fault.Under(o.key, err)
		}
		delete(given, o.key)
	}
	in.Inputs = map[string]skill.InputValue{}
	for _, key := range slices.Sorted(maps.Keys(given)) {
		if err := p.readInput(key, given[key], &in); err != nil {
			return in, fault.Under(fmt.Sprintf("inputs.%.80s", key), err)
		}
	}
	return in, nil
}

func (p parameters) readInput(key string, value jsontext.Value, in *taskArguments) error {
	name := key
	if i := slices.IndexFunc(p.skill.Inputs, func(input skill.PlacedInput) bool { return keyOf(input) == key }); i >= 0 {
		name = p.skill.Inputs[i].Name
	}
	if _, twice := in.Inputs[name]; twice {
		return fault.Invalid("", "is given twice, under two of its names")
	}
	var text skill.InputValue
	var err error
	switch input, _ := p.skill.Input(name); {
	case input.Type == skill.FileInput:
		text, err = readFile(value, in)
	case value.Kind() == '[' || value.Kind() == '{':
		err = fault.Invalid("", "must be text, a number, true or false")
	default:
		err = jsonin.Strict(value, &text)
	}
	in.Inputs[name] = text
	return err
}

// fileArgument is the value of an input that takes a file.
type fileArgument struct {
	Name   string  `json:"name" jsonschema:"The file's name, such as invoice.pdf"`
	Text   *string `json:"text,omitempty" jsonschema:"Its content, if that is text"`
	Base64 []byte  `json:"base64,omitempty" jsonschema:"In place of text: its content in base64"`
}

// readFile adds a file to a call, and returns the name by which its input refers to it.
func readFile(value jsontext.Value, in *taskArguments) (skill.InputValue, error) {
	if value.Kind() != '{' {
		return "", fault.Invalid("", "must be a file: an object with name, and text or base64")
	}
	var file fileArgument
	if err := jsonin.Strict(value, &file); err != nil {
		return "", err
	}
	content := file.Base64
	if file.Text != nil {
		content = []byte(*file.Text)
	}
	other, taken := in.Files[file.Name]
	switch {
	case file.Name == "":
		return "", fault.Invalid("name", "is missing")
	case (file.Text == nil) == (file.Base64 == nil):
		return "", fault.Invalid("", "needs either text or base64")
	case taken && !bytes.Equal(other, content):
		return "", fault.Invalid("name", "is that of another file of this call")
	}
	if in.Files == nil {
		in.Files = map[string][]byte{}
	}
	in.Files[file.Name] = content
	return skill.InputValue(file.Name), nil
}
