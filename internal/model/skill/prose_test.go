package skill

import (
	"fmt"
	"strings"
	"testing"
)

func longNote(lines int, joint string) string {
	var note []string
	for n := range lines {
		note = append(note, fmt.Sprintf(`Línea %d says "larch"… & 落葉松.`, n))
	}
	return strings.Join(note, joint)
}

func TestAPageNeedShowOnlyTheBeginningOfALongValue(t *testing.T) {
	note := longNote(3000, "\n")
	flat := []rune(strings.Join(strings.Fields(note), " "))
	head, tail := string(flat[:340]), string(flat[len(flat)-130:])
	pattern := NewBlanker([]string{note}).Pattern("Your note {{slot:1}} was saved.", nil)
	for shown, want := range map[string]bool{
		"Your note “" + head + "…" + tail + "” was saved.":    true,
		"Your note “" + head + "…" + tail + "” was rejected.": false,
		"Your note “" + string(flat[:30]) + "…” was saved.":   true,
		"Your note " + string(flat[:60]) + " was saved.":      true,
		"Your note Línea was saved.":                          false,
		"Your note “Something else entirely” was saved.":      false,
		"Your note was saved.":                                false,
	} {
		if pattern.Is(shown) != want {
			t.Errorf("%.80s…: want %t", shown, want)
		}
		if phrase := NewBlanker([]string{note}).Message(shown, nil); want && strings.Contains(phrase, "larch") {
			t.Errorf("%.80s… is learned as %.80s", shown, phrase)
		}
	}
}

func TestALineOfALongValueIsKnownAsAPieceOfIt(t *testing.T) {
	b := NewBlanker([]string{"Dear Kim,\nthe larch has been planted by the gate.\nYours"})
	for text, want := range map[string]bool{"the larch has been planted by the gate.": true, "Yours": true, "the": false, "Your note has been saved.": false} {
		if b.IsPieceOfProse(text) != want {
			t.Errorf("%q: want %t", text, want)
		}
	}
}

// A page's every text is set against each input, so the cost of one comparison must not grow with the value.
func BenchmarkAPatternWithALongValue(b *testing.B) {
	for _, lines := range []int{30, 3000} {
		b.Run(fmt.Sprint(lines, " lines"), func(b *testing.B) {
			pattern := NewBlanker([]string{longNote(lines, " ")}).Pattern("{{slot:1}}", nil)
			for b.Loop() {
				pattern.In("Línea 7 of the order has been changed by somebody else.")
			}
		})
	}
}
