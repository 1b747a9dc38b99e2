package tracker_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"rote/internal/format/tracker"
)

const (
	hello = `{"event": "user", "timestamp": 1700000000.5, "text": "Grüezi"}`
	reply = `{"event": "bot", "timestamp": 1700000001, "text": null}`
	whole = `{"sender_id": "a", "events": [` + hello + `, ` + reply + `]}`
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func from(sender, event string) string { return `{"sender_id": ` + sender + `, ` + event[1:] }

// outline spells each log as its sender and its events' labels.
func outline(logs []tracker.Log) string {
	var lines []string
	for _, log := range logs {
		line := log.SenderID + ":"
		for _, e := range log.Entries {
			line += fmt.Sprintf(" [%s]", e.Label())
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, " ")
}

func TestEveryFormOfFile(t *testing.T) {
	const events = " [user: Grüezi] [bot]"
	utf16 := must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(whole))
	for name, c := range map[string]struct{ file, want string }{
		"one tracker":       {whole, "a:" + events},
		"under a key":       {`{"next_action": "x", "tracker": ` + whole + `}`, "a:" + events},
		"the sender beside": {`{"sender_id": "b", "tracker": {"events": [` + hello + `]}}`, "b: [user: Grüezi]"},
		"a list of both":    {`[` + whole + `, {"tracker": ` + whole + `}]`, "a:" + events + " a:" + events},
		"lines of trackers": {whole + "\n" + whole, "a:" + events + " a:" + events},
		"bare events":       {`[` + hello + `,` + reply + `]`, ":" + events},
		"a broker's lines":  {from(`"a"`, hello) + "\r\n" + from("7", hello) + "\r\n\r\n" + from(`"a"`, reply) + "\r\n", "a:" + events + " 7: [user: Grüezi]"},
		"joined files":      {"\uFEFF" + from(`"a"`, hello) + "\n\uFEFF" + from(`"a"`, reply), "a:" + events},
		"the SQL store":     {`[{"sender_id": "a", "type_name": "user", "data": ` + string(must(json.Marshal(hello))) + `}]`, "a: [user: Grüezi]"},
		"UTF-16":            {utf16, "a:" + events},
		"Mongo":             {`{"_id": ObjectId("5f"), "sender_id": {"$numberLong": "90071992547409931"}, "events": [` + hello + `]}`, "90071992547409931: [user: Grüezi]"},
		"old and new kinds": {`[{"event": "form", "name": "f"}, {"event": "brand_new"}]`, ": [active_loop: f] [brand_new]"},
		"no events":         {`{"sender_id": "a", "slots": {}, "events": null}`, "a:"},
	} {
		logs, err := tracker.Read([]byte(c.file))
		if got := outline(logs); err != nil || got != c.want {
			t.Errorf("%s: got %q, %v; want %q", name, got, err, c.want)
		}
	}
}

func TestOddValuesBecomePlainJSON(t *testing.T) {
	e := must(tracker.ParseEntry([]byte(`{"event": "user", "timestamp": {"$numberLong": "1700000000500"}, "text": "NaN\u0000\u00e9",
		"odd": [NaN, -Infinity, {"$numberDouble": "NaN"}, {"$numberInt": "7"}, 12345678901234567890, "\ud83d"]}`)))
	want := `{"event":"user","timestamp":1700000000500,"text":"NaN�é","odd":[null,null,null,7,12345678901234567890,"�"]}`
	if e.JSON != want || e.Timestamp != 1700000000.5 {
		t.Errorf("got %s at %f", e.JSON, e.Timestamp)
	}
}

func TestBadFilesNameTheCause(t *testing.T) {
	for file, want := range map[string]string{
		" \n":                            "the file is empty",
		"[]":                             "holds no tracker",
		"version: 3.1":                   "the file is not JSON",
		whole[:60]:                       "cut short",
		hello + "\n" + reply[:20]:        "line 2",
		`{'events': []}`:                 "json.dump",
		`{"name": "my-package"}`:         "the file is neither a tracker",
		`[` + hello + `, 7]`:             "item 2 is neither a tracker",
		`{"events": {"a": 1}}`:           "not a list",
		`{"events": [` + hello + `,{}]}`: `event 2 of the file: an event is an object that names its kind`,
		strings.Repeat("[", 1e6):         "nested more than 100 levels",
		"// exported\n" + whole:          "line 1, column 1: JSON has no comments",
		"```json\n" + whole:              "code fence",
		hello + ",\n" + reply:            "this comma",
		"%PDF-1.7":                       "a PDF",
	} {
		if _, err := tracker.Read([]byte(file)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %q", file, err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{
		whole, `[{"tracker": ` + whole + `}]`, from("1", hello) + "\n" + from(`"a"`, reply),
		`[{"event":"stack","update":"[{\"op\":\"add\",\"path\":\"/0\",\"value\":{\"flow_id\":\"f\"}},{\"op\":\"copy\",\"from\":\"/0\",\"path\":\"/-\"}]"},{"event":"undo"}]`,
		`{"slots":{"pin":1},"stack":[{}],"events":[{"event":"slot","name":"password","value":"abc"},{"event":"rewind","timestamp":{"$date":"2026-01-01T00:00:00Z"}}]}`,
		`{"event":"user","text":"\u0000","parse_data":{"intent":{"name":"a","confidence":NaN},"commands":[{"command":"error"}],"entities":[{"entity":"cvv","value":1}]}}`,
		`{"event":"bot","data":{"buttons":[{"title":"a"}]}}`,
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		logs, err := tracker.Read(data)
		if err != nil {
			return
		}
		for _, log := range logs {
			(&tracker.Scrubber{Contacts: true}).Entries(log.Entries)
			if _, err := json.Marshal(log.Context()); err != nil {
				t.Fatalf("the context is not JSON: %v", err)
			}
			again, err := tracker.Read(must(json.Marshal(log.Export())))
			if err != nil || len(again[0].Entries) != len(log.Entries) {
				t.Fatalf("the export does not read back: %v", err)
			}
			for _, e := range log.Entries {
				e.Fields()
				if stored := log.SenderID + e.Summary() + e.SearchWords() + strings.Join(e.Flows(), "") + e.JSON; strings.Contains(stored, "\x00") || strings.ToValidUTF8(stored, "") != stored {
					t.Fatalf("Postgres cannot hold %q", stored)
				}
			}
		}
	})
}
