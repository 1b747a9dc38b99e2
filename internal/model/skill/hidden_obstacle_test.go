package skill

import "testing"

func TestOnlyASelectorsObstacleIsHidden(t *testing.T) {
	task, err := ParseTask(`Refund order "1042"`)
	if err != nil {
		t.Fatal(err)
	}
	typed := NewBlanker(task.Slots).Step(Step{Action: Fill, Value: "1042", Target: &Target{CSS: "#order"}})
	click := Step{Action: Click, Target: &Target{CSS: "#refund-1042"}}
	for hidden, script := range map[bool]Script{true: {Steps: []Step{typed, click}}, false: {Steps: []Step{click}}} {
		found := obstacle(task, script.WithProposedInputs(task.Wording))
		if found == "" || script.HidesObstacle(task.Asked(), found) != hidden {
			t.Errorf("hidden should be %v for %q", hidden, found)
		}
	}
}
