package run

import (
	"slices"
	"testing"

	"rote/internal/platform/secret"
)

func TestARunKeepsItsValuesInTheOrderOfTheSlots(t *testing.T) {
	for task, want := range map[string][]string{
		`Pay "Lyra" the sum "30"`:     {"Lyra", "30"},
		`Send "30" to "Lyra"`:         {"Lyra", "30"},
		`Pay Lyra the sum 30`:         {"Lyra", "30"},
		`Pay Lyra with the code 7391`: {"Lyra", secret.Hidden},
	} {
		call := Call{Request: Request{Task: task}, Passwords: []string{"7391"}}
		r := call.ShownRun(call.Masker())
		r.KeepValues([]string{"Lyra", "30"}, call.Masker())
		if !slices.Equal(r.Values(), want) {
			t.Errorf("%s: got %q, want %q", task, r.Values(), want)
		}
	}
}
