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
		{"c++", "c, c%2B%2B", "c, " + label},
		{"together", "to get her", "to get her"},
		{"madeup-and-long-key", "madeup-and-\nlong-key", label},
		{"madé/up", "mad%E9/up mad&eacute;&sol;up made\u0301/up madé_up.txt", label + " " + label + " " + label + " " + label + ".txt"},
		{"madeup-key", "madeup-k… made… madeup-k", label + " made… madeup-k"},
		{"Made#up", "POST /a/Made was sent. Made, /made, //Made.test/Made/b", "POST /a/" + label + " was sent. Made, /made, //Made.test/Made/b"},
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
	if got := masker.Mask("madeup made"); got != "B A" {
		t.Errorf("got %q", got)
	}
}

func TestHoldingFindsASecretThatIsSplitBetweenTexts(t *testing.T) {
	var masker secret.Masker
	masker.Add("madeup/and-long-key", "A")
	if got := masker.Holding([]string{"Key", "madeup/and", "-long-key", "", "Copy", `madeup\/and-long-key`}); !slices.Equal(got, []int{1, 2, 5}) {
		t.Errorf("got %v", got)
	}
}
