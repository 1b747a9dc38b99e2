package e2e

import (
	"strings"
	"testing"

	. "rote/internal/e2e/rig"
	"rote/internal/model/run"
)

func TestAFailureAfterAWriteSaysSoFirst(t *testing.T) {
	t.Parallel()
	rote := Start(t)
	begins := func(t *testing.T, got run.Run, start string) {
		t.Helper()
		message := got.Failure.Message
		if !strings.HasPrefix(message, start) || strings.Contains(message, "site is up") || strings.Contains(message, "Try again") || len(got.Writes) != 1 {
			t.Errorf("the run wrote %v, and says: %s", got.Writes, message)
		}
	}
	for name, c := range map[string]struct {
		after  Pages
		reason run.Reason
		start  string
	}{
		"the next page is down":    {Pages{"/next": Status(503, ""), "/done": HTML("<script>location = '/next'</script>")}, run.SiteUnreachable, "This run has already written: it sent POST"},
		"the write gets a 500":     {Pages{"POST /save": Status(500, "")}, run.WriteUnanswered, "This run may have written: it sent POST"},
		"the write is turned down": {Pages{"POST /save": Status(409, "")}, run.WriteRefused, "The site answered POST"},
	} {
		t.Run(name, func(t *testing.T) {
			site, _ := teachParts(t, rote)
			site.Change(c.after)
			got := rote.Fail(t, run.Request{Task: `Add part "nut"`, Host: site.Host}, c.reason)
			begins(t, got, c.start)
		})
	}
	t.Run("the page hangs as it sends to another site", func(t *testing.T) {
		site := NewSite(t, page(`<button onclick="fetch('@OTHER@/save', {method: 'POST', mode: 'no-cors'}); setTimeout(() => { for (;;); }, 50)">Save</button>`))
		begins(t, rote.Fail(t, run.Request{Task: "Save", URL: site.URL, Steps: Steps(Click("button"))}, run.SiteUnreachable), "This run ")
	})
}
