package skill

import (
	"regexp"
	"strings"
	"unicode"

	"rote/internal/platform/secret"
)

const (
	maxPhraseLength = 300
	// storedZero is how the phrases of edition 0 spell a count of none.
	storedZero = "zero"
)

var (
	volatileWord = regexp.MustCompile(`[\p{Sc}#+-]*[\w\p{Nd}]*\p{Nd}\w*(?:[.,:/-][\w\p{Nd}]+)*%?`)
	calendarWord = `(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?` +
		`|(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?|am|pm|utc|gmt)`
	volatileRun = regexp.MustCompile(`(?i)(?:\b` + calendarWord + `\b[.,]? )*#(?:[ ,]+(?:#|` + calendarWord + `\b|(?:second|minute|hour|day|week|month|year)s? ago))*|\bjust now\b`)
	trailingOff = regexp.MustCompile(`^(?:[^\s.]{1,20} ){0,3}[^\s.]{0,20}(?:…|\.\.\.)$`)
)

// Loose returns a text without what varies from run to run: ids, counts, amounts, dates and sensitive parts each become #.
func Loose(text string) string {
	return MapLiterals(squeeze(text), func(literal string) string {
		return WithoutFigures(secret.Redact(literal, "#"))
	})
}

// WithoutFigures is Loose for ids, counts, amounts and dates alone.
func WithoutFigures(text string) string {
	return volatileRun.ReplaceAllString(volatileWord.ReplaceAllString(text, "#"), "#")
}

// Phrase learns a text that the page showed: slots stay, and what varies or is sensitive goes.
func (b *Blanker) Phrase(text string) string {
	template := b.hideSecrets(squeeze(text))
	for _, slot := range b.all() {
		if IsProse(b.slots[slot]) {
			template = replaceRuns(template, slotPlaceholder(slot, ""), func(p passage, at int) int { return b.valueEnd(p, at, b.slots[slot]) })
			continue
		}
		// Pages often show a value in another letter case.
		for _, shown := range regexp.MustCompile(`(?i)`+regexp.QuoteMeta(squeeze(b.slots[slot]))).FindAllString(template, 4) {
			template = replaceWhole(template, shown, slotPlaceholder(slot, ""))
		}
	}
	return Loose(template)
}

func (b *Blanker) hideSecrets(text string) string {
	return hideReferences(strings.ReplaceAll(b.masker.Mask(Inert(text)), secret.Hidden, "#"))
}

func hideReferences(template string) string {
	return placeholder.ReplaceAllStringFunc(template, func(match string) string {
		if IsReference(match) {
			return "#"
		}
		return match
	})
}

// Learnable reports whether a phrase says enough, briefly enough, to be looked for again.
func Learnable(phrase string) bool {
	words := strings.NewReplacer(sameNumber, "", recordPart, "").Replace(phrase)
	hasSymbol := strings.ContainsFunc(words, func(r rune) bool { return unicode.Is(unicode.So, r) })
	return len(phrase) <= maxPhraseLength && (HasSlot(phrase) || hasSymbol || len(alphanumeric(words)) >= 2) && !InProgress(phrase)
}

// Says reports whether a text is a learned phrase with this run's values.
func (b *Blanker) Says(phrase, text string) bool {
	if !b.showsValues(phrase, text) {
		return false
	}
	comparable := func(text string) string {
		return strings.ToLower(Loose(replaceWhole(b.hideSecrets(text), storedZero, "0")))
	}
	return comparable(Values{Slots: b.slots}.Fill(phrase)) == comparable(text) || strings.EqualFold(phrase, b.Phrase(text))
}

func (b *Blanker) showsValues(phrase, text string) bool {
	text = strings.ToLower(squeeze(text))
	for _, slot := range slotsIn(phrase) {
		if slot < 0 || slot >= len(b.slots) {
			return false
		}
		if IsProse(b.slots[slot]) { // the page may show only its beginning, which Phrase then finds
			continue
		}
		if value := strings.ToLower(squeeze(b.slots[slot])); value != "" && !ContainsWhole(text, value) {
			return false
		}
	}
	return true
}

// InProgress reports whether a text is a few words that trail off, as a page's do while it is still working.
func InProgress(text string) bool { return trailingOff.MatchString(text) }
