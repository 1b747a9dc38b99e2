package e2e

import (
	"net/http"
	"strings"
	"testing"

	. "rote/internal/e2e/rig"
	"rote/internal/model/run"
	"rote/internal/model/skill"
)

// entering is a form of one field, which is taught with one value and replayed with another.
func entering(name, attributes, taught, given string) pageCase {
	body := form("<label>Wert <input id=entry name=entry " + attributes + "></label>" + saveButton)
	return lesson(name, `Enter "`+taught+`"`, body, Fill("#entry", taught), Click("#save")).asked(`Enter "` + given + `"`)
}

func TestFieldsThatRespellTheirValue(t *testing.T) {
	t.Parallel()
	const (
		cents    = `oninput="value = (value.replace(/\D/g, '') / 100).toLocaleString('de', {style: 'currency', currency: 'EUR'}).replace(/\s/, ' ')"`
		weekdays = `oninput="const day = new Date(value + 'T12:00'); if (!day.getDay()) day.setDate(day.getDate() + 1);
			if (+day) value = day.toLocaleDateString('de', {dateStyle: 'long'})"`
	)
	runCases(t, []pageCase{
		entering("an amount in another notation", cents, "12.75", "1415.50").sends("/save entry=1.415,50 €"),
		entering("a mask moves the point", cents, "12.75", "310").stopsAs(run.ValueNotHeld),
		entering("a date in words", weekdays, "2027-03-02", "2027-10-05").sends("/save entry=5. Oktober 2027"),
		entering("a date that is moved", weekdays, "2027-03-02", "2027-10-03").stopsAs(run.ValueNotHeld),
		entering("a picker takes a month's name", "type=date", "2027-03-02", "5. Oktober 2027").sends("/save entry=2027-10-05"),
		entering("a picker takes a time of twelve hours", "type=time", "08:15", "6:05 PM").sends("/save entry=18:05"),
		entering("a picker takes a month in words", "type=month", "2027-03", "Oktober 2027").sends("/save entry=2027-10"),
		entering("day or month is open", "type=date", "2027-03-02", "07/08/2027").stopsAs(run.ValueRejected),
		entering("day or month is open in a text field", "", "2027-03-02", "07/08/2027").stopsAs(run.ValueRejected),
		entering("teaching settled day or month", "type=date", "23/03/2027", "07/08/2027").sends("/save entry=2027-08-07"),
		entering("a number field takes a decimal comma", "type=number step=any", "3", "1.200,5").sends("/save entry=1200.5"),
	})
}

// keyed is a field whose page sends what its script has put in `code`.
func keyed(name, fields, script string) pageCase {
	body := fields + saveButton + js(`var code = ''; save.onclick = async () => { await post('/save', code); say('Gespeichert') };`+script)
	return lesson(name, `Link "58-2046"`, body, Fill("#serial", "58-2046"), Click("#save")).asked(`Link "90-1137"`).sends(`/save "90-1137"`)
}

func TestFieldsThatCountKeys(t *testing.T) {
	t.Parallel()
	serial := field("Serie", "serial")
	boxes := "<p id=row><input id=serial maxlength=1 aria-label=1>" + repeated("<input maxlength=1 aria-label=@>", "2", "3", "4", "5", "6", "7") + "</p>"
	joined := `code = [...row.children].map(box => box.value).join('');`
	runCases(t, []pageCase{
		keyed("on keydown", serial, `serial.onkeydown = e => { if (e.key.length == 1) code += e.key }`),
		keyed("on keypress, around the field", serial, `serial.parentNode.onkeypress = e => { code += String.fromCharCode(e.charCode) }`),
		keyed("on keyup, in the window", serial, `addEventListener('keyup', e => { if (e.key.length == 1) code += e.key })`),
		keyed("with a timer, as for a scanner", serial, `var idle; serial.onkeydown = e => { code += e.key; clearTimeout(idle); idle = setTimeout(() => {}, 300) }`),
		keyed("and draws them itself", serial, `serial.onkeydown = e => { e.preventDefault(); if (e.key.length == 1) serial.value = code += e.key }`),
		keyed("and appends them itself", serial, `serial.onkeydown = e => { if (e.key.length == 1) { e.preventDefault(); code = serial.value += e.key } }`),
		keyed("over boxes that listen for keys", boxes, `row.onkeydown = e => { if (e.key == 'Backspace') e.target.previousSibling?.focus() };
			row.oninput = e => { e.target.nextSibling?.focus();`+joined+`}`),
		keyed("over boxes", boxes, `row.oninput = e => { e.target.nextSibling?.focus();`+joined+`}`),
		keyed("over boxes that move on late", boxes, `row.oninput = e => { if (e.target.value) setTimeout(() => e.target.nextSibling?.focus(), 50);`+joined+`}`),
		keyed("over too few boxes", boxes, `row.oninput = e => { if (e.target.value) e.target.nextSibling?.focus();`+joined+`}`).
			asked(`Link "90-113755"`).sends().stopsAs(run.ValueRejected),
	})
}

func TestAPageThatSavesOnEachKeyGetsOneWholeValue(t *testing.T) {
	t.Parallel()
	rote := Start(t)
	for _, listener := range []string{
		`part.onkeyup = store`,
		`part.oninput = store; part.onkeydown = e => { if (e.key == 'Escape') say('') }`,
		`part.onkeyup = () => setTimeout(store, 200)`,
	} {
		site := NewSite(t, page(partField+js(`var store = async () => { await post('/save', part.value); say('Gespeichert') };`+listener)))
		rote.Succeed(t, run.Request{Task: `Name it "bolt"`, URL: site.URL + "/", Steps: Steps(Fill("#part", "bolt"))})
		rote.Succeed(t, run.Request{Task: `Name it "washer"`, Host: site.Host})
		wantWrites(t, site, `/save "bolt"`, `/save "washer"`)
	}
}

// savesWhenLeft has a field that is saved on an event.
func savesWhenLeft(event string) string {
	return partField + `<a id=away href=/other>Weiter</a> <button id=more onclick="textContent = 'Weniger'">Mehr</button>` +
		js(`part.addEventListener('`+event+`', async () => { await post('/save', part.value); say('Gespeichert') })`)
}

func TestAChangedFieldIsLeft(t *testing.T) {
	t.Parallel()
	naming := func(name, body string, after ...skill.Step) pageCase {
		return lesson(name, `Name it "bolt"`, body, append(Steps(Fill("#part", "bolt")), after...)...).
			serving("/other", HTML("<h1>Übersicht</h1>")).asked(`Name it "washer"`).sends(`/save "washer"`)
	}
	length := partField + "<p>Länge: <b id=length>0</b></p>" + js(`part.onchange = () => document.getElementById('length').textContent = part.value.length`)
	hints := partField + "<ul id=hints aria-label=Vorschläge></ul>" +
		js(`part.oninput = () => hints.innerHTML = '<li>' + part.value.toUpperCase() + 'S'; part.onblur = () => hints.innerHTML = ''`)
	both := partField + js(`var store = async () => { await post('/save', part.value); say('Gespeichert') };
		part.onblur = store; part.onkeydown = e => { if (e.key == 'Enter') store() }`)
	runCases(t, []pageCase{
		naming("at the end", savesWhenLeft("change")),
		naming("at the end, on blur", savesWhenLeft("blur")),
		naming("before an expect", savesWhenLeft("change"), Expect("Gespeichert")),
		naming("before a link", savesWhenLeft("focusout"), Click("#away")),
		naming("before another address", savesWhenLeft("change"), skill.Step{Action: skill.Navigate, URL: "/other"}),
		naming("before a button", savesWhenLeft("change"), Click("#more")),
		naming("and the site refuses", savesWhenLeft("change")).changing("POST /save", Status(http.StatusUnprocessableEntity, "Nein")).stopsAs(run.WriteRefused),
		naming("before a read of what follows from it", length, Read("#length", "length")).sends().reads(`{"length":"6"}`),
		naming("but not before its suggestions are read", hints, Read("#hints", "hints")).sends().reads(`{"hints":["WASHERS"]}`),
		naming("but not once a key has saved it", both, Press("Enter")),
	})
}

func TestTheWriteOnLeavingIsTheFills(t *testing.T) {
	t.Parallel()
	rote := Start(t)
	site := NewSite(t, page(savesWhenLeft("change")))
	taught := rote.Succeed(t, run.Request{Task: `Name it "bolt"`, URL: site.URL + "/", Steps: Steps(Fill("#part", "bolt"), Click("#more"))})
	if len(taught.Writes) != 1 || taught.Writes[0].Step != 0 || taught.Note != "" {
		t.Errorf("teaching wrote %+v, and notes %q", taught.Writes, taught.Note)
	}
	rote.Fail(t, run.Request{Task: `Name it "nut"`, Host: site.Host, Rehearse: true}, run.Rehearsed)
	wantWrites(t, site, `/save "bolt"`)
}

func TestTheAgentAndTheCoachLeaveTheirLastField(t *testing.T) {
	t.Parallel()
	rote, model := startWithModel(t)
	for name, teach := range map[string]func(*Site){
		"agent": func(site *Site) {
			model.plays(addMoves[0], finish("Gespeichert"))
			rote.Succeed(t, byAgent(site, `Name it "bolt"`))
		},
		"coach": func(site *Site) {
			s := sitAt(t, rote, run.Request{Task: `Name it "bolt"`, URL: site.URL + "/", Teach: true}, run.NeedsTeaching)
			s.points("Part", "").enters("bolt").says(run.Finish).ends(run.Succeeded)
		},
	} {
		t.Log(name)
		site := NewSite(t, page(savesWhenLeft("change")))
		teach(site)
		rote.Succeed(t, run.Request{Task: `Name it "washer"`, Host: site.Host})
		wantWrites(t, site, `/save "bolt"`, `/save "washer"`)
	}
}

func TestAFormThatIsNeverSent(t *testing.T) {
	t.Parallel()
	rote := Start(t)
	const warning = "never sent"
	filling := func(body string) run.Request {
		return run.Request{Task: `Enter "bolt"`, URL: NewSite(t, page(body)).URL + "/", Steps: Steps(Fill("#part", "bolt"))}
	}

	if got := rote.Fail(t, filling(partForm), run.EffectMissing); got.Skill != nil {
		t.Error("a demonstration that did nothing made a skill")
	}
	counter := partForm + js(`part.oninput = () => say(part.value.length + ' Zeichen')`)
	wantText(t, rote.Succeed(t, filling(counter)).Note, warning)

	filter := partField + "<div id=list>" + repeated("<div>@</div>", "bolt", "nut", "washer") + "</div>" +
		js(`part.oninput = () => { for (const item of list.children) item.hidden = !item.textContent.includes(part.value) }`)
	if note := rote.Succeed(t, filling(filter)).Note; strings.Contains(note, warning) {
		t.Errorf("a search box is warned of: %s", note)
	}

	s := sitAt(t, rote, run.Request{Task: `Enter "bolt"`, URL: NewSite(t, page(partForm)).URL + "/", Teach: true}, run.NeedsTeaching)
	wantText(t, s.points("Part", "").enters("bolt").says(run.Finish).Problem, warning)
	if got := s.points("Save", "").says(run.Finish).ends(run.Succeeded); got.Note != "" {
		t.Errorf("a form that was sent has the note %q", got.Note)
	}
}
