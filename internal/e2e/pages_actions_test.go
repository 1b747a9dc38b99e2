package e2e

import (
	"testing"

	. "rote/internal/e2e/rig"
	"rote/internal/model/run"
	"rote/internal/model/skill"
)

func TestClicksAndArrival(t *testing.T) {
	shelves := `<h1>Shelves</h1><ul id=list><li id=oak>Oak<li>Pine<li>Ash</ul>`
	carriers := `<h1>Carrier</h1><div role=button id=van>Van</div><div role=button>Bike</div>`
	runCases(t, []pageCase{
		lesson("double click on a row that the first click redraws", `Open "Oak"`, shelves+js(`
			list.onclick = e => { if (e.detail == 1) list.innerHTML += '' };
			list.ondblclick = async e => { await post('/save', e.target.textContent); say('Shelf opened') }`),
			DoubleClick("#oak")).asked(`Open "Ash"`).sends(`/save "Ash"`),
		lesson("context menu", `Empty "Oak"`, shelves+`<div role=menu id=menu hidden><p role=menuitem id=empty>Empty</div>`+js(`
			list.oncontextmenu = e => { e.preventDefault(); menu.hidden = false; menu.shelf = e.target.textContent };
			empty.onclick = async () => { await post('/save', menu.shelf); menu.hidden = true; say('Shelf emptied') }`),
			RightClick("#oak"), Click("#empty")).asked(`Empty "Pine"`).sends(`/save "Pine"`),
		lesson("control that wakes a frame after the pointer, and unfolds its label", `Send by "Van"`, carriers+js(`
			for (const one of document.querySelectorAll('div')) {
				const name = one.textContent;
				one.onpointerenter = () => requestAnimationFrame(() => {
					one.textContent = name + ' (choose)';
					one.onpointerdown = async () => { await post('/save', name); say('Carrier saved') };
				});
			}`), Click("#van")).asked(`Send by "Bike"`).sends(`/save "Bike"`),
		lesson("text that gives way to controls under the pointer", `Pin "Oak"`,
			`<style>li{height:30px} li button, li:hover span{display:none} li:hover button{display:inline}</style><ul>`+
				repeated(`<li><span id=@>@</span><button onclick="post('/save', '@').then(() => say('Pinned'))">Pin</button>`, "Oak", "Pine", "Ash")+`</ul>`+js(""),
			skill.Step{Action: skill.Hover, Target: CSS("#Oak")}, Click("#Oak + button")).asked(`Pin "Ash"`).sends(`/save "Ash"`),
		lesson("forward", "Accept the rules", `<a href=/rules>Rules</a>`, Click("a"), skill.Step{Action: skill.Back}, skill.Step{Action: skill.Forward}, Click("button")).
			serving("/rules", HTML(postButton("Accept", "rules", "yes"))).sends("/save rules=yes"),
	})
}

// board has three columns, whose lists have numbers for ids. moved(card, list) saves a move.
func board(card, code string) string {
	column := func(id, title string, cards ...string) string {
		return `<div class=column><div class=title>` + title + `</div><div class=cards id=list` + id + ` data-list=` + id + `>` + repeated(card, cards...) + `</div></div>`
	}
	return `<style>.column{float:left;width:200px;margin:8px} .cards{min-height:150px} .card{padding:9px;user-select:none} #note{clear:both}</style><h1>Jobs</h1>` +
		column("41", "Waiting (3)", "Sand", "Prime", "Paint") + column("52", "Drying (0)") + column("63", "Finished (1)", "Glue") + js(`
		var held, moved = async list => {
			await post('/save', {job: held.textContent, list: list.dataset.list, place: [...list.children].indexOf(held)});
			say('Job moved');
		};`+code)
}

const (
	draggableCard = `<div class=card draggable=true id=@>@</div>`
	byBrowser     = `ondragstart = e => held = e.target; ondragover = e => e.preventDefault();
		ondrop = e => { const list = e.target.closest('.cards'); list.append(held); moved(list) };`
	painted = `/save {"job":"Paint","list":"63","place":1}`
)

func TestDrags(t *testing.T) {
	const (
		plain = `<div class=card id=@>@</div>`
		// The card follows the pointer only after some moves, and a list that is shut leaves it where it was.
		byPointer = `var moves, shut;
			onpointerdown = e => { held = e.target.closest('.card'); moves = 0 };
			onpointermove = e => {
				const list = e.target.closest('.cards'), over = e.target.closest('.card');
				if (!e.buttons || ++moves < 4 || !list || list == shut || over == held) return;
				if (!over) return list.append(held);
				over[e.offsetY > over.offsetHeight / 2 ? 'after' : 'before'](held);
			};`
		saving    = `onpointerup = () => held && moved(held.parentNode);`
		gliding   = `onpointerup = () => held.animate({translate: ['9px 9px', '0 0']}, 900).onfinish = () => moved(held.parentNode);`
		narrating = `document.write('<div id=voice aria-live=assertive style="width:1px;height:1px;overflow:hidden"></div>');
			addEventListener('pointerup', () => voice.textContent = held.previousSibling ? 'Dropped behind another job.' : 'It is now on top.');`
	)
	move := func(name, body string, more ...skill.Step) pageCase {
		return lesson(name, `Move "Sand" to "Drying"`, body, append(Steps(Drag("#Sand", "#list52")), more...)...).asked(`Move "Paint" to "Finished"`)
	}
	thenSave := `document.write('<button id=save>Save</button>'); save.onclick = () => post('/save', 'board').then(() => say('Board saved'));`
	runCases(t, []pageCase{
		move("card that glides to its place before the list saves", board(plain, byPointer+gliding)).sends(painted),
		move("HTML drag and drop", board(draggableCard, byBrowser)).sends(painted),
		move("list that follows the pointer, and narrates it", board(plain, byPointer+saving+narrating)).sends(painted),
		move("column that is not there", board(draggableCard, byBrowser)).asked(`Move "Paint" to "Lost"`).stopsAs(run.ValueNotOnPage),
		move("card that snaps back and is saved where it was", board(plain, byPointer+saving)).
			becomes(board(plain, byPointer+saving+"shut = list63")).stopsAs(run.WriteHeld),
		move("drop that is not taken, before a save", board(plain, byPointer+thenSave), Click("#save")).
			becomes(board(plain, byPointer+thenSave+"shut = list63")).stopsAs(run.EffectMissing),
		lesson("card onto a card", `Put "Sand" at "Paint"`, board(plain, byPointer+saving), Drag("#Sand", "#Paint")).
			asked(`Put "Paint" at "Prime"`).sends(`/save {"job":"Paint","list":"41","place":1}`),
	})
}

func TestOptionalSteps(t *testing.T) {
	terms := `<button id=terms onclick="post('/terms', 'yes').then(() => { terms.remove(); say('Terms accepted') })">Accept the terms</button>` + js("")
	withTerms := func(name, body string) pageCase {
		c := addPart(name, body).serving("/terms", answerJSON("{}"))
		c.steps = append(Steps(Optional(ClickNamed("button", "Accept the terms"))), c.steps...)
		return c
	}
	binned := form(partField + field("Bin", "bin") + saveButton)
	withBin := func(name, body string) pageCase {
		return lesson(name, `Add part "Bolt"`, body, Fill("#part", "Bolt"), Optional(Fill("#bin", "top shelf")), Click("#save")).asked(`Add part "Washer"`)
	}
	runCases(t, []pageCase{
		withTerms("write that is no longer offered", terms+partForm).becomes(partForm).sends(partWrite),
		withTerms("target that teaching did not see", partForm).becomes(terms + partForm).stopsAs(run.WriteHeld),
		withTerms("target that comes late", terms+partForm).
			becomes(terms+partForm+`<script>terms.hidden = true; setTimeout(() => terms.hidden = false, 700)</script>`).sends(`/terms "yes"`, partWrite),
		withTerms("two targets", terms+partForm).becomes(terms + `<button>Accept the terms</button>` + partForm).stopsAs(run.TargetAmbiguous),
		withBin("field that has gone from the write", binned).becomes(partForm).sends(partWrite),
		lesson("field that teaching did not see", `Add part "Bolt" to "top shelf"`, partForm, Fill("#part", "Bolt"), Optional(Fill("#bin", "top shelf")), Click("#save")).
			becomes(binned).asked(`Add part "Washer" to "drawer"`).sends("/save bin=drawer&part=Washer"),
		lesson("save of what was entered", `Add part "Bolt"`, partForm, Fill("#part", "Bolt"), Optional(Click("#save"))).
			becomes(form(partField)).stopsAs(run.TargetNotFound),
		lesson("text and value", "Read the stock", `<p>Low on stock<dl><dt>Count<dd id=count>4</dl><dl><dt>Due<dd id=due>Monday</dl>`,
			Optional(Expect("Low on stock")), Read("#count", "count"), Optional(Read("#due", "due"))).
			becomes(`<dl><dt>Count<dd id=count>40</dl>`).reads(`{"count":"40"}`),
	})
}

func TestTheAgentDrags(t *testing.T) {
	t.Parallel()
	rote, model := startWithModel(t)
	site := NewSite(t, page(board(draggableCard, byBrowser)))
	model.plays(move{tool: "drag", on: `text "Sand"`, onto: `text "Drying (0)"`}, finish("Job moved"))
	rote.Succeed(t, byAgent(site, `Move "Sand" to "Drying"`))
	site.Change(nil)
	rote.Succeed(t, run.Request{Task: `Move "Paint" to "Finished"`, URL: site.URL + "/"})
	wantWrites(t, site, painted)
}

func TestACoachDragsAndRightClicks(t *testing.T) {
	t.Parallel()
	rote := Start(t)
	site := NewSite(t, page(board(draggableCard, byBrowser+`oncontextmenu = e => { e.preventDefault(); say('Menu of ' + e.target.id) }`)))
	p := newPerson(t, rote.URL)
	p.becomesAdmin(rote.App.SetupLink)
	p.opens("/")
	p.types("Task", `Move "Sand" to "Drying"`)
	p.types("Address", site.URL+"/")
	p.presses("Teach by pointing")
	points := func(name string, labels ...string) {
		p.sees("Your move")
		for _, label := range labels {
			p.clicks(`//label[normalize-space()="` + label + `"]`)
		}
		p.clicks(`//ul//button[span[2]="` + name + `"]`)
	}
	points("Glue", "Right-click", "Only if it is there")
	p.sees("Right-click the “Glue” element, if it is there", "Menu of Glue")
	points("Sand", "Drag")
	p.sees("Now point at where to drop “Sand”")
	points("Drying (0)")
	p.sees("Drag the “Sand” element to the “Drying” area")
	p.moves("Save skill", "Succeeded")
	site.Change(nil)
	rote.Succeed(t, run.Request{Task: `Move "Paint" to "Finished"`, URL: site.URL + "/"})
	wantWrites(t, site, painted)
}
