package tracker

import (
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/gjson"
)

// A replacer may give JSON to write in place of a value. key is the name of the field that the value, or its list, is in.
type replacer func(key string, value gjson.Result) (replacement string, replaced bool)

// rewrite copies valid JSON without its spaces, in its own order, and with what replace gives.
func rewrite(value gjson.Result, replace replacer) string {
	return string(appendRewritten(make([]byte, 0, len(value.Raw)), "", value, replace))
}

func appendRewritten(out []byte, key string, value gjson.Result, replace replacer) []byte {
	if replacement, replaced := replace(key, value); replaced {
		return append(out, replacement...)
	}
	if value.Type != gjson.JSON {
		return append(out, value.Raw...)
	}
	isObject, closer := value.IsObject(), byte(']')
	if isObject {
		closer = '}'
	}
	out = append(out, value.Raw[0])
	start := len(out)
	value.ForEach(func(name, item gjson.Result) bool {
		if len(out) > start {
			out = append(out, ',')
		}
		if isObject {
			key = name.Str
			out = append(appendQuoted(out, key), ':')
		}
		out = appendRewritten(out, key, item, replace)
		return true
	})
	return append(out, closer)
}

// appendQuoted writes a string that Postgres can hold: a NUL or half a surrogate pair becomes U+FFFD.
func appendQuoted(out []byte, text string) []byte {
	out, _ = jsontext.AppendQuote(out, strings.ReplaceAll(text, "\x00", "\uFFFD")) // it reports the characters that it has replaced
	return out
}

func quote(text string) string { return string(appendQuoted(nil, text)) }

// clean gives a value the one form in which it is kept, whichever program wrote it.
func clean(value gjson.Result) string {
	cleaned := rewrite(value, cleanValue)
	if jsontext.Value(cleaned).IsValid() {
		return cleaned
	}
	return rewrite(gjson.Parse(cleaned), lastOfEachName)
}

// lastOfEachName reads an object that repeats a name as Python does. No strict encoder would write it out again.
func lastOfEachName(_ string, object gjson.Result) (string, bool) {
	if !object.IsObject() {
		return "", false
	}
	var fields []string
	places := map[string]int{}
	object.ForEach(func(name, value gjson.Result) bool {
		if _, seen := places[name.Str]; !seen {
			places[name.Str], fields = len(fields), append(fields, "")
		}
		fields[places[name.Str]] = name.Raw + ":" + rewrite(value, lastOfEachName)
		return true
	})
	return "{" + strings.Join(fields, ",") + "}", true
}

func cleanValue(_ string, value gjson.Result) (string, bool) {
	if value.Type == gjson.String && strings.Contains(value.Raw, `\`) {
		return quote(value.Str), true
	}
	if !value.IsObject() || len(value.Raw) > 200 || !strings.Contains(value.Raw, `"$`) {
		return "", false
	}
	fields := value.Map()
	for name, inner := range fields {
		switch {
		case len(fields) > 1:
		case name == "$oid", name == "$date":
			return clean(inner), true
		case slices.Contains([]string{"$numberLong", "$numberInt", "$numberDouble", "$numberDecimal"}, name):
			if number := jsontext.Value(strings.TrimSpace(inner.String())); number.Kind() == '0' && number.IsValid() {
				return string(number), true
			}
			return "null", true
		}
	}
	return "", false
}

// filtered copies an object with the fields that keep accepts.
func filtered(object string, keep func(name string, value gjson.Result) bool) string {
	var fields []string
	gjson.Parse(object).ForEach(func(name, value gjson.Result) bool {
		if name.Type == gjson.String && keep(name.Str, value) {
			fields = append(fields, name.Raw+":"+value.Raw)
		}
		return true
	})
	return "{" + strings.Join(fields, ",") + "}"
}

func without(object, field string) string {
	return filtered(object, func(name string, _ gjson.Result) bool { return name != field })
}

func isEmpty(value gjson.Result) bool {
	return value.Type == gjson.Null || value.Raw == "[]" || value.Raw == "{}" || value.Raw == `""`
}
