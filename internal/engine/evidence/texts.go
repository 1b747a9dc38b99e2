package evidence

import (
	"slices"
	"strings"
	"unicode"

	"rote/internal/engine/observed"
	"rote/internal/model/skill"
)

const (
	// maxJudged bounds the plain texts that are judged after a step. Notices, headings and texts with a value always are.
	maxJudged  = 100
	maxLearned = 5
	// fewTexts is how many fresh texts a page may have for each of them to be its answer to the step, and not other content.
	fewTexts = 6
)

// freshTexts returns the texts that a page shows now and did not show before.
func (j Judge) freshTexts(before, after observed.Snapshot) []observed.Text {
	had := make(map[string]int, len(before.Texts))
	for _, text := range before.Texts {
		had[text.Text]++
	}
	var fresh []observed.Text
	for _, text := range after.Texts {
		if had[text.Text]--; had[text.Text] >= 0 {
			continue
		}
		if len(fresh) < maxJudged || len(fresh) < 3*maxJudged && (text.IsNotice() || text.Kind == observed.HeadingText || j.Values.AppearIn(text.Text)) {
			fresh = append(fresh, text)
		}
	}
	return fresh
}

func notices(texts []observed.Text) []observed.Text {
	return slices.DeleteFunc(slices.Clone(texts), func(t observed.Text) bool { return !t.IsNotice() || skill.InProgress(t.Text) })
}

// said reports whether any of the texts is any of the learned phrases.
func (j Judge) said(phrases []string, texts []observed.Text) bool {
	return anyPair(phrases, texts, j.Blanker.Confirms)
}

func anyPair(phrases []string, texts []observed.Text, match func(phrase, text string) bool) bool {
	return slices.ContainsFunc(texts, func(text observed.Text) bool {
		return slices.ContainsFunc(phrases, func(phrase string) bool { return match(phrase, text.Text) })
	})
}

// phrases learns texts, without repeats.
func (j Judge) phrases(texts []observed.Text, most int) []string {
	var learned []string
	for _, text := range texts {
		if phrase := j.Blanker.Phrase(text.Text); len(learned) < most && skill.Learnable(phrase) && !slices.Contains(learned, phrase) {
			learned = append(learned, phrase)
		}
	}
	return learned
}

// mostSpecific picks the fresh texts that say most about a step: a plain word of success, else those with a value, else headings,
// else new words, else new numbers. Words and numbers that never stop changing cannot be put down to the step.
func (j Judge) mostSpecific(before observed.Snapshot, fresh []observed.Text, end *Settling) []string {
	hadWords := map[string]bool{}
	for _, text := range before.Texts {
		hadWords[withoutDigits(text.Text)] = true
	}
	for _, tier := range []func(observed.Text) bool{
		func(t observed.Text) bool { return len(fresh) <= fewTexts && !end.wordsKeepChanging && j.reassuring(t) },
		func(t observed.Text) bool { return j.Values.AppearIn(t.Text) },
		func(t observed.Text) bool { return t.Kind == observed.HeadingText },
		func(t observed.Text) bool {
			return !end.wordsKeepChanging && t.Kind != observed.RowText && !hadWords[withoutDigits(t.Text)]
		},
		func(t observed.Text) bool { return !end.keepsChanging && t.Kind != observed.RowText },
	} {
		if learned := j.phrases(slices.DeleteFunc(slices.Clone(fresh), func(t observed.Text) bool { return t.IsNotice() || !tier(t) }), maxLearned); len(learned) > 0 {
			return learned
		}
	}
	return nil
}

func withoutDigits(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsDigit(r) {
			return -1
		}
		return r
	}, text)
}

func sameWords(a, b observed.Text) bool { return withoutDigits(a.Text) == withoutDigits(b.Text) }

// reassuring reports whether the page itself, and not a record or a button on it, announces a success.
func (j Judge) reassuring(text observed.Text) bool {
	return text.Kind != observed.RowText && text.Kind != observed.ControlText && skill.Reassuring(j.Blanker.Phrase(text.Text))
}

// alarming reports whether a text is shown as an error or reads like one. The task's own values are set aside.
func (j Judge) alarming(text observed.Text) bool {
	const longestMessage = 300
	if text.Kind == observed.RowText || text.Kind == observed.ControlText || len(text.Text) > longestMessage && !text.IsNotice() {
		return false
	}
	phrase := j.Blanker.Phrase(text.Text)
	return text.Kind == observed.ErrorText && !skill.Reassuring(phrase) || skill.Alarming(phrase)
}

// alarms returns the alarming texts that teaching did not see.
func (j Judge) alarms(e *skill.Effect, texts []observed.Text) []observed.Text {
	known := slices.Concat(e.Warnings, e.Notices, e.Shows)
	return slices.DeleteFunc(slices.Clone(texts), func(t observed.Text) bool { return !j.alarming(t) || j.said(known, []observed.Text{t}) })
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
