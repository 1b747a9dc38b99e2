package contract

import (
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"rote/internal/model/notation"
)

var (
	integer    = regexp.MustCompile(`^\d+$`)
	word       = regexp.MustCompile(`^\pL[\pL_ .:/-]*$`)
	uuid       = regexp.MustCompile(`(?i)^[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}$`)
	uuidInText = regexp.MustCompile(`[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}`)
	lowerHex   = regexp.MustCompile(`^[0-9a-f]{8,}$`)
	tokenText  = regexp.MustCompile(`^[\w+/=.:|%~$-]+$`)
	// prefixedID is how many services spell the id of an account or a product.
	prefixedID   = regexp.MustCompile(`^[a-z]{2,}[_-]\w{1,28}$`)
	longFraction = regexp.MustCompile(`^\d+\.\d{7,}$`)
	unixTime     = regexp.MustCompile(`^(\d{10})(?:\d{3}|\d{6}|\.\d+)?$`)
	serialNumber = regexp.MustCompile(`^(\D.*?)(\d{1,12})$`)
	yearAndCount = regexp.MustCompile(`^\D{0,12}(20\d\d)\D{0,4}\d{3,8}$`)
	objectID     = regexp.MustCompile(`^([0-9a-f]{8})[0-9a-f]{16}$`)
	longNumber   = regexp.MustCompile(`\d{8}`)
	mediaType    = regexp.MustCompile(`^(?:application|audio|font|image|message|model|multipart|text|video)/[\w.+-]+(?:;.*)?$`)
	digits       = regexp.MustCompile(`\d+`)
	currency     = regexp.MustCompile(`\p{Sc}|\d\s?[A-Z]{3}\b|\b[A-Z]{3}\s?\d`)
)

const cents = "100"

func isInteger(value string) bool { return integer.MatchString(value) }

// isWord reports whether a value has no digit and could be a verb, a state or a flag.
func isWord(value string) bool { return word.MatchString(value) }

// isShort reports whether a value is so common that a field may hold it by chance.
func isShort(value string) bool { return len(value) < 3 }

// isDistinctive reports whether finding a value on a page says something without its name.
func isDistinctive(value string) bool {
	return !isShort(value) && value != "true" && value != "false"
}

// isID reports whether a value could be what a site calls a record.
func isID(value string) bool {
	return tokenText.MatchString(value) && digits.MatchString(value) && !isAmount(value) && !isDate(value)
}

func isAmount(value string) bool {
	_, isNumber := notation.Number(value)
	return isNumber && strings.ContainsAny(value, ".,")
}

func isAddress(value string) bool {
	return strings.HasPrefix(value, "http://") || strings.HasPrefix(value, "https://") || strings.HasPrefix(value, "/") && !strings.ContainsAny(value, " +")
}

// isDate leaves out a date that is spelled with digits alone, which may as well be a number.
func isDate(value string) bool { return !isInteger(value) && len(notation.Dates(value)) > 0 }

// isToken reports whether a value looks random.
func isToken(value string) bool {
	const shortest, surelyLong = 8, 32
	switch {
	case uuid.MatchString(value), longFraction.MatchString(value):
		return true
	case len(value) < shortest, !tokenText.MatchString(value), isInteger(value), isDate(value), isAmount(value), prefixedID.MatchString(value):
		return false
	case lowerHex.MatchString(value):
		return true
	case isAddress(value) && len(value) < 2*surelyLong && strings.Count(value, "/") > 1:
		return false
	}
	// Codes that people read, such as an IBAN or an article's number, are in capitals.
	mayBeCode := value == strings.ToUpper(value) && len(value) < 24
	return !mayBeCode && changesOfKind(value) >= max(4, min(len(value), surelyLong)/4)
}

// changesOfKind counts how often a value goes from small letters, capitals or digits straight to another of these.
func changesOfKind(value string) (changes int) {
	previous := 0
	for _, r := range value {
		kind := 0
		for i, is := range []func(rune) bool{unicode.IsLower, unicode.IsUpper, unicode.IsDigit} {
			if is(r) {
				kind = i + 1
			}
		}
		startsWord := previous == 2 && kind == 1
		if previous != 0 && kind != 0 && kind != previous && !startsWord {
			changes++
		}
		previous = kind
	}
	return changes
}

// isUniqueID reports whether a value is spelled as databases spell ids: a UUID, or an ObjectId, which begins with the time of its making.
func isUniqueID(value string, now time.Time) bool {
	const oldest = 15
	match := objectID.FindStringSubmatch(value)
	if match == nil {
		return uuid.MatchString(value)
	}
	seconds, _ := strconv.ParseInt(match[1], 16, 64) // eight digits always fit
	made := time.Unix(seconds, 0)
	return made.After(now.AddDate(-oldest, 0, 0)) && made.Before(now.AddDate(1, 0, 0))
}

// mayBeRandom is isToken for a value that a script has made up, where less suffices. A word with a number, such as plan_2024, is not.
func mayBeRandom(value string) bool {
	const shortest = 8
	return len(value) >= shortest && isID(value) && !isInteger(value) && !isAddress(value) && (changesOfKind(value) > 0 || longNumber.MatchString(value))
}

// unixSeconds reads a time in seconds, milliseconds or microseconds since 1970.
func unixSeconds(value string) (time.Time, bool) {
	match := unixTime.FindStringSubmatch(value)
	if match == nil {
		return time.Time{}, false
	}
	seconds, _ := strconv.ParseInt(match[1], 10, 64) // ten digits always fit
	return time.Unix(seconds, 0), true
}

// isTime reports whether a value is a moment to the second, such as a clock gives and a person does not.
func isTime(value string, now time.Time) bool {
	if at, ok := unixSeconds(value); ok {
		return at.After(now.AddDate(-7, 0, 0)) && at.Before(now.AddDate(1, 0, 0))
	}
	return isDate(value) && strings.Count(value, ":") >= 2
}

// holdsClock reports whether a value has the present time in it, as scripts make one that no request has had before.
func holdsClock(value string, now time.Time) bool {
	const secondsDigits, slack = 10, 24 * time.Hour
	return tokenText.MatchString(value) && slices.ContainsFunc(digits.FindAllString(value, -1), func(number string) bool {
		at, isUnix := unixSeconds(number[:min(len(number), secondsDigits)])
		return isUnix && at.Sub(now).Abs() < slack
	})
}

func isToday(value string, now time.Time) bool {
	const aroundTheWorld = 48 * time.Hour
	for _, date := range notation.Dates(value) {
		if date.Time().Sub(now).Abs() < aroundTheWorld {
			return true
		}
	}
	return false
}

// rise returns how much later one number of a series is than another, as S-131 is than S-118.
func rise(from, to string) (int64, bool) {
	a, b := serialNumber.FindStringSubmatch("#"+from), serialNumber.FindStringSubmatch("#"+to)
	if a == nil || b == nil || a[1] != b[1] {
		return 0, false
	}
	first, _ := strconv.ParseInt(a[2], 10, 64) // twelve digits always fit
	second, _ := strconv.ParseInt(b[2], 10, 64)
	return second - first, true
}

func times(number *big.Rat, factor string) *big.Rat {
	by, ok := new(big.Rat).SetString(factor)
	if !ok {
		return number
	}
	return by.Mul(by, number)
}

// sameText ignores how line ends, quotes and the space around a text are spelled.
func sameText(a, b string) bool {
	const mostRespelling = 3
	if a == b || max(len(a), len(b)) > mostRespelling*min(len(a), len(b))+mostRespelling {
		return a == b
	}
	return strings.TrimSpace(notation.Plain(a)) == strings.TrimSpace(notation.Plain(b))
}

// squashed returns a text's letters and digits, in lower case and without accents.
func squashed(text string) string { return strings.ReplaceAll(notation.Slug(text), "-", "") }

func withoutIDs(address string) string { return digits.ReplaceAllString(address, "#") }
