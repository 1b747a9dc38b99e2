package traffic

import (
	"testing"

	"rote/internal/engine/observed"
	"rote/internal/model/skill"
)

func TestAPostIsAQueryOnlyIfALaterStepUsesItsList(t *testing.T) {
	const typed = 7
	read, button := skill.Step{Action: skill.Read}, skill.Step{Action: skill.Click, Target: &skill.Target{Role: "button", Name: "Weiter"}}
	search, showsKim := []observed.ShownField{{Key: typed, Filled: true}}, observed.Holdings{Values: []skill.Pair{{Name: observed.PageText, Value: "Kim"}}}
	for name, c := range map[string]struct {
		next   skill.Step
		fields []observed.ShownField
		again  observed.Holdings
		want   skill.Class
	}{
		"hits that are read":               {next: read, fields: search, want: skill.ClassRead},
		"a wizard's next page":             {next: button, fields: search, want: skill.ClassWrite},
		"a summary that is read":           {next: read, want: skill.ClassWrite},
		"a list that has kept what it got": {next: read, fields: search, again: showsKim, want: skill.ClassWrite},
	} {
		step := observed.Step{Template: skill.Step{Action: skill.Click}, Rest: []skill.Step{c.next}, From: site, Before: page("Ann"), After: page("Kim")}
		step.Before.Fields, step.After.Fields = []observed.ShownField{{Key: typed, Filled: true, Edited: true}}, c.fields
		form := with(post("/weiter", "q", "Kim"), func(r *observed.Request) { r.Kind, r.Top, r.Status = observed.Document, true, 200 })
		lesson := &Lesson{Step: step, Note: 1, Activity: inTurn(form), Again: func() *observed.Holdings { return &c.again }}
		NewSorter(typedKim{}).Review(typedKim{}.Scene(), []*Lesson{lesson})
		if got := classesOf(lesson.Classed); got != string(c.want) {
			t.Errorf("%s: %s, want %s", name, got, c.want)
		}
	}
}
