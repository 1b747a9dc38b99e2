package observed

import (
	"slices"
	"testing"
)

func TestWhichListenersMayCountKeys(t *testing.T) {
	keys := []string{"keydown"}
	for name, c := range map[string]struct {
		listener Listener
		text     string
		want     bool
	}{
		"keys on the field":             {Listener{Events: keys}, "Ann Lee", true},
		"only edits":                    {Listener{Events: []string{"input", "change"}}, "4711", false},
		"keys on the page, for a code":  {Listener{Events: keys, WholePage: true}, "4711", true},
		"keys on the page, for a name":  {Listener{Events: keys, WholePage: true}, "Ann Lee", false},
		"a root that hears every event": {Listener{Events: append(slices.Repeat([]string{"other"}, 60), "keydown")}, "4711", false},
	} {
		if got := (Listeners{c.listener}).MayCountKeys(c.text); got != c.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}
