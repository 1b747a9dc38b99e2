package e2e

import (
	"net/http"
	"testing"
	"time"

	. "rote/internal/e2e/rig"
)

func TestAFormThatAChoiceHasRedrawnIsWaitedFor(t *testing.T) {
	t.Parallel()
	body := form(`<select id=bin name=bin aria-label=Fach><option>Nord<option>Ost<option>West</select><input id=stale type=hidden name=stale value=ja>`+saveButton) +
		js(`bin.onchange = () => setTimeout(async () => { await (await post('/redraw', bin.value)).text(); stale.remove() }, 150)`)
	slowly := func(w http.ResponseWriter, r *http.Request) {
		time.Sleep(200 * time.Millisecond)
		HTML("<p>Formular</p>")(w, r)
	}
	runCases(t, []pageCase{
		lesson("by a POST", `Use bin "Ost"`, body, Select("#bin", "Ost"), Click("#save")).serving("POST /redraw", slowly).
			asked(`Use bin "West"`).sends(`/redraw "West"`, "/save bin=West"),
	})
}
