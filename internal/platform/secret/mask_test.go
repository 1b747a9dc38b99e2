package secret_test

import (
	"slices"
	"testing"

	"rote/internal/platform/secret"
)

func TestMask(t *testing.T) {
	const label = "{{secret:pw}}"
	for _, c := range []struct{ value, text, want string }{
		{"madeup", "is MadeUp, xmadeupx", "is " + label + ", x" + label + "x"},
		{"made up&<!", "?p=made+up%26%3C%21", "?p=" + label},
		{"made up&<!", "?p=made%20up%26%3C%21", "?p=" + label},
		{"made up&<!", "?p=made%20up%26%3c!", "?p=" + label},
		{"made up&<!", "made up&amp;&lt;!", label},
		{"made up&<!", `"made up\u0026\u003c!"`, `"` + label + `"`},
		{"made\n  up", "made up", label},
		{"İcatEdilmiş", "→İcatEdilmiş←", "→" + label + "←"},
		{"ab", "ab about cab", label + " about cab"},
		{"secret", "a secret", "a " + label},
		{" ", "a b", "a b"},
	} {
		var masker secret.Masker
		masker.Add(c.value, label)
		if got := masker.Mask(c.text); got != c.want || masker.Mask(got) != got {
			t.Errorf("%q in %q: got %q, then %q", c.value, c.text, got, masker.Mask(got))
		}
	}
}

func TestLongerSecretIsMaskedWhole(t *testing.T) {
	var masker secret.Masker
	masker.Add("Made", "A")
	masker.Add("madeup", "B")
	if got := masker.Mask("madeup made"); got != "B A" || !slices.Equal(masker.Values(), []string{"madeup", "made"}) {
		t.Errorf("got %q from %q", got, masker.Values())
	}
}
