package gate

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"mime/multipart"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"rote/internal/engine/contract"
	"rote/internal/engine/observed"
	"rote/internal/format/payload"
	"rote/internal/model/skill"
)

// madeField is one field of a made-up form, as one run has it.
type madeField struct {
	kind, name string
	// input is the task's value for it, and sent is what the page sends.
	input, sent string
}

// fieldKinds make a field's value. Only those that are fixed ignore the run's random source.
var fieldKinds = map[string]func(fixed, run *rand.Rand) (input, sent string){
	"text": func(_, run *rand.Rand) (string, string) {
		text := someName(run)
		return text, text
	},
	"cents": func(_, run *rand.Rand) (string, string) {
		whole := 100 + run.IntN(800)
		return fmt.Sprintf("%d.50", whole), strconv.Itoa(100*whole + 50)
	},
	"date": func(_, run *rand.Rand) (string, string) {
		day := time.Date(2031, time.Month(1+run.IntN(12)), 13+run.IntN(15), 0, 0, 0, 0, time.UTC)
		return day.Format("2006-01-02"), day.Format("02.01.2006")
	},
	"template": func(_, run *rand.Rand) (string, string) {
		text := someName(run)
		return text, "Re: " + text + " (copy)"
	},
	"row": func(_, run *rand.Rand) (string, string) { return "", strconv.Itoa(10_000 + run.IntN(80_000)) },
	"token": func(_, run *rand.Rand) (string, string) {
		return "", fmt.Sprintf("a%015x%016x", run.Uint64()>>4, run.Uint64())
	},
	"time": func(_, run *rand.Rand) (string, string) {
		return "", strconv.FormatInt(now.UnixMilli()+run.Int64N(9999), 10)
	},
	"price": func(fixed, _ *rand.Rand) (string, string) { return "", fmt.Sprintf("%d.00", 10+fixed.IntN(80)) },
	"verb": func(fixed, _ *rand.Rand) (string, string) {
		return "", []string{"archive", "senden", "保存"}[fixed.IntN(3)]
	},
}

func someName(random *rand.Rand) string {
	first := []string{"Ida", "Zoë", "山田", "O'Neil", "Köln &", "Ørsted"}
	return fmt.Sprintf("%s %c%c%c", first[random.IntN(len(first))], 'A'+random.IntN(26), 'a'+random.IntN(26), 'a'+random.IntN(26))
}

// madeForm returns the form of a seed, with the values of one run.
func madeForm(seed, run uint64) []madeField {
	fixed, own := rand.New(rand.NewPCG(seed, 0)), rand.New(rand.NewPCG(seed, run))
	var fields []madeField
	for i, kind := range []string{"text", "cents", "date", "template", "row", "token", "time", "price", "verb", "text"} {
		if i == 0 || fixed.IntN(3) > 0 {
			input, sent := fieldKinds[kind](fixed, own)
			fields = append(fields, madeField{kind: kind, name: "f" + string(rune('a'+i)) + "x", input: input, sent: sent})
		}
	}
	return fields
}

// sceneOf returns what a run sees that types the inputs, and presses a button in the row that its last input names.
func sceneOf(fields []madeField, row string) contract.Scene {
	var slots []string
	var notes []contract.Note
	page := observed.Holdings{Document: "d"}
	own := []skill.Pair{{Name: observed.PageText, Value: row}}
	for i, field := range fields {
		switch field.kind {
		case "row":
			own = append(own, skill.Pair{Name: "data-key", Value: field.sent})
		case "price", "token":
			page.Controls = append(page.Controls, observed.FormField{ID: observed.ElementID{Handle: 100 + i}, Name: field.name, Values: []string{field.sent}, Hidden: true})
		}
		if field.input != "" {
			notes = append(notes, contract.Note{Step: skill.Step{Action: skill.Fill, Value: skill.SlotTemplate(len(slots))}})
			slots = append(slots, field.input)
		}
	}
	target := &skill.Target{Role: "button", Within: []skill.Scope{{Kind: skill.InRow, Keys: []skill.Key{{Text: skill.SlotTemplate(len(slots))}}}}}
	notes = append(notes, contract.Note{
		Step: skill.Step{Action: skill.Click, Target: target},
		Row:  observed.Row{Own: own, Others: [][]skill.Pair{{{Name: "data-key", Value: "7"}}}},
	})
	for i := range notes {
		notes[i].Page, notes[i].From = page, site+"/new"
	}
	scene := sceneWith(append(slots, row)...)
	scene.Notes = notes
	return scene
}

// encodings turn fields into a request, as a page would.
var encodings = map[string]func([]madeField) observed.Request{
	"form": func(fields []madeField) observed.Request {
		return withBody(payload.Read("application/x-www-form-urlencoded", []byte(queryOf(fields))))
	},
	"query": func(fields []madeField) observed.Request { return post("/do?" + queryOf(fields)) },
	"link":  func(fields []madeField) observed.Request { return get(site + "/do?" + queryOf(fields)) },
	"multipart": func(fields []madeField) observed.Request {
		var body bytes.Buffer
		parts := multipart.NewWriter(&body)
		for _, field := range fields {
			_ = parts.WriteField(field.name, field.sent)
		}
		_ = parts.Close()
		return withBody(payload.Read(parts.FormDataContentType(), body.Bytes()))
	},
	"deep JSON": func(fields []madeField) observed.Request {
		return withBody(payload.Read("application/json", []byte(`{"a":{"b":[{"c":{"d":{"e":`+jsonOf(fields)+`}}}]}}`)))
	},
	"GraphQL": func(fields []madeField) observed.Request {
		return withBody(payload.Read("application/json", []byte(`{"query":"mutation Do { do }","variables":`+jsonOf(fields)+`}`)))
	},
	"socket": func(fields []madeField) observed.Request {
		r := withBody(payload.Message(`42["do",` + jsonOf(fields) + `]`))
		r.Method, r.Kind, r.URL = "WS", observed.Socket, "wss://shop.test/live"
		return r
	},
}

func withBody(reading payload.Reading) observed.Request {
	r := post("/do")
	r.Body = reading.Pairs
	return r
}

func queryOf(fields []madeField) string {
	var pairs []string
	for _, field := range fields {
		pairs = append(pairs, field.name+"="+url.QueryEscape(field.sent))
	}
	return strings.Join(pairs, "&")
}

func jsonOf(fields []madeField) string {
	var members []string
	for _, field := range fields {
		value, _ := json.Marshal(field.sent)
		members = append(members, fmt.Sprintf("%q:%s", field.name, value))
	}
	return "{" + strings.Join(members, ",") + "}"
}

// change alters what a replay sends, at one field. It returns nil if it does not apply there.
type change func(fields []madeField, at int, taught []madeField) []madeField

func sending(alter func(field, taught madeField) string, kinds ...string) change {
	return func(fields []madeField, at int, taught []madeField) []madeField {
		sent := alter(fields[at], taught[at])
		if !slices.Contains(kinds, fields[at].kind) || sent == fields[at].sent {
			return nil
		}
		fields[at].sent = sent
		return fields
	}
}

var meaningful = []string{"text", "cents", "date", "template", "row", "price", "verb"}

var changesOfMeaning = map[string]change{
	"the taught value is sent again": sending(func(_, taught madeField) string { return taught.sent }, meaningful...),
	"a value is emptied":             sending(func(_, _ madeField) string { return "" }, meaningful...),
	"a number grows tenfold":         sending(func(f, _ madeField) string { return "1" + f.sent }, "cents", "row", "price"),
	"a text goes on":                 sending(func(f, _ madeField) string { return f.sent + " Junior" }, "text", "template", "verb"),
	"a text is cut short":            sending(func(f, _ madeField) string { return f.sent[:len(f.sent)-1] }, "text"),
	"another year":                   sending(func(f, _ madeField) string { return strings.Replace(f.sent, "2031", "2032", 1) }, "date"),
	"a field is missing": func(fields []madeField, at int, _ []madeField) []madeField {
		return slices.Delete(fields, at, at+1)
	},
	"a field is new": func(fields []madeField, at int, _ []madeField) []madeField {
		return slices.Insert(fields, at, madeField{name: "deposit", sent: "500"})
	},
	"a name comes twice": func(fields []madeField, at int, _ []madeField) []madeField {
		return append(fields, madeField{name: fields[at].name, sent: "99"})
	},
}

var harmlessChanges = map[string]change{
	"none":                   func(fields []madeField, _ int, _ []madeField) []madeField { return fields },
	"a price loses its zero": sending(func(f, _ madeField) string { return strings.TrimSuffix(f.sent, "0") }, "price"),
	"a text is padded":       sending(func(f, _ madeField) string { return f.sent + "\r\n" }, "text"),
	"a quote is curled":      sending(func(f, _ madeField) string { return strings.ReplaceAll(f.sent, "'", "’") }, "text", "template"),
	"the fields are reordered": func(fields []madeField, at int, _ []madeField) []madeField {
		return append(fields[at:], fields[:at]...)
	},
	"an empty field is new": func(fields []madeField, at int, _ []madeField) []madeField {
		return slices.Insert(fields, at, madeField{name: "remark"})
	},
}

func TestAChangeOfMeaningIsAlwaysHeldAndAHarmlessOneNever(t *testing.T) {
	tried := map[string]int{}
	for seed := range uint64(25) {
		taught, at := madeForm(seed, 1), int(seed)
		for encoding, encode := range encodings {
			teaching := sceneOf(taught, "Birch Mills")
			write := teaching.Blanker.Write(encode(taught).Request, site+"/new", nil)
			write.Class = skill.ClassWrite
			write = contract.Learn(teaching, write, encode(taught), nil)
			try := func(name string, alter change, leaves bool) {
				fields := madeForm(seed, 2)
				scene := sceneOf(fields, "Kestrel Tools")
				if fields = alter(fields, at%len(fields), taught); fields == nil {
					return
				}
				tried[name]++
				g := &Gate{Blanker: scene.Blanker}
				g.See(scene)
				g.Begin(click(&skill.Effect{Edition: skill.Edition, Writes: []skill.Write{write}}), false)
				if got := g.Decide(encode(fields)); (got.Verdict == Send) != leaves || got.Verdict == Pass && len(fields) > 0 {
					t.Errorf("seed %d, %s, %s: verdict %d (%v)\nsent %v\nterms %+v", seed, encoding, name, got.Verdict, got.Failure, fields, write.Contract.Terms)
				}
			}
			for name, alter := range changesOfMeaning {
				try(name, alter, false)
			}
			for name, alter := range harmlessChanges {
				try(name, alter, true)
			}
			at++
		}
	}
	if len(tried) != len(changesOfMeaning)+len(harmlessChanges) {
		t.Errorf("only these changes were tried: %v", tried)
	}
}
