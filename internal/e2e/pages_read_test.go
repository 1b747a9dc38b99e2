package e2e

import (
	"testing"
	"time"

	. "rote/internal/e2e/rig"
	"rote/internal/model/run"
	"rote/internal/model/skill"
)

func TestPagesThatAreRead(t *testing.T) {
	const late = 400 * time.Millisecond
	reading := func(name, body string) pageCase { return lesson(name, "Read the balance", body, Read("#it", "it")) }
	facts := "<dl><dt>Limit<dd>500.00<dt>Balance<dd id=it>20.00</dl>"
	fetched := func(placeholder string) string {
		return "<p>Balance: <span id=it>" + placeholder + "</span></p>" + js(`fetch('/balance').then(r => r.json()).then(text => it.textContent = text)`)
	}
	tile := func(label, value string) string {
		return "<div class=stat><div class=value>" + value + "</div><div class=label>" + label + "</div></div>"
	}
	tiles := func(name string) pageCase {
		return lesson(name, "Read the returns", tile("Orders", "80")+tile("Visits", "900")+tile("Returns", "4"), Read(".stat:nth-child(3) .value", "it"))
	}
	prices := "<table><tr><th>Item<th>Price<th>Stock<tr><td>Mug<td>4.00<td>9<tr><td>Kettle<td id=it>30.00<td>2</table>"
	price := func(name string) pageCase {
		return lesson(name, `Read the price of "Kettle"`, prices, Read("#it", "it")).asked(`Read the price of "Lamp"`)
	}
	orders := func(head, rows string) string {
		return "<h2>Orders</h2><table id=it><thead><tr>" + head + "<tbody id=rows>" + rows + "</table>"
	}
	table := func(name string) pageCase {
		return lesson(name, "List the orders", orders("<th>No<th>Shop", "<tr><td>1<td>Acme"), Read("#it", "it"))
	}
	quote := func(name string) pageCase {
		return lesson(name, `Quote "Bolt"`, partField+"<button id=go>Quote</button><p>Price: <b id=it>0.00</b></p>"+
			js(`go.onclick = async () => it.textContent = await (await fetch('/quote')).json()`), Fill("#part", "Bolt"), Click("#go"), Read("#it", "it")).
			serving("/quote", answerJSON(`"3.10"`))
	}

	runCases(t, []pageCase{
		reading("value moved", facts).becomes("<dl><dt>Balance<dd>75.10<dt>Limit<dd id=it>500.00</dl>").reads(`{"it":"75.10"}`),
		reading("label gone", facts).becomes("<dl><dt>Limit<dd>500.00<dt>Overdue<dd id=it>9.00</dl>").stopsAs(run.TargetNotFound),
		reading("words in place of an amount", facts).becomes("<dl><dt>Balance<dd id=it>Unavailable</dl>").stopsAs(run.EffectMissing),
		reading("zero until it has loaded", fetched("0.00")).serving("/balance", answerJSON(`"20.00"`)).changing("/balance", Slow(late, answerJSON(`"75.10"`))).reads(`{"it":"75.10"}`),
		reading("zero because it failed to load", fetched("0.00")).serving("/balance", answerJSON(`"20.00"`)).changing("/balance", Status(500, "")).stopsAs(run.SiteUnreachable),
		reading("value in a field", "<label>Balance <input id=it readonly value=20></label>").becomes("<label>Balance <input readonly value=75></label>").reads(`{"it":"75"}`),
		tiles("label under its value").becomes(tile("Visits", "950") + tile("Orders", "82") + tile("Returns", "6")).reads(`{"it":"6"}`),
		tiles("its tile is gone").becomes(tile("Visits", "950") + tile("Orders", "82")).stopsAs(run.TargetNotFound),
		price("cell by row and column").becomes("<table><tr><th>Item<th>Stock<th>Price<tr><td>Lamp<td>7<td>18.00<tr><td>Kettle<td>2<td id=it>30.00</table>").reads(`{"it":"18.00"}`),
		price("its row is gone").stopsAs(run.ValueNotOnPage),
		table("table gains a column").becomes(orders("<th>Shop<th>No<th>Paid", "<tr><td>Acme<td>2<td>Yes")).reads(`{"it":[{"Shop":"Acme","No":"2","Paid":"Yes"}]}`),
		table("rows come late").becomes(orders("<th>No<th>Shop", "")+js(`fetch('/rows').then(r => r.json()).then(html => rows.innerHTML = html)`)).
			changing("/rows", Slow(late, answerJSON(`"<tr><td>5<td>Forge"`))).reads(`{"it":[{"No":"5","Shop":"Forge"}]}`),
		table("no rows").becomes(orders("<th>No<th>Shop", "<tr><td colspan=2>No orders yet")).reads(`{"it":[]}`),
		table("another table in its place").becomes(orders("<th>Day<th>Visits", "<tr><td>1<td>40")).stopsAs(run.EffectMissing),
		lesson("list under its heading", "List what is low", "<h2>Full</h2><ul><li>Mug</ul><h2>Low</h2><ul><li>Lamp</ul>", Read("ul:last-of-type", "it")).
			becomes("<h2>Low</h2><ul><li>Tray<li>Pot</ul><h2>Full</h2><ul><li>Lamp</ul>").reads(`{"it":["Tray","Pot"]}`),
		quote("old value until the answer").changing("/quote", Slow(late, answerJSON(`"4.25"`))).reads(`{"it":"4.25"}`),
		quote("old value after a failed answer").changing("/quote", Status(500, "")).stopsAs(run.SiteUnreachable),
		lesson("read, go back and write", "Check the balance and reorder", "<a href=/account>Account</a>"+postButton("Reorder", "again", "yes"),
			Click("a"), Read("#it", "it"), skill.Step{Action: skill.Back}, Click("button")).serving("/account", HTML(facts)).reads(`{"it":"20.00"}`).sends("/save again=yes"),
	})
}
