package e2e

import (
	"testing"

	. "rote/internal/e2e/rig"
	"rote/internal/model/run"
	"rote/internal/model/skill"
)

// widgetPage saves what its script keeps in held. Its lists are positioned, as those of a portal are.
func widgetPage(body, held, script string) string {
	const style = `<style>.box{border:1px solid;width:240px;height:28px;position:relative;cursor:pointer}
	.drop{position:absolute;top:90px;left:8px;width:240px;max-height:100px;overflow:auto;background:white}.drop div{height:20px}</style>`
	return style + "<p align=right>" + saveButton + "</p>" + body +
		js("var held = "+held+"; save.onclick = async () => { await post('/save', held); say('Stored') };"+script)
}

// woodList is a drop-down whose input lies under what it shows. Its options have no role, and only those in view are drawn.
func woodList(held, take string) string {
	return widgetPage(`<label for=wood>Wood</label><div class=box id=box><input id=wood role=combobox readonly style="opacity:0;width:2px;border:0">
	<div id=shown style="position:absolute;inset:0;display:flex;gap:8px"></div></div><div class=drop id=list hidden><section id=rows style="box-sizing:border-box"></section></div>`, held, `
	var woods = ['Ash', 'Oak', 'Elm', 'Fir', ...Array.from({length: 30}, (_, i) => 'Mix ' + i), 'Yew'];
	var draw = () => { const first = Math.floor(list.scrollTop / 20);
		rows.style.cssText += ';height:' + woods.length * 20 + 'px;padding-top:' + first * 20 + 'px';
		rows.innerHTML = woods.slice(first, first + 6).map(w => '<div data-wood="' + w + '">' + w + '</div>').join('');
		shown.innerHTML = held.map(w => '<span>' + w + '</span>').join('') };
	list.onscroll = draw; draw(); box.onclick = () => list.hidden = false;
	rows.onclick = e => { const w = e.target.dataset.wood; `+take+`; draw() }`)
}

func TestDropDowns(t *testing.T) {
	one := func(held string) string { return woodList(held, "held = [w]; list.hidden = true") }
	several := func(held string) string {
		return woodList(held, "held = held.includes(w) ? held.filter(h => h != w) : [...held, w]")
	}
	pickOak := func(name, body string) pageCase {
		return lesson(name, `Use "Oak"`, body, Click("#shown"), Click("[data-wood=Oak]"), Click("#save"))
	}
	suggestions := widgetPage(`<input id=who aria-label=Joiner><ul id=hits role=listbox></ul>`, "''", `
	who.oninput = () => setTimeout(() => hits.innerHTML = ['Kim Roe', 'Lev Amato', 'Lev Ama'].filter(n => n.startsWith(who.value)).map(n => '<li role=option>' + n).join(''), 150);
	var take = hit => { held = who.value = hit.textContent; hits.innerHTML = '' };
	who.onkeydown = e => e.key == 'Enter' && take(hits.firstChild); hits.onclick = e => take(e.target)`)
	byEnter := func(name string) pageCase {
		return lesson(name, `Hire "Kim Roe"`, suggestions, Fill("#who", "Kim Roe"), Press("Enter"), Click("#save"))
	}
	bare := func(held string) string {
		return widgetPage(`<p>Wood</p><div class=box id=box></div><div class=drop id=list hidden>`+repeated("<div id=@>@</div>", "Ash", "Oak", "Elm")+"</div>", held, `
		var draw = () => box.innerHTML = '<span id=shown>' + held + '</span>'; draw(); box.onclick = () => list.hidden = false;
		list.onclick = e => { held = e.target.id; list.hidden = true; draw() }`)
	}
	asksAgain := `<button id=ask>Publish</button><div id=sure hidden style="position:absolute"><button id=yes style="display:block">Publish</button></div>` +
		js(`ask.onclick = () => sure.hidden = false; yes.onclick = async () => { sure.hidden = true; await post('/save', 1); say('Published') }`)

	runCases(t, []pageCase{
		pickOak("it shows another value", one("['Ash']")).becomes(one("['Fir']")).asked(`Use "Elm"`).sends(`/save ["Elm"]`),
		pickOak("it shows the very value", one("['Ash']")).asked(`Use "Ash"`).sends(`/save ["Ash"]`),
		pickOak("the option is not drawn yet", one("['Ash']")).asked(`Use "Yew"`).sends(`/save ["Yew"]`),
		pickOak("one of several is chosen already", several("[]")).becomes(several("['Elm']")).asked(`Use "Elm"`).sends(`/save ["Elm"]`),
		pickOak("the field does not take it", one("['Ash']")).becomes(woodList("['Ash']", "list.hidden = true")).stopsAs(run.ValueNotHeld),
		lesson("nothing says that it is a field", `Use "Oak"`, bare("'Ash'"), Click("#shown"), Click("#Oak"), Click("#save")).
			becomes(bare("'Fir'")).asked(`Use "Elm"`).sends(`/save "Elm"`),
		byEnter("Enter would take a longer name").asked(`Hire "Lev Ama"`).sends(`/save "Lev Ama"`),
		byEnter("only a longer name is offered").asked(`Hire "Kim"`).stopsAs(run.ValueNotOnPage),
		lesson("a button that asks again is no drop-down", "Publish it", asksAgain, Click("#ask"), Click("#yes")).sends("/save 1"),
	})
}

func TestStatesThatAreThereAlready(t *testing.T) {
	track := func(checked string) string {
		return widgetPage(`<span style="display:inline-block"><input id=oil type=checkbox aria-label=Oiled style="position:absolute;width:0;height:0;margin:0" `+checked+`>
		<span id=track style="display:block;width:40px;height:20px;background:grey"></span></span>`, "oil.checked", `track.onclick = () => held = oil.checked = !oil.checked`)
	}
	chips := func(held string) string {
		return widgetPage(repeated("<button id=@>@</button>", "Wax", "Oil"), held, `
		var draw = () => [Wax, Oil].forEach(chip => chip.className = held.includes(chip.id) ? 'an' : 'aus'); draw();
		Wax.onclick = Oil.onclick = ({target: {id}}) => { held = held.includes(id) ? held.filter(h => h != id) : [...held, id]; draw() }`)
	}
	sendsForm := func(on string) string {
		return partField + "<button id=go role=switch aria-checked=" + on + ">Listed</button>" +
			js(`go.onclick = async () => { go.ariaChecked = go.ariaChecked != 'true'; await post('/save', [part.value, go.ariaChecked]); say('Stored') }`)
	}
	oil := func(name string) pageCase { return lesson(name, "Oil it", track(""), Click("#track"), Click("#save")) }

	runCases(t, []pageCase{
		oil("a track that is off").sends("/save true"),
		oil("a track that is on").becomes(track("checked")).sends("/save true"),
		lesson("a chip that only looks chosen", `Finish with "Wax"`, chips("[]"), Click("#Wax"), Click("#save")).
			becomes(chips("['Oil']")).asked(`Finish with "Oil"`).sends(`/save ["Oil"]`),
		lesson("a switch that sends a field too", `List "Bolt"`, sendsForm("false"), Fill("#part", "Bolt"), Click("#go")).
			becomes(sendsForm("true")).stopsAs(run.EffectMissing),
	})
}

// calendarPage has arrows that say nothing, and days of the months around that look like its own. It ends with the year 2033.
var calendarPage = widgetPage(`<input id=day aria-label=Day readonly><div id=cal hidden style="position:absolute;width:210px">
<button id=back style="width:30px;height:20px"></button> <b id=month></b> <button id=on style="width:30px;height:20px"></button>
<div id=days style="display:grid;grid-template-columns:repeat(7,30px)"></div></div>`, "''", `
var first = new Date(2031, 2, 1), draw = () => {
	month.textContent = first.toLocaleDateString('de', {month: 'long', year: 'numeric'});
	days.replaceChildren(...Array.from({length: 42}, (_, i) => { const date = new Date(first.getFullYear(), first.getMonth(), i + 1 - first.getDay());
		return Object.assign(document.createElement('span'), {textContent: date.getDate(), onclick() {
			held = date.toLocaleDateString('sv'); day.value = date.toLocaleDateString('de'); cal.hidden = true }}) })) };
var turn = by => { if (by < 0 || first < new Date(2033, 11, 1)) first.setMonth(first.getMonth() + by); draw() };
back.onclick = () => turn(-1); on.onclick = () => turn(1); day.onclick = () => { cal.hidden = false; draw() }`)

func TestCalendarsAndGauges(t *testing.T) {
	book := func(name, date string) pageCase {
		return lesson(name, `Book "9 April 2031"`, calendarPage, Click("#day"), Click("#on"), Click("#days :nth-child(11)"), Click("#save")).asked(`Book "` + date + `"`)
	}
	slider := func(held string) string {
		return widgetPage(`<div id=rail class=box><div id=knob role=slider tabindex=0 aria-label=Heat aria-valuemin=0 aria-valuemax=80 style="width:9px;height:28px"></div></div>`, held, `
		var set = to => knob.ariaValueNow = held = Math.max(0, Math.min(80, to)); set(held);
		rail.onclick = e => set(Math.round(e.offsetX / 30) * 10);
		knob.onkeydown = e => set(held + ({ArrowRight: 2, ArrowLeft: -2, PageUp: 10, PageDown: -10}[e.key] ?? 0))`)
	}
	heat := func(name, value string) pageCase {
		return lesson(name, `Heat to "40"`, slider("10"), Click("#rail"), Click("#save")).becomes(slider("20")).asked(`Heat to "` + value + `"`)
	}
	stepper := func(held string) string {
		return widgetPage(`<div><button id=less>−</button><input id=count aria-label=Legs readonly><button id=more>+</button></div>`, held, `
		count.value = held; less.onclick = () => count.value = --held; more.onclick = () => count.value = ++held`)
	}
	twice := []skill.Step{Click("#more"), Click("#more"), Click("#save")}

	runCases(t, []pageCase{
		book("a day of the year before", "2030-11-30").sends(`/save "2030-11-30"`),
		book("a day beyond the calendar", "2034-02-01").stopsAs(run.ValueNotOnPage),
		book("a date with two readings", "03/04/2031").stopsAs(run.ValueRejected),
		heat("a slider", "74").sends("/save 74"),
		heat("a value between two notches", "33").stopsAs(run.ValueRejected),
		lesson("a stepper", `Fit "4" legs`, stepper("2"), twice...).becomes(stepper("9")).asked(`Fit "6" legs`).sends("/save 6"),
	})
}
