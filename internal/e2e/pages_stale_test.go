package e2e

import (
	"fmt"
	"net/http"
	"testing"

	. "rote/internal/e2e/rig"
	"rote/internal/model/run"
)

func TestPagesThatShowTheirFilterWithoutRoles(t *testing.T) {
	// Each bar has two places, for the chosen period and the other one.
	var cases []pageCase
	for name, bar := range map[string]string{
		"a button that opens a list": "<button>%s ▾</button><p hidden>%s</p>",
		"a folded list":              "<details><summary>%s</summary><a href='/?p=1'>%s</a><a href='/?p=2'>Alle</a></details>",
		"a disabled button":          "<div><button disabled>%s</button><button>%s</button><button>Alle</button></div>",
		"a state of its own":         "<div><button data-on=1>%s</button><button data-on=0>%s</button><button data-on=0>Alle</button></div>",
		"plain texts":                "<style>i{cursor:pointer}</style><div><i class=an>%s</i> <i>%s</i> <i>Alle</i></div>",
		"a column of links":          "<ul><li class=an><a href='/?p=1'>%s</a><li><a href='/?p=2'>%s</a><li><a href='/?p=3'>Alle</a></ul>",
	} {
		page := func(chosen, other, total string) string {
			return fmt.Sprintf(bar, chosen, other) + "<p>Summe: <b id=total>" + total + "</b></p>"
		}
		taught := lesson(name, "Read the total", page("Woche", "Quartal", "4"), Read("#total", "total"))
		cases = append(cases, taught.becomes(page("Quartal", "Woche", "90")).stopsAs(run.EffectMissing))
		taught.name += " that stands as it did"
		cases = append(cases, taught.becomes(page("Woche", "Quartal", "7")).reads(`{"total":"7"}`))
	}
	const items = "<ul><li %s><a href='/?p=1'>Woche</a><li %s><a href='/?p=2'>Quartal</a><li><a href='/?p=3'>Alle</a></ul><p>Summe: <b id=total>4</b></p>"
	middle := lesson("the item in the middle is chosen", "Read the total", fmt.Sprintf(items, "class=an", ""), Read("#total", "total"))
	runCases(t, append(cases, middle.becomes(fmt.Sprintf(items, "", "class=an")).stopsAs(run.EffectMissing)))
}

func TestPagesThatKeepWhatTheyShowed(t *testing.T) {
	fares := func(w http.ResponseWriter, r *http.Request) {
		if r.FormValue("to") == "Atlantis" {
			http.Error(w, "unknown", http.StatusNotFound)
			return
		}
		fare := map[string]string{"Bern": "31", "Graz": "12"}[r.FormValue("to")]
		answerJSON(fmt.Sprintf(`{"fare":%q}`, fare))(w, r)
	}
	// quote never says whose fare it shows, and runs onMiss for a town that has none.
	quote := func(name, onMiss string) pageCase {
		body := field("Ziel", "to") + "<button id=go>Los</button><p>Preis: <b id=fare>12</b></p><p id=hint></p>" +
			js(`go.onclick = async () => { const r = await fetch('/fare?to=' + to.value); if (!r.ok) return; const found = await r.json();
			if (found.fare) fare.textContent = found.fare; else { `+onMiss+` } }`)
		return lesson(name, `Quote "Bern"`, body, Fill("#to", "Bern"), Click("#go"), Read("#fare", "fare")).serving("/fare", fares)
	}
	// shelves gives the second list its options after a delay. They have the same labels in each hall.
	shelves := func(delay int) string {
		return "<form method=post action=/save><label>Hall <select id=hall name=hall>" + repeated("<option>@", "Red", "Blue", "Green") + "</select></label>" +
			"<label>Shelf <select id=shelf name=shelf><option value=Red1>Top<option value=Red2>Low</select></label><button id=save>Save</button></form>" +
			js(fmt.Sprintf("hall.onchange = () => setTimeout(() => shelf.innerHTML = `<option value=${hall.value}1>Top<option value=${hall.value}2>Low`, %d)", delay))
	}
	grid := func(cells ...string) string {
		return "<div id=grid style='display:grid;grid-template-columns:90px 90px 90px'>" + repeated("<b>@</b>", cells[:3]...) + repeated("<span>@</span>", cells[3:]...) + "</div>"
	}
	hits := field("Wort", "q") + "<button id=go>Los</button><div id=out></div>" + js(`go.onclick = async () => { const r = await (await fetch('/hits')).json();
		out.innerHTML = r.hits?.length ? '<ul id=list><li>' + q.value + '</ul>' : '<p>Leider nichts</p>' }`)
	find := func(name, answer string) pageCase {
		return lesson(name, `Find "Rohr"`, hits, Fill("#q", "Rohr"), Click("#go"), Read("#list", "hits")).
			serving("/hits", answerJSON(`{"hits":[1]}`)).changing("/hits", answerJSON(answer)).asked(`Find "Blech"`)
	}
	runCases(t, []pageCase{
		quote("the former value stays beside new words", "hint.textContent = 'Kein Tarif'").asked(`Quote "Ys"`).stopsAs(run.ValueNotOnPage),
		quote("the former value stays in silence", "").asked(`Quote "Ys"`).stopsAs(run.ValueNotOnPage),
		quote("the new value is the same", "").asked(`Quote "Graz"`).reads(`{"fare":"12"}`),
		quote("the page does not read the error that it gets", "").asked(`Quote "Atlantis"`).stopsAs(run.SiteUnreachable),
		lesson("a list follows a choice on a timer", `Use "Low" in "Blue"`, shelves(0), Select("#hall", "Blue"), Select("#shelf", "Low"), Click("#save")).
			becomes(shelves(700)).asked(`Use "Low" in "Green"`).sends("/save hall=Green&shelf=Green2"),
		lesson("a grid without rows swaps its columns", `Weigh "Bolt"`, grid("Part", "Weight", "Price", "Bolt", "12", "3", "Washer", "4", "1"), Read("#grid > :nth-child(5)", "weight")).
			becomes(grid("Part", "Price", "Weight", "Bolt", "3", "12", "Washer", "1", "4")).asked(`Weigh "Washer"`).reads(`{"weight":"4"}`),
		find("a search answers with an empty list", `{"hits":[]}`).reads(`{"hits":[]}`),
		find("a search answers with trouble", `{"grund":"Index fehlt"}`).stopsAs(run.TargetNotFound),
	})
}
