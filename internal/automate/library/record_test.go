package library_test

import (
	"testing"

	"rote/db"
	"rote/db/dbtest"
	"rote/internal/automate/library"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
)

func TestAnActionOutsideTheTableIsNotStored(t *testing.T) {
	n := start(t)
	task := must(skill.ParseTask("save the draft"))
	draft := must(skill.DistilLog(task, clicks("Edit", "Save")))
	draft.Steps[1].Action = "evaluate"
	equal(t, n.store.Hosts.Add(dbtest.Context(t), host), nil)
	err := n.store.Tx(dbtest.Context(t), func(q *db.Queries) error {
		_, err := n.Record(dbtest.Context(t), q, library.Recording{Host: host, Task: task, Draft: draft, Origin: skill.FromDemonstration, By: "ann"})
		return err
	})
	refused(t, err, fault.KindInvalid)
	equal(t, n.found("save the draft"), "")
}
