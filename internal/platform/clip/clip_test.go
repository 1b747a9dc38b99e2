package clip

import "testing"

func TestOnlyALongTextIsCutAndNeverWithinACharacter(t *testing.T) {
	for _, test := range []struct{ got, want string }{
		{Runes("日本語です", 3), "日本語…"},
		{Runes("日本語", 3), "日本語"},
		{Runes("", 0), ""},
		{Runes("one two", 4), "one…"},
		{Bytes("日本語", 7), "日本…"},
		{Bytes("日本語", 9), "日本語"},
	} {
		if test.got != test.want {
			t.Errorf("got %q, want %q", test.got, test.want)
		}
	}
}
