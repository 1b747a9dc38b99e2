package packs_test

import (
	"testing"

	"rote/db"
	"rote/db/dbtest"
	"rote/internal/automate/packs"
	"rote/internal/model/correction"
	"rote/internal/model/pack"
)

// A run belongs to two hosts once another host's skill has taken over, and is hidden with either.
func TestARunOfTwoHostsLeavesNoTraceForAnOutsider(t *testing.T) {
	const bank = "bank.test"
	in, insider, outsider := start(t), dbtest.Context(t), dbtest.Hiding(t, bank)
	order, fix := in.teach(`Order "tea"`, "Remove"), in.capture(placeFix, "")
	failed := in.replay(order, false, fix.ID)
	equal(t, in.store.Hosts.Add(insider, bank), nil)
	equal(t, in.store.Runs.SetOtherHost(insider, failed.ID, bank), nil)
	equal(t, in.store.Corrections.AddSource(insider, fix.ID, "feedback", correction.Source{SessionID: failed.ID}), nil)
	heard := must(in.RunFeedback(insider, failed.ID, packs.Feedback{Verdict: pack.Incorrect}, "ann"))

	equal(t, len(must(in.store.Feedback.List(insider, db.FeedbackFilter{})).Items), 1)
	equal(t, len(must(in.store.Feedback.List(outsider, db.FeedbackFilter{})).Items), 0)
	_, err := in.store.Feedback.Get(outsider, heard.ID)
	says(t, err, "no such feedback")

	equal(t, len(must(in.store.Corrections.FailedReplays(insider, order.ID, order.Rev, 5))), 1)
	equal(t, len(must(in.store.Corrections.FailedReplays(outsider, order.ID, order.Rev, 5))), 0)

	equal(t, must(in.store.Corrections.Uses(insider, fix.ID, 5))[0].RunID, failed.ID)
	equal(t, must(in.store.Corrections.Uses(outsider, fix.ID, 5))[0].RunID, "")

	equal(t, len(must(in.store.Corrections.Sources(insider, fix.ID, 5))), 2)
	equal(t, len(must(in.store.Corrections.Sources(outsider, fix.ID, 5))), 1)
}
