package evidence

import (
	"testing"

	"rote/internal/engine/observed"
	"rote/internal/model/skill"
)

func TestAReadWaitsForWhatHadBeenFetchedWhenItWasTaught(t *testing.T) {
	const site = "https://depot.test"
	after := func(statuses map[string][]int) *Observation {
		seen := &Observation{URL: site + "/"}
		for path, all := range statuses {
			for _, status := range all {
				r := observed.Request{Kind: observed.Data, At: 1, Status: status, Ended: status != 0}
				r.Method, r.URL = "GET", site+path
				seen.Activity.Requests = append(seen.Activity.Requests, r)
			}
		}
		return seen
	}
	j := judgeFor("Lee")
	taught := j.LoadsBeforeReading(after(map[string][]int{"/state": {200}, "/updates": {200, 0}}))
	step := &observed.Step{Template: skill.Step{Target: &skill.Target{CSS: "#state"}}, Learned: &skill.Effect{Reads: skill.ShapeText, Loads: taught}}
	for name, c := range map[string]struct {
		statuses map[string][]int
		waits    bool
	}{
		"the value is on its way":  {map[string][]int{"/state": {0}}, true},
		"only a long poll is open": {map[string][]int{"/state": {200}, "/updates": {0}}, false},
	} {
		if err := j.CheckReading(step, after(c.statuses), observed.Reading{Text: "Ladataan"}); (err != nil) != c.waits {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
