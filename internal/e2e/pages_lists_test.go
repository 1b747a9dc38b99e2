package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"testing"
	"time"

	. "rote/internal/e2e/rig"
	"rote/internal/model/run"
	"rote/internal/model/skill"
)

func (c pageCase) inPart(names ...string) pageCase {
	c.partial = names
	return c
}

// vans is a table with a row for each letter.
func vans(letters string) string {
	return "<h1>Vans</h1><table id=it><thead><tr><th>Van<tbody id=rows>" + vanRows(letters) + "</table>"
}

func vanRows(letters string) (rows string) {
	for _, letter := range letters {
		rows += "<tr><td>" + string(letter)
	}
	return rows
}

func vansRead(letters string) string {
	rows := []map[string]string{}
	for _, letter := range letters {
		rows = append(rows, map[string]string{"Van": string(letter)})
	}
	return `{"it":` + string(Must(json.Marshal(rows))) + `}`
}

// vanPages serves a page for each text, with a link to the next in a language that Rote has no words of.
func vanPages(pages ...string) http.HandlerFunc {
	return Render(func(r *http.Request) string {
		at, _ := strconv.Atoi(r.FormValue("sivu"))
		if at+1 == len(pages) {
			return vans(pages[at])
		}
		return vans(pages[at]) + fmt.Sprintf("<a id=on href='?sivu=%d'>Eteen</a>", at+1)
	})
}

func readToEnd() skill.Step {
	step := Read("#it", "it")
	step.All = true
	return step
}

func TestListsWithPages(t *testing.T) {
	paged := func(name string, steps ...skill.Step) pageCase {
		return lesson(name, "List the vans", "", steps...).serving("/", vanPages("AB", "C"))
	}
	byHand := func(name string) pageCase { return paged(name, Read("#it", "it"), Click("#on"), Read("#it", "it")) }
	all := func(name, body string) pageCase { return lesson(name, "List the vans", body, readToEnd()) }
	const draw = `var draw = letters => [...letters].map(l => '<tr><td>' + l).join('');`
	loadMore := vans("AB") + "<button id=on>Lisää</button>" + js(draw+`var left = ['CD', 'E'];
		on.onclick = () => setTimeout(() => { rows.innerHTML += draw(left.shift()); if (!left.length) on.remove() }, 700)`)
	arrows := vans("AB") + "<button id=back>‹</button><button id=on>›</button>" + js(draw+`var at = 0;
		on.onclick = async () => { const answer = await fetch('/page?n=' + ++at); if (answer.ok) { rows.innerHTML = draw(await answer.json()); on.disabled = true } }`)
	queried := vans("") + "<button id=on>›</button>" + js(draw+`var from = 0;
		var load = async () => { rows.innerHTML = draw((await (await post('/noise/find?from=' + from, {yard: 'east'})).json()).vans); on.disabled = from > 0 };
		on.onclick = () => { from += 2; load() }; load()`)
	query := func(w http.ResponseWriter, r *http.Request) {
		answerJSON(map[string]string{"0": `{"vans":["A","B"]}`, "2": `{"vans":["C"]}`}[r.URL.Query().Get("from")])(w, r)
	}
	endless := "<style>td{height:500px}</style>" + vans("AB") + js(draw+`var left = ['CD', 'E'], busy;
		onscroll = () => { if (busy || !left.length || scrollY + innerHeight < document.body.scrollHeight - 50) return;
			busy = setTimeout(() => { rows.innerHTML += draw(left.shift()); busy = 0 }, 600) }`)
	numbered := vans("AB") + "<p id=bar></p>" + js(draw+`var show = at => { rows.innerHTML = draw(['AB', 'CD', 'E'][at - 1]);
		bar.innerHTML = [1, 2, 3].map(n => '<button aria-label="Sivu ' + n + '" aria-current=' + (n == at) + ' onclick=show(' + n + ')>' + n + '</button>').join('') }; show(1)`)
	withLinks := Read("#it", "it")
	withLinks.Links = true

	runCases(t, []pageCase{
		paged("one page of several", Read("#it", "it")).reads(vansRead("AB")).inPart("it"),
		paged("all of more pages", readToEnd()).changing("/", vanPages("AB", "BB", "C")).reads(vansRead("ABBBC")),
		byHand("two reads add up").reads(vansRead("ABC")),
		byHand("more pages than taught").changing("/", vanPages("AB", "CD", "E")).stopsAs(run.EffectMissing),
		byHand("fewer pages than taught").changing("/", vanPages("AB")).reads(vansRead("AB")),
		all("a lone button loads more", loadMore).reads(vansRead("ABCDE")),
		lesson("more to load than taught", "List the vans", strings.Replace(loadMore, ", 'E'", "", 1), Click("#on"), Read("#it", "it")).becomes(loadMore).stopsAs(run.EffectMissing),
		all("a lone button writes", vans("AB")+"<button onclick=\"post('/purge', {})\">Poista</button>"+js("")).reads(vansRead("AB")).inPart("it"),
		all("a lone button does something else", vans("AB")+"<button onclick=\"say('ok')\">Kopioi</button>"+js("")).reads(vansRead("AB")),
		all("numbers with names", numbered).reads(vansRead("ABCDE")),
		all("a pager that starts over", vans("AB")+"<button id=on>›</button>"+js(draw+`var at = 0; on.onclick = () => rows.innerHTML = draw(++at % 2 ? 'C' : 'AB')`)).reads(vansRead("ABC")).inPart("it"),
		all("a slow page", arrows).serving("/page", answerJSON(`"C"`)).changing("/page", Slow(time.Second, answerJSON(`"CD"`))).reads(vansRead("ABCD")),
		all("a page that fails", arrows).serving("/page", answerJSON(`"C"`)).changing("/page", Status(500, "")).stopsAs(run.SiteUnreachable),
		all("an arrow that writes", vans("AB")).becomes(vans("AB") + "<button onclick=\"post('/promote', {})\">›</button>" + js("")).stopsAs(run.WriteHeld),
		all("pages by a query", queried).serving("POST /noise/find", query).reads(vansRead("ABC")),
		all("all of an endless list", endless).reads(vansRead("ABCDE")),
		lesson("the top of an endless list", "List the vans", endless, Read("#it", "it")).reads(vansRead("AB")).inPart("it"),
		all("one card is left", "<div id=it><div class=van><p>A<p>east</div><div class=van><p>B<p>west</div></div>").
			becomes("<div id=it><div class=van><p>C<p>east</div></div>").reads(`{"it":["C east"]}`),
		lesson("links", "List the vans", "<table id=it><tr><th>Van<th>Yard<tr><td><a href=https://vans.test/7>A</a><td>East</table>", withLinks).
			reads(`{"it":[{"Van":"A","Yard":"East","Van link":"https://vans.test/7"}]}`),
	})
}

func TestListsThatAreOnlyPartlyDrawn(t *testing.T) {
	const letters = "AABCDEFGGGGGGGGGGGGHIJKLMNOPQRSTUVWXYZZ"
	// Each window is drawn late, and from new elements.
	windowed := func(inner, paint string) string {
		return "<style>td,#it div{height:20px;padding:0}table{border-spacing:0}</style><div id=pane style='height:100px;overflow:auto'>" + inner + "</div>" + js(`
			var all = [...'`+letters+`'];
			var draw = () => { const from = Math.floor(pane.scrollTop / 20), shown = all.slice(from, from + 6), above = from * 20, below = (all.length - from - shown.length) * 20; `+paint+` };
			pane.style.overflowAnchor = 'none'; pane.onscroll = () => setTimeout(draw, 30); draw()`)
	}
	grid := "<table><tr><th>Van</table>" + windowed("<table id=it></table>",
		"it.innerHTML = `<tr style=height:${above}px>` + shown.map(l => '<tr><td>' + l).join('') + `<tr style=height:${below}px>`")
	text := windowed("<section id=it></section>", "it.style.padding = `${above}px 0 ${below}px`; it.innerHTML = shown.map(l => '<div>' + l + '</div>').join('')")
	log := func(name, body string) pageCase { return lesson(name, "Read the log", body, Read("#it", "it")) }
	short := "<section id=it><div>A</div><div>B</div></section>"

	runCases(t, []pageCase{
		lesson("all rows", "List the vans", grid, readToEnd()).reads(vansRead(letters)),
		lesson("the rows in view", "List the vans", grid, Read("#it", "it")).reads(vansRead(letters[:6])).inPart("it"),
		log("a whole text", short).becomes(text).reads(`{"it":"` + strings.Join(strings.Split(letters, ""), `\n`) + `"}`),
		log("a text that never draws its rest", short).becomes(text + js("pane.onscroll = null")).stopsAs(run.EffectMissing),
		log("room to scroll past the end", short).becomes("<div style='height:100px;overflow:auto'><section id=it style='padding-bottom:85px'><div>A</div><div>B</div></section></div>").
			reads(`{"it":"A\nB"}`),
	})
}

func TestSearchesWithoutAList(t *testing.T) {
	const box = "<h1>Haku</h1><form><input id=q name=q aria-label=Van><button>Hae</button></form>"
	answering := func(status int, otherwise string) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			switch r.FormValue("q") {
			case "":
				HTML(box)(w, r)
			case "Ox":
				HTML(box+"<table id=it><tr><th>Van<tr><td>Ox</table>")(w, r)
			default:
				Status(status, otherwise)(w, r)
			}
		}
	}
	search := func(name string, status int, otherwise string) pageCase {
		return lesson(name, `Find "Ox"`, "", Fill("#q", "Ox"), Click("button"), Read("#it", "it")).serving("/", answering(status, otherwise)).asked(`Find "Elk"`)
	}
	runCases(t, []pageCase{
		search("a count of zero", 200, box+"<p>0 osumaa").reads(`{"it":[]}`),
		search("words alone", 200, box+"<p>Haulla <b>Elk</b> ei löytynyt mitään").reads(`{"it":[]}`),
		search("still searching", 200, box+"<p>Haetaan…").stopsAs(run.TargetNotFound),
		search("an alert", 200, box+"<p role=alert>Haku ei toimi").stopsAs(run.TargetNotFound),
		search("another page", 200, "<p>Huoltokatko").stopsAs(run.TargetNotFound),
		search("hits in another form", 200, box+"<div><h3>Elk</h3></div>").stopsAs(run.TargetNotFound),
		search("hits that are only counted", 200, box+"<p>3 osumaa").stopsAs(run.TargetNotFound),
	})
}

func TestTargetsInTablesAsAPersonSeesThem(t *testing.T) {
	trips := "<table><tr><th>Van<th>Trip<th></tr>"
	for _, van := range []string{"Ox", "Elk"} {
		trips += "<tr><td rowspan=2>" + van + "<td>Out<td>" + postButton("Cancel", "trip", van+"-out") + "<tr><td>Home<td>" + postButton("Cancel", "trip", van+"-home")
	}
	line := func(cells ...string) string {
		return "<div class=line><div>" + strings.Join(cells, "</div><div>") + "</div></div>"
	}
	grid := func(head string, rows ...string) string {
		return "<style>.line{display:flex}.line>*{width:90px}</style><header><b>" + head + "</b></header><section>" + strings.Join(rows, "") + "</section>"
	}
	yards := Render(func(r *http.Request) string {
		table := vans(map[string]string{"East": "A", "West": "B"}[r.FormValue("yard")])
		return "<div>Yards</div><div><div>" + table + "</div><p><a href=?yard=East>East</a> <a href=?yard=North>North</a> <a href=?yard=West>West</a></div>"
	})
	runCases(t, []pageCase{
		lesson("beside the links of its filter", `List the vans in "East"`, "", Click("p a:first-child"), Read("#it", "it")).serving("/", yards).asked(`List the vans in "West"`).reads(vansRead("B")),
		lesson("under a cell that spans", `Cancel the trip home of "Ox"`, trips+"</table>", Click("[value=Ox-home]")).asked(`Cancel the trip home of "Elk"`).sends("/save trip=Elk-home"),
		lesson("a grid of plain elements", `Read the load of "Ox"`, grid(line("Van", "Load", "Fuel"), line("Ox", "3", "40"), line("Elk", "5", "60")), Read("section .line div:nth-child(2):is(.line:first-child *)", "it")).
			becomes(grid(line("Van", "Fuel", "Load"), line("Ox", "40", "3"), line("Elk", "60", "5"))).asked(`Read the load of "Elk"`).reads(`{"it":"5"}`),
	})
}
