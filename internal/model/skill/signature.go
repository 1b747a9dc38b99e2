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
	keptVerbatim = regexp.MustCompile(`(?i:\bhttps?://[^\s\pZ″<>]+)|\{\{(?:secret|totp):[\w.-]+\}\}`)
	// Stray quotes become primes, so that a signature never gains a slot when it is read again.
	strayQuotes = strings.NewReplacer(`"`, "″", "“", "″", "”", "″", "„", "″", "«", "″", "»", "″", "「", "″", "」", "″", "『", "″", "』", "″",
		"'", "′", "’", "′", "‘", "′", "‚", "′", "‹", "′", "›", "′", "ʼ", "′", "＂", "″")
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
		case span.quoted && IsReference(span.inner):
			tokens = append(tokens, span.inner)
		case span.quoted:
			// Too long for a slot, so it is replayed as taught, and every character counts.
			sum := sha256.Sum256([]byte(span.inner))
			tokens = append(tokens, "text#"+hex.EncodeToString(sum[:12]))
		default:
			tokens = append(tokens, tokenise(dropCourtesies(span.raw, i == 0, i == len(spans)-1))...)
		}
	}
	for { // dropping one word can expose another
		shorter := dropFiller(tokens)
		if slices.Equal(shorter, tokens) {
			return strings.Join(tokens, " ")
		}
		tokens = shorter
	}
}

func tokenise(text string) []string {
	text = strayQuotes.Replace(norm.NFC.String(width.Fold.String(strings.Map(dropInvisible, text))))
	var tokens []string
	from := 0
	for _, at := range keptVerbatim.FindAllStringIndex(text, -1) {
		tokens = append(append(tokens, words(text[from:at[0]])...), verbatim(text[at[0]:at[1]]))
		from = at[1]
	}
	return append(tokens, words(text[from:])...)
}

func dropInvisible(r rune) rune {
	if unicode.Is(unicode.Bidi_Control, r) || strings.ContainsRune("\u200b\u2060\ufeff\u00ad", r) {
		return -1
	}
	return r
}

// verbatim keeps the letter case of a secret's name and of an address's path and query.
func verbatim(token string) string {
	if IsReference(token) {
		return token
	}
	origin, rest := splitOrigin(trimURL(token))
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
		case strings.ContainsRune("<>=%", r) || unicode.Is(unicode.Sc, r) || unspaced(r): // spaces around these are a matter of taste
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
