package e2e

import (
	"testing"

	. "rote/internal/e2e/rig"
	"rote/internal/model/run"
)

func TestPagesThatCannotTakeTheCallersValue(t *testing.T) {
	t.Parallel()
	entry := func(attributes string) string {
		return form("<label>Entry <input id=entry name=entry " + attributes + "></label><button id=save>Save</button>")
	}
	bad := func(name, attributes, taught, given string) pageCase {
		return pageCase{
			name: name, task: `Enter "` + taught + `"`, again: `Enter "` + given + `"`, steps: Steps(Fill("#entry", taught), Click("#save")),
			before: page(entry(attributes)), stops: run.ValueRejected,
		}
	}
	runCases(t, []pageCase{
		bad("a day that does not exist", "type=date", "2027-03-04", "2027-02-30"),
		bad("no colour", "type=color", "#112233", "reddish"),
		bad("past a range's end", "type=range max=60", "20", "75"),
		bad("no number", "type=number", "20", "many"),
		bad("nothing for a required field", "required", "bolt", ""),
		bad("a pattern keeps the button disabled", `pattern="[a-z]+" oninput="save.disabled = !validity.valid"`, "bolt", "B0LT"),
		bad("a date field that has stopped taking dates", "type=date", "2027-03-04", "2027-05-06").
			becomes(entry(`type=date onchange="value = ''"`)).stopsAs(run.ValueNotHeld),
	})
}
