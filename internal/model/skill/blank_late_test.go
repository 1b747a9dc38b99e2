package skill

import (
	"slices"
	"testing"
)

func TestRespellingKeepsNamedSlotsAndSpellsOutTheRest(t *testing.T) {
	r := Respelling{Had: []string{"Big & small", "Order 1042", "Late"}, To: []int{-1, -1, 0}, New: []string{"", "1042"}}
	got := r.Step(Step{
		Action: Click, URL: "https://shop.test/?in={{slot:1|query}}&no=1042", Value: "{{slot:3}}: {{slot:1}}",
		Target: &Target{Name: "{{slot:2}}", Within: []Scope{{Kind: OnPage, Name: "{{slot:1}}"}}},
		Effect: &Effect{Shows: []string{"{{slot:1}} is {{slot:3}}"}},
	})
	texts := []string{got.URL, got.Value, got.Target.Name, got.Effect.Shows[0]}
	want := []string{"https://shop.test/?in=Big%20%26%20small&no={{slot:2|query}}", "{{slot:1}}: Big & small", "Order {{slot:2}}", "Big & small is {{slot:1}}"}
	if !slices.Equal(texts, want) || len(got.Target.Within) != 0 {
		t.Errorf("got %q within %v, want %q", texts, got.Target.Within, want)
	}
}
