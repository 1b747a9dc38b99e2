package e2e

import (
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"testing"
	"time"

	. "rote/internal/e2e/rig"
	"rote/internal/model/run"
)

// postedPages shows two of four pupils. pager is what stands under them, with RANGE for their places and TURN for the form that turns the page.
func postedPages(pager string) http.HandlerFunc {
	return Render(func(r *http.Request) string {
		from, _ := strconv.Atoi(r.PostFormValue("from"))
		if r.PostFormValue("turn") != "" {
			from = 2 - from
		}
		row := "<tr><td>@<td>" + form(fmt.Sprintf("<input type=hidden name=from value=%d><button name=pupil value=@>Remove</button>", from))
		rows := repeated(row, []string{"Al", "Bo", "Di", "Eli"}[from:from+2]...)
		label := map[int]string{0: "Next", 2: "Previous"}[from]
		turn := fmt.Sprintf("<form method=post action=/><input type=hidden name=from value=%d><button name=turn value=yes>%s</button></form>", from, label)
		return "<table><tr><th>Pupil<th></tr>" + rows + "</table>" + strings.NewReplacer("RANGE", fmt.Sprint(from+1, "-", from+2), "TURN", turn).Replace(pager)
	})
}

func TestPagesWhosePagerIsAForm(t *testing.T) {
	paged := func(name, pager string) pageCase {
		return lesson(name, `Remove "Bo"`, "", Click("[value=Bo]")).asked(`Remove "Eli"`).serving("/", postedPages(pager)).serving("POST /", postedPages(pager))
	}
	const turned, removed = "/ from=0&turn=yes", "/save from=2&pupil=Eli"
	runCases(t, []pageCase{
		paged("it counts the rows", "<p>Pupils RANGE of 4</p>TURN").sends(turned, removed),
		paged("a table lays it out", "<table><tr><td>Showing pupils RANGE of 4<td>TURN<td>Sorted by the name of the pupil, and then by the day on which they came</table>").sends(turned, removed),
		paged("it may be a wizard's", "TURN").stopsAs(run.ValueNotOnPage),
	})
}

func TestPagesThatNameFieldsAndLinesInTheirOwnWay(t *testing.T) {
	member := func(name, login, group string) string {
		return "<tr class=member><td><input type=checkbox name='drop[" + login + "]'><td><a href=/#" + login + ">" + login + "</a><td>" + name + "<td>" + group
	}
	members := form("<table><tr><th><th>Login<th>Name<th>Group</tr>" + member("Al Roy", "aroy", "member") + member("Bo Ek", "bek", "member") + member("Cy Wu", "cwu", "staff") + "</table>" + saveButton)
	order := Render(func(r *http.Request) string {
		count, _ := strconv.Atoi(r.FormValue("lines"))
		return "<h1>Order</h1>" + form(fmt.Sprintf("<input type=hidden id=total name=total value=%d>", count)+
			"<table><tbody id=lines><tr><th>Part<th>Count<th></table><button type=button id=add>Add a line</button>"+saveButton) +
			js(`add.onclick = () => { const n = total.value++; lines.insertAdjacentHTML('beforeend', '<tr><td><select name=part-' + n +
				'><option><option value=7>Nut<option value=2>Bolt</select><td><input name=count-' + n + '><td><a href=#>Remove</a>') }`)
	})
	twoButtons := "<table><tr><th>Title<th>Tags<th>Shelves</tr>" +
		repeated("<tr><td>@<td>"+postButton("Add", "tag", "@")+"<td>"+postButton("Add", "shelf", "@"), "Atlas", "Knots") + "</table>"
	runCases(t, []pageCase{
		lesson("a box's name has the record's key", `Drop the member "Bo Ek"`, members, Check("[name='drop[bek]']"), Click("#save")).asked(`Drop the member "Cy Wu"`).sends("/save drop[cwu]=on"),
		lesson("a line is added to a record's form", `Add "12" of "Bolt" to "A-5"`, "<p><a href=/order?lines=1>A-5</a><p><a href=/order?lines=3>A-9</a>",
			Click("[href$='1']"), Click("#add"), Select("select", "Bolt"), Fill("[name=count-1]", "12"), Click("#save")).
			serving("/order", order).asked(`Add "40" of "Nut" to "A-9"`).sends("/save count-3=40&part-3=7&total=4"),
		lesson("a row has two buttons of one name", `Shelve "Atlas"`, twoButtons, Click("[name=shelf][value=Atlas]")).asked(`Shelve "Knots"`).sends("/save shelf=Knots"),
	})
}

func TestPagesThatIgnoreAClickWhileTheyLoad(t *testing.T) {
	const slow = 400 * time.Millisecond
	starting := "<button id=save>Send</button>" + js(`var busy = true; fetch('/data').then(r => r.text()).then(() => busy = false);
		save.onclick = () => busy || post('/send', 1).then(() => say('Sent'))`)
	previewing := "<button id=pick>Letter</button><button id=save>Send</button><iframe id=preview></iframe>" + js(`var busy;
		pick.onclick = () => { busy = true; setTimeout(() => { preview.onload = () => busy = false; preview.src = '/data' }, 300) };
		save.onclick = () => busy || post('/send', 1).then(() => say('Sent'))`)
	runCases(t, []pageCase{
		lesson("its first data", "Send it", starting, Click("#save")).serving("/data", Slow(slow, HTML("Ready"))).sends("/send 1"),
		lesson("a preview that a step brings up", "Send it", previewing, Click("#pick"), Click("#save")).serving("/data", Slow(slow, HTML("Dear Al"))).sends("/send 1"),
	})
}

func TestPagesThatCountTheirRowsBesideAConfirmation(t *testing.T) {
	list := func(names ...string) string {
		return fmt.Sprintf("<p id=count role=status>Rows 1 to %d of %[1]d</p>", len(names)) + "<ul>" + repeated("<li><span>@</span> <button value=@>Bin</button>", names...) + "</ul>" +
			js(`onclick = e => e.target.value && post('/bin', e.target.value).then(() => { e.target.parentNode.remove(); say('Moved to the bin.');
				const n = document.querySelectorAll('li').length; count.textContent = n ? 'Rows 1 to ' + n + ' of ' + n : 'Nothing here' })`)
	}
	found := func(count int, notice string) string {
		rows := pupils([]string{"Al", "Bo"}[:count]...)
		return notice + "<h1>Pupils</h1>" + rows + fmt.Sprintf("<div><span>0 of %d ticked</span></div>", count)
	}
	const notice = "<p role=status>The pupil was removed.</p>"
	runCases(t, []pageCase{
		lesson("teaching emptied the list", `Bin "Al"`, list("Al"), Click("button")).becomes(list("Bo", "Cy")).asked(`Bin "Bo"`).sends(`/bin "Bo"`),
		lesson("the run comes back to the list", `Remove "Al"`, found(1, ""), Click("button"), Click("#sure")).
			serving("POST /save", HTML("<form method=post action=/sure><button id=sure>Yes, remove</button></form>")).
			serving("POST /sure", HTML(found(0, notice))).becomes(found(2, "")).changing("POST /sure", HTML(found(1, notice))).asked(`Remove "Bo"`).sends("/save pupil=Bo", "/sure"),
	})
}

func TestQueriesThatArePostedAreNoWrites(t *testing.T) {
	t.Parallel()
	routed := "<div id=view>" + repeated("<p><a href=/job/@>Job @</a>", "A71902", "B30418") + "</div>" + js(`view.onclick = e => {
		const id = e.target.pathname.slice(5); history.pushState(0, '', e.target.href);
		post('/noise/search', {filter: "parent = '" + id + "'"}).then(() => view.innerHTML = '<h1>Job ' + id + '</h1><dl><dt>Owner<dd id=owner>Al</dl>'); return false }`)
	suggesting := "<form action=/find><label>Find <input id=q name=q></label></form><div id=hints></div>" +
		js(`q.onkeyup = () => post('/noise/search', {q: q.value}).then(() => hints.textContent = 'Press Enter for more')`)
	rote := Start(t)
	for name, c := range map[string]pageCase{
		"a link's page": lesson("", `Who has "Job A71902"`, routed, Click("[href$=A71902]"), Read("#owner", "owner")).asked(`Who has "Job B30418"`),
		"suggestions":   lesson("", `Find "Atlas"`, suggesting, Fill("#q", "Atlas"), Press("Enter"), Read("#owner", "owner")).asked(`Find "Knots"`),
	} {
		site := NewSite(t, c.serving("POST /noise/search", answerJSON("{}")).serving("/find", Render(func(r *http.Request) string {
			return "<h1>" + r.FormValue("q") + "</h1><dl><dt>Owner<dd id=owner>Al</dl>"
		})).before)
		rote.Succeed(t, run.Request{Task: c.task, URL: site.URL, Steps: c.steps})
		if got := rote.Succeed(t, run.Request{Task: c.again, URL: site.URL}); len(got.Writes) > 0 {
			t.Errorf("%s: a query counts as a write:\n%s", name, rote.Story(t, got))
		}
	}
}
