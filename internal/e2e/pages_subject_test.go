package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	. "rote/internal/e2e/rig"
	"rote/internal/model/run"
	"rote/internal/model/skill"
)

func TestPagesAboutARecord(t *testing.T) {
	// lookup shows the weight of a part that it knows. Otherwise it runs onMiss, and leaves the former part's card.
	lookup := func(card, onMiss string) string {
		return field("Teil", "q") + "<button id=go>Suchen</button><h2 id=echo></h2>" + card + js(`var weights = {Bolt: '12', Washer: '3', 'Nut’s cap': '7'};
			go.onclick = () => { const name = q.value.replace("'", '’'); echo.textContent = 'Suche nach ' + q.value;
			if (weights[name]) { document.querySelector('.name').textContent = name; weight.textContent = weights[name] } else { `+onMiss+` } }`)
	}
	const card = "<dl><dt>Teil<dd class=name>Rivet<dt>Gewicht<dd id=weight>40</dl>"
	weigh := func(name, body string) pageCase {
		return lesson(name, `Weigh "Bolt"`, body, Fill("#q", "Bolt"), Click("#go"), Read("#weight", "weight"))
	}
	// assign takes the first driver whose name begins with what was typed.
	assign := func(name, shown string) pageCase {
		body := field("Driver", "q") + "<div id=crew></div>" + saveButton + js(`var drivers = ['Mia Fox', 'Jon Ash Junior', 'Jon Ash', 'Eli Roe'], id;
			q.onkeydown = e => { if (e.key != 'Enter') return; id = drivers.findIndex(d => d.startsWith(q.value)); q.value = '';
			crew.innerHTML = '`+shown+`'.replace('@', drivers[id]) };
			save.onclick = () => post('/tour', {driver: id}).then(() => say('Tour saved'))`)
		return lesson(name, `Assign "Mia Fox"`, body, Fill("#q", "Mia Fox"), Press("Enter"), Click("#save"))
	}
	const chips = "<span class=chip>Dispatch</span><span class=chip>@</span>"
	// notes opens a note after a delay, by running show with its name and its row.
	notes := func(pane, show string, delay int) string {
		return "<div id=list>" + repeated("<div class=entry data-n=@>@</div>", "Rent", "Tyres", "Visa") + "</div>" + pane + "<button id=pin>Pin</button>" +
			js(fmt.Sprintf(`var open = 'Rent', pinIt = () => post('/pin', {note: open.length}).then(() => say('Pinned'));
			list.onclick = ({target: row}) => { row.dataset.seen = 1; setTimeout(() => { open = row.textContent; %s }, %d) };
			pin.onclick = pinIt; onkeydown = e => e.key == 'p' && pinIt()`, show, delay))
	}
	const (
		title, retitle = "<h2 id=heading>Rent</h2>", "heading.textContent = open"
		highlight      = "for (const r of list.children) r.classList.toggle('markiert', r == row)"
		pinsVisa       = `/pin {"note":4}`
	)
	pin := func(name, body string) pageCase {
		return lesson(name, `Pin "Tyres"`, body, Click("[data-n=Tyres]"), Press("p")).asked(`Pin "Visa"`)
	}
	record := func(layout string) http.HandlerFunc {
		return Render(func(r *http.Request) string {
			return strings.ReplaceAll(layout, "@", r.FormValue("q")) + fmt.Sprintf("<dl><dt>Length<dd id=length>%d</dl>", len(r.FormValue("q")))
		})
	}
	measure := func(name, layout string) pageCase {
		return lesson(name, `Measure "Admin"`, "<form action=/part>"+field("Part", "q")+"</form>", Fill("#q", "Admin"), Press("Enter"), Read("#length", "length")).
			serving("/part", record(layout)).asked(`Measure "Washer"`)
	}
	const help = "<h1>Shop</h1><button id=help onclick='setTimeout(() => panel.hidden = false, %d); this.dataset.on = 1'>Help</button><div id=panel hidden><h2>Keys</h2></div>"
	const helpKey = "onkeydown = () => post('/seen', {open: !panel.hidden}).then(() => say('Noted'))"
	runCases(t, []pageCase{
		weigh("the result is the one that was asked for", lookup(card, "")).asked(`Weigh "Washer"`).reads(`{"weight":"3"}`),
		weigh("the site curls a quote", lookup(card, "")).asked(`Weigh "Nut's cap"`).reads(`{"weight":"7"}`),
		weigh("the former result stays under a heading that echoes the search", lookup(card, "")).asked(`Weigh "Spring"`).stopsAs(run.ValueNotOnPage),
		weigh("the result's place says that there is none", lookup(card, "document.querySelector('.name').textContent = 'Unbekannt: ' + name")).
			asked(`Weigh "Spring"`).stopsAs(run.ValueNotOnPage),
		weigh("the former result stays in a long table without headers", lookup("<table><tr><td>Teil<td class=name>Rivet<tr><td>Gewicht<td id=weight>40"+
			repeated("<tr><td>Maß @<td>ja", strings.Fields("a b c d e f g h")...)+"</table>", "")).asked(`Weigh "Spring"`).stopsAs(run.ValueNotOnPage),
		measure("an echo of the search is no title", "<p>Suche: @</p><p>Ein Treffer</p><h1>@</h1>").
			changing("/part", record("<p>Suche: @</p><p>Ähnlich</p><h1>Wascher</h1><p>Stahl</p>")).stopsAs(run.ValueNotOnPage),
		assign("enter takes the right driver", "運転手：@様").asked(`Assign "Eli Roe"`).sends(`/tour {"driver":3}`),
		assign("enter takes a longer name", "運転手：@様").asked(`Assign "Jon Ash"`).stopsAs(run.ValueNotOnPage),
		assign("enter adds a chip with a longer name", chips).asked(`Assign "Jon Ash"`).stopsAs(run.ValueNotOnPage),
		pin("a key waits for the title", notes(title, retitle, 0)).becomes(notes(title, retitle, 700)).sends(pinsVisa),
		pin("a key waits for the selected row", notes("", highlight, 0)).becomes(notes("", highlight, 700)).sends(pinsVisa),
		pin("the record never opens", notes(title, retitle, 0)).becomes(notes(title, retitle, 60_000)).stopsAs(run.EffectMissing),
		lesson("a button waits for the title", `Pin "Tyres"`, notes(title, retitle, 0), Click("[data-n=Tyres]"), Click("#pin")).
			asked(`Pin "Visa"`).becomes(notes(title, retitle, 700)).sends(pinsVisa),
		lesson("a key waits for its panel", "Acknowledge the help", fmt.Sprintf(help, 0)+js(helpKey), Click("#help"), Press("y")).
			becomes(fmt.Sprintf(help, 700) + js(helpKey)).sends(`/seen {"open":true}`),
		measure("the title moves and is translated", "<h1>Details of @</h1>").changing("/part", record("<header><p class=name>Teil: @</p></header>")).reads(`{"length":"6"}`),
		measure("the footer had the value by chance", "<main><h1>@</h1></main><footer><p><small id=by>Admin</small></p></footer><h3>@</h3>").reads(`{"length":"6"}`),
		measure("the site opens another record", "<h1>Part @</h1>").changing("/part", record("<h1>Part @-XL</h1>")).stopsAs(run.ValueNotOnPage),
	})
}

func TestASkillLearnsWhereItsSubjectHasMoved(t *testing.T) {
	rote := Start(t)
	part := func(layout string) http.HandlerFunc {
		return Render(func(r *http.Request) string {
			return repeated(layout, r.FormValue("q")) + "<dl><dt>Stock<dd id=stock>Plenty</dl>"
		})
	}
	site := NewSite(t, Pages{"/": HTML("<form action=/part>" + field("Part", "q") + "</form>"), "/part": part("<h1>@</h1>")})
	rote.Succeed(t, run.Request{Task: `Count "Bolt"`, URL: site.URL, Steps: Steps(Fill("#q", "Bolt"), Press("Enter"), Read("#stock", "stock"))})
	placeAfter := func(task string) string {
		got := rote.Succeed(t, run.Request{Task: task, URL: site.URL})
		if got.Skill.Rev != 1 {
			t.Errorf("the skill is at revision %d", got.Skill.Rev)
		}
		return Call[skill.Script](t, rote.Client, http.MethodGet, "/skills/"+got.Skill.ID, nil).Steps[2].Effect.Subject.Places[0].At
	}
	before := placeAfter(`Count "Nut"`)
	site.Change(Pages{"/part": part("<header><h2>@</h2></header>")})
	if after := placeAfter(`Count "Washer"`); after == before {
		t.Errorf("the subject is still expected at %s", before)
	}
}

func TestPagesWithSearchesAndFilters(t *testing.T) {
	// search hides the rows that lack the typed text. Its script listens after a delay, and takes another one to answer.
	search := func(listens, answers int) string {
		return field("Town", "q") + "<button id=all>Close all</button><p id=state></p><table id=list><tr><th>Depot<th>Town" + repeated("<tr><td>@", "A<td>Bern", "B<td>Graz", "C<td>Graz") + "</table>" +
			js(fmt.Sprintf(`var rows = [...list.rows].slice(1);
			setTimeout(() => q.onkeydown = e => { if (e.key != 'Enter') return; state.textContent = 'Gefiltert';
			setTimeout(() => rows.forEach(r => r.hidden = !r.textContent.includes(q.value)), %d) }, %d);
			all.onclick = () => post('/close', {town: q.value, rows: rows.some(r => r.hidden) ? 'some' : 'all'}).then(() => say('Closed'))`, answers, listens))
	}
	depots := func(name string) pageCase {
		return lesson(name, `List depots in "Bern"`, search(0, 0), Fill("#q", "Bern"), Press("Enter"), Read("#list", "depots")).asked(`List depots in "Graz"`)
	}
	const inGraz = `{"depots":[{"Depot":"B","Town":"Graz"},{"Depot":"C","Town":"Graz"}]}`
	const figure = "<dl><dt>Tonnes<dd id=sum>18</dl>"
	tonnes := func(name, before, after string) pageCase {
		return lesson(name, "Read the tonnes", before+figure, Read("#sum", "sum")).becomes(after + figure).reads(`{"sum":"18"}`)
	}
	changed := func(name, layout, mark string) pageCase {
		return tonnes(name, fmt.Sprintf(layout, mark, ""), fmt.Sprintf(layout, "", mark)).stopsAs(run.EffectMissing)
	}
	const from = "<label>From <input type=date name=from value=%s></label>"
	depot := func(controls string) http.HandlerFunc {
		return Render(func(r *http.Request) string {
			first, second := "selected", ""
			if r.FormValue("q") != "Bern" {
				first, second = second, first
			}
			return "<h1>" + r.FormValue("q") + "</h1>" + fmt.Sprintf(controls, first, second) + figure
		})
	}
	ofDepot := func(name, controls string) pageCase {
		return lesson(name, `Read the tonnes of "Bern"`, "<form action=/depot>"+field("Depot", "q")+"</form>", Fill("#q", "Bern"), Press("Enter"), Read("#sum", "sum")).
			serving("/depot", depot(controls)).asked(`Read the tonnes of "Graz"`).reads(`{"sum":"18"}`)
	}
	const choice = "<select name=goods aria-label=Goods><option %s>Sand<option %s>Gravel</select>"
	runCases(t, []pageCase{
		depots("the list narrows late").becomes(search(0, 900)).reads(inGraz),
		depots("the key is lost at first").becomes(search(900, 0)).reads(inGraz),
		depots("the list never narrows").becomes(search(0, 60_000)).stopsAs(run.EffectMissing),
		lesson("a write waits for the narrowed list", `Close depots in "Bern"`, search(0, 0), Fill("#q", "Bern"), Press("Enter"), Click("#all")).
			asked(`Close depots in "Graz"`).becomes(search(0, 900)).sends(`/close {"town":"Graz","rows":"some"}`),
		changed("another option", choice, "selected"),
		changed("another radio button", "<label><input type=radio name=k %s>Netto</label><label><input type=radio name=k %s>Brutto</label>", "checked"),
		changed("another tab", "<div role=tablist><button role=tab %s>今月</button><button role=tab %s>先月</button></div>", "aria-selected=true"),
		changed("another tab that only looks selected", "<div><a href=/a class='t %s'>Ein</a> <a href=/b class='t %s'>Aus</a></div>", "gewaehlt"),
		tonnes("a toggle is left pressed", "<button aria-pressed=false>Late only</button>", "<button aria-pressed=true>Late only</button>").stopsAs(run.EffectMissing),
		tonnes("a search is left over", "<input name=q aria-label=Search>", "<input name=q aria-label=Search value=north>").stopsAs(run.EffectMissing),
		tonnes("the default date moves on", fmt.Sprintf(from, "2031-03-01"), fmt.Sprintf(from, "2031-04-01")),
		tonnes("the date lies further back", fmt.Sprintf(from, "2031-03-01"), fmt.Sprintf(from, "2029-01-01")).stopsAs(run.EffectMissing),
		tonnes("a tab's count changes", "<nav><a href=/a aria-current=page>In (4)</a> <a href=/b>Out (2)</a></nav>", "<nav><a href=/b>Out (0)</a> <a href=/a aria-current=page>In (9)</a></nav>"),
		tonnes("the options are translated", fmt.Sprintf(choice, "", "selected"), "<select name=goods aria-label=Ware><option>Sable<option selected>Gravier</select>"),
		ofDepot("the record sets a field of its own", form(choice+saveButton)),
		ofDepot("the record's page has another filter", "<form method=get>"+choice+"</form>").stopsAs(run.EffectMissing),
	})
}
