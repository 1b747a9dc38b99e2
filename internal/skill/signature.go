package skill

import (
	"crypto/sha256"
	"encoding/hex"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"
)

// SignatureVersion is stored with each wording. Raise it when signatures change, and the keys are computed again at start-up.
const SignatureVersion = 1

const sentenceMarks = ".,!?;:…。，！？、；：¡¿؟،।"

var (
	// Thanks are politeness only after punctuation: "Send thanks" is a task.
	closingThanks = regexp.MustCompile(`(?i)[.,!?;]\s*(?:many thanks|thanks|thank you)(?: (?:a lot|very much))?[\s.!]*$`)
	keptVerbatim  = regexp.MustCompile(`(?i:\bhttps?://[^\s"“”«»<>]+)|\{\{(?:secret|totp):[\w.-]+\}\}`)
	// Stray quotes become primes, so that a signature never gains a slot when it is read again.
	strayQuotes = strings.NewReplacer(`"`, "″", "“", "″", "”", "″", "„", "″", "«", "″", "»", "″", "「", "″", "」", "″", "『", "″", "』", "″",
		"'", "′", "’", "′", "‘", "′", "‚", "′", "‹", "′", "›", "′", "ʼ", "′")

	openings = [][]string{
		{"can", "you"}, {"could", "you"}, {"would", "you"}, {"will", "you"}, {"kindly"},
		{"i", "want", "you", "to"}, {"i", "need", "you", "to"}, {"i′d", "like", "you", "to"}, {"i", "would", "like", "you", "to"},
	}
	prepositions = wordSet("to from for with in on at of into as by about")
	// After these, or before a linking word, "a" is a label ("plan A", "A to B") and not an article.
	labelledNouns = wordSet("plan option type grade group class row column team tier vitamin variant section part block zone size series model version press select choose pick")
	linkingWords  = wordSet("to from for with in on at of into as by about and or not then now is instead only first again but before after")
)

func wordSet(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

func signature(spans []span) string {
	var tokens []string
	for i, span := range spans {
		switch {
		case span.isSlot():
			tokens = append(tokens, Blank)
		case span.quoted && isReference(span.inner):
			tokens = append(tokens, span.inner)
		case span.quoted:
			// Too long for a slot, so it is replayed as taught, and every character counts.
			sum := sha256.Sum256([]byte(span.inner))
			tokens = append(tokens, "text#"+hex.EncodeToString(sum[:12]))
		case i == len(spans)-1:
			tokens = append(tokens, tokenise(closingThanks.ReplaceAllString(span.raw, ""))...)
		default:
			tokens = append(tokens, tokenise(span.raw)...)
		}
	}
	for { // dropping one word can expose another
		shorter := dropFiller(tokens)
		if len(shorter) == len(tokens) {
			return strings.Join(tokens, " ")
		}
		tokens = shorter
	}
}

func tokenise(text string) []string {
	text = norm.NFC.String(width.Fold.String(strings.Map(dropInvisible, text)))
	var tokens []string
	from := 0
	for _, at := range keptVerbatim.FindAllStringIndex(text, -1) {
		tokens = append(append(tokens, words(text[from:at[0]])...), verbatim(text[at[0]:at[1]]))
		from = at[1]
	}
	return append(tokens, words(text[from:])...)
}

func dropInvisible(r rune) rune {
	if r == '\u200b' || r == '\ufeff' || r == '\u00ad' {
		return -1
	}
	return r
}

// verbatim keeps the letter case of a secret's name and of an address's path and query.
func verbatim(token string) string {
	if isReference(token) {
		return token
	}
	origin, rest := splitOrigin(strayQuotes.Replace(trimURL(token)))
	if rest == "/" {
		rest = ""
	}
	return strings.ToLower(origin) + rest
}

func words(text string) []string {
	runes := []rune(norm.NFC.String(strings.ToLower(cases.Fold().String(strayQuotes.Replace(text)))))
	var spaced strings.Builder
	for i, r := range runes {
		switch {
		case strings.ContainsRune("<>=", r):
			spaced.WriteString(" " + string(r) + " ")
		case strings.ContainsRune(sentenceMarks, r) && !carriesMeaning(runes, i):
			spaced.WriteByte(' ')
		default:
			spaced.WriteRune(r)
		}
	}
	return strings.Fields(spaced.String())
}

// carriesMeaning keeps the marks in 1,500, .5, 9:30, report.pdf and !=.
func carriesMeaning(runes []rune, i int) bool {
	if i+1 == len(runes) {
		return false
	}
	next := runes[i+1]
	switch runes[i] {
	case '.':
		return joinsWord(next) && (i == 0 || runes[i-1] != '.')
	case ',', ':':
		return i > 0 && unicode.IsDigit(runes[i-1]) && unicode.IsDigit(next)
	case '!':
		return strings.HasPrefix(strings.TrimSpace(string(runes[i+1:min(i+4, len(runes))])), "=")
	}
	return false
}

func dropFiller(tokens []string) []string {
	for _, opening := range openings {
		if len(tokens) >= len(opening) && slices.Equal(tokens[:len(opening)], opening) {
			return tokens[len(opening):]
		}
	}
	kept := make([]string, 0, len(tokens))
	for i, token := range tokens {
		next := ""
		if i+1 < len(tokens) {
			next = tokens[i+1]
		}
		switch {
		case token == "please" || token == "pls":
		case token == "then" && len(kept) > 0 && kept[len(kept)-1] == "and":
		case token == "the" && next != "":
		case (token == "a" || token == "an") && isArticle(kept, next):
		default:
			kept = append(kept, token)
		}
	}
	return kept
}

// isArticle accepts "a" only after a verb or a preposition, and before something that can be a noun.
func isArticle(before []string, next string) bool {
	if len(before) == 0 || next == "" || linkingWords[next] || next != Blank && !unicode.IsLetter([]rune(next)[0]) {
		return false
	}
	previous := before[len(before)-1]
	followsVerb := len(before) == 1 || before[len(before)-2] == "and"
	return prepositions[previous] || followsVerb && !labelledNouns[previous]
}
