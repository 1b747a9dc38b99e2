package e2e

import (
	"strings"
	"testing"

	. "rote/internal/e2e/rig"
	"rote/internal/model/run"
)

func TestPagesWithRows(t *testing.T) {
	drop := postButton("Remove", "drop", "@")
	remove := func(name, body string) pageCase {
		return lesson(name, `Remove "Kettle"`, body, Click(`[value="Kettle"]`)).asked(`Remove "Lamp"`)
	}
	const lamp = "/save drop=Lamp"
	card := "<div class=box><div class=title>@</div><div class=price>In stock</div>" + drop + "</div>"
	soldCard := "<div class=box><div class=title>@</div><div class=price>Sold</div></div>"
	grid := func(cards string) string { return "<div style='display:flex;gap:2em'>" + cards + "</div>" }
	table := func(head string, rows ...string) string {
		return "<table><tr>" + repeated("<th>@", strings.Fields(head)...) + "<th></tr>" + strings.Join(rows, "") + "</table>"
	}
	row := func(id string, cells ...string) string {
		return "<tr>" + repeated("<td>@", cells...) + "<td>" + repeated(drop, id) + "</tr>"
	}
	stock := table("Item Replaces", row("Mug", "Mug", "Cup"), row("Kettle", "Kettle", "Pot"))
	twoTables := "<h2>Stock</h2>" + stock + "<h2>Archive</h2>" + table("Item Replaces", row("Lamp", "Lamp", "Wok"))
	flat := "<h3>@</h3><p>Ships in a day.</p>" + drop
	related := func(name, other string) string {
		return "<div class=box><h4>" + name + "</h4><p>Goes with <a href=/x>" + other + "</a></p>" + repeated(drop, name) + "</div>"
	}
	shelf := func(name string, items ...string) string {
		return "<li><span>" + name + "</span><ul>" + repeated("<li><span>@</span>"+postButton("Remove", "drop", name+"/@")+"</li>", items...) + "</ul></li>"
	}
	fromShelf := func(name string) pageCase {
		return lesson(name, `Remove "Kettle" from shelf "North"`, "<ul>"+shelf("North", "Mug", "Kettle")+shelf("South", "Kettle", "Lamp")+"</ul>",
			Click(`[value="North/Kettle"]`)).asked(`Remove "Lamp" from shelf "South"`)
	}
	folder := func(name, inside string) string { return "<li><span>" + name + "</span>" + inside + "</li>" }
	address := func(kind string) string {
		return "<fieldset><legend>" + kind + "</legend><label>Street <input name=" + kind + "></label></fieldset>"
	}
	street := func(name string) pageCase {
		return lesson(name, `Ship to "Quay 1"`, form(address("Billing")+address("Shipping")+saveButton), Fill("[name=Shipping]", "Quay 1"), Click("#save"))
	}
	tick := func(items ...string) string {
		return form("<table><tr><th><th>Item</tr>" + repeated(`<tr><td><input type=checkbox name=pick value="@"><td>@</tr>`, items...) + "</table>" + saveButton)
	}
	panel := func(name string) string {
		return "<section><h2>" + name + "</h2>" + postButton("Reset", "reset", name) + "</section>"
	}
	resetAlerts := func(name, body string) pageCase {
		return lesson(name, "Reset the alerts", body, Click("[value=Alerts]"))
	}
	divGrid := func(items ...string) string {
		return "<div role=grid><div role=row><div role=columnheader>Item</div><div role=columnheader>Do</div></div>" +
			repeated("<div role=row><div role=gridcell>@</div><div role=gridcell>"+drop+"</div></div>", items...) + "</div>"
	}
	twoLines := func(items ...string) string {
		return "<table>" + repeated("<tr><td>@<td>In stock</tr><tr><td colspan=2>"+drop+"</tr>", items...) + "</table>"
	}
	kebab := func(items ...string) string {
		return "<table>" + repeated(`<tr><td>@<td><button id=@ aria-label=Actions onclick="chosen = id; menu.hidden = false">⋮</button></tr>`, items...) +
			`</table><div id=menu role=menu hidden><button role=menuitem onclick="menu.hidden = true; post('/drop', chosen).then(() => say('Removed'))">Remove</button></div>` + js("")
	}
	bySlug := func(items ...string) string {
		var rows string
		for _, item := range items {
			name, slug, _ := strings.Cut(item, "=")
			rows += "<tr><td>" + name + "<td><form method=post action=/items/" + slug + "/delete><button value=" + name + ">Remove</button></form></tr>"
		}
		return "<table>" + rows + "</table>"
	}

	runCases(t, []pageCase{
		remove("grid of plain divs", grid(repeated(card, "Mug", "Kettle", "Lamp"))).sends(lamp),
		remove("taught on the only card", grid(repeated(card, "Kettle"))).becomes(grid(repeated(card, "Mug", "Lamp", "Kettle"))).sends(lamp),
		remove("the only card is another", grid(repeated(card, "Kettle"))).stopsAs(run.ValueNotOnPage),
		remove("card without the button", grid(repeated(card, "Mug", "Kettle"))).
			becomes(grid(repeated(soldCard, "Lamp") + repeated(card, "Mug"))).stopsAs(run.TargetNotFound),
		remove("value only in another card's link", grid(related("Mug", "Tray")+related("Kettle", "Tray"))).
			becomes(grid(related("Mug", "Lamp") + related("Kettle", "Tray"))).stopsAs(run.TargetNotFound),
		remove("value also in another column", stock).becomes(table("Item Replaces", row("Torch", "Torch", "Lamp"), row("Lamp", "Lamp", "Candle"))).sends(lamp),
		remove("value only in another column", stock).becomes(table("Item Replaces", row("Torch", "Torch", "Lamp"))).stopsAs(run.ValueNotOnPage),
		remove("columns reordered", stock).becomes(table("Replaces Item", row("Torch", "Lamp", "Torch"), row("Lamp", "Candle", "Lamp"))).sends(lamp),
		remove("table without headers", "<table>"+row("Mug", "Mug", "Cup")+row("Kettle", "Kettle", "Pot")+"</table>").
			becomes("<table>" + row("Torch", "Torch", "Lamp") + row("Lamp", "Lamp", "Candle") + "</table>").sends(lamp),
		remove("name goes on in bold", stock).becomes(table("Item Replaces", row("Shade", "Lamp <b>shade</b>", "Cup"))).stopsAs(run.ValueNotOnPage),
		remove("table became cards", stock).becomes(grid(repeated(card, "Mug", "Lamp"))).sends(lamp),
		remove("grid made of roles", divGrid("Mug", "Kettle", "Lamp")).sends(lamp),
		remove("button on a row without words is not learned by position", twoLines("Mug", "Kettle", "Lamp")).stopsAs(run.NoSkill),
		remove("flat list under headings", repeated(flat, "Mug", "Kettle", "Lamp")).sends(lamp),
		remove("flat list taught with one entry", repeated(flat, "Kettle")).becomes(repeated(flat, "Mug", "Lamp")).sends(lamp),
		remove("flat entry without the button", repeated(flat, "Kettle")).becomes("<h3>Lamp</h3><p>Sold.</p>" + repeated(flat, "Mug")).stopsAs(run.TargetNotFound),
		remove("terms and definitions", "<dl>"+repeated("<dt>@<dd>"+drop, "Mug", "Kettle", "Lamp")+"</dl>").sends(lamp),
		remove("only a child has the button", "<ul>"+folder("Mug", repeated(drop, "Mug"))+folder("Kettle", repeated(drop, "Kettle"))+"</ul>").
			becomes("<ul>" + folder("Lamp", "<ul>"+folder("Bulb", repeated(drop, "Bulb"))+"</ul>") + "</ul>").stopsAs(run.ValueNotOnPage),
		fromShelf("row inside a row").sends("/save drop=South/Lamp"),
		fromShelf("inner row under another outer row").becomes("<ul>" + shelf("North", "Lamp") + shelf("South", "Mug") + "</ul>").stopsAs(run.TargetNotFound),
		remove("slug in the row's path", bySlug("Mug=stoneware", "Kettle=boiler", "Lamp=desk-light")).sends("/items/desk-light/delete"),
		lesson("row that the task names without quotes", "Remove the kettle", stock, Click("[value=Kettle]")).
			becomes(table("Item Replaces", row("Mug", "Mug", "Cup"))).stopsAs(run.TargetNotFound),
		lesson("box in a row", `Pick "Kettle"`, tick("Mug", "Kettle", "Lamp"), Check("[value=Kettle]"), Click("#save")).asked(`Pick "Lamp"`).sends("/save pick=Lamp"),
		lesson("menu that all rows share", `Remove "Kettle"`, kebab("Mug", "Kettle", "Lamp"), Click("#Kettle"), Click("[role=menuitem]")).
			asked(`Remove "Lamp"`).sends(`/drop "Lamp"`),
		remove("card's name has a second part", grid(repeated(card, "Mug", "Kettle"))).
			becomes(grid(strings.Replace(repeated(card, "Lamp"), ">Lamp<", "><span>Lamp</span> <span>shade</span><", 1) + repeated(card, "Mug"))).stopsAs(run.TargetNotFound),
		lesson("row is in another table than the task names", `Remove "Kettle" from stock`, twoTables, Click("[value=Kettle]")).
			asked(`Remove "Lamp" from stock`).stopsAs(run.ValueNotOnPage),
		lesson("value picks the table", `Remove "Kettle" from "Stock"`, twoTables, Click("[value=Kettle]")).asked(`Remove "Lamp" from "Archive"`).sends(lamp),
		lesson("row is in another table than the value picks", `Remove "Kettle" from "Stock"`, twoTables, Click("[value=Kettle]")).
			asked(`Remove "Lamp" from "Stock"`).stopsAs(run.ValueNotOnPage),
		street("fieldsets swapped").becomes(form(address("Shipping") + address("Billing") + saveButton)).sends("/save Billing=&Shipping=Quay 1"),
		street("fieldset gone").becomes(form(address("Billing") + saveButton)).stopsAs(run.TargetNotFound),
		resetAlerts("section gone", panel("Theme")+panel("Alerts")).becomes(panel("Theme")).stopsAs(run.TargetNotFound),
		resetAlerts("the only section is another", panel("Alerts")).becomes(panel("Passwords")).stopsAs(run.TargetNotFound),
		lesson("each row's field is named after it", `Order "3" of "Kettle"`, form("<table>"+repeated("<tr><td>@<td><input name=@></tr>", "Kettle", "Lamp")+"</table>"+saveButton),
			Fill("[name=Kettle]", "3"), Click("#save")).asked(`Order "10" of "Lamp"`).sends("/save Kettle=&Lamp=10"),
	})
}
