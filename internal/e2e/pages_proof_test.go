package e2e

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	. "rote/internal/e2e/rig"
	"rote/internal/model/run"
)

func TestPagesWhereEachRecordHasItsOwnWords(t *testing.T) {
	shelf := func(name, body string) pageCase {
		return lesson(name, `Lend "Atlas"`, body, Click("#n1"), Click("button")).asked(`Lend "Knots"`).
			serving("/1", HTML("<h1>Atlas</h1>"+postButton("Lend", "lend", "1"))).
			serving("/2", HTML("<h1>Knots</h1>"+postButton("Lend", "lend", "2")))
	}
	hit := func(number, words string) string {
		return "<p><a id=n" + number + " href=/" + number + ">" + words + "</a>"
	}
	lone := hit("1", "Book 41 (on shelf): Atlas")
	twoLines := hit("1", "Atlas <small>by Mercator</small>") + hit("3", "Knots for sailors <small>by Ashley</small>") + hit("2", "Knots <small>by Budworth</small>")
	rows := func(first, second string) string {
		return "<table><tr><th>Title<th>More</tr><tr><td>Atlas<td>" + first + "<tr><td>Knots<td>" + second + "</table>"
	}
	lend := func(name, body string) pageCase {
		return lesson(name, `Lend "Atlas"`, body, Click("[value='1']")).asked(`Lend "Knots"`)
	}
	echo := func(id, author string) string {
		return author + "<td>" + form("<button name=lend value="+id+" aria-label='Lend the book by "+author+"'>+</button>")
	}
	picksCell := js(`for (const cell of document.querySelectorAll('td + td')) cell.onclick = () => post('/pick', cell.previousSibling.textContent).then(() => say('Picked'))`)
	icons := "<ul>" + repeated("<li><span>@</span><p>Ready</p>"+form("<button id=lend-@ name=lend value=@ style=width:2em;height:2em></button>"), "Atlas", "Knots") + "</ul>"
	cards := "<section id=Atlas><h3>Atlas</h3><ul><li>Room 1<li>Shelf 4</ul></section><section><h3>Knots</h3><ul><li>Room 2<li>Shelf 9</ul></section>"
	picksRow := js(`for (const row of document.querySelectorAll('tr')) row.onclick = () => post('/pick', row.cells[0].textContent).then(() => say('Picked'))`)
	byButton := func(title, id string) string {
		return "<li><button>" + title + "</button>" + postButton("Lend", "lend", id)
	}
	line := func(index, cell string) string {
		return "<div role=row aria-rowindex=" + index + "><div role=gridcell>" + cell + "</div></div>"
	}
	pinned := "<div role=grid style=display:flex><div>" + line("1", "Atlas") + line("2", "Knots") + "</div><div>" +
		line("1", postButton("Lend", "lend", "1")) + line("2", postButton("Lend", "lend", "2")) + "</div></div>"

	runCases(t, []pageCase{
		shelf("a hit has its own number and state", lone).becomes(hit("3", "Map 7 (lost): Knots at sea") + hit("2", "Book 52 (in repair): Knots")).sends("/save lend=2"),
		shelf("the value only ends a longer title", lone).becomes(hit("2", "Book 52 (on shelf): Sailing: Knots")).stopsAs(run.ValueNotOnPage),
		shelf("a name has a second part", twoLines).sends("/save lend=2"),
		shelf("the row's link is its number", rows(hit("1", "B-41"), hit("2", "B-52"))).sends("/save lend=2"),
		lend("a button repeats another cell", rows(echo("1", "Mercator"), echo("2", "Ashley"))).sends("/save lend=2"),
		lend("the other row's button does the opposite", rows(postButton("Lend", "lend", "1"), postButton("Return", "lend", "2"))).stopsAs(run.TargetNotFound),
		lesson("a cell is used", `Pick "Atlas"`, rows("Maps", "Sea")+picksCell, Click("tr:nth-child(2) td + td")).asked(`Pick "Knots"`).sends(`/pick "Knots"`),
		lesson("an id spells the value", `Lend "Atlas"`, icons, Click("#lend-Atlas")).asked(`Lend "Knots"`).sends("/save lend=Knots"),
		lesson("a field's name holds the record's number", `Price "Atlas" at "12"`, prices("41", "52"), Fill("[name='price[41]']", "12"), Click("#save")).
			asked(`Price "Knots" at "30"`).sends("/save count[41]=&count[52]=&price[41]=&price[52]=30"),
		shelf("a later step repeats the record's number", rows(hit("1", "B-41"), hit("2", "B-52"))).
			serving("/1", HTML("<h1>Atlas</h1><fieldset><legend>Copy B-41</legend>"+postButton("Lend B-41", "lend", "1")+"</fieldset>")).
			serving("/2", HTML("<h1>Knots</h1><fieldset><legend>Copy B-52</legend>"+postButton("Lend B-52", "lend", "2")+"</fieldset>")).sends("/save lend=2"),
		lend("the record's name is a button", "<ul>"+byButton("Atlas", "1")+byButton("Knots", "2")+"</ul>").sends("/save lend=2"),
		lend("the name is in a pinned column", pinned).sends("/save lend=2"),
		lesson("a card's text has no label", `Where is "Atlas"`, cards, Read("#Atlas li + li", "shelf")).asked(`Where is "Knots"`).reads(`{"shelf":"Shelf 9"}`),
		lesson("a cell's text has two wrappers", `What is "Atlas" about`, rows("<span><span id=about>Maps</span></span>", "<span><span>Sea</span></span>"), Read("#about", "about")).
			asked(`What is "Knots" about`).becomes("<table><tr><th>Title<th>Shelf<th>More</tr><tr><td>Knots<td>9<td><span><span>Sea</span></span></table>").reads(`{"about":"Sea"}`),
		lesson("a whole row is clicked", `Pick "Atlas"`, rows("Maps", "Sea")+picksRow, Click("tr:nth-child(2)")).asked(`Pick "Knots"`).sends(`/pick "Knots"`),
		addPart("a form stands in an article beside the value", "<article><h1>Parts</h1><ul><li>Nut<li>Bolt</ul>"+partForm+"</article>").sends(partWrite),
	})
}

func TestPagesThatThePointerChanges(t *testing.T) {
	unfolds := "<style>button:not(:hover) span{display:none}</style>" + form(partField+"<button id=save>Save <span>this part</span></button>")
	loosesTitle := form(partField + `<button id=save title=Save style=width:2em;height:2em onpointerover="title = ''"></button>`)
	removed := "<div id=box role=dialog aria-labelledby=title><h2 id=title>Add Bolt</h2><button id=save>Add</button></div>" +
		js(`save.onclick = () => post('/add', 'Bolt').then(() => { box.remove(); say('Added') })`)
	runCases(t, []pageCase{
		addPart("a label unfolds", unfolds).sends(partWrite),
		lesson("a dialog that has a title is removed", `Add part "Bolt"`, removed, Click("#save")).sends(`/add "Bolt"`),
		addPart("a title gives way to a tooltip", loosesTitle).sends(partWrite),
	})
}

// prices is a list whose fields have no labels. Their names hold the given ids.
func prices(atlas, knots string) string {
	line := func(title, id string) string {
		return "<li><span>" + title + "</span><input name=count[" + id + "]><span class=price><input name=price[" + id + "]></span>"
	}
	return form("<ul>" + line("Atlas", atlas) + line("Knots", knots) + "</ul>" + saveButton)
}

func TestTeachingFindsAStepThatIsTiedToItsValue(t *testing.T) {
	rote := Start(t)
	line := func(title, id string) string {
		return "<li><input type=checkbox name=stock[" + id + "]><input type=checkbox name=sale[" + id + "]><input name=price[" + id + "]><p>" + title + "</p>"
	}
	site := NewSite(t, page(form("<ul>"+line("Atlas", "oak")+line("Knots", "elm")+"</ul>"+saveButton)))
	taught := rote.Succeed(t, run.Request{Task: `Put "Atlas" on sale`, URL: site.URL, Steps: Steps(Check("[name='sale[oak]']"), Click("#save"))})
	const note = "Step 1 is tied to the taught value."
	if !strings.HasPrefix(taught.Note, note) {
		t.Errorf("the run's note is %q", taught.Note)
	}

	site.Change(nil)
	builder := newPerson(t, rote.URL)
	builder.becomesAdmin(rote.App.SetupLink)
	builder.opens("/skills/" + taught.Skill.ID)
	builder.sees(note, "press Rehearse")
	builder.do("entering a value", chromedp.SendKeys(`//*[starts-with(@name, "inputs.")]`, "Atlas"))
	builder.presses("Rehearse")
	builder.sees("rehearsal", "Cancelled")
	if writes := site.Writes(); len(writes) > 0 {
		t.Errorf("the rehearsal sent %q", writes)
	}
}
