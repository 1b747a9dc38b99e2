package observed

// FewTexts is how much a page may newly say for all of it to be the answer to a step.
const FewTexts = 6

// FreshTexts returns the texts that a page shows now and did not show before, anywhere.
func FreshTexts(before, after []Text) []Text {
	return Surplus(before, after, func(t Text) string { return t.Text })
}

// Surplus returns the texts of which there are more after than before.
func Surplus[K comparable](before, after []Text, key func(Text) K) []Text {
	had := make(map[K]int, len(before))
	for _, text := range before {
		had[key(text)]++
	}
	var more []Text
	for _, text := range after {
		if had[key(text)]--; had[key(text)] < 0 {
			more = append(more, text)
		}
	}
	return more
}
