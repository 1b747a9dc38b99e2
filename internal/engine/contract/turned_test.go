package contract

import (
	"slices"
	"testing"

	"rote/internal/model/skill"
)

func TestOnlyWhatNamesATurnedPageIsUndone(t *testing.T) {
	turns := Turns{{From: "http://yard.test/boats?dock=4", To: "http://yard.test/boats?dock=4&p=3"}}
	former := []string{"/boats?dock=4", "http://yard.test/boats?dock=4"}
	for _, c := range []struct {
		name, value string
		want        []string
	}{
		{"?p", "3", []string{"", "0", "1"}},
		{"back", "/boats?p=3&dock=4", former},
		{"back", "http://yard.test/boats?dock=4&p=3", former},
		{"filters", "p=3&dock=4", []string{"dock=4"}},
		{"filters", "p=3&dock=5", nil},
		{"p", "4", nil},
		{"dock", "4", nil},
		{"count", "3", nil},
		{"back", "/boats?p=3&dock=5", nil},
		{"back", "http://other.test/boats?dock=4&p=3", nil},
	} {
		if got := turns.Undone(skill.Pair{Name: c.name, Value: c.value}); !slices.Equal(got, c.want) {
			t.Errorf("%s=%s is undone to %q, want %q", c.name, c.value, got, c.want)
		}
	}
}
