package skill

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"rote/internal/model/notation"
)

// token is a word, a figure or a symbol of a text. Spaces and punctuation make none, since sites change them freely.
type token struct {
	kind tokenKind
	// folded is its letters and digits, in lower case and without accents.
	folded string
	// from and to are its place in the text.
	from, to int
}

type tokenKind int

const (
	wordToken tokenKind = iota
	// figureToken is a number, an id or a time, with the marks inside it.
	figureToken
	symbolToken
	ellipsisToken
	// anyToken is #, which in a phrase stands for what varies.
	anyToken
	// The rest occur only in phrases.
	slotToken
	sameToken
	recordToken
	leftOutToken
)

const (
	// sameNumber stands in a phrase for a number that equalled the one before it, as in "3 of 3".
	sameNumber = "‹the same›"
	// recordPart stands for words that the page had shown of the record, such as its customer's name.
	recordPart = "‹the record’s›"
	// leftOutPart stands, for one run, where an input is left out. The page may say nothing there, or its own default.
	leftOutPart = "‹left out›"

	unspacedScripts = `\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}ー`
)

var (
	tokenPattern = regexp.MustCompile(`\{\{(?:slot:\d+|brace)\}\}|` + sameNumber + `|` + recordPart + `|` + leftOutPart + `|…|\.\.\.|#|\p{So}|[` + unspacedScripts + `]\pM*|` +
		`[\w\p{Nd}]*\p{Nd}\w*(?:[.,:/-][\w\p{Nd}]+)*|[^\PL` + unspacedScripts + `](?:[^\PL` + unspacedScripts + `]|\pM)*`)
	shareOf = regexp.MustCompile(`^(\d{1,5})/\d{1,5}$`)
)

func tokensOf(text string) []token {
	var tokens []token
	for _, at := range tokenPattern.FindAllStringIndex(text, -1) {
		raw := text[at[0]:at[1]]
		if parts := shareOf.FindStringSubmatch(raw); parts != nil {
			slash := at[0] + len(parts[1])
			tokens = append(tokens, token{figureToken, parts[1], at[0], slash}, token{figureToken, text[slash+1 : at[1]], slash + 1, at[1]})
			continue
		}
		if raw == "{{brace}}" {
			continue
		}
		t := token{kind: kindOfToken(raw), from: at[0], to: at[1]}
		switch t.kind {
		case wordToken, figureToken:
			t.folded = Folded(raw)
		case symbolToken, slotToken:
			t.folded = raw
		default:
		}
		tokens = append(tokens, t)
	}
	return tokens
}

func kindOfToken(raw string) tokenKind {
	first, _ := utf8.DecodeRuneInString(raw)
	switch {
	case raw == "#":
		return anyToken
	case raw == sameNumber:
		return sameToken
	case raw == recordPart:
		return recordToken
	case raw == leftOutPart:
		return leftOutToken
	case first == '…', first == '.':
		return ellipsisToken
	case first == '{':
		return slotToken
	case unicode.Is(unicode.So, first):
		return symbolToken
	case strings.ContainsFunc(raw, unicode.IsDigit):
		return figureToken
	}
	return wordToken
}

// Folded returns a text's letters and digits, in lower case and without accents. That much survives a site's tidying.
func Folded(text string) string {
	if strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII }) {
		return strings.ReplaceAll(notation.Slug(text), "-", "")
	}
	return alphanumeric(text)
}

// passage is a text with its tokens.
type passage struct {
	text   string
	tokens []token
}

func passageOf(text string) passage { return passage{text, tokensOf(text)} }

// raw returns the tokens from one up to another, as the text spells them.
func (p passage) raw(from, to int) string { return p.text[p.tokens[from].from:p.tokens[to-1].to] }

// number returns a token as a number, or "" if it is none. Its zeros are cut, so that a count of none is "0".
func (p passage) number(at int) string {
	if at >= len(p.tokens) || p.tokens[at].kind != figureToken {
		return ""
	}
	if number, ok := notation.Number(p.raw(at, at+1)); ok && onlyFigures.MatchString(p.raw(at, at+1)) {
		return number.RatString()
	}
	return ""
}

var (
	onlyFigures = regexp.MustCompile(`^\p{Nd}(?:[\p{Nd}.,' \x{a0}\x{202f}]*\p{Nd})?$`)
	year        = regexp.MustCompile(`(?:19|20)\d\d`)
)

// isDate reports whether some tokens spell a date, in any language.
func (p passage) isDate(from, to int) bool {
	raw := p.raw(from, to)
	return to-from > 1 && year.MatchString(raw) && len(notation.Dates(raw)) > 0
}

// valueEnd returns where an input ends that is shown from a token on, or -1.
// The site may have changed its case, accents and marks, formatted it as a number, or cut it short with an ellipsis.
func (p passage) valueEnd(from int, value string) int {
	end := p.spellingEnd(from, value)
	if end < 0 && strings.ContainsAny(value, lettersSpelledOut) {
		return p.spellingEnd(from, spelledOut.Replace(strings.ToLower(value)))
	}
	return end
}

// lettersSpelledOut are those that a slug may have as two letters, and not only without their accent.
const lettersSpelledOut = "äöüøåÄÖÜØÅ"

var spelledOut = strings.NewReplacer("ä", "ae", "ö", "oe", "ü", "ue", "ø", "oe", "å", "aa")

// shortestStart is the fewest letters by which a value that is cut short is still known.
const shortestStart = 8

func (p passage) spellingEnd(from int, value string) int {
	want, have := Folded(value), ""
	if want == "" {
		return from
	}
	if end := p.numberEnd(from, value); end >= 0 {
		return end
	}
	for at := from; at < len(p.tokens); at++ {
		switch t := p.tokens[at]; {
		case t.kind == ellipsisToken && utf8.RuneCountInString(have) >= shortestStart && p.cutsAt(at, want, have):
			return at + 1
		case t.kind == wordToken, t.kind == figureToken:
			have += t.folded
		case at == from:
			return -1
		}
		if have == want && !isOtherNumber(p.raw(from, at+1), value) {
			return at + 1
		}
		if !strings.HasPrefix(want, have) {
			break
		}
	}
	return -1
}

// cutsAt reports whether an ellipsis stands for the rest of a value, and is not the value's own.
func (p passage) cutsAt(ellipsis int, want, have string) bool {
	next := ellipsis + 1
	return next == len(p.tokens) || !strings.HasPrefix(want, have+p.tokens[next].folded)
}

// numberEnd is valueEnd for an input that is a number, whose groups of digits may stand apart.
func (p passage) numberEnd(from int, value string) int {
	for end := from + 1; end <= min(from+4, len(p.tokens)) && p.tokens[end-1].kind == figureToken; end++ {
		if isSameNumber(p.raw(from, end), value) {
			return end
		}
	}
	return -1
}

// isSameNumber reads a mark that could be either as grouping, since a page shows amounts with two decimals: 1.200 is not 1.2.
func isSameNumber(shown, value string) bool {
	if shown == value {
		return true
	}
	if !onlyFigures.MatchString(shown) || !onlyFigures.MatchString(value) {
		return false
	}
	if notation.DecimalMark(shown) == 0 {
		shown = Folded(shown)
	}
	have, isShown := notation.Number(shown)
	want, isGiven := notation.Number(value)
	return isShown && isGiven && have.Cmp(want) == 0
}

// isOtherNumber tells 7.5 from 75, which have the same digits.
func isOtherNumber(shown, value string) bool {
	_, isShown := notation.Number(shown)
	_, isGiven := notation.Number(value)
	return isShown && isGiven && onlyFigures.MatchString(shown) && onlyFigures.MatchString(value) && !isSameNumber(shown, value)
}
