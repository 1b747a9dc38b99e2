package secret

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

var (
	referencedUserInfo = regexp.MustCompile(`^[^/]*//(?:[^:@]*:)?\{\{[^{}]*\}\}@`)
	reference          = regexp.MustCompile(`^\{\{(?:secret|totp):[\w.-]+\}\}`)
	complaint          = regexp.MustCompile(`(?i): +(?:required|incorrect|invalid|wrong|expired|missing|must|too|not|is)[.!]?$`)
	imageName          = regexp.MustCompile(`(?i)@\d(?:\.\d)?x\.(?:png|jpe?g|gif|webp|avif|svg)$`)
	capitalisedWord    = regexp.MustCompile(`[A-Z][a-z]{3,}`)
	piece              = regexp.MustCompile(`[A-Z]?[a-z]+|[A-Z]+|\d+`)
	hump               = regexp.MustCompile(`[a-z][A-Z]`)
	startsWithDate     = regexp.MustCompile(`^\d\d[ ./-]\d\d?[ ./-](?:19|20)\d\d\b|^\d\d/\d\d/\d\d\b`)
	decimalNumber      = regexp.MustCompile(`^\+? ?\d+\.\d+$`)
	wholePhone         = regexp.MustCompile(`^\+\d{1,3}\.\d{9,}$`)
)

func spellsOutUserInfo(address string) bool { return !referencedUserInfo.MatchString(address) }

// givesAValue leaves out a reference, and a form's complaint, which a replay must still be able to read.
func givesAValue(text string) bool {
	return !reference.MatchString(text) && !complaint.MatchString(text)
}

func isNoImageName(address string) bool { return !imageName.MatchString(address) }

func isCredentialParameter(pair string) bool {
	name, value, _ := strings.Cut(pair[1:], "=")
	if strings.HasPrefix(value, "{{") {
		return false
	}
	switch lower := strings.ToLower(name); {
	case slices.Contains([]string{"key", "sig", "auth", "session", "sid", "code", "jwt"}, lower), strings.HasSuffix(lower, "signature"):
		return len(value) >= 12
	case strings.HasSuffix(lower, "sessid"), strings.HasSuffix(strings.ReplaceAll(lower, "_", ""), "sessionid"):
		return true
	}
	return PasswordLike(name)
}

// isNoPhrase tells what follows a key's prefix from words, as in sk-learn-docs or "bearer certificates".
func isNoPhrase(key string) bool {
	rest := key[strings.IndexAny(key, " -_.")+1:]
	return len(rest) >= 21 || len(rest) >= 14 && !strings.ContainsAny(rest, "-_") ||
		strings.ContainsAny(rest, digits) || strings.ContainsFunc(rest[1:], unicode.IsUpper)
}

// looksRandom tells generated text from long words and CamelCase names by how often digits, capitals and small letters alternate.
func looksRandom(text string) bool {
	class := func(c byte) int {
		switch {
		case c <= '9':
			return 0
		case c <= 'Z':
			return 1
		}
		return 2
	}
	changes := 0
	for i := 1; i < len(text); i++ {
		if class(text[i]) != class(text[i-1]) {
			changes++
		}
	}
	switch {
	case mostlyWords(text):
		return false
	case countDigits(text) == 0:
		return changes*2 >= len(text)
	case len(text) >= 32:
		return changes*10 >= len(text)*2
	}
	return changes*10 >= len(text)*3
}

func mostlyWords(text string) bool {
	return len(strings.Join(capitalisedWord.FindAllString(text, -1), ""))*10 >= len(text)*6
}

// looksLikeBase64 finds a key whose marks cut it into short parts. A path or a file's name has longer pieces, and fewer capitals inside them.
func looksLikeBase64(text string) bool {
	pieces := piece.FindAllString(text, -1)
	return strings.ContainsAny(text, "+/_-") && strings.ContainsAny(text, digits) && len(hump.FindAllString(text, 3)) == 3 &&
		len(strings.Join(pieces, ""))*10 <= len(pieces)*33 && !mostlyWords(text)
}

func isInternationalNumber(text string) bool {
	count := countDigits(text)
	return count >= 8 && (count <= 15 || strings.Contains(text, " ")) && (!decimalNumber.MatchString(text) || wholePhone.MatchString(text))
}

// isNationalNumber accepts a number with a trunk prefix, unless it is a date or the tail of a longer id.
func isNationalNumber(text string) bool {
	count, most := countDigits(text), 12
	if strings.HasPrefix(text, "00") {
		most = 15
	}
	return text[0] == '0' && !strings.HasPrefix(text, "000") && count >= 10 && count <= most && !startsWithDate.MatchString(text)
}

// isAccountNumber needs an IBAN's grouping or its checksum, since order numbers have the same shape.
func isAccountNumber(text string) bool {
	remainder := 0
	for _, c := range text[4:] + text[:4] {
		if c >= 'A' {
			remainder = (remainder*100 + int(c-'A') + 10) % 97
		} else if c != ' ' {
			remainder = (remainder*10 + int(c-'0')) % 97
		}
	}
	return countDigits(text) >= 12 && (text[4] == ' ' || remainder == 1)
}
