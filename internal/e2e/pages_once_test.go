package e2e

import (
	"net/http"
	"testing"

	. "rote/internal/e2e/rig"
	"rote/internal/model/run"
)

// brokenOff begins to answer 200 with a confirmation, and hangs up.
func brokenOff(w http.ResponseWriter, r *http.Request) {
	HTML(`<h1>Finished</h1><p role=status>The record was saved.</p>`)(w, r)
	_ = http.NewResponseController(w).Flush()
	panic(http.ErrAbortHandler)
}

func TestAWriteWithABadAnswerIsSentOnceAndIsNoSuccess(t *testing.T) {
	t.Parallel()
	trusting := field("Part", "part") + `<button onclick="fetch('/save', {method: 'POST', body: new URLSearchParams({part: window.part.value})})
		.then(answer => { if (answer.ok) note.textContent = 'The record was saved.' })">Add</button><p id=note role=status></p>`
	var cases []pageCase
	for name, c := range map[string]struct {
		page   string
		answer http.HandlerFunc
		stops  run.Reason
	}{
		"a form gets a 408":                              {addForm, Status(http.StatusRequestTimeout, "Too slow."), run.WriteUnanswered},
		"a form gets a 421":                              {addForm, Status(http.StatusMisdirectedRequest, "Not here."), run.WriteRefused},
		"a form's answer breaks off":                     {addForm, brokenOff, run.WriteUnanswered},
		"an answer breaks off that a script never reads": {trusting, brokenOff, run.WriteUnanswered},
	} {
		for scheme, tls := range map[string]bool{"http": false, "https": true} {
			cases = append(cases, pageCase{
				name: name + " over " + scheme, tls: tls, task: `Add part "bolt"`, again: `Add part "nut"`, steps: Steps(Fill("#part", "bolt"), Click("button")),
				before: page(c.page), after: Pages{"POST /save": c.answer}, writes: []string{"/save part=nut"}, stops: c.stops,
			})
		}
	}
	runCases(t, cases)
}
