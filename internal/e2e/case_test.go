package e2e

import (
	"cmp"
	"encoding/json"
	"slices"
	"sync"
	"testing"

	"rote/internal/app"
	. "rote/internal/e2e/rig"
	"rote/internal/model/run"
	"rote/internal/model/skill"
)

const (
	// caseTimeoutMS is short, because every case that must stop waits it out.
	caseTimeoutMS = 1500
	casesAtOnce   = 4
)

// pageCase is a task that is taught on one site and replayed after the site has changed. It is judged by what the site's server saw.
type pageCase struct {
	name string
	// task is taught with steps on before, from start.
	task   string
	steps  []skill.Step
	before Pages
	start  string
	// again is replayed once after has replaced some pages, from startAgain. Both default to what was taught.
	again      string
	after      Pages
	startAgain string
	files      map[string][]byte
	tls        bool

	// writes are all that the replay may send, in order, as Site.Writes has them.
	writes []string
	// outputs is the JSON of what the replay must read.
	outputs string
	// partial has the outputs whose list the replay must say goes on.
	partial []string
	// stops is why the replay must stop. If it is empty, the replay must succeed.
	stops run.Reason
	// rev is the revision that the skill must have afterwards. The default is 1.
	rev int
}

func runCases(t *testing.T, cases []pageCase) {
	rote := Start(t, func(c *app.Config) { c.ChromiumFlags = []string{"--ignore-certificate-errors"} })
	var all sync.WaitGroup
	turns := make(chan struct{}, casesAtOnce)
	for _, c := range cases {
		turns <- struct{}{}
		all.Go(func() {
			defer func() { <-turns }()
			t.Run(c.name, func(t *testing.T) { c.run(t, rote) })
		})
	}
	all.Wait()
}

func (c pageCase) run(t *testing.T, rote *Rote) {
	newSite := NewSite
	if c.tls {
		newSite = NewTLSSite
	}
	site := newSite(t, c.before)
	steps := slices.Clone(c.steps)
	for i := range steps {
		if steps[i].URL != "" {
			steps[i].URL = site.URL + steps[i].URL
		}
	}
	taught := rote.Succeed(t, run.Request{Task: c.task, URL: site.URL + cmp.Or(c.start, "/"), Steps: steps, Files: c.files})
	site.Change(c.after)
	timeout := 0 // a replay that must finish gets the usual time, so that a busy machine does not fail it
	if c.stops != "" || c.rev > 1 {
		timeout = caseTimeoutMS
	}
	got := rote.Run(t, run.Request{Task: cmp.Or(c.again, c.task), URL: site.URL + cmp.Or(c.startAgain, c.start, "/"), Files: c.files, StepTimeoutMS: timeout})
	if writes := site.Writes(); !slices.Equal(writes, c.writes) {
		t.Errorf("the site saw %q, want %q", writes, c.writes)
	}
	if reason := cmp.Or(got.Failure, &run.Failure{}).Reason; reason != c.stops {
		t.Errorf("the replay %s with reason %q, want %q", got.Status, reason, c.stops)
	}
	if outputs := string(Must(json.Marshal(got.Outputs))); c.stops == "" && outputs != cmp.Or(c.outputs, "{}") {
		t.Errorf("the replay read %s, want %s", outputs, c.outputs)
	}
	if c.stops == "" && !slices.Equal(got.Partial, c.partial) {
		t.Errorf("the replay calls %q partial, want %q", got.Partial, c.partial)
	}
	if got.Skill != nil && got.Skill.Rev != max(c.rev, 1) {
		t.Errorf("the skill is at revision %d, want %d", got.Skill.Rev, max(c.rev, 1))
	}
	if t.Failed() {
		t.Logf("taught:\n%s\nreplayed:\n%s", rote.Story(t, taught), rote.Story(t, got))
	}
}

func page(body string) Pages { return Pages{"/": HTML(body)} }

func form(inner string) string { return "<form method=post action=/save>" + inner + "</form>" }

func field(label, name string) string {
	return "<p><label for=" + name + ">" + label + "</label> <input id=" + name + " name=" + name + "></p>"
}
