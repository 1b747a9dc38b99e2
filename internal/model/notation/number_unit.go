package notation

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/currency"
)

// surroundings is what stands before and after a number's digits.
type surroundings struct {
	negative bool
	unit     string
}

var (
	// leading matches a currency with a sign on either side. Japanese accounts write a minus as a triangle.
	leading = regexp.MustCompile(`^([-+▲△]?) ?([^-+ ]*)( ?)([-+]?)$`)
	// trailing matches the dash for no cents, as in "240,-", then a minus on either side of a unit.
	trailing     = regexp.MustCompile(`^(?:[.,]-{0,2})?(-?) ?([^-]*?)(-?)$`)
	currencySign = regexp.MustCompile(`^(?:[A-Z]{0,3}\p{Sc}|%)$`)
	unitName     = regexp.MustCompile(`^(?:[A-Z]{0,3}\p{Sc}|[%‰]|°[CF]?|\pL[\pL\pM]{0,15}[²³]?\.?)(?:/\pL{1,10}[²³]?)?$`)

	// localCurrencies are written before an amount, and are neither a sign nor a code.
	localCurrencies = []string{"kr", "Kr", "Fr", "SFr", "Rs", "Rp", "RM", "zł", "Kč", "S/"}
	// multipliers look like units, but "5k" is not 5.
	multipliers = []string{
		"k", "K", "M", "B", "bn", "mn", "Tsd", "Mio", "Mrd", "thousand", "million", "billion", "lakh", "crore",
	}
)

func readSurroundings(before, after string) (surroundings, bool) {
	before, after, bracketed := cutBrackets(before, after)
	lead, trail := leading.FindStringSubmatch(before), trailing.FindStringSubmatch(after)
	if lead == nil || trail == nil {
		return surroundings{}, false
	}
	prefix, suffix := lead[2], trail[2]
	signs := lead[1] + lead[4] + trail[1] + trail[3]
	if bracketed {
		signs += "-"
	}
	dashJoinsCode := lead[3] == "" && lead[4] != "" && !currencySign.MatchString(prefix) // as in the id "TOP-10"
	switch {
	case len([]rune(signs)) > 1:
		return surroundings{}, false
	case prefix != "" && (dashJoinsCode || !isCurrency(prefix)):
		return surroundings{}, false
	case suffix != "" && (trail[1] != "" && !currencySign.MatchString(suffix) || !isUnit(suffix)):
		return surroundings{}, false
	}
	return surroundings{negative: signs != "" && signs != "+", unit: strings.TrimSpace(prefix + " " + suffix)}, true
}

// cutBrackets removes the brackets of a negative amount, whether its currency stands inside them or outside.
func cutBrackets(before, after string) (bareBefore, bareAfter string, found bool) {
	if !strings.Contains(before, "(") || !strings.Contains(after, ")") {
		return before, after, false
	}
	return strings.Replace(before, "(", "", 1), strings.Replace(after, ")", "", 1), true
}

func isCurrency(text string) bool {
	if currencySign.MatchString(text) || slices.Contains(localCurrencies, strings.TrimSuffix(text, ".")) {
		return true
	}
	_, err := currency.ParseISO(text)
	return err == nil && text == strings.ToUpper(text)
}

func isUnit(text string) bool {
	word := strings.TrimSuffix(text, ".")
	switch {
	case !unitName.MatchString(text):
		return false
	case slices.Contains(multipliers, word), strings.ContainsAny(word, "百千万萬億亿만억"):
		return false
	case isCurrency(text):
		return true
	}
	word = unaccented(word)
	return word != "am" && word != "pm" && calendarWords().months[word] == nil
}
