package e2e

import (
	"net/http"
	"testing"
	"time"

	. "rote/internal/e2e/rig"
	"rote/internal/model/run"
	"rote/internal/model/skill"
)

func TestPagesWithTiming(t *testing.T) {
	const late = 400 * time.Millisecond
	never := Slow(time.Hour, HTML(""))
	saving := partField + saveButton + js(`save.onclick = () => post('/parts', part.value).then(() => say('Saved'));`)
	const sentJSON = `/parts "Washer"`
	clock := "<p id=clock></p><script>setInterval(() => clock.textContent = 'Open for ' + performance.now().toFixed() + ' ms', 50)</script>"
	polling := func(call string) string { return "<script>setInterval(() => " + call + ", 100)</script>" }
	search := field("Find", "find") + "<table id=found></table>" + js(`
		const show = items => found.innerHTML = items.map(item => '<tr><td>' + item + '<td>`+postButton("Order", "order", "' + item + '")+`</tr>').join('');
		show(['Mug']);
		document.getElementById('find').oninput = async e => show(await (await fetch('/find?q=' + e.target.value)).json())`)
	finds := func(w http.ResponseWriter, r *http.Request) {
		answerJSON(`["`+r.FormValue("q")+` stand", "`+r.FormValue("q")+`"]`)(w, r)
	}
	towns := form(`<select id=land name=land aria-label=Land><option>None<option>Wales<option>Fife</select><select id=town name=town aria-label=Town></select>`+saveButton) +
		js(`land.onchange = async () => town.innerHTML = await (await fetch('/towns')).json()`)
	feed := "<div style=height:1500px>Offers</div><div id=more></div>" +
		js(`onscroll = () => { if (scrollY > 500 && !more.innerHTML) more.innerHTML = '`+postButton("Claim", "offer", "last")+`' }`)

	runCases(t, []pageCase{
		addPart("clock", saving+clock).sends(sentJSON),
		addPart("clock is no confirmation", partField+saveButton+clock+js(`save.onclick = async () => { if (await (await post('/parts', part.value)).json()) save.after('Stored') }`)).
			serving("POST /parts", answerJSON("true")).changing("POST /parts", answerJSON("false")).sends(sentJSON).stopsAs(run.EffectMissing),
		addPart("polling by GET", saving+polling("fetch('/news')")).serving("/news", answerJSON("[]")).sends(sentJSON),
		addPart("polling by POST that starts to fail", saving+polling("post('/noise/poll', 1)")).changing("POST /noise/poll", Status(503, "")).sends(sentJSON),
		addPart("polling by POST that has stopped", saving+polling("post('/noise/poll', 1)")).becomes(saving).sends(sentJSON),
		addPart("long poll by POST", saving+"<script>post('/noise/wait', 1)</script>").serving("POST /noise/wait", never).sends(sentJSON),
		addPart("image that never loads", partForm).becomes("<img src=/slow.png>"+partForm).changing("/slow.png", never).sends(partWrite),
		addPart("button redrawn again and again", partField+"<div id=bar>"+saveButton+"</div>"+js(`
			setInterval(() => bar.innerHTML = '`+saveButton+`', 200);
			bar.onclick = e => e.target.id == 'save' && post('/parts', part.value).then(() => say('Saved'))`)).sends(sentJSON),
		addPart("form slides in", partForm).becomes("<style>form{animation:in .5s}@keyframes in{from{transform:translateY(300px)}}</style>" + partForm).sends(partWrite),
		addPart("button that pulses for ever", "<style>#save{animation:pulse 1s infinite}@keyframes pulse{to{transform:scale(1.05)}}</style>"+partForm).sends(partWrite),
		addPart("another button slips under the pointer", partForm).
			becomes(form(partField + `<div id=bar onpointerover="onpointerover = null; this.insertAdjacentHTML('afterbegin', '<button name=purge>Purge</button>')">` + saveButton + "</div>")).
			sends(partWrite),
		addPart("toast that is soon gone", partField+saveButton+js(`save.onclick = () => post('/parts', part.value).then(() => { say('Saved'); setTimeout(say, 1900, '') })`)).sends(sentJSON),
		addPart("progress, then a refusal", partField+saveButton+js(`save.onclick = async () => { say('Saving…'); await post('/parts', part.value); say(await (await fetch('/job')).json()) }`)).
			serving("/job", answerJSON(`"Saved"`)).changing("/job", Slow(late, answerJSON(`"The import failed"`))).sends(sentJSON).stopsAs(run.EffectMissing),
		lesson("saves itself after a pause", `Note "Bolt"`, partField+js(`let timer; part.oninput = () => { clearTimeout(timer); timer = setTimeout(() => post('/parts', part.value).then(() => say('Saved')), 400) }`),
			Fill("#part", "Bolt")).asked(`Note "Washer"`).sends(sentJSON),
		lesson("slow search results", `Order "Kettle"`, search, Fill("#find", "Kettle"), Click("[value=Kettle]")).serving("/find", finds).changing("/find", Slow(late, finds)).
			asked(`Order "Lamp"`).sends("/save order=Lamp"),
		lesson("options that depend on a choice", `Ship to "Neath" in "Wales"`, towns, Select("#land", "Wales"), Select("#town", "Neath"), Click("#save")).
			serving("/towns", answerJSON(`"<option>Bala<option>Neath"`)).changing("/towns", Slow(late, answerJSON(`"<option>Crail<option>Elie"`))).
			asked(`Ship to "Elie" in "Fife"`).sends("/save land=Fife&town=Elie"),
		lesson("Enter submits", `Add part "Bolt"`, form(partField), Fill("#part", "Bolt"), Press("Enter")).asked(`Add part "Washer"`).sends(partWrite),
		lesson("focus stolen before Enter", `Add part "Bolt"`, form(partField), Fill("#part", "Bolt"), Press("Enter")).asked(`Add part "Washer"`).
			becomes(form(partField) + postButton("Purge", "purge", "all") + js(`part.oninput = () => document.querySelector('[name=purge]').focus()`)).sends(partWrite),
		lesson("scrolling brings the button", "Claim the last offer", feed, skill.Step{Action: skill.Scroll, Amount: 900}, Click("button")).sends("/save offer=last"),
	})
}
