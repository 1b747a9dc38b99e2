package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"testing"

	. "rote/internal/e2e/rig"
	"rote/internal/model/run"
)

func TestPagesWithATwinPastTheEdge(t *testing.T) {
	const size = 3
	linked := func(names string) http.HandlerFunc {
		return Render(func(r *http.Request) string {
			all := strings.Fields(names)
			at, _ := strconv.Atoi(r.FormValue("s")) // the first page has none
			body := "<table><tr><th>Boot<th></tr>"
			for _, name := range all[at*size : min(at*size+size, len(all))] {
				body += "<tr><td>" + name + "<td>" + postButton("Kranen", "lift", name)
			}
			body += "</table><div>"
			if at > 0 {
				body += fmt.Sprintf("<a href='/?s=%d'>‹</a> ", at-1)
			}
			if at*size+size < len(all) {
				body += fmt.Sprintf("<a href='/?s=%d'>›</a>", at+1)
			}
			return body + "</div>"
		})
	}
	lift := func(name, names, boat string) pageCase {
		return lesson(name, `Lift "Bora"`, "", Click("[value=Bora]")).serving("/", linked(names)).asked(`Lift "` + boat + `"`)
	}
	// scripted pages through the boats by a button, once #open has been pressed if it is there.
	scripted := func(names, opener string) string {
		return opener + "<ul id=list></ul><button id=on>›</button>" + js(`var all = `+string(Must(json.Marshal(strings.Fields(names))))+`, at = 0;
			var draw = () => list.innerHTML = all.slice(at, at + 3).map(n => '<li><span>' + n + '</span> <button value=' + n + '>Lift</button>').join('');
			on.onclick = () => { at += 3; setTimeout(draw, 200) }; window.show ? show.onclick = draw : draw();
			list.onclick = e => post('/lift', e.target.value).then(() => say('Lifted'))`)
	}
	byScript := func(name, names string) pageCase {
		return lesson(name, `Lift "Bora"`, scripted(names, ""), Click("[value=Bora]")).asked(`Lift "Cleo"`)
	}
	unseen := func(name, names string) pageCase {
		return lesson(name, `Lift "Bora"`, scripted(names, "<button id=show>Boats</button>"), Click("#show"), Click("[value=Bora]")).asked(`Lift "Cleo"`)
	}
	onSecond := lift("a twin ends the page before", "Alba Bora Cleo Cleo Dory", "Cleo").stopsAs(run.ValueAmbiguous)
	onSecond.startAgain = "/?s=1"
	runCases(t, []pageCase{
		lift("a twin begins the next page", "Alba Bora Cleo Cleo Dory", "Cleo").stopsAs(run.ValueAmbiguous),
		lift("the next page has none", "Alba Bora Cleo Cleopatra Dory", "Cleo").sends("/save lift=Cleo"),
		onSecond,
		byScript("a script turns to a twin", "Zora Bora Cleo Cleo Dory").stopsAs(run.ValueAmbiguous),
		byScript("a script turns to others", "Alba Bora Cleo Dory Echo").sends(`/lift "Cleo"`),
		unseen("the next page of a sorted list cannot be seen", "Alba Bora Cleo Dory Echo").stopsAs(run.ValueAmbiguous),
		unseen("that of an unsorted list need not be", "Zora Bora Cleo Dory Echo").sends(`/lift "Cleo"`),
	})
}
