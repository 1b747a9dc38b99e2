package packs_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"rote/internal/automate/packs"
)

const (
	shopJSON = `{
  "name": "Shop", "version": 1, "tags": ["läden"],
  "corrections": [
    {"host": "shop.test", "action_type": "click", "original_target": {"role": "button", "name": "Place order"}, "corrected_target": {"role": "button", "name": "Let's go"}},
    {"action_type": "fill", "original_target": "#zip", "corrected_params": {"value": "007", "Tries": 2}, "enabled": false}
  ]
}`
	shopYAML = `# Written by hand
name: Shop
tags: [läden]
corrections:
  - host: shop.test
    action_type: click
    original_target: {role: &kind button, name: Place order}
    corrected_target: {role: *kind, name: Let's go}
  - action_type: fill
    original_target: "#zip"
    corrected_params:
      value: 007
      Tries: 2
    enabled: False
`
)

func identities(file packs.ReadFile) (all []string) {
	for _, entry := range file.Corrections {
		all = append(all, fmt.Sprint(entry.Identity(), entry.Enabled))
	}
	return append(all, file.Name, file.Description, strings.Join(file.Tags, ","))
}

func TestFilesAsPeopleSaveThemReadLikeCleanOnes(t *testing.T) {
	clean := must(packs.Read([]byte(shopJSON)))
	equal(t, []any{len(clean.Corrections), clean.Corrections[1].CorrectedParams.Text("value"), len(clean.Notices)}, []any{2, "007", 0})
	otherCase := strings.NewReplacer("name", "Name", "corrections", "CORRECTIONS", "host", "Host", "shop.test", "Shop.TEST", "click", "Click", "role", "Role", "button", "Button")
	for _, text := range []string{shopJSON, shopYAML} {
		for name, saved := range map[string]string{
			"clean": text, "BOM": "\uFEFF" + text, "CRLF": strings.ReplaceAll(text, "\n", "\r\n"), "CR": strings.ReplaceAll(text, "\n", "\r"),
			"other case":   otherCase.Replace(text),
			"UTF-16":       must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)),
			"Windows-1252": strings.ReplaceAll(text, "ä", "\xe4"),
		} {
			t.Run(name, func(t *testing.T) { equal(t, identities(must(packs.Read([]byte(saved)))), identities(clean)) })
		}
	}
}

func TestABrokenFileGetsItsLineOrEntryAndTheCause(t *testing.T) {
	aliases := "a0: &a0 [" + strings.Repeat("x", 4000) + "]\n"
	for i := range 9 {
		aliases += fmt.Sprintf("a%d: &a%d [%s]\n", i+1, i+1, strings.Repeat(fmt.Sprintf("*a%d,", i), 9))
	}
	for text, want := range map[string]string{
		" \n": "empty", "# only a comment": "empty", "%PDF-1.7": "a PDF", "name,host\nx,y": "not a pack", `[1]`: "must be an object",
		"{\n\"name\": \"x\",\n}":                                      "line 2",
		"name: x\ncorrections:\n  - a: b\n c: d":                      "line 4",
		"name: x\nname: y":                                            "line 2: this field is given twice",
		"name: x\n---\nname: y":                                       "second document",
		"name: x\ncorrections:\n- new_params:\n    value: {{slot:1}}": "line 4: a field's name must be text",
		"a: &a [*a]":                                                  "levels deep",
		aliases:                                                       "aliases",
		`{"name": "x", "skills": []}`:                                 "no list of corrections",
		`{"format": "rote-library", "corrections": []}`:               "not a pack",
		`{"name": "x", "version": 2, "corrections": []}`:              "newer Rote",
		`{"corrections": []}`:                                         "name: is empty",
		`{"name": "x", "NAME": "y", "corrections": []}`:               "name: is given twice",
		`{"name": "x", "corrections": [{"wait_time": 1}, {"wait_time": "long"}]}`:              "corrections[1].wait_time: must be a number (correction 2",
		`{"name": "x", "corrections": [{"corected_target": "#a"}]}`:                            "says nothing",
		`{"name": "x", "corrections": [null]}`:                                                 "corrections[0]",
		`{"name": "x", "corrections": [` + strings.Repeat("{},", 10_000) + `{}]}`:              "the limit is 10000",
		`{"name": "x", "description": "` + strings.Repeat("x", packs.MaxFileBytes) + `"}`:      "larger than 8 MB",
		`{"name": "x", "corrections": [{"description": "` + strings.Repeat("x ", 9e3) + `"}]}`: "at most 16 KB",
	} {
		_, err := packs.Read([]byte(text))
		says(t, err, want)
	}
}

func TestWhatAFileLosesIsSaid(t *testing.T) {
	file := must(packs.Read([]byte(`{"name": "x", "corrections": [{"wait_time": 1, "wiat": 2}, {"wait_time": 1},
		{"original_target": "#password", "new_params": {"value": "larch-wood"}}]}`)))
	notices := strings.Join(file.Notices, " ")
	for _, want := range []string{`"wiat" is not known`, "Correction 2 is the same fix as correction 1", "Correction 3: The correction held"} {
		equal(t, strings.Contains(notices, want), true)
	}
	equal(t, strings.Contains(string(must(file.Encode(packs.JSON))), "larch"), false)
}

func TestYAMLKeepsTheOrderOfFieldsAndTheSpellingOfValues(t *testing.T) {
	file := must(packs.Read([]byte(shopJSON)))
	exported := string(must(file.Encode(packs.YAML)))
	if !strings.HasPrefix(exported, "name: Shop\nformat: rote-pack\nversion: 1\n") {
		t.Errorf("the export is:\n%s", exported)
	}
	for _, value := range []string{"007", "1e3", "12e4567", "no", "null", "~", "<<", "2024-03-01", "12:30", "0x1F", "{{slot:1}}", "a: #b", " a\n\tb\n", "\x7f\u0085"} {
		file.Corrections[1].CorrectedParams = must(packs.Read(fmt.Appendf(nil,
			`{"name": "x", "corrections": [{"new_params": {"value": %s, %[1]s: 1.50}}]}`, must(json.Marshal(value))))).Corrections[0].CorrectedParams
		exported := must(file.Encode(packs.YAML))
		equal(t, identities(must(packs.Read(exported))), identities(file))
		if strings.Contains(string(exported), "value: "+value+"\n") {
			t.Errorf("%q is not quoted, so another program may not read it as text", value)
		}
	}
}

// FuzzRead holds that any input is read or refused with a cause, and that what was read survives an export in either syntax.
func FuzzRead(f *testing.F) {
	for _, seed := range []string{
		shopJSON, shopYAML,
		`{"name": "no", "corrections": [{"description": " a\n\tb: #c\u2028", "new_params": {"<<": "1e3", "": null, "x": [1e3, {}, "~"]}, "timing": {"ms": 5}, "offset": [1, -0]}]}`,
		`{"name": "1.0", "corrections": [{"session_id": "9f86d081884c7d659a2feaa0c55ad015", "correction_type": "other", "new_target": "#a"}]}`,
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := packs.Read(data)
		if err != nil {
			if !isFault(err) {
				t.Fatalf("refused with an internal error: %v", err)
			}
			return
		}
		for _, syntax := range []packs.Syntax{packs.JSON, packs.YAML} {
			exported := must(file.Encode(syntax))
			again, err := packs.Read(exported)
			if err != nil {
				t.Fatalf("%v:\n%s", err, exported)
			}
			equal(t, identities(again), identities(file))
		}
	})
}
