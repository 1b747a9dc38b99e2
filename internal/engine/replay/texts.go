package replay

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
	// sparse is how many fresh texts a page may have for each of them to be its answer to the step, and not other content.
	sparse = 6
)

// freshTexts returns the texts that a page shows now and did not show before.
func (s *Session) freshTexts(before, after observed.Snapshot) []observed.Text {
	had := make(map[string]int, len(before.Texts))
	for _, text := range before.Texts {
		had[text.Text]++
	}
	var fresh []observed.Text
	for _, text := range after.Texts {
		if had[text.Text]--; had[text.Text] >= 0 {
			continue
		}
		if len(fresh) < maxJudged || len(fresh) < 3*maxJudged && (text.IsNotice() || text.Kind == observed.HeadingText || s.holdsValue(text.Text)) {
			fresh = append(fresh, text)
		}
	}
	return fresh
}

func (s *Session) holdsValue(text string) bool {
	text = strings.ToLower(text)
	return slices.ContainsFunc(s.options.Task.Slots, func(value string) bool { return skill.ContainsWhole(text, strings.ToLower(value)) })
}

func notices(texts []observed.Text) []observed.Text {
	return slices.DeleteFunc(slices.Clone(texts), func(t observed.Text) bool { return !t.IsNotice() || skill.InProgress(t.Text) })
}

// said reports whether any of the texts is any of the learned phrases.
func (s *Session) said(phrases []string, texts []observed.Text) bool {
	return anyPair(phrases, texts, s.blanker.Confirms)
}

func anyPair(phrases []string, texts []observed.Text, match func(phrase, text string) bool) bool {
	return slices.ContainsFunc(texts, func(text observed.Text) bool {
		return slices.ContainsFunc(phrases, func(phrase string) bool { return match(phrase, text.Text) })
	})
}

// phrases learns texts, without repeats.
func (s *Session) phrases(texts []observed.Text, most int) []string {
	var learned []string
	for _, text := range texts {
		if phrase := s.blanker.Phrase(text.Text); len(learned) < most && skill.Learnable(phrase) && !slices.Contains(learned, phrase) {
			learned = append(learned, phrase)
		}
	}
	return learned
}

// telling picks the fresh texts that say most about a step: a plain word of success, else those with a value, else headings,
// else new words, else new numbers. Words and numbers that never stop changing cannot be put down to the step.
func (s *Session) telling(before observed.Snapshot, fresh []observed.Text, end settled) []string {
	hadWords := map[string]bool{}
	for _, text := range before.Texts {
		hadWords[withoutDigits(text.Text)] = true
	}
	for _, tier := range []func(observed.Text) bool{
		func(t observed.Text) bool { return len(fresh) <= sparse && !end.wordy && s.reassuring(t) },
		func(t observed.Text) bool { return s.holdsValue(t.Text) },
		func(t observed.Text) bool { return t.Kind == observed.HeadingText },
		func(t observed.Text) bool {
			return !end.wordy && t.Kind != observed.RowText && !hadWords[withoutDigits(t.Text)]
		},
		func(t observed.Text) bool { return !end.restless && t.Kind != observed.RowText },
	} {
		if learned := s.phrases(slices.DeleteFunc(slices.Clone(fresh), func(t observed.Text) bool { return t.IsNotice() || !tier(t) }), maxLearned); len(learned) > 0 {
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
func (s *Session) reassuring(text observed.Text) bool {
	return text.Kind != observed.RowText && text.Kind != observed.ControlText && skill.Reassuring(s.blanker.Phrase(text.Text))
}

// alarming reports whether a text is shown as an error or reads like one. The task's own values are set aside.
func (s *Session) alarming(text observed.Text) bool {
	const longestMessage = 300
	if text.Kind == observed.RowText || text.Kind == observed.ControlText || len(text.Text) > longestMessage && !text.IsNotice() {
		return false
	}
	phrase := s.blanker.Phrase(text.Text)
	return text.Kind == observed.ErrorText && !skill.Reassuring(phrase) || skill.Alarming(phrase)
}

// alarms returns the alarming texts that teaching did not see.
func (s *Session) alarms(e *skill.Effect, texts []observed.Text) []observed.Text {
	known := slices.Concat(e.Warnings, e.Notices, e.Shows)
	return slices.DeleteFunc(slices.Clone(texts), func(t observed.Text) bool { return !s.alarming(t) || s.said(known, []observed.Text{t}) })
}
