package tracker

import (
	"fmt"
	"strings"

	"github.com/tidwall/gjson"

	"rote/internal/platform/clip"
)

// Field is one value in an event, named by its path.
type Field struct{ Name, Value string }

// maxFields bounds what Fields lists of a large event.
const maxFields = 80

// Fields lists the event's values that are set, besides its kind and time, and reports whether there are more.
func (e Entry) Fields() (fields []Field, more bool) {
	var visit func(path string, value gjson.Result)
	visit = func(path string, value gjson.Result) {
		switch {
		case isEmpty(value), path == "event", path == "timestamp", path == "parse_data.text", more:
		case len(fields) == maxFields:
			more = true
		case path == "update" && value.Type == gjson.String && e.patch().IsArray():
			visit(path, e.patch())
		case strings.HasSuffix(path, "ranking") && value.Get("0.name").Exists():
			var ranking []string
			for _, intent := range value.Array() {
				ranking = append(ranking, fmt.Sprintf("%s %.2f", intent.Get("name").Str, intent.Get("confidence").Num))
			}
			fields = append(fields, Field{path, clip.Bytes(strings.Join(ranking, ", "), 500)})
		case value.IsObject(), value.Get("0").IsObject():
			value.ForEach(func(name, inner gjson.Result) bool {
				visit(strings.TrimPrefix(path+"."+clip.Bytes(name.String(), 80), "."), inner)
				return !more
			})
		default:
			fields = append(fields, Field{path, clip.Bytes(value.String(), 500)})
		}
	}
	visit("", gjson.Parse(e.JSON))
	return fields, more
}
