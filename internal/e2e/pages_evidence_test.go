package e2e

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	. "rote/internal/e2e/rig"
	"rote/internal/model/run"
)

// tongue is what one site says, in one language. None of its pages has a role or a telling class.
type tongue struct{ name, saved, refused, counted, working string }

var tongues = []tongue{
	{"English", "%s was stored.", "%s was not stored.", "%d of %d lines taken.", "In the queue"},
	{"German", "%s wurde gespeichert.", "%s wurde nicht gespeichert.", "%d von %d Zeilen übernommen.", "In der Warteschlange"},
	{"Japanese", "%sを保存しました。", "%sを保存しませんでした。", "%[2]d件中%[1]d件を取り込みました。", "順番待ち"},
}

func utf8Page(body string) string { return "<meta charset=utf-8>" + body }

func quoted(text string) string { return string(Must(json.Marshal(text))) }

// byScript is a page whose button runs some code, which has a line to write in and a list.
func byScript(code string) string {
	return utf8Page(partField + saveButton + "<p id=line></p><ul id=parts><li>Rivet</ul>" + js(`save.onclick = async () => { `+code+` }`))
}

// job answers its first poll in each run with no result.
func job(result string) http.HandlerFunc {
	var polls atomic.Int32
	return func(w http.ResponseWriter, r *http.Request) {
		if polls.Add(1)%2 == 1 {
			answerJSON(`{"result":null}`)(w, r)
			return
		}
		answerJSON(`{"result":`+quoted(result)+`}`)(w, r)
	}
}

func (l tongue) cases() []pageCase {
	const sentJSON = `/parts "Washer"`
	says := func(format string, args ...any) http.HandlerFunc {
		return HTML(utf8Page("<h1>Depot</h1><p>" + fmt.Sprintf(format, args...) + "</p>"))
	}
	posted := func(name string, taught, now http.HandlerFunc) pageCase {
		return addPart(l.name+", "+name, partForm).serving("POST /save", taught).changing("POST /save", now).sends(partWrite)
	}
	saved := quoted(fmt.Sprintf(l.saved, "@")) + `.replace('@', part.value)`
	hopeful := func(name, now string) pageCase {
		return addPart(l.name+", "+name, byScript(`const row = parts.appendChild(document.createElement('li')); row.textContent = part.value; line.textContent = `+saved+`;
			if ((await (await post('/parts', part.value)).json()).note) setTimeout(() => row.remove(), 700)`)).
			serving("POST /parts", answerJSON(`{"done":true}`)).changing("POST /parts", answerJSON(now)).sends(sentJSON)
	}
	queued := func(name, now string) pageCase {
		return addPart(l.name+", "+name, byScript(`await post('/parts', part.value); line.textContent = `+quoted(l.working)+`;
			const timer = setInterval(async () => { const {result} = await (await fetch('/job')).json(); if (result) { clearInterval(timer); line.textContent = result } }, 400)`)).
			serving("POST /parts", Status(http.StatusAccepted, "")).serving("/job", job(fmt.Sprintf(l.saved, "Bolt"))).changing("/job", job(fmt.Sprintf(now, "Washer"))).sends(sentJSON)
	}
	return []pageCase{
		posted("confirmed", says(l.saved, "Bolt"), says(l.saved, "Washer")),
		posted("negated", says(l.saved, "Bolt"), says(l.refused, "Washer")).stopsAs(run.EffectMissing),
		posted("all lines", says(l.counted, 2, 2), says(l.counted, 7, 7)),
		posted("some lines", says(l.counted, 2, 2), says(l.counted, 5, 7)).stopsAs(run.EffectMissing),
		posted("the form comes back", says(l.saved, "Bolt"), HTML(utf8Page("<div>"+fmt.Sprintf(l.refused, "Washer")+"</div>"+partForm))).stopsAs(run.WriteRefused),
		hopeful("shown at once", `{"done":true}`),
		hopeful("taken back on a timer", `{"done":true,"note":`+quoted(fmt.Sprintf(l.refused, "Washer"))+`}`).stopsAs(run.EffectMissing),
		queued("a job that ends well", l.saved),
		queued("a job that fails", l.refused).stopsAs(run.EffectMissing),
	}
}

func TestEveryLanguageGetsTheSameVerdicts(t *testing.T) {
	var cases []pageCase
	for _, l := range tongues {
		cases = append(cases, l.cases()...)
	}
	runCases(t, cases)
}

func TestPagesWithSigns(t *testing.T) {
	const sentJSON = `/parts "Washer"`
	record := func(flash, text string) http.HandlerFunc {
		return HTML(`<div style="background:#dfd;padding:4px">` + flash + "</div><h1>Part</h1>" + repeated("<p>"+text+" @</p>", "one", "two", "three", "four", "five", "six", "seven"))
	}
	boxed := func(name, now string) pageCase {
		return addPart(name, partForm).serving("/done", record("Part <a href=/p>#12</a> is stored.", "Turned")).changing("/done", record(now, "Pressed")).sends(partWrite)
	}
	file := func(content string) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, content) }
	}
	download := func(name, now string) pageCase {
		return lesson(name, "Get the list", "<a href=/list download=list.txt>List</a>", Click("a")).serving("/list", file("a,b\n1,2\n")).changing("/list", file(now))
	}
	runCases(t, []pageCase{
		boxed("a message in a box, above another record", "Part <a href=/p>#907</a> is stored."),
		boxed("another message in the box", "Part <a href=/p>#907</a> is held back.").stopsAs(run.EffectMissing),
		addPart("says so, and sends three seconds later", byScript(`line.textContent = 'Stored'; setTimeout(() => post('/parts', part.value), 3000)`)).sends(sentJSON),
		download("a download of the same kind", "just words"),
		download("an empty download", "").stopsAs(run.EffectMissing),
		download("a page in place of a download", "<h1>Anmelden</h1>").stopsAs(run.EffectMissing),
	})
}

func TestADemonstrationThatDidNotWorkMakesNoSkill(t *testing.T) {
	rote := Start(t)
	for name, c := range map[string]struct {
		pages  Pages
		reason run.Reason
		quotes string
	}{
		"a dead button":       {page(partField + saveButton), run.EffectMissing, "did nothing"},
		"only a red border":   {page(byScript(`part.style.borderColor = 'red'`)), run.EffectMissing, "did nothing"},
		"the form comes back": {Pages{"/": HTML(partForm), "POST /save": HTML("<ul><li>Der Name ist vergeben.</ul>" + partForm)}, run.WriteRefused, "Der Name ist vergeben."},
		"GraphQL's errors": {Pages{
			"/":           HTML(byScript(`await post('/graph', {query: 'mutation { add }', variables: {part: part.value}}); line.textContent = 'Gesendet'`)),
			"POST /graph": answerJSON(`{"data":null,"errors":[{"message":"Kein Platz mehr"}]}`),
		}, run.WriteRefused, "Kein Platz mehr"},
	} {
		got := rote.Run(t, run.Request{Task: `Add part "Bolt"`, URL: NewSite(t, c.pages).URL, Steps: Steps(Fill("#part", "Bolt"), Click("#save"))})
		if got.Failure == nil || got.Failure.Reason != c.reason || !strings.Contains(got.Failure.Message, c.quotes) || got.Skill != nil {
			t.Errorf("%s: %s, with the skill %v", name, rote.Story(t, got), got.Skill)
		}
	}
}
