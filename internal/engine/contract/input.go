package contract

import (
	"encoding/base64"
	"html"
	"math/big"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"rote/internal/model/notation"
	"rote/internal/model/skill"
)

// unixOrder is the Order of a date that is sent as a number of seconds.
const unixOrder = "unix"

// follows reports whether a sent value is what an input's term makes of this run's values.
func (s Scene) follows(term skill.Term, template, sent string) bool {
	text, mark := s.Values.Fill(template), s.decimalMarkOf(template)
	switch term.Form {
	case skill.AsTidied:
		return squashed(text) != "" && squashed(text) == squashed(sent) || sameValue(text, mark, sent)
	case skill.AsMarkup:
		return squeezed(textOf(sent)) == squeezed(text)
	case skill.AsPart:
		return hasPart(sent, text)
	case skill.AsNumber:
		return sameNumberIn(text, mark, sent, term.Factor) || term.Factor == "" && sameText(text, sent)
	case skill.AsDate:
		return sameDate(text, sent, term.Order)
	case skill.AsDay:
		return withoutLeadingZeros(text) == withoutLeadingZeros(sent)
	case skill.AsAddress:
		return sameAddress(text, sent) && s.hasSlotsOf(template, unescaped(sent))
	case skill.AsFile:
		return isOfFile(sent, s.Files[text])
	case skill.AsToken:
		return true // a one-time code, which may have run out since it was typed
	case skill.AsChoice:
		return term.Source == "" || s.chosen(template).has(sent) || s.chosen(template).mentions(sent)
	}
	return sameValue(text, mark, sent) || template != text && s.sameInTemplate(template, sent)
}

// decimalMarkOf returns the decimal mark that an input was taught with. It says whether "2.400" is more than two thousand.
func (s Scene) decimalMarkOf(template string) rune {
	for _, note := range s.Notes {
		if effect := note.Step.Effect; effect != nil && note.entered() == template && effect.Entry.Given.DecimalMark == "," {
			return ','
		}
	}
	return '.'
}

var groupingMarks = strings.NewReplacer(" ", "", "(", "", ")", "", "-", "", "/", "")

// sameValue reports whether a field that was taught as holding an input itself does so now.
// Teaching may not have shown how the page spells a harder value, so what means the same is allowed.
func sameValue(text string, decimalMark rune, sent string) bool {
	if sameText(text, sent) || isEscaped(text, sent) || isInLines(text, sent) {
		return true
	}
	if _, isNumber := notation.Number(text); isNumber && !hasLeadingZero(text) {
		if _, alsoNumber := notation.Number(sent); alsoNumber {
			return sameNumberIn(text, decimalMark, sent, "")
		}
	}
	if isDate(text) && isDate(sent) {
		return sameDate(text, sent, "")
	}
	if skill.IsPickersSpelling(text, sent) {
		return true
	}
	if strings.HasPrefix(text, "-") != strings.HasPrefix(sent, "-") {
		return false
	}
	tidy := func(text string) string { return groupingMarks.Replace(strings.ToLower(squeezed(text))) }
	return tidy(text) == tidy(sent) || tidy(text) == tidy(html.UnescapeString(sent)) || isSlugOf(text, sent)
}

// isInLines reports whether a value is a text of several lines as an editor marks them up. One that was taught with a single line sent no tags.
func isInLines(text, sent string) bool {
	return strings.Contains(text, "\n") && squeezed(html.UnescapeString(bareLineTag.ReplaceAllString(sent, " "))) == squeezed(text)
}

func isEscaped(text, sent string) bool {
	plain, err := url.PathUnescape(sent)
	return err == nil && plain != sent && sameText(text, plain)
}

// isSlugOf reports whether a value has a text's words in small letters, with a mark in place of what stood between them.
func isSlugOf(text, sent string) bool {
	isJoined := sent == strings.ToLower(sent) && !strings.Contains(sent, " ") && strings.Contains(text, " ")
	return sent != "" && (sent == notation.Slug(text) || isJoined && notation.Slug(sent) == notation.Slug(text))
}

// sameInTemplate allows for a page that escapes an input inside a longer text.
func (s Scene) sameInTemplate(template, sent string) bool {
	text := s.Values.Fill(template)
	return sameText(text, unescaped(sent)) || sameText(text, html.UnescapeString(sent)) || sameText(text, plainQuotes.Replace(sent))
}

var plainQuotes = strings.NewReplacer(`\"`, `"`, `\'`, `'`, `\\`, `\`)

func (s Scene) hasSlotsOf(template, sent string) bool {
	return !slices.ContainsFunc(skill.Step{Value: template}.Slots(), func(slot int) bool {
		return !hasPart(sent, s.Values.Fill(skill.SlotTemplate(slot)))
	})
}

func hasPart(sent, text string) bool {
	text = squeezed(text)
	return slices.ContainsFunc([]string{sent, textOf(sent), unescaped(sent)}, func(spelling string) bool { return contains(squeezed(spelling), text) })
}

func sameAddress(a, b string) bool { return withoutIDs(unescaped(a)) == withoutIDs(unescaped(b)) }

func hasLeadingZero(text string) bool { return len(text) > 1 && text[0] == '0' && isInteger(text) }

func sameNumber(text, sent, factor string) bool { return sameNumberIn(text, '.', sent, factor) }

// sameNumberIn reads a text with its decimal mark. It lets a number lose its unit or gain one, and never trade it for another.
func sameNumberIn(text string, decimalMark rune, sent, factor string) bool {
	want, isNumber := notation.NumberIn(text, decimalMark)
	got, alsoNumber := notation.Number(sent)
	if !isNumber || !alsoNumber {
		return false
	}
	if a, b := notation.Unit(text), notation.Unit(sent); isWord(a) && isWord(b) && !strings.EqualFold(a, b) {
		return false
	}
	// A script's arithmetic is binary, so that 1.1 times 100 is not quite 110.
	missedBy := new(big.Rat).Sub(times(want, factor), got)
	return missedBy.Abs(missedBy).Cmp(big.NewRat(1, 1e9)) < 0
}

// sameDate compares an input with a date that is sent. order is that of the input and that of the sent date, with a space between.
func sameDate(text, sent, order string) bool {
	const widestZone = 14 * time.Hour
	textOrder, sentOrder, _ := strings.Cut(order, " ")
	want, certain := notation.OneDate(text, notation.Order(textOrder))
	if !certain {
		return false
	}
	if at, isTime := unixSeconds(sent); isTime && sentOrder == unixOrder {
		return at.Sub(want.Time()).Abs() <= widestZone
	}
	got, certain := notation.OneDate(sent, notation.Order(sentOrder))
	return certain && want.Same(got)
}

var leadingZeros = regexp.MustCompile(`\b0+(\d)`)

func withoutLeadingZeros(text string) string { return leadingZeros.ReplaceAllString(text, "$1") }

var (
	lineTag = regexp.MustCompile(`(?i)<(?:br|/?p|/?div|/?li)\b[^>]*>`)
	// bareLineTag is one that can say nothing but where a line ends.
	bareLineTag = regexp.MustCompile(`(?i)<(?:br ?/?|/?p|/?div)>`)
	anyTag      = regexp.MustCompile(`(?s)<!--.*?-->|</?[a-zA-Z][^>]*>`)
)

// textOf returns what some HTML says.
func textOf(markup string) string {
	return html.UnescapeString(anyTag.ReplaceAllString(lineTag.ReplaceAllString(markup, " "), ""))
}

func squeezed(text string) string { return strings.Join(strings.Fields(notation.Plain(text)), " ") }

// isOfFile reports whether a value is a file's content, size or type.
func isOfFile(sent string, content []byte) bool {
	encoded := base64.StdEncoding.EncodeToString(content)
	return mediaType.MatchString(sent) || sent == strconv.Itoa(len(content)) || sameText(sent, string(content)) ||
		sent == encoded || strings.HasPrefix(sent, "data:") && strings.HasSuffix(sent, ","+encoded)
}

// chosen returns the values of the options and boxes that a template has named.
func (s Scene) chosen(template string) (values bag) {
	for _, note := range s.Notes {
		if note.choice() == template {
			values = append(values, note.Row.Own...)
		}
	}
	return values
}
