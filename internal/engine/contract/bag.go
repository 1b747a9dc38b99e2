package contract

import (
	"math/big"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"rote/internal/engine/observed"
	"rote/internal/model/notation"
	"rote/internal/model/skill"
)

// bag is some values of a page or of its data, in which to look for the value of a field.
type bag []skill.Pair

// holds reports whether the bag has a field's value. A value that is common enough to be there by chance must be there by the field's name.
func (b bag) holds(field, value string) bool {
	return b.names(field, value) || isDistinctive(value) && b.has(value)
}

// names reports whether the bag has a value under the name of a field: as an attribute, in an address, or in a script's data.
func (b bag) names(field, value string) bool {
	key := keyOf(field)
	return key != "" && slices.ContainsFunc(b, func(pair skill.Pair) bool {
		return sameText(pair.Value, value) && sameKey(keyOf(pair.Name), key) || value != "" && embeds(pair, key, value)
	})
}

// has reports whether the bag has a value anywhere. A word must be a whole value, since any sentence or script has words.
func (b bag) has(value string) bool {
	if value == "" {
		return false
	}
	number, isNumber := notation.Number(value)
	return slices.ContainsFunc(b, func(pair skill.Pair) bool {
		switch {
		case sameText(pair.Value, value):
			return true
		case isWord(value):
			return false
		case contains(pair.Value, value) || contains(unescaped(pair.Value), value):
			return true
		}
		return isNumber && pair.Name != observed.PageScript && showsAmount(pair.Value, number)
	})
}

// showsAmount reports whether a short text has a number in any spelling, or the amount of which that number is the cents.
func showsAmount(text string, number *big.Rat) bool {
	const longestText = 200
	if len(text) > longestText || !strings.ContainsAny(text, ".,") {
		return false
	}
	return slices.ContainsFunc(notation.Numbers(text), func(spelled string) bool {
		shown, _ := notation.Number(spelled)
		return shown != nil && (shown.Cmp(number) == 0 || !isInteger(spelled) && times(shown, cents).Cmp(number) == 0)
	})
}

var (
	// beforeData ends the text before a value in JSON, and beforeParameter that before one in an address or a script.
	beforeData      = regexp.MustCompile(`([\w-]+)\\?"\s*:\s*\\?"?$`)
	beforeParameter = regexp.MustCompile(`([\w-]+)['\]]?\s*[=:/]\s*["']?$`)
)

// embeds reports whether a longer text has a value under a key. A word counts only in JSON, since in an address or a script it is more likely a verb.
func embeds(pair skill.Pair, key, value string) bool {
	const longestKey = 60
	text := pair.Value
	if pair.Name != observed.PageScript {
		text = unescaped(text)
	}
	for at := range occurrences(text, value) {
		before := text[max(0, at-longestKey):at]
		match := beforeData.FindStringSubmatch(before)
		if match == nil && !isWord(value) {
			match = beforeParameter.FindStringSubmatch(before)
		}
		if match != nil && sameKey(keyOf(match[1]), key) {
			return true
		}
	}
	return false
}

// mentions reports whether any text of the bag has a value, be it a word in an address.
func (b bag) mentions(value string) bool {
	return slices.ContainsFunc(b, func(pair skill.Pair) bool {
		return contains(pair.Value, value) || contains(unescaped(pair.Value), value)
	})
}

// shows reports whether a person can see a value in the bag.
func (b bag) shows(value string) bool {
	return slices.DeleteFunc(slices.Clone(b), func(pair skill.Pair) bool { return pair.Name != observed.PageText }).has(value)
}

// keyOf returns the last word of a name, as lock_version in issue[lock_version], without its marks.
func keyOf(name string) string {
	parts := strings.FieldsFunc(name, func(r rune) bool { return strings.ContainsRune("[]./?*#@", r) })
	for _, part := range slices.Backward(parts) {
		if key := squashed(strings.TrimPrefix(part, "data-")); key != "" && !isInteger(key) && part[0] != '<' {
			return key
		}
	}
	return ""
}

// sameKey allows one name to be more exact than the other, as partId is than id.
func sameKey(a, b string) bool {
	return a == b || min(len(a), len(b)) > 1 && (strings.HasSuffix(a, b) || strings.HasSuffix(b, a))
}

func unescaped(text string) string {
	if plain, err := url.QueryUnescape(text); err == nil {
		return plain
	}
	return text
}

// contains reports whether a value stands in a text, and not inside a longer word or number.
func contains(text, value string) bool {
	for range occurrences(text, value) {
		return true
	}
	return false
}

// occurrences yields each place where a value stands in a text. A number may be joined to a word, as in row12.
func occurrences(text, value string) func(yield func(int) bool) {
	const mostOccurrences = 500
	return func(yield func(int) bool) {
		for from, count := 0, 0; value != "" && count < mostOccurrences; count++ {
			at := strings.Index(text[from:], value)
			if at < 0 {
				return
			}
			at += from
			from = at + 1
			if !splits(text, at) && !splits(text, at+len(value)) && !yield(at) {
				return
			}
		}
	}
}

// splits reports whether a cut falls between two letters, two digits, or the parts of a decimal number.
func splits(text string, at int) bool {
	if at == 0 || at == len(text) {
		return false
	}
	left, right := rune(text[at-1]), rune(text[at])
	digitAt := func(i int) bool { return i >= 0 && i < len(text) && unicode.IsDigit(rune(text[i])) }
	letter := func(r rune) bool { return r < unicode.MaxASCII && unicode.IsLetter(r) }
	return letter(left) && letter(right) || digitAt(at-1) && digitAt(at) ||
		left == '.' && digitAt(at-2) && digitAt(at) || right == '.' && digitAt(at-1) && digitAt(at+1)
}
