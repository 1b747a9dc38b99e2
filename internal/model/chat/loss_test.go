package chat

import "testing"

func TestATitleFromTheFirstReleaseGoesOnlyIfItQuotesWhatWasDeleted(t *testing.T) {
	loss := Loss{Deleted: []Origin{{OriginRun, "r"}}}
	messages := []Message{{Role: RoleInternal, Body: Body{About: Subject{RunID: "r", Label: "Run: Refund order 7731"}}}}
	for title, want := range map[string]string{
		"Why it failed: Refund order 7731": "About a deleted run",
		"Why it failed: Refund or…":        "About a deleted run",
		"Monday's trouble":                 "Monday's trouble",
	} {
		stored := Chat{Head: Head{Title: title}}
		loss.ClearHead(&stored, messages)
		if stored.Title != want {
			t.Errorf("%q became %q, want %q", title, stored.Title, want)
		}
	}
}
