package skillfile

import (
	"archive/zip"
	"bytes"
	"errors"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"rote/internal/model/skill"
	"rote/internal/platform/fault"
)

var samples = []string{"library", "recording", "openswarm"}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func sample(name string) string { return string(must(os.ReadFile("testdata/" + name + ".json"))) }

func read(text string) []Entry { return must(Read([]byte(text))) }

// zipped takes names and contents in turn.
func zipped(files ...string) string {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for i := 0; i < len(files); i += 2 {
		must(must(archive.Create(files[i])).Write([]byte(files[i+1])))
	}
	must(0, archive.Close())
	return data.String()
}

func inWords(e Entry) []string {
	lines := []string{e.Host, e.Task.Wording, e.Draft.Start}
	for _, step := range e.Draft.Steps {
		lines = append(lines, step.String())
	}
	return lines
}

func TestEachFormatIsRead(t *testing.T) {
	for name, want := range map[string][]string{
		"library": {
			"shop.test", `Refund order "…"`, "https://shop.test/orders",
			"Type “{{secret:pin}}” into the “PIN” field", "Click the “Rückzahlung” button in the row of “‹value 1›”",
		},
		"recording": {
			"shop.test", `Order "…" for Müller`, "https://Shop.test/order", "Click the “Part” element", "Type “‹value 1›” into the “Part” element",
			"Press Tab", "Type “Müller, Köln” into the element #customer", "Click the “Order” button, waiting up to 3 s longer", "Wait for the text “Thank you”",
		},
		"openswarm": {
			"shop.test:8443", `move "…" shelf "…"`, "", "Go to https://shop.test:8443/stock", "Type “‹value 2›” into the element #shelf",
			"Type “‹value 1›” into the element #part", "Type “Geprüft {{slot:1}}” into the element #note", "Scroll down", "Click the “Move” button", "Press Escape",
		},
	} {
		entry := read(sample(name))[0]
		if diff := cmp.Diff(want, inWords(entry)); diff != "" || entry.Draft.Obstacle+entry.Draft.Sensitive != "" {
			t.Errorf("%s: %s %+v", name, diff, entry.Draft)
		}
	}
}

func TestFilesAsPeopleSaveThemReadLikeCleanOnes(t *testing.T) {
	names := regexp.MustCompile(`"\w+":|"(?:type|tool|action|format|kind|role|host)": "[^"]+"`)
	for name, save := range map[string]func(string) string{
		"BOM":  func(text string) string { return "\uFEFF" + text },
		"CRLF": strings.NewReplacer("\n", "\r\n").Replace,
		"UTF-16": func(text string) string {
			return must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text))
		},
		"Windows-1252": func(text string) string { return must(charmap.Windows1252.NewEncoder().String(text)) },
		"upper case":   func(text string) string { return names.ReplaceAllStringFunc(text, strings.ToUpper) },
		"zipped on a Mac": func(text string) string {
			return zipped("skills/A.JSON", text, "__MACOSX/skills/._A.JSON", "\x00\x05", "skills/README.md", "# Skills")
		},
	} {
		for _, file := range samples {
			got, err := Read([]byte(save(sample(file))))
			if err != nil {
				t.Errorf("%s, %s: %v", file, name, err)
				continue
			}
			if got[0].Path = ""; !cmp.Equal(read(sample(file)), got) {
				t.Errorf("%s, %s: %s", file, name, cmp.Diff(read(sample(file)), got))
			}
		}
	}
}

func TestABrokenFileGetsItsPlaceAndCause(t *testing.T) {
	changed := func(name, old, replacement string) string { return strings.Replace(sample(name), old, replacement, 1) }
	for want, file := range map[string]string{
		"the JSON is empty":                                                                 " ",
		"line 2, column 19: it ends too early":                                              sample("library")[:20],
		"the file is a script":                                                              "const puppeteer = require('puppeteer');",
		"the file is none that Rote knows":                                                  `{"name": "a pack"}`,
		"the JSON must be an object":                                                        `[]`,
		"the file is larger than 32 MB":                                                     strings.Repeat(" ", MaxSize+1),
		"the zip has no .json file":                                                         zipped("notes.txt", "x"),
		"the zip is damaged":                                                                zipped("a.json", sample("library"))[:60],
		`the zip's entry "b.json": the JSON is broken at line 1`:                            zipped("a.json", sample("openswarm"), "b.json", "{,"),
		"version: is 2, and this Rote reads version 1 (line 3)":                             changed("library", `"version": 1`, `"version": 2`),
		`skills[0].steps[0].action: "evaluate" is not an action`:                            changed("library", `"fill"`, `"evaluate", "script": "go()"`),
		"skills[0].steps[0].vaule: is not a known field (line 12)":                          changed("library", `"value"`, `"vaule"`),
		"skills[0].steps[1]: uses {{slot:2}}, which is none of the skill's inputs (line 13": changed("library", "slot:1", "slot:2"),
		"skills[0].steps[1].target.hints: is missing":                                       changed("library", `"hints": {"tag": "button"}`, `"mark": {"by": "id", "value": "x"}`),
		"skills[0].wordings[0]: must have as many":                                          changed("library", `back \"…\"`, "back"),
		`steps[6].tool: "BrowserEvaluate" is not a step that Rote can run (line 12)`:        changed("openswarm", "BrowserPressKey", "BrowserEvaluate"),
		"steps[1]: uses {{slot:3}}":                                                         changed("openswarm", `"value_slot": 1`, `"value_slot": 2`),
		"steps[1].params: selector: is missing":                                             changed("openswarm", `"#shelf"`, "null"),
		"steps[5].params.name: is missing":                                                  changed("openswarm", `"Move"`, `""`),
		"steps[3].value: must be a string, in double quotes (line":                          changed("recording", `"hinges",`, `7,`),
		"steps[1].params: has neither a text nor":                                           changed("openswarm", `"value_slot": 1`, `"value_slot": null`),
		"title: is empty":                                                                   changed("recording", `Order \"hinges\" for Müller`, ""),
	} {
		if _, err := Read([]byte(file)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v\nwant %s", err, want)
		}
	}
}

func TestSensitiveTextInAFilesEffectsIsDropped(t *testing.T) {
	file := strings.NewReplacer(`"Refunded"`, `"Refunded to ann@shop.test"`, `"tag": "button"`, `"tag": "button", "others": ["Mail ann@shop.test"]`).Replace(sample("library"))
	draft := read(file)[0].Draft
	if written := must(Write([]Saved{{Script: draft.Script}}, 0)); bytes.Contains(written, []byte("ann@")) || draft.Sensitive != "" {
		t.Errorf("%s %s", draft.Sensitive, written)
	}
}

// FuzzRead holds that any file is refused with a fault, or gives skills that survive an export.
func FuzzRead(f *testing.F) {
	for _, name := range samples {
		f.Add([]byte(sample(name)))
	}
	f.Add([]byte(zipped("a.json", sample("openswarm"))))
	for _, c := range recordedCases {
		f.Add([]byte(recorded(c.steps)))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		entries, err := Read(data)
		if _, explained := errors.AsType[*fault.Error](err); err != nil {
			if !explained {
				t.Fatal(err)
			}
			return
		}
		for _, e := range entries {
			saved := Saved{Host: e.Host, Task: e.Task.Asked().Public(e.Draft.Inputs), Script: e.Draft.Script}
			for _, wording := range e.Wordings {
				saved.Wordings = append(saved.Wordings, wording.Public(e.Draft.Inputs))
			}
			again, err := Read(must(Write([]Saved{saved}, 0)))
			if err != nil {
				t.Fatal(err)
			}
			if again[0].Task.Signature != e.Task.Signature || !cmp.Equal(skill.Essences(again[0].Draft.Steps), skill.Essences(e.Draft.Steps)) {
				t.Fatal(cmp.Diff(e, again[0]))
			}
		}
	})
}

// A step that has just been corrected is a pointer in its row, until a run describes it.
func TestAPointerKeepsItsRow(t *testing.T) {
	target := read(strings.Replace(sample("library"), `, "hints": {"tag": "button"}`, "", 1))[0].Draft.Steps[1].Target
	if target.Described() || len(target.Within) != 1 {
		t.Errorf("read as %+v", target)
	}
}
