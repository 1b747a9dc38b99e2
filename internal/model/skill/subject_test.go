package skill

import (
	"slices"
	"testing"
)

func TestASubjectFollowsItsSlots(t *testing.T) {
	effect := &Effect{Subject: &Subject{
		Places:   []Place{{Value: "{{slot:1}}", At: "gone"}, {Value: "{{slot:2}}", At: "title"}},
		Narrowed: []Narrowed{{Value: "{{slot:1}}"}, {Value: "{{slot:2}}"}},
	}}
	got := effect.renumbered(func(slot int) int { return slot - 1 }).Subject
	if !slices.Equal(got.Places, []Place{{Value: "{{slot:1}}", At: "title"}}) || !slices.Equal(got.Narrowed, []Narrowed{{Value: "{{slot:1}}"}}) {
		t.Errorf("without its first slot, the subject is %+v", got)
	}
	if effect.Subject.Places[1].Value != "{{slot:2}}" {
		t.Error("the original was changed")
	}
	checks := Step{Action: Click, Effect: &Effect{Subject: got}}.ChecksWith(Values{Slots: []string{"Ida"}})
	if want := []string{"the page is about “Ida”", "the list is narrowed to “Ida”"}; !slices.Equal(checks, want) {
		t.Errorf("the checks are %q, want %q", checks, want)
	}
}
