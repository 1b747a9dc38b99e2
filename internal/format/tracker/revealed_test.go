package tracker_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"rote/internal/format/tracker"
)

func TestOnlySecretsWithNoShapeOfTheirOwnAreKept(t *testing.T) {
	log := script(`slot card_number "4111111111111111"`, `slot token "ghp_madeupmadeup"`, `slot password "plumtree"`, "action utter_ask_pin", "user cancel")
	if got := new(tracker.Scrubber).Revealed([]string{"oaktree"}, nil, log.Entries, nil); !slices.Equal(got, []string{"oaktree", "plumtree"}) {
		t.Errorf("got %q", got)
	}
}

func TestMoreSecretsThanAreKeptAreStillMaskedAroundTheirSlots(t *testing.T) {
	var lines []string
	for i := range 70 {
		lines = append(lines, fmt.Sprintf("user try plum%dtree", i), fmt.Sprintf(`slot password "plum%dtree"`, i))
	}
	log := script(lines...)
	new(tracker.Scrubber).Entries(log.Entries)
	if got := asJSON(log.Entries); strings.Contains(got, "plum") {
		t.Errorf("a password is left in %s", got)
	}
}
