package e2e

import (
	"net/http"
	"testing"
	"time"

	. "rote/internal/e2e/rig"
	"rote/internal/model/run"
)

func TestPagesWithEffects(t *testing.T) {
	byFetch := func(code string) string {
		return partField + saveButton + "<ul id=parts></ul>" + js(`save.onclick = async () => { `+code+` }`)
	}
	const sentJSON = `/parts "Washer"`
	// told shows whatever the site answers, and the answer changes.
	told := func(name, taught, now string) pageCase {
		return addPart(name, byFetch(`say(await (await post('/parts', part.value)).json())`)).
			serving("POST /parts", answerJSON(`"`+taught+`"`)).changing("POST /parts", answerJSON(`"`+now+`"`)).sends(sentJSON)
	}
	// landing redirects to a page that changes.
	landing := func(name, taught, now string) pageCase {
		return addPart(name, partForm).serving("/done", HTML(taught)).changing("/done", HTML(now)).sends(partWrite)
	}
	answered := func(name, taught, now string) pageCase {
		return addPart(name, partForm).serving("POST /save", HTML(taught)).changing("POST /save", HTML(now)).sends(partWrite)
	}
	optimistic := func(name string, now http.HandlerFunc) pageCase {
		return addPart(name, byFetch(`const item = parts.appendChild(document.createElement('li')); item.textContent = part.value;
			const reply = await post('/parts', part.value); if (!reply.ok || !(await reply.json()).ok) item.remove()`)).
			serving("POST /parts", answerJSON(`{"ok":true}`)).changing("POST /parts", now).sends(sentJSON)
	}
	// lateBody sends the status at once and the body after it, as a streaming server does.
	lateBody := func(body string) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Type", "application/json")
			_ = http.NewResponseController(w).Flush()
			Slow(150*time.Millisecond, answerJSON(body))(w, r)
		}
	}
	graphQL := func(operation string) string {
		return byFetch(`await post('/graphql', {query: 'mutation ` + operation + ` { ok }', variables: {part: part.value}}); say('Saved')`)
	}
	rest := func(method, id string) string {
		return byFetch(`await post('/api/parts/` + id + `', part.value, '` + method + `'); say('Saved')`)
	}
	formatted := func(name, attributes, taught, again string) pageCase {
		return lesson(name, `Enter "`+taught+`"`, form("<label>Entry <input id=entry name=entry "+attributes+"></label>"+saveButton), Fill("#entry", taught), Click("#save")).
			asked(`Enter "` + again + `"`)
	}
	toggle := func(on string) string {
		return `<button id=go role=switch aria-checked=` + on + `>Gift wrap</button>` +
			js(`go.onclick = () => { go.ariaChecked = go.ariaChecked != 'true'; post('/wrap', go.ariaChecked) }`)
	}

	runCases(t, []pageCase{
		addPart("GraphQL mutation", graphQL("AddPart")).sends(`/graphql {"query":"mutation AddPart { ok }","variables":{"part":"Washer"}}`),
		addPart("PUT with another id", rest("PUT", "9f1c2e7a")).becomes(rest("PUT", "40be77d1")).serving("PUT /api/parts/9f1c2e7a", answerJSON("{}")).
			changing("PUT /api/parts/40be77d1", answerJSON("{}")).sends(`/api/parts/40be77d1 "Washer"`),
		addPart("DELETE by the value's slug", byFetch(`await fetch('/api/parts/' + part.value.toLowerCase(), {method: 'DELETE'}); say('Removed')`)).
			serving("DELETE /api/parts/bolt", answerJSON("{}")).serving("DELETE /api/parts/washer", answerJSON("{}")).sends("/api/parts/washer"),
		addPart("second write fails", byFetch(`await post('/parts', part.value); say('Saved'); await post('/publish', 1)`)).
			changing("POST /publish", Status(500, "")).sends(sentJSON, "/publish 1").stopsAs(run.WriteUnanswered),
		addPart("says saved and sends nothing", byFetch(`await post('/parts', part.value); say('Saved')`)).becomes(byFetch(`say('Saved')`)).stopsAs(run.WriteNotSent),
		addPart("form posts elsewhere", partForm).becomes("<form method=post action=/purge>" + partField + saveButton + "</form>").stopsAs(run.WriteHeld),
		addPart("analytics fail", byFetch(`post('/beacon/click', 1); await post('/parts', part.value); say('Saved')`)).
			changing("POST /beacon/click", Status(500, "")).sends(sentJSON),

		told("other id and date", "Part P-1042 saved on 3 March 2031 at 09:15", "Part P-77 saved on 28 November 2031 at 17:02"),
		told("confirmation reworded", "Part saved.", "Your part has been saved successfully!").stopsAs(run.EffectMissing),
		told("a count needs a plural", "1 part in the bin", "3 parts in the bin"),
		told("a long value is cut short", "Stored Bolt", "Stored Washer, galv…").asked(`Add part "Washer, galvanised"`).sends(`/parts "Washer, galvanised"`),
		told("an amount is formatted", "Stored Bolt", "Stored 1,200.00").asked(`Add part "1200"`).sends(`/parts "1200"`),
		told("a silent page now has a calm refusal", "", "Your plan is full.").stopsAs(run.WriteRefused),
		told("a silent page now confirms", "", "Saved.").stopsAs(run.EffectMissing),
		told("only a draft", "Part saved.", "Part saved as a draft.").stopsAs(run.EffectMissing),
		told("another part confirmed", "Saved Bolt.", "Saved Washer kit.").stopsAs(run.EffectMissing),
		told("count of none", "2 records updated.", "0 records updated.").stopsAs(run.EffectMissing),
		told("failures counted", "Imported 4, skipped 0.", "Imported 3, skipped 1.").stopsAs(run.EffectMissing),
		told("refusal in Finnish", "Osa tallennettu.", "Osa on jo olemassa.").stopsAs(run.EffectMissing),
		answered("plain refusal under the same heading", "<h1>Parts</h1><p>Stored.</p>", "<h1>Parts</h1><p>The store is not taking parts.</p>").stopsAs(run.EffectMissing),
		answered("calm refusal that repeats the value", "<h1>Bolt</h1><p>Added to the catalogue.</p>", "<h1>Washer</h1><p>Your plan allows ten parts. Upgrade to add more.</p>").
			stopsAs(run.EffectMissing),
		landing("flash turns into a warning", "<div class=flash>Part added</div><h1>Parts</h1>", "<div class=flash>Monthly limit reached</div><h1>Parts</h1>").stopsAs(run.EffectMissing),
		landing("same address with a refusal in Polish", "<p>Zapisano część.</p>", "<p>Magazyn jest zamknięty.</p>").stopsAs(run.EffectMissing),
		landing("landing page has other news", "<h1>Parts</h1><p role=status>Part added</p><p>Open until six.</p>", "<h1>Parts</h1><p role=status>Part added</p><p>We are not open on Sunday.</p>"),
		addPart("refusal only in the address", partForm).serving("/list", HTML("<h1>Parts</h1>")).serving("POST /save", Redirect("/list")).
			changing("POST /save", Redirect("/list?error=quota")).sends(partWrite).stopsAs(run.WriteRefused),
		addPart("sent back to the form", partForm).changing("POST /save", Redirect("/")).sends(partWrite).stopsAs(run.EffectMissing),
		optimistic("optimistic list", answerJSON(`{"ok":true}`)),
		optimistic("optimistic list and a 409", Status(409, "")).stopsAs(run.WriteRefused),
		optimistic("optimistic list taken back", lateBody(`{"ok":false}`)).stopsAs(run.WriteRefused),

		formatted("mask adds dashes", `oninput="value = value.replace(/-/g, '').replace(/(...)(?=.)/g, '$1-')"`, "ABCDEF", "KLMNOP").sends("/save entry=KLM-NOP"),
		formatted("amount formatted on blur", `onblur="value = Number(value).toFixed(2)"`, "12", "7.5").sends("/save entry=7.50"),
		formatted("decimal point dropped", `oninput="value = value.replace(/\D/g, '')"`, "12", "7.5").stopsAs(run.ValueRejected),
		formatted("amount capped on blur", `onblur="value = Math.min(value, 100)"`, "12", "250").stopsAs(run.WriteHeld),
		formatted("amount multiplied on blur", `onblur="if (value < 10) value *= 10"`, "12", "5").stopsAs(run.WriteHeld),
		lesson("choice wipes an earlier field", `Add part "Bolt"`, form(partField+"<select name=bin aria-label=Bin><option>A<option>B</select>"+saveButton),
			Fill("#part", "Bolt"), Select("select", "B"), Click("#save")).
			becomes(form(partField + `<select name=bin aria-label=Bin onchange="form.reset(); value = 'B'"><option>A<option>B</select>` + saveButton)).stopsAs(run.ValueNotHeld),
		lesson("switch is already on", "Turn gift wrap on", toggle("false"), Click("#go")).becomes(toggle("true")),
		addPart("a passing plain message is another", byFetch(`const words = await (await post('/parts', part.value)).json();
			parts.before(Object.assign(document.createElement('div'), {id: 'word', textContent: words})); setTimeout(() => word.remove(), 1200)`)).
			serving("POST /parts", answerJSON(`"All set"`)).changing("POST /parts", answerJSON(`"Read-only mode"`)).sends(sentJSON).stopsAs(run.EffectMissing),
	})
}
