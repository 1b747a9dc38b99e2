package e2e

import (
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
	"testing"

	. "rote/internal/e2e/rig"
	"rote/internal/model/run"
	"rote/internal/model/skill"
)

const hives = "Ash Birch Cedar Dill Elm Fern Gorse Hazel Iris"

// hivePages shows three hives on each page. cell is the last of a row, with %[1]s for the hive and %[2]s for the page's address.
func hivePages(names, cell string) http.HandlerFunc {
	return Render(func(r *http.Request) string {
		all := strings.Fields(names)
		at, _ := strconv.Atoi(r.FormValue("leaf"))
		body := "<table><tr><th>Hive<th>Frames<th></tr>"
		for i, name := range all[at*3 : min(at*3+3, len(all))] {
			body += fmt.Sprintf("<tr><td>%s<td class=frames>%d<td>", name, 20+at*3+i) + fmt.Sprintf(cell+"<!-- %[1]s %[2]s -->", name, r.URL.RequestURI())
		}
		body += "</table><div>"
		if at > 0 {
			body += fmt.Sprintf("<a href='/?leaf=%d'>‹</a> ", at-1)
		}
		if at*3+3 < len(all) {
			body += fmt.Sprintf("<a href='/?leaf=%d'>›</a>", at+1)
		}
		return body + "</div>"
	})
}

func withBulkButton(list http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		list(w, r)
		_, _ = io.WriteString(w, "<form id=bulk method=post action=/save><button id=save>Feed</button></form>")
	}
}

// hiveScript defines all, the hives' names, and item(name), and posts a hive when its button is pressed.
func hiveScript(code string) string {
	return js(`var all = Array.from({length: 200}, (_, i) => 'H-' + (100 + i));
		var item = (name, style = '') => '<li style="height:30px;' + style + '"><span>' + name + '</span> <button value=' + name + '>Feed</button>';
		list.onclick = e => e.target.value && post('/feed', e.target.value).then(() => say('Fed'));` + code)
}

func TestPagesWithTheRowFurtherOn(t *testing.T) {
	feedButton := form(`<button name=feed value=%[1]s>Feed</button>`)
	linked := func(name, names, hive string) pageCase {
		return lesson(name, `Feed "Birch"`, "", Click("[value=Birch]")).serving("/", hivePages(names, feedButton)).asked(`Feed "` + hive + `"`)
	}
	before := linked("on a page before", hives, "Birch").sends("/save feed=Birch")
	before.startAgain = "/?leaf=2"
	scripted := func(name, body, code, hive string) pageCase {
		return lesson(name, `Feed "H-101"`, body+hiveScript(code), Click("[value=H-101]")).asked(`Feed "` + hive + `"`)
	}
	hoverName := skill.Step{Action: skill.Hover, Target: CSS("li:nth-child(2) span")}
	const pager = "<ul id=list></ul><button id=former>‹</button><button id=onward>›</button>"
	const turning = `var at = 0, draw = by => { at += by; list.innerHTML = all.slice(at, at + 3).map(name => item(name)).join(''); former.disabled = !at; onward.disabled = at == 9 };
		draw(0); former.onclick = () => draw(-3); onward.onclick = () => draw(3);`
	const pane = "<div id=pane style='height:300px;overflow:auto'><ul id=list style='height:6000px;margin:0;position:relative'></ul></div>"
	const windowed = `(pane.onscroll = () => { const at = Math.floor(pane.scrollTop / 30);
		list.innerHTML = all.slice(at, at + 11).map((name, i) => item(name, 'position:absolute;top:' + (at + i) * 30 + 'px')).join('') })();`
	const margins = "<div id=pane style='height:300px;overflow:auto;overflow-anchor:none'><ul id=list></ul></div>"
	const spaced = `(pane.onscroll = () => { const at = Math.min(Math.floor(pane.scrollTop / 30), 189);
		list.style.margin = at * 30 + 'px 0 ' + (189 - at) * 30 + 'px'; list.innerHTML = all.slice(at, at + 11).map(name => item(name)).join('') })();`
	const growing = `all.length = 90; var grow = () => list.insertAdjacentHTML('beforeend', all.splice(0, 30).map(name => item(name)).join('')); grow();`
	runCases(t, []pageCase{
		linked("on the second of three pages", hives, "Elm").sends("/save feed=Elm"),
		before,
		scripted("its pager has longer words", strings.NewReplacer("‹", "Show previous page", "›", "Show next page").Replace(pager)+"<button>Print</button>", turning, "H-104").sends(`/feed "H-104"`),
		lesson("its write names its page", `Feed "Birch"`, "", Click("[value=Birch]")).asked(`Feed "Elm"`).sends("/save back=/?leaf=1&feed=Elm").
			serving("/", hivePages(hives, form(`<input type=hidden name=back value="%[2]s"><button name=feed value=%[1]s>Feed</button>`))),
		lesson("turning the page loses a tick", `Feed "Ash" and "Birch"`, "", Check("[value=Ash]"), Check("[value=Birch]"), Click("#save")).asked(`Feed "Ash" and "Elm"`).stopsAs(run.ValueNotOnPage).
			serving("/", withBulkButton(hivePages(hives, "<input type=checkbox form=bulk name=hive value=%[1]s>"))),
		linked("its twin is a page further still", "Ash Birch Cedar Dill Elm Fern Gorse Elm Iris", "Elm").stopsAs(run.ValueAmbiguous),
		lesson("its cell is read", `Count the frames of "Birch"`, "", Read("tr:nth-child(3) .frames", "frames")).serving("/", hivePages(hives, feedButton)).
			asked(`Count the frames of "Hazel"`).reads(`{"frames":"27"}`),
		lesson("it is a link", `Open "Birch"`, "", Click("[href$=Birch]"), Read("h1", "title")).serving("/", hivePages(hives, "<a href=/hive?is=%[1]s>%[1]s</a>")).
			serving("/hive", Render(func(r *http.Request) string { return "<h1>Hive " + r.FormValue("is") + "</h1>" })).asked(`Open "Iris"`).reads(`{"title":"Hive Iris"}`),
		lesson("two steps use it at the page's edge", `Feed "H-101"`, pager+hiveScript(turning), hoverName, Click("[value=H-101]")).asked(`Feed "H-105"`).sends(`/feed "H-105"`),
		scripted("the pager would write", pager, turning+`onward.onclick = () => post('/advance', 1).then(() => draw(3))`, "H-104").stopsAs(run.ValueNotOnPage),
		scripted("above the view of a virtual list", pane, windowed, "H-130").becomes(pane + hiveScript(windowed+"pane.scrollTop = 4000")).sends(`/feed "H-130"`),
		scripted("twice in a virtual list", pane, "all[150] = 'H-130';"+windowed, "H-130").stopsAs(run.ValueAmbiguous),
		scripted("twice in a list whose room is made by margins", margins, "all[150] = 'H-130';"+spaced, "H-130").stopsAs(run.ValueAmbiguous),
		scripted("scrolling loads it", "<ul id=list></ul>", growing+"onscroll = () => scrollY + innerHeight > list.offsetHeight && grow()", "H-175").sends(`/feed "H-175"`),
		scripted("a button loads it", "<ul id=list></ul><button id=more>Load more</button>", growing+"more.onclick = () => { grow(); more.hidden = !all.length }", "H-140").sends(`/feed "H-140"`),
	})
}

func TestAValueThatNamesNoRowSaysHowFarRoteLooked(t *testing.T) {
	rote := Start(t)
	site := NewSite(t, Pages{"/": hivePages(hives, form(`<button name=feed value=%[1]s>Feed</button>`))})
	rote.Succeed(t, run.Request{Task: `Feed "Birch"`, URL: site.URL + "/", Steps: Steps(Click("[value=Birch]"))})
	site.Change(nil)
	// 21 is on the page, but as a count of frames.
	for _, hive := range []string{"Yew", "21"} {
		got := rote.Run(t, run.Request{Task: `Feed "` + hive + `"`, URL: site.URL + "/", StepTimeoutMS: caseTimeoutMS})
		if got.Failure == nil || got.Failure.Reason != run.ValueNotOnPage || !strings.Contains(got.Failure.Message, "the whole list: 9 rows on 3 pages") || len(site.Writes()) > 0 {
			t.Errorf("the site saw %q after:\n%s", site.Writes(), rote.Story(t, got))
		}
	}
}

func TestPagesWithTheControlFoldedAway(t *testing.T) {
	rows := func(cell, after string) string {
		body := "<table><tr><th>Hive<th></tr>"
		for i, name := range []string{"Ash", "Birch", "Cedar"} {
			body += fmt.Sprintf("<tr data-hive=%d><td>%s<td>%s", 701+i, name, cell)
		}
		return body + "</table>" + after + js(`var feed = row => post('/feed', {hive: row.dataset.hive}).then(() => say('Fed')), row;`)
	}
	const button = `<button onclick="feed(this.closest('tr'))">Feed</button>`
	const dots = `<button onclick="row = this.closest('tr'); menu.hidden = false">⋮</button>`
	menu := func(attribute string) string {
		return "<div id=menu role=menu style='position:fixed;top:200px' " + attribute + "><div role=menuitem onclick='feed(row)'>Feed</div></div>"
	}
	moved := func(name, body string) pageCase {
		return lesson(name, `Feed "Birch"`, rows(button, ""), Click("[data-hive='702'] button")).becomes(body).asked(`Feed "Cedar"`)
	}
	const fed = `/feed {"hive":"703"}`
	notes := func(open string) string {
		return form("<details " + open + "><summary>Visit</summary><details " + open + "><summary>Queen</summary>" + field("Mark", "mark") + "</details></details><button id=save>Save</button>")
	}
	records := func(birch string) string {
		return "<details><summary>Ash</summary>" + postButton("Requeen", "hive", "Ash") + "</details><details id=birch><summary>Birch</summary>" + birch + "</details>"
	}
	runCases(t, []pageCase{
		moved("in a menu of its row", rows("<details><summary>More</summary>"+button+"</details>", "")).sends(fed),
		moved("in a menu that all rows share", rows(dots, menu("hidden"))).sends(fed),
		moved("its whole list is folded", "<details><summary>Hives</summary>"+rows(button, "</details>")).sends(fed),
		moved("shown by hovering", rows(button, "<style>tr:not(:hover) button { display: none }</style>")).sends(fed),
		moved("another row's menu is open", rows("<button aria-haspopup=menu>More</button>", menu("")+"<script>row = document.querySelector('[data-hive]')</script>")).stopsAs(run.TargetNotFound),
		moved("the opener would write", rows(`<button aria-expanded=false onclick="feed(this.closest('tr'))">More</button>`, "")).stopsAs(run.TargetNotFound),
		lesson("in two folded sections", `Mark the queen "blue"`, notes("open"), Fill("#mark", "blue"), Click("#save")).becomes(notes("")).sends("/save mark=blue"),
		lesson("only in another record's fold", `Requeen "Birch"`, strings.Replace(records(postButton("Requeen", "hive", "Birch")), ">Requeen<", ">Sell<", 1), Click("#birch summary"), Click("#birch button")).
			becomes(records("No queen")).stopsAs(run.TargetNotFound),
	})
}
