package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	. "rote/internal/e2e/rig"
	"rote/internal/model/run"
	"rote/internal/model/skill"
)

func hidden(name, value string) string {
	return fmt.Sprintf(`<input type=hidden name="%s" value="%s">`, name, value)
}

// partWith is the form of addPart with more fields.
func partWith(more string) string { return form(partField + more + saveButton) }

// withEachLoad serves a page in which @ is one higher each time.
func withEachLoad(body string) http.HandlerFunc {
	var loads atomic.Int64
	return func(w http.ResponseWriter, r *http.Request) {
		HTML(strings.ReplaceAll(body, "@", fmt.Sprint(7000+loads.Add(1))))(w, r)
	}
}

func TestPagesWhoseWritesHaveChanged(t *testing.T) {
	t.Parallel()
	const held = run.WriteHeld
	ticks := func(state string) string {
		return "<label><input type=checkbox name=urgent " + state + "> Eilig</label>"
	}
	sending := func(body string) string {
		return partField + saveButton + js("save.onclick = async () => { await post('/save', "+body+"); say('保存しました') }")
	}
	quantity := func(price string) string {
		return "<p>Stückpreis: " + price + " €</p>" + field("Menge", "count") + saveButton +
			js("save.onclick = async () => { await post('/save', {count: +count.value, total: count.value * "+price+"}); say('Bestellt') }")
	}
	order := func(name string) pageCase {
		return lesson(name, `Order "4"`, quantity("12.50"), Fill("#count", "4"), Click("#save")).asked(`Order "6"`)
	}
	question := func(count string) string {
		return form(`<button id=save onclick="return confirm('` + count + ` Entwürfe löschen?')">Leeren</button>`)
	}
	calendar := func(month string) string {
		return form("<input id=day name=day readonly aria-label=Tag>"+saveButton) + repeated("<button id=d@ onclick=\"day.value = '@."+month+".2031'\">@</button>", "05", "17", "23")
	}
	delivery := func(name string) pageCase {
		return lesson(name, `Deliver on "17"`, calendar("03"), Click("#day"), Click("#d17"), Click("#save")).asked(`Deliver on "23"`)
	}
	inWorkspace := func(name, taught, now string) pageCase {
		at := func(space string) string {
			return "<form method=post action=/" + space + "/save>" + partField + saveButton + "</form>"
		}
		return addPart(name, "").serving("/", Redirect("/"+taught+"/new")).serving("/"+taught+"/new", HTML(at(taught))).
			changing("/", Redirect("/"+now+"/new")).changing("/"+now+"/new", HTML(at(now))).stopsAs(held)
	}
	picked := func(already string) string {
		rows := repeated("<tr><td>Rechnung @<td><button type=button id=r@ data-n=@ onclick=\"ids.value += (ids.value && ',') + dataset.n\">Wählen</button>", "711", "712", "713")
		return form("<input type=hidden id=ids name=ids value='" + already + "'><table>" + rows + "</table>" + saveButton)
	}
	voiding := func(name string) pageCase {
		return lesson(name, `Void "Rechnung 712"`, picked(""), Click("#r712"), Click("#save")).asked(`Void "Rechnung 711"`)
	}
	workspace := func(id string) string { return partWith(hidden("space", id)) }
	runCases(t, []pageCase{
		addPart("a hidden price", partWith(hidden("fee", "4.00"))).becomes(partWith(hidden("fee", "40.00"))).stopsAs(held),
		addPart("an account that looks like a token", workspace("0b8f6c1e-3d52-4a7b-9c10-5e2f7a9d4b63")).becomes(workspace("7c1d2e90-66aa-4f03-8b21-d04c9e5f1a37")).stopsAs(held),
		addPart("a box that is now ticked", partWith(ticks(""))).becomes(partWith(ticks("checked"))).stopsAs(held),
		addPart("a box that is no longer ticked", partWith(ticks("checked"))).becomes(partWith(ticks(""))).stopsAs(held),
		addPart("a flag deep in JSON", sending("{a: {b: [{c: {d: {part: part.value, erase: false}}}]}}")).
			becomes(sending("{a: {b: [{c: {d: {part: part.value, erase: true}}}]}}")).stopsAs(held),
		addPart("a second member of a list", sending("{parts: [part.value]}")).becomes(sending("{parts: [part.value, 'Nut']}")).stopsAs(held),
		addPart("a file field that is left empty", "<form method=post action=/save enctype=multipart/form-data>"+partField+"<input type=file name=scan>"+saveButton+"</form>").
			sends("/save part=Washer&scan="),
		addPart("a new empty field", partForm).becomes(partWith(field("Note", "note"))).sends("/save note=&part=Washer"),
		inWorkspace("the start leads to another workspace", "sandbox", "live"),
		inWorkspace("the same, by its number", "12", "31"),
		voiding("a selection").sends("/save ids=711"),
		voiding("a selection that was left over").becomes(picked("713")).stopsAs(held),
		delivery("another day").sends("/save day=23.03.2031"),
		delivery("another month").becomes(calendar("04")).stopsAs(held),
		order("a total that follows the input").sends(`/save {"count":6,"total":75}`),
		order("a total at another price").becomes(quantity("15.00")).stopsAs(held),
		lesson("a question with another number", "Empty the drafts", question("3"), accepting(Click("#save"))).becomes(question("3000")).stopsAs(run.DialogChanged),
	})
}

func TestPagesWhoseWritesDifferForGoodReason(t *testing.T) {
	t.Parallel()
	people := `[{"id":"k7","name":"Ida","tier":"gold","tags":[],"vip":false},{"id":"m2","name":"Omar","tier":"plain","tags":["x","y"],"vip":true}]`
	app := "<ul id=list></ul><div id=card hidden>" + field("Note", "memo") + saveButton + "</div>" + js(`
		var chosen; fetch('/people').then(r => r.json()).then(all => all.forEach(p => {
			const item = list.appendChild(document.createElement('li')).appendChild(document.createElement('button'));
			item.textContent = item.id = p.name; item.onclick = () => { chosen = p; card.hidden = false } }));
		save.onclick = async () => { await post('/save', {...chosen, memo: memo.value}, 'PUT'); say('Gespeichert') }`)
	rows := func(verb string) string {
		return "<table>" + repeated("<tr><td>@<td>"+form(hidden("do", verb)+"<button id=@ name=slug value=@-page>Weg</button>"), "home", "about", "terms") + "</table>"
	}
	remove := func(name string) pageCase {
		return lesson(name, `Remove "about"`, rows("archive"), Click("#about")).asked(`Remove "terms"`)
	}
	boxes := repeated("<li><label><input type=checkbox name=tag value=t-@ id=@> @</label>", "red", "green", "blue")
	editedRow := form("<table><tr><td>Lamp<tr><td>" + hidden("view", "list") + "<ul>" + boxes + "</ul>" + saveButton + "</table>")
	search := field("Suche", "q") + "<button id=find>Los</button><ul id=hits></ul>" + js(`$ = id => document.getElementById(id);
		$('find').onclick = async () => { hits.innerHTML = (await (await post('/beacon', {q: q.value})).json()).map(hit => '<li>' + hit + ' ' + q.value).join('') }`)
	fresh := addPart("a number that is new on each load", "").serving("/", withEachLoad(partWith(hidden("draft", "@")))).sends("/save draft=7003&part=Washer")
	own := lesson("another record's start address", "Close this ticket", "", Click("#save")).
		serving("/wiki/lamps", HTML(form(hidden("title", "Lamps")+saveButton))).serving("/wiki/doors", HTML(form(hidden("title", "Doors")+saveButton))).sends("/save title=Doors")
	own.start, own.startAgain = "/wiki/lamps", "/wiki/doors"
	runCases(t, []pageCase{
		lesson("a whole record is sent back", `Note "Called" for "Ida"`, app, Click("#Ida"), Fill("#memo", "Called"), Click("#save")).serving("/people", answerJSON(people)).
			asked(`Note "Wrote" for "Omar"`).sends(`/save {"id":"m2","name":"Omar","tier":"plain","tags":["x","y"],"vip":true,"memo":"Wrote"}`),
		remove("a row's own value").sends("/save do=archive&slug=terms-page"),
		remove("what all rows share is fixed").becomes(rows("purge")).stopsAs(run.WriteHeld),
		lesson("a search by POST", `Find "nut"`, search, Fill("#q", "nut"), Click("#find"), Read("#hits", "hits")).serving("POST /beacon", answerJSON(`["M4","M5"]`)).
			asked(`Find "bolt"`).reads(`{"hits":["M4 bolt","M5 bolt"]}`),
		lesson("a box in a row that is being edited", `Tag it "green"`, editedRow, Check("#green"), Click("#save")).asked(`Tag it "red"`).sends("/save tag=t-red&view=list"),
		fresh, own,
	})
}

func TestALinkThatDeletesIsAWrite(t *testing.T) {
	t.Parallel()
	var dropped atomic.Value
	dropped.Store("")
	site := NewSite(t, Pages{
		"/": HTML("<table>" + repeated("<tr><td>@<td><a id=@ href='/weg?name=@'>削除</a>", "Menu", "Rota", "Yard") + "</table>"),
		"/weg": func(w http.ResponseWriter, r *http.Request) {
			dropped.Store(dropped.Load().(string) + r.FormValue("name"))
			http.Redirect(w, r, "/", http.StatusSeeOther)
		},
	})
	rote := Start(t)
	rote.Succeed(t, run.Request{Task: `Drop "Menu"`, URL: site.URL, Steps: []skill.Step{Click("#Menu")}})
	rehearsal := rote.Run(t, run.Request{Task: `Drop "Rota"`, URL: site.URL, Rehearse: true})
	replay := rote.Succeed(t, run.Request{Task: `Drop "Yard"`, URL: site.URL})
	if dropped.Load() != "MenuYard" || rehearsal.Failure.Reason != run.Rehearsed || len(replay.Writes) != 1 {
		t.Errorf("the site dropped %q, the rehearsal ended as %v, and the replay lists %v", dropped.Load(), rehearsal.Failure, replay.Writes)
	}
}

func TestPagesThatStandOtherwiseBeforeTheirWrite(t *testing.T) {
	t.Parallel()
	lamp := func(on string) string {
		return "<p>Licht <button id=save title=Licht style='padding:1em'></button> <i id=word></i></p>" + js("var on = "+on+`, draw = () => word.textContent = on ? 'an' : 'aus'; draw();
			save.onclick = async () => { await post('/save', {flip: 'lamp'}); on = !on; draw() }`)
	}
	switchOn := func(name string) pageCase { return lesson(name, "Turn the light on", lamp("false"), Click("#save")) }
	asking := func(count string) string {
		return "<h1>Sicher?</h1><p>" + count + " Einträge gehen verloren.</p>" + form(saveButton)
	}
	checkout := func(price string) http.HandlerFunc {
		return HTML("<p>Summe: " + price + " €</p>" + form(hidden("sum", price)+saveButton))
	}
	wizard := lesson("a price on a wizard's second page", `Order "Bolt"`, "<form method=post action=/beacon>"+partField+"<button id=next>Weiter</button></form>",
		Fill("#part", "Bolt"), Click("#next"), Click("#save")).asked(`Order "Washer"`)
	own := lesson("a price at the skill's own address", "Pay this order", "", Click("#save")).serving("/orders/17", checkout("49"))
	own.start, own.startAgain = "/orders/17", "/orders/17"
	grid := form("<table>" + repeated("<tr><td>@<td><input aria-label=Punkte id=@ name=p_@ value=0>", "ida", "kim", "lev") + "</table>" + saveButton)
	labels := func(state string) http.HandlerFunc {
		boxes := repeated("<label><input type=checkbox name=tag id=@ value=@> @</label>", "red", "green")
		return HTML(form(boxes + "<label><input type=checkbox name=tag value=blue " + state + "> blue</label>" + saveButton))
	}
	gathering := func(already string) string {
		return repeated("<p><button id=@ onclick='all.push(this.textContent.length)'>@</button>", "Ida", "Omar") + saveButton +
			js("var all = ["+already+"]; save.onclick = async () => { await post('/save', {ids: all.join()}); say('Weg') }")
	}
	runCases(t, []pageCase{
		lesson("a record that has other labels", `Give "Roof" the label "red"`, repeated("<p><a id=@ href=/@>@</a>", "Roof", "Door"), Click("#Roof"), Check("#red"), Click("#save")).
			serving("/Roof", labels("")).serving("/Door", labels("checked")).asked(`Give "Door" the label "green"`).sends("/save tag=green&tag=blue"),
		switchOn("a switch that is off").sends(`/save {"flip":"lamp"}`),
		switchOn("a switch that is on already").becomes(lamp("true")),
		lesson("a page that asks about another number", "Empty the log", asking("3"), Click("#save")).becomes(asking("3000")).stopsAs(run.DialogChanged),
		wizard.serving("POST /beacon", checkout("49,00")).changing("POST /beacon", checkout("490,00")).stopsAs(run.WriteHeld),
		own.changing("/orders/17", checkout("79")).stopsAs(run.WriteHeld),
		lesson("a grid that names its fields by row", `Give "ida" "14"`, grid, Fill("#ida", "14"), Click("#save")).asked(`Give "lev" "13"`).sends("/save p_ida=0&p_kim=0&p_lev=13"),
		lesson("ids that a script joins", `Drop "Ida"`, gathering(""), Click("#Ida"), Click("#save")).asked(`Drop "Omar"`).becomes(gathering("9")).stopsAs(run.WriteHeld),
	})
}
