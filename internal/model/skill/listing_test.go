package skill

import "testing"

func TestAnEditHasAReadFollowItsList(t *testing.T) {
	for shape, keepsEffect := range map[Shape]bool{ShapeRows: true, ShapeText: false} {
		old := Step{Action: Read, Target: &Target{CSS: "#vans"}, As: "vans", Effect: &Effect{Reads: shape}}
		edited := StepEdit{All: new(true)}.Apply(old)
		if !edited.All || SameStep(old, edited) || (edited.Effect != nil) != keepsEffect {
			t.Errorf("a read of %s became %+v", shape, edited)
		}
	}
}

func TestOnlyAReadTakesAllAndLinks(t *testing.T) {
	for _, step := range []Step{{Action: Back, All: true}, {Action: Back, Links: true}} {
		if step.Validate() == nil {
			t.Errorf("%+v was accepted", step)
		}
	}
}
