package evidence

import (
	"slices"
	"strings"
	"unicode"

	"rote/internal/engine/observed"
	"rote/internal/model/skill"
)

const maxLearned = 5

// placedText is a text in its place.
type placedText struct {
	text  string
	place uint32
}

func placed(t observed.Text) placedText { return placedText{t.Text, t.Place} }

// sameTexts reports whether two pages show the same.
func sameTexts(a, b []observed.Text) bool {
	return slices.EqualFunc(a, b, func(x, y observed.Text) bool { return x.Text == y.Text })
}

func where(texts []observed.Text, test func(observed.Text) bool) []observed.Text {
	var kept []observed.Text
	for _, text := range texts {
		if test(text) {
			kept = append(kept, text)
		}
	}
	return kept
}

func inPlace(place uint32) func(observed.Text) bool {
	return func(t observed.Text) bool { return t.Place == place }
}

func ofKind(kinds ...observed.TextKind) func(observed.Text) bool {
	return func(t observed.Text) bool { return slices.Contains(kinds, t.Kind) }
}

func notices(texts []observed.Text) []observed.Text {
	return where(texts, func(t observed.Text) bool { return t.IsNotice() && !skill.InProgress(t.Text) })
}

func isWorking(t observed.Text) bool {
	return t.Kind != observed.RowText && skill.InProgress(t.Text)
}

// isProse reports whether a text is the page's own voice, and not a row, a control, a label or a value.
func isProse(t observed.Text) bool {
	return t.Kind == "" || t.Kind == observed.HeadingText || t.Kind == observed.BoxText
}

// hasWords reports whether a text has more to it than numbers, dates and marks.
func hasWords(text string) bool {
	if strings.ContainsFunc(text, unicode.IsDigit) {
		text = skill.WithoutFigures(text)
	}
	return strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) || unicode.Is(unicode.So, r) })
}

func withoutDigits(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsDigit(r) {
			return -1
		}
		return r
	}, text)
}

// findRun returns the first neighbouring texts that are a phrase, since links and markup may cut a sentence up.
func findRun(pattern skill.Pattern, texts []observed.Text) []observed.Text {
	const longestRun, mostStarts = 24, 40
	for i, text := range texts {
		if pattern.Is(text.Text) {
			return texts[i : i+1]
		}
	}
	starts := 0
	for i, first := range texts {
		if !pattern.MayBegin(first.Text) {
			continue
		}
		if starts++; starts > mostStarts {
			break
		}
		joined := first.Text
		for end := i + 1; end < min(i+longestRun, len(texts)); end++ {
			if joined += " " + texts[end].Text; pattern.Is(joined) {
				return texts[i : end+1]
			}
		}
	}
	return nil
}

// said reports whether any of the texts is any of the learned phrases.
func (j Judge) said(phrases []string, texts []observed.Text) bool {
	return slices.ContainsFunc(phrases, func(phrase string) bool { return findRun(j.pattern(phrase, nil), texts) != nil })
}

// phrases learns some texts, without repeats.
func (j Judge) phrases(texts []observed.Text, record skill.Known) []string {
	var learned []string
	for _, text := range texts {
		if len(learned) == maxLearned {
			break
		}
		if phrase, ok := j.phrase(text.Text, record); ok && !slices.Contains(learned, phrase) {
			learned = append(learned, phrase)
		}
	}
	return learned
}

// phrase learns a text, unless it says too little, or the phrase would not find that very text again.
func (j Judge) phrase(text string, record skill.Known) (string, bool) {
	phrase := j.Blanker.Message(text, record)
	if !skill.HasSlot(phrase) && j.Blanker.IsPieceOfProse(text) {
		return phrase, false
	}
	return phrase, skill.Learnable(phrase) && j.Blanker.Pattern(phrase, record).Is(text)
}

// Showed reports whether texts held some words.
func Showed(texts []observed.Text, text string) bool {
	// Spaces are left out, because neighbouring texts may have none between them on the screen.
	compact := func(text string) string { return strings.Join(strings.Fields(strings.ToLower(text)), "") }
	var spaced, joined strings.Builder
	for _, shown := range texts {
		spaced.WriteString(strings.ToLower(shown.Text) + " ")
		joined.WriteString(compact(shown.Text))
	}
	words := strings.Fields(strings.ToLower(text))
	return skill.ContainsWhole(spaced.String(), strings.Join(words, " ")) || len(words) > 1 && strings.Contains(joined.String(), compact(text))
}
