package payload

import (
	"encoding/json"
	"strings"

	"github.com/tidwall/gjson"

	"rote/internal/model/skill"
)

// recordSeparator ends each value in some sequences of JSON.
const recordSeparator = "\x1e"

const jsonSpace = " \t\r\n"

func isJSONContainer(text string) bool {
	text = strings.TrimLeft(text, jsonSpace)
	return text != "" && (text[0] == '{' || text[0] == '[') && json.Valid([]byte(text))
}

func isJSONString(text string) bool { return strings.HasPrefix(text, `"`) && json.Valid([]byte(text)) }

// jsonValues returns the object or array that a text is, or the several that it has line by line. Any other text has none.
func jsonValues(text string) []string {
	if isJSONContainer(text) {
		return []string{text}
	}
	var values []string
	for line := range strings.FieldsFuncSeq(text, func(c rune) bool { return strings.ContainsRune("\r\n"+recordSeparator, c) }) {
		if !isJSONContainer(line) {
			return nil
		}
		// One more than fits shows that the content is not whole.
		if values = append(values, line); len(values) > MaxPairs {
			break
		}
	}
	return values
}

// jsonDocument reads the values of a whole content. Several are read as the members of an array.
func (r *reader) jsonDocument(values []string) {
	name := ""
	if len(values) > 1 {
		name = "[]"
	}
	for _, value := range values {
		r.json(name, gjson.Parse(value), 0)
	}
}

func (r *reader) jsonString(text string) { r.value(BodyName, r.decoded(gjson.Parse(text).Str), 0) }

func (r *reader) json(name string, value gjson.Result, depth int) {
	switch {
	case value.Type == gjson.String:
		r.value(name, value.Str, depth)
	case value.Type == gjson.Null:
		r.add(skill.Pair{Name: name})
	case value.Type != gjson.JSON:
		r.add(skill.Pair{Name: name, Value: value.Raw})
	case depth >= MaxDepth:
		r.Unread = true
	default:
		r.jsonMembers(name, value, depth)
	}
}

func (r *reader) jsonMembers(name string, container gjson.Result, depth int) {
	isArray, empty := container.IsArray(), true
	if isArray {
		name += "[]"
	}
	for key, value := range container.ForEach {
		empty = false
		inner := name
		if !isArray {
			inner = member(name, key.Str)
		}
		// A long name is copied for each member, also for one that is too deep to become a pair.
		if value.Type == gjson.JSON && !r.spend(len(inner)) || r.full {
			return
		}
		r.json(inner, value, depth+1)
	}
	if empty && name != "" {
		r.add(skill.Pair{Name: name})
	}
}
