package web

import (
	"net/http"
	"regexp"
	"strings"
	"testing"

	"rote/db/dbtest"
	"rote/internal/access/auth"
	"rote/internal/model/host"
)

// closedQuestion matches what a browser hides until its button is pressed, with or without scripts.
var closedQuestion = regexp.MustCompile(`(?s)<details class="dropdown" name="dropdown">.*?</details>`)

func TestWhatCannotBeUndoneAsksFirst(t *testing.T) {
	s, ctx := newSite(t).as("ada", auth.Admin), dbtest.Context(t)
	s.as("bea", auth.Builder).bearer("laptop")
	check(s.DB.Hosts.Add(ctx, shop))
	check(s.DB.SignIns.Save(ctx, shop, "clerk", []byte("{}"), host.Renewal{}))
	for _, c := range []struct{ page, control, loss string }{
		{"/settings/tokens", `/revoke"`, "its batches pause"},
		{"/hosts/" + shop, `/sign-ins/clerk/clear"`, "that start from it stop"},
		{"/settings/people/bea", `/disable"`, "their batches pause"},
		{"/settings/people/bea", "Void the password", "cannot sign in until"},
	} {
		page := s.get(c.page).is(http.StatusOK, c.control, c.loss).body
		if strings.Contains(closedQuestion.ReplaceAllString(page, ""), c.control) {
			t.Errorf("%s offers %s in one press", c.page, c.control)
		}
	}
}
