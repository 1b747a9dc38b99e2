package e2e

import (
	"testing"

	. "rote/internal/e2e/rig"
	"rote/internal/model/run"
)

func TestPagesThatNeedHealing(t *testing.T) {
	button := func(label string) string { return form(partField + "<button>" + label + "</button>") }
	renamed := func(name, label string) pageCase { return addPart(name, partForm).becomes(button(label)) }
	byFetch := func(label, call string) string {
		return partField + "<button id=save>" + label + "</button>" + js(`save.onclick = () => `+call+`.then(() => say('Saved'))`)
	}
	const add, purge = `post('/parts', {part: part.value})`, `post('/purge', {part: part.value})`
	guarded := func(name, call string) pageCase {
		return addPart(name, byFetch("Save", add)).becomes(byFetch("Save part", call))
	}
	popup := func(inner string) string {
		return "<div id=popup style='position:fixed;inset:0;background:#fff'><div role=dialog>" + inner + "</div></div>"
	}
	box := func(label string) string {
		return form("<label><input type=checkbox name=offers> " + label + "</label>" + saveButton)
	}
	offers := func(name, label string) pageCase {
		return lesson(name, "Get offers", box("Send me offers"), Check("input"), Click("#save")).becomes(box(label))
	}
	rows := func(label string) string {
		return "<table>" + repeated("<tr><td>@<td>"+postButton(label, "hold", "@")+"</tr>", "Mug", "Kettle", "Lamp") + "</table>"
	}
	cookies := popup("This shop uses cookies. <button id=agree>Accept</button>") + js(`agree.onclick = () => { post('/noise/consent', 1); popup.remove() }`)

	runCases(t, []pageCase{
		renamed("button gains a word", "Save part").sends(partWrite).revised(),
		renamed("button in capitals", "SAVE").sends(partWrite).revised(),
		renamed("button gains a negation", "Don't save").stopsAs(run.TargetNotFound),
		renamed("button saves a draft", "Save as draft").stopsAs(run.TargetNotFound),
		renamed("two buttons could be it", "Save here</button><button>Save there").stopsAs(run.TargetNotFound),
		addPart("only its old neighbour is left", form(partField+saveButton+"<button>Save and print</button>")).becomes(button("Save and print")).stopsAs(run.TargetNotFound),
		addPart("field known by its form name", partForm).becomes(form("<input name=part placeholder='Article'>" + saveButton)).sends(partWrite).revised(),
		addPart("form name only in the search box", partForm).
			becomes("<form action=/find><input name=part aria-label=Search></form>" + form(field("Code", "code")+saveButton)).stopsAs(run.WriteHeld),
		offers("box reworded", "Send me weekly offers").sends("/save offers=on").revised(),
		offers("box says the opposite", "Do not send me offers").stopsAs(run.TargetNotFound),
		lesson("heal stays in the row", `Reserve "Kettle"`, rows("Reserve"), Click("[value=Kettle]")).asked(`Reserve "Lamp"`).becomes(rows("Reserve item")).
			sends("/save hold=Lamp").revised(),
		lesson("link keeps its words and leads elsewhere", "Open the report", "<a href=/report>Report</a>", Click("a")).serving("/report", HTML("<h1>Sales</h1>")).
			becomes("<a href=/abuse>Report abuse</a>").stopsAs(run.TargetNotFound),

		lesson("healed button asks for the opposite", "Follow the shop", `<button onclick="post('/follow', {on: true}).then(() => say('Saved'))">Follow</button>`+js(""), Click("button")).
			becomes(`<button onclick="post('/follow', {on: false}).then(() => say('Saved'))">Remove follow</button>` + js("")).stopsAs(run.TargetNotFound),
		addPart("healed write has another hidden action", form("<input type=hidden name=action value=add>"+partField+saveButton)).
			becomes(form("<input type=hidden name=action value=purge>" + partField + "<button>Save part</button>")).stopsAs(run.WriteHeld),
		addPart("same button, another mutation", byFetch("Save", `post('/graphql', {query: 'mutation { addPart { id } }'})`)).
			becomes(byFetch("Save part", `post('/graphql', {query: 'mutation { dropPart { id } }'})`)).stopsAs(run.WriteHeld),
		guarded("healed write is the learned one", add).overTLS().sends(`/parts {"part":"Washer"}`).revised(),
		guarded("healed write has another path", purge).overTLS().stopsAs(run.WriteHeld),
		guarded("healed write has another method", `post('/parts', {part: part.value}, 'DELETE')`).stopsAs(run.WriteHeld),
		guarded("healed write has another field", `post('/parts', {part: part.value, replaceAll: true})`).stopsAs(run.WriteHeld),
		addPart("healed write in a cross-origin frame", "<iframe title=Parts src=@OTHER@/inner></iframe>", "iframe").serving("/inner", HTML(byFetch("Save", add))).
			changing("/inner", HTML(byFetch("Save part", purge))).stopsAs(run.WriteHeld),
		addPart("healed write has another action in its query", "<form method=post action=/save?action=add>"+partField+saveButton+"</form>").
			becomes("<form method=post action=/save?action=purge>" + partField + "<button>Save part</button></form>").stopsAs(run.WriteHeld),

		addPart("newsletter popup", partForm).
			becomes(partForm + popup(postButton("Subscribe", "news", "yes")+"<button onclick=popup.remove()>No thanks</button>")).sends(partWrite),
		addPart("popup after the typing", partForm).becomes(partForm + "<template id=later>" + popup("Need help? <button aria-label=Close onclick=popup.remove()>×</button>") +
			"</template>" + js(`part.oninput = () => document.body.append(later.content)`)).sends(partWrite),
		addPart("popup whose only button submits", partForm).becomes(partForm + popup("New terms. "+postButton("Got it", "terms", "agreed"))).stopsAs(run.TargetCovered),
		addPart("popup whose only button writes by script", partForm).
			becomes(partForm + popup(`New prices. <button onclick="post('/agree', 1).then(() => popup.remove())">Got it</button>`) + js("")).stopsAs(run.TargetCovered),
		addPart("popup that writes after it has closed", partForm).
			becomes(partForm + popup(`New prices. <button onclick="popup.remove(); document.oninput = () => post('/agree', 1)">Got it</button>`) + js("")).sends(partWrite),
		addPart("popup with a Save of its own", partForm).becomes(partForm + popup("Preferences "+postButton("Save", "prefs", "all"))).stopsAs(run.TargetCovered),
		lesson("taught cookie notice is gone", `Add part "Bolt"`, partForm+cookies, Click("#agree"), Fill("#part", "Bolt"), Click("#save")).becomes(partForm).sends("/save part=Bolt"),
	})
}
