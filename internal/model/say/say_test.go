package say

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"
)

type named string

func TestOnlyForeignArgumentsAreQuoted(t *testing.T) {
	target := Textf("the “%s” %s", "May", Own("button"))
	text := Textf("%s took %s and %d tries: %s, %s", target.Capital(), time.Second, 200, errors.New("no"), named("Edda")).Addf(" in %q.", "key")
	if got, want := text.String(), `The “May” button took 1s and 200 tries: no, Edda in "key".`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if got := Quotes(text); !slices.Equal(got, []string{"May", "no", "Edda", "key"}) {
		t.Errorf("it quotes %q", got)
	}
	masked := text.Masked(strings.NewReplacer("key", "•••").Replace)
	if all := masked.String() + strings.Join(Quotes(masked), ""); strings.Contains(all, "key") {
		t.Errorf("the secret is left in %s", all)
	}
}
