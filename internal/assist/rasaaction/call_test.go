package rasaaction

import (
	"testing"

	"rote/internal/model/run"
)

func TestOnlyARunThatChangedNothingGoesStale(t *testing.T) {
	read := map[string]run.Output{"total": {Text: "9"}}
	for name, c := range map[string]struct {
		run  run.Run
		want bool
	}{
		"a failure":        {run.Run{Status: run.Failed}, true},
		"a look-up":        {run.Run{Status: run.Succeeded, Result: run.Result{Outputs: read}}, true},
		"a write":          {run.Run{Status: run.Succeeded, Result: run.Result{Outputs: read, Writes: []run.Write{{}}}}, false},
		"work with a link": {run.Run{Status: run.Succeeded}, false},
	} {
		if changedNothing(c.run) != c.want {
			t.Errorf("%s: want %v", name, c.want)
		}
	}
}
