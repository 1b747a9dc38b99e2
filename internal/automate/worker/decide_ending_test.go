package worker

import (
	"slices"
	"testing"

	"rote/internal/model/correction"
	"rote/internal/model/run"
)

func TestTheUsesThatARunEndsWith(t *testing.T) {
	made := correction.Use{CorrectionID: "c", Cause: correction.Stopped}
	worked, failed := correction.Use{CorrectionID: "c", OK: true}, correction.Use{CorrectionID: "c", Cause: correction.Failed}
	type uses = []correction.Use
	for name, c := range map[string]struct {
		uses    uses
		failure *run.Failure
		want    uses
	}{
		"a coach's fix works":         {uses{made, worked}, nil, uses{worked}},
		"it fails":                    {uses{made, failed}, failureAt(1, run.WriteNotSent), uses{failed}},
		"the coach stops the run":     {uses{made}, run.Fail(run.Declined, "Stopped."), uses{made}},
		"the run is cancelled":        {uses{made}, run.ErrCancelled, uses{made}},
		"the rehearsal goes well":     {uses{made}, failureAt(1, run.Rehearsed), nil},
		"an agent follows, and fails": {uses{worked}, run.Fail(run.AgentGaveUp, "No."), nil},
	} {
		if got := settledUses(c.uses, c.failure); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}
