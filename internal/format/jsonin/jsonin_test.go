package jsonin_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"rote/internal/format/jsonin"
	"rote/internal/model/run"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
)

const clean = "[\n  {\"action\": \"fill\", \"target\": {\"css\": \"#q\"}, \"value\": \"größe 靴\"},\n  {\"action\": \"press\", \"key\": \"Enter\"}\n]\n"

func TestStepsAsPeopleSaveThem(t *testing.T) {
	utf16 := func(order unicode.Endianness, mark unicode.BOMPolicy) string {
		text, err := unicode.UTF16(order, mark).NewEncoder().String(clean)
		if err != nil {
			t.Fatal(err)
		}
		return text
	}
	want := []skill.Step{{Action: skill.Fill, Target: &skill.Target{CSS: "#q"}, Value: "größe 靴"}, {Action: skill.Press, Key: "Enter"}}
	for name, text := range map[string]string{
		"clean":           clean,
		"in an object":    `{"task": "Search", "steps": ` + clean + `}`,
		"byte order mark": "\uFEFF" + clean,
		"CRLF":            strings.ReplaceAll(clean, "\n", "\r\n"),
		"UTF-16 LE":       utf16(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16 BE":       utf16(unicode.BigEndian, unicode.UseBOM),
	} {
		got, err := jsonin.Steps([]byte(text))
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", name, err, diff)
		}
	}
}

func TestBrokenStepsNameTheLineAndCause(t *testing.T) {
	for text, want := range map[string]string{
		"":                                     "the JSON is empty",
		"[]":                                   "steps: has no step",
		"[\x00]\x00":                           "save or send it as UTF-8",
		"\x00[\x00]":                           "save or send it as UTF-8",
		"\uFEFF[\"\xf6\"]":                     "save or send it as UTF-8",
		"7":                                    "the JSON must be a list",
		"[\n{\"action\": \"back\"},\n]":        "line 2, column 19: a comma follows the last item",
		"[\r\n// first\r\n]":                   "line 2, column 1: JSON has no comments",
		"[{'action': 'back'}]":                 "line 1, column 3: JSON takes only straight double quotes",
		"[{\"action\": \"back\"}\n{}]":         "line 2, column 1: a comma or colon is missing",
		"[{\"action\": \"back\"}":              "it ends too early",
		"[{\"action\": \"back\"}]\n[]":         "line 2, column 1: more follows",
		"[\n{\"value\": \"gr\xf6\xdfe\"}]":     "line 2, column 14: the text is not UTF-8",
		`[{"action":"back","action":"back"}]`:  "given twice",
		"[\n\n{\"action\": \"tap\"}]":          "expect or read (line 3)",
		"{\"steps\": [\n{\"amount\": \"9\"}]}": "steps[0].amount: must be a whole number of up to 9 digits (line 2)",
		`[{"action": "click", "taget": {}}]`:   "steps[0].taget: is not a known field",
	} {
		if _, err := jsonin.Steps([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestErrorsNeverRepeatAValue(t *testing.T) {
	for text, want := range map[string]string{
		`{"secrets": {"pin": 493817}}`:            "secrets.pin: must be a string",
		`{"step_timeout_ms": "493817"}`:           "step_timeout_ms: must be a whole number",
		`{"step_timeout_ms": 493817.5}`:           "step_timeout_ms: must be a whole number",
		`{"files": {"a.txt": "493817 !"}}`:        "files.a.txt: must be a string in base64",
		`{"task": "493817\u0000"}`:                "task: holds a NUL character",
		`{"task": "\u493817\x"}`:                  "backslash",
		`{"task": x493817}`:                       "line 1, column 10",
		`{"Steps": "493817"}`:                     "Steps: is not a known field",
		strings.Repeat("[", 100_000) + `"493817"`: "more than 64 levels deep",
	} {
		err := jsonin.Strict([]byte(text), new(run.Request))
		if !fault.Is(err, fault.KindInvalid) && !fault.Is(err, fault.KindMalformed) {
			t.Errorf("%.40q: got %v, want a fault", text, err)
		} else if !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "493817") {
			t.Errorf("%.40q: got %q, want %q", text, err, want)
		}
	}
}

func TestNullAndWholeFloatsAsScriptsWriteThem(t *testing.T) {
	var request run.Request
	err := jsonin.Strict([]byte(`{"task": "Look", "url": null, "steps": null, "step_timeout_ms": 2000.0}`), &request)
	if diff := cmp.Diff(run.Request{Task: "Look", StepTimeoutMS: 2000}, request); err != nil || diff != "" {
		t.Errorf("%v\n%s", err, diff)
	}
}

func TestLenientIgnoresWhatItDoesNotRead(t *testing.T) {
	var entry skill.LogEntry
	err := jsonin.Lenient([]byte(`{"tool": "BrowserGetText", "result": ["\ud83d", "\u0000"]}`), &entry)
	if err != nil || entry.Tool != "BrowserGetText" {
		t.Errorf("got %+v, %v", entry, err)
	}
}
