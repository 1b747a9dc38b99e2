package e2e

import (
	"testing"

	. "rote/internal/e2e/rig"
	"rote/internal/model/run"
)

func TestPagesThatADescriptionCouldMisread(t *testing.T) {
	crew := []string{"Mia Fox", "Eli Roe"}
	tour := "<div>Depot</div><div>" + form("<label>Driver <select id=driver name=driver>"+repeated("<option>@", crew...)+"</select></label>"+
		repeated("<label><input type=checkbox name=tell value=1> @</label>", crew...)+saveButton) + "</div>"
	group := func(legend, value string) string {
		return "<fieldset><legend>" + legend + "</legend>" + postButton("Ship", "ship", value) + "</fieldset>"
	}
	ship := func(name, before, after string) pageCase {
		return lesson(name, "Ship the crates", before, Click("[value=crates]")).becomes(after)
	}
	books := "<table><tr><th>Title<th></tr><tr><td>Atlas<td>" + postButton("Lend", "lend", "1") + "<tr><td>Sailor’s knots<td>" + postButton("Lend", "lend", "2") + "</table>"
	runCases(t, []pageCase{
		lesson("the value is also a box's label", `Give the tour to "Mia Fox"`, tour, Select("#driver", "Mia Fox"), Click("#save")).
			asked(`Give the tour to "Eli Roe"`).sends("/save driver=Eli Roe"),
		addPart("a field is called children", "<div>"+form(partField+field("Children", "children")+saveButton)+"</div><div>Help</div>").sends("/save children=&part=Washer"),
		addPart("a time stands before a field", "<p>just now</p>"+form("<input id=part name=part>"+saveButton)).
			becomes("<p>2 minutes ago</p>" + form("<input id=part name=part>"+saveButton)).sends(partWrite),
		ship("a legend counts", group("Crates (2)", "crates"), group("Crates (11)", "crates")).sends("/save ship=crates"),
		ship("only its number tells a legend from the next", group("Bay (1)", "barrels")+group("Bay (2)", "crates"), group("Bay (1)", "barrels")).stopsAs(run.TargetNotFound),
		ship("a legend holds a script", group("Crates<script>// a</script>", "crates"), group("Crates<script>// b</script>", "crates")).sends("/save ship=crates"),
		lesson("the row curls an apostrophe", `Lend "Atlas"`, books, Click("[value='1']")).asked(`Lend "Sailor's knots"`).sends("/save lend=2"),
		lesson("the taught row curled an apostrophe", `Lend "Sailor's knots"`, books, Click("[value='2']")).asked(`Lend "Atlas"`).sends("/save lend=1"),
	})
}
