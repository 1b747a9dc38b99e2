package skill

import (
	"regexp"
	"slices"
	"strings"

	"rote/internal/platform/secret"
)

const maxPhraseLength = 300

var (
	volatileWord = regexp.MustCompile(`[\p{Sc}#+-]*[A-Za-z0-9_]*\d[A-Za-z0-9_]*(?:[.,:/-][A-Za-z0-9_]+)*%?`)
	calendarWord = `(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?` +
		`|(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?|am|pm|utc|gmt)`
	volatileRun = regexp.MustCompile(`(?i)(?:\b` + calendarWord + `\b[.,]? )*#(?:[ ,]+(?:#|` + calendarWord + `\b|(?:second|minute|hour|day|week|month|year)s? ago))*|\bjust now\b`)

	// A count of none is an outcome of its own: "0 rows updated", "skipped: 0".
	counted    = `(?:updated|saved|added|created|deleted|removed|imported|sent|changed|affected|processed|failed|skipped|rejected|errors?)`
	noneBefore = regexp.MustCompile(`(?i)(^|[ (])0((?: [\pL()]+){0,2} ` + counted + `\b)`)
	noneAfter  = regexp.MustCompile(`(?i)(\b` + counted + `:? )0([.,;!]?(?:[ )]|$))`)

	alarmWords = regexp.MustCompile(`(?i)\b(?:not|cannot|unable|never|nothing|errors?|fail\w*|invalid|incorrect|wrong|denied|refused|rejected|declined|forbidden|` +
		`already|exists|duplicate|expired|unavailable|missing|required|must|sorry|problem|oops|conflict|exceeded|too (?:many|long|short|large)|try again|` +
		`unauthori[sz]ed|insufficient|locked|fehler|nicht|bereits|erreur|impossible|inválid\w*|` +
		`ya existe|no se pudo|erro|errore|fout|mislukt|niet|błąd|nie udało|misslyckades|virhe|chyba)\b|n['’]t\b|échec|échoué|ошибк|не удалось|错误|失败|エラー|失敗|오류|실패`)
	progressWords = regexp.MustCompile(`(?i)^(?:\w+ing\b.{0,30}(?:…|\.\.\.)|(?:loading|saving|sending|working|processing|submitting|updating|deleting|fetching|calculating|please wait)\b.{0,20}|…|\.\.\.)$`)
	outcomeWords  = regexp.MustCompile(`(?i)\b(?:\w{2,}ed|sent|done|paid|success\w*|thanks?|complete)\b`)
	successWords  = regexp.MustCompile(`(?i)\b(?:saved|updated|created|added|deleted|removed|sent|done|success\w*|welcome|thanks?|completed?)\b`)
	genericGood   = wordSet("saved updated done success successful successfully complete completed stored")
	holdingWords  = regexp.MustCompile(`(?i)\b(?:draft|pending|queued|awaiting|approval|later|only|but|however|partial\w*|confirm|verify|locally|offline)\b`)
)

// Loose returns a text without what varies from run to run: ids, counts, amounts, dates and sensitive parts each become #.
func Loose(text string) string {
	return mapLiterals(squeeze(text), func(literal string) string {
		if strings.Contains(literal, "0") {
			literal = noneAfter.ReplaceAllString(noneBefore.ReplaceAllString(literal, "${1}zero$2"), "${1}zero$2")
		}
		literal = volatileWord.ReplaceAllString(secret.Redact(literal, "#"), "#")
		return volatileRun.ReplaceAllString(literal, "#")
	})
}

// Phrase learns a text that the page showed: slots stay, and what varies or is sensitive goes.
func (b *Blanker) Phrase(text string) string {
	template := b.hideSecrets(squeeze(text))
	for _, slot := range b.all() {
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
	return len(phrase) <= maxPhraseLength && (HasSlot(phrase) || len(alphanumeric(phrase)) >= 2) && !InProgress(phrase)
}

// Says reports whether a text is a learned phrase with this run's values.
func (b *Blanker) Says(phrase, text string) bool {
	if !b.showsValues(phrase, text) {
		return false
	}
	comparable := func(text string) string { return strings.ToLower(Loose(b.hideSecrets(text))) }
	return comparable(Values{Slots: b.slots}.Fill(phrase)) == comparable(text) || strings.EqualFold(phrase, b.Phrase(text))
}

func (b *Blanker) showsValues(phrase, text string) bool {
	text = strings.ToLower(squeeze(text))
	for _, slot := range slotsIn(phrase) {
		if slot < 0 || slot >= len(b.slots) {
			return false
		}
		if value := strings.ToLower(squeeze(b.slots[slot])); value != "" && !ContainsWhole(text, value) {
			return false
		}
	}
	return true
}

// Rewords reports whether a text is a learned confirmation in other words: the same outcome and values, and no new reservation.
func (b *Blanker) Rewords(phrase, text string) bool {
	live := literalPart(b.Phrase(text))
	if !b.showsValues(phrase, text) || Alarming(live) || holdingWords.MatchString(live) && !holdingWords.MatchString(phrase) {
		return false
	}
	if strings.Count(live, "zero") != strings.Count(phrase, "zero") || lengthensValue(phrase, b.Phrase(text)) {
		return false
	}
	learned := outcomeWords.FindAllString(strings.ToLower(literalPart(phrase)), -1)
	outcomes := outcomeWords.FindAllString(strings.ToLower(live), -1)
	// "Saved" or "Done" can stand for any outcome, but not when it is said of something else.
	sameThing := len(wordsOf(live)) <= len(outcomes) || slices.ContainsFunc(wordsOf(live), func(word string) bool {
		return len(word) > 3 && slices.Contains(wordsOf(literalPart(phrase)), word) || word == "changes" || word == "change"
	}) || HasSlot(phrase) || slices.ContainsFunc(learned, func(word string) bool { return genericGood[word] })
	known := func(word string) bool { return slices.Contains(learned, word) || genericGood[word] && sameThing }
	return len(learned) > 0 && len(outcomes) > 0 && !slices.ContainsFunc(outcomes, func(word string) bool { return !known(word) })
}

var (
	wordAfterSlot = regexp.MustCompile(`\}\} (\pL+)`)
	neverInNames  = wordSet("is was has have were are got will now just to in into on at for from as with by and of")
)

// lengthensValue reports whether a new word follows a value, so that the page may mean "Bob Junior" and not "Bob".
func lengthensValue(phrase, live string) bool {
	return slices.ContainsFunc(wordAfterSlot.FindAllStringSubmatch(strings.ToLower(live), -1), func(match []string) bool {
		return !neverInNames[match[1]] && !outcomeWords.MatchString(match[1]) && !slices.Contains(wordsOf(phrase), match[1])
	})
}

var (
	errorInQuery = regexp.MustCompile(`(?i)[?&](?:(?:err|errors?|error_\w+|failed|failure)=([^&#]+)|(?:status|result|msg|message)=(error|fail|denied))`)
	noError      = wordSet("0 false no none null")
)

// AlarmingAddress reports whether an address says that something went wrong, as /list?error=quota does.
func AlarmingAddress(address string) bool {
	match := errorInQuery.FindStringSubmatch(address)
	return match != nil && !noError[strings.ToLower(match[1])]
}

// Alarming reports whether a phrase reads like a refusal or an error.
func Alarming(phrase string) bool { return alarmWords.MatchString(literalPart(phrase)) }

// Reassuring reports whether a phrase announces a success.
func Reassuring(phrase string) bool {
	return successWords.MatchString(literalPart(phrase)) && !Alarming(phrase) && !holdingWords.MatchString(literalPart(phrase))
}

// InProgress reports whether a text only says that the page is still working.
func InProgress(text string) bool { return progressWords.MatchString(text) }
