package notation_test

import (
	"testing"

	"rote/internal/model/notation"
)

func TestPlain(t *testing.T) {
	for text, want := range map[string]string{
		"“Ann’s” – „x“ …":           `"Ann's" - "x" ...`,
		"a\u00a0b\u3000c\u200bd  e": "a b cd  e",
		"a\r\nb\rc\u2028d":          "a\nb\nc\nd",
		"Cafe\u0301":                "Café",
		"コーヒー":                      "コーヒー",
	} {
		if got := notation.Plain(text); got != want {
			t.Errorf("Plain(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestSlug(t *testing.T) {
	for text, want := range map[string]string{
		"  Crème Brûlée: 2 × (new)! ": "creme-brulee-2-new",
		"Straße_in Łódź":              "strasse-in-lodz",
		"ガイド　２０２７":                    "ガイド-2027",
		"--":                          "",
	} {
		if got := notation.Slug(text); got != want {
			t.Errorf("Slug(%q) = %q, want %q", text, got, want)
		}
	}
}
