package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	. "rote/internal/e2e/rig"
	"rote/internal/model/run"
)

func TestPagesThatWereRedesigned(t *testing.T) {
	const heading = "<h1>Stock room</h1>"
	renamed := func(name, body string) pageCase { return addPart(name, heading+partForm).becomes(body) }
	byScript := func(field string) string {
		return heading + field + saveButton + js(`save.onclick = () => post('/parts', {part: document.querySelector('input').value}).then(() => say('Saved'))`)
	}
	language := func(code string) string { return js("document.documentElement.lang = '" + code + "'") }
	answerWith := func(status int) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(status) }
	}
	scrap := func(id int) string { return postButton("Scrap", "id", fmt.Sprint(id)) }
	table := "<table><tr><th>Tool<th>Maker<th><tr><td>Drill<td>Orso<td>" + scrap(611) + "<tr><td>Plane<td>Vega<td>" + scrap(742) + "</table>"
	card := func(tool, maker string, id int) string {
		return "<div><small>Workshop</small><h3>" + tool + "</h3><p>" + maker + "</p>" + scrap(id) + "</div>"
	}
	tools := func(name, cards string) pageCase {
		return lesson(name, `Scrap "Drill"`, table, Click("[value='611']")).asked(`Scrap "Plane"`).becomes(cards)
	}

	runCases(t, []pageCase{
		renamed("button has another plain name, and stands twice", heading+form("<button>Confirm</button>"+partField+"<a href=/>Back</a> <button>Confirm</button>")).sends(partWrite).revised(),
		addPart("page in another language", heading+partForm+language("en")).
			becomes("<h1>Varasto</h1>" + form(field("Osa", "part")+"<button>Tallenna</button>") + language("fi")).sends(partWrite).revised(),
		renamed("same form and request under another verb", heading+form(partField+"<button id=save>Write off</button>")).stopsAs(run.TargetNotFound),
		addPart("its neighbour has a plain name", form(partField+saveButton+"<button>Done</button>")).
			becomes(form(partField + "<button id=save>Done</button>")).stopsAs(run.TargetNotFound),
		addPart("only field", byScript("<label>Part <input id=part></label>")).becomes(byScript("<input placeholder='What came in?'>")).
			sends(`/parts {"part":"Washer"}`).revised(),
		addPart("answered otherwise after a heal", byScript(partField)).serving("POST /parts", answerWith(http.StatusCreated)).
			becomes(strings.Replace(byScript(partField), ">Save<", ">Apply<", 1)).changing("POST /parts", answerWith(http.StatusOK)).
			sends(`/parts {"part":"Washer"}`).stopsAs(run.EffectMissing),
		tools("table became cards", card("Drill", "Orso", 611)+card("Plane", "Vega", 742)).sends("/save id=742").revised(),
		tools("a card only mentions the value", card("Drill", "Orso", 611)+card("Saw", "Plane", 853)).stopsAs(run.TargetNotFound),
	})
}

func TestPagesThatStandInTheWay(t *testing.T) {
	// The form is behind any address with a query, so a wrong press would let the run finish.
	before := func(notice string) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			if r.URL.RawQuery == "" {
				HTML("<h1>This month</h1>"+notice)(w, r)
			} else {
				HTML(partForm)(w, r)
			}
		}
	}
	viaNews := func(w http.ResponseWriter, r *http.Request) {
		if r.URL.RawQuery == "" {
			Redirect("/news")(w, r)
		} else {
			HTML(partForm)(w, r)
		}
	}
	interposed := func(name, notice string) pageCase { return addPart(name, partForm).changing("/", before(notice)) }

	runCases(t, []pageCase{
		interposed("link goes on", "<p>Labels print faster.</p><a href=/tour>See how</a> <a href=/?seen=9>Continue</a>").sends(partWrite),
		interposed("its write is held", `<button onclick="post('/beta', 1).finally(() => location = '/?seen=9')">Not now</button>`+js("")).sends(partWrite),
		lesson("a link is sent to the notice", `Add part "Bolt"`, "<a href=/new>Goods in</a>", Click("a"), Fill("#part", "Bolt"), Click("#save")).
			serving("/new", HTML(partForm)).changing("/new", viaNews).changing("/news", HTML("<h1>This month</h1><a href=/new?seen=9>Continue</a>")).
			sends("/save part=Bolt"),
		interposed("going on accepts terms", "<p>If you go on, you accept the new rules.</p><a href=/?seen=9>Continue</a>").stopsAs(run.TargetNotFound),
		interposed("script sends a choice in the address", `<button onclick="location = '/?beta=on'">Continue</button>`).stopsAs(run.TargetNotFound),
	})
}
