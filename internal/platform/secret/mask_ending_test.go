package secret

import "testing"

func TestTheEndOfASecretAfterAnEllipsisIsMasked(t *testing.T) {
	var masker Masker
	masker.Add("larch/birch+cedar/hazel+rowan", Hidden)
	for text, want := range map[string]string{
		"Used …cedar/hazel+rowan, and saved": "Used …" + Hidden + ", and saved",
		"Used …Fhazel%2Browan":               "Used …" + Hidden,
		"Wait… a tall rowan":                 "Wait… a tall rowan",
	} {
		if got := masker.Mask(text); got != want {
			t.Errorf("%s: got %s", text, got)
		}
	}
}
