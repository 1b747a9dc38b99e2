package secret

import (
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// A detector finds one kind of sensitive text. Where a pattern alone would catch too much, confirm decides.
type detector struct {
	kind    string
	pattern *regexp.Regexp
	confirm func(match string) bool
}

// randomText may be a key, and may as well be the id of a document.
const randomText = `[A-Za-z0-9]{20,}`

var detectors = []detector{
	{"an address with credentials", regexp.MustCompile(`(?i)\b[a-z][a-z0-9+.-]*://[^\s/?#@]+@\S+`), nil},
	{"an address with credentials", regexp.MustCompile(`[?&#][\w.-]+=[^\s&#]+`), isCredentialParameter},
	{"an e-mail address", regexp.MustCompile(`[\pL\pN._%+'-]+(?:@|%40)[\pL\pN-]+(?:\.[\pL\pN-]+)*\.\pL{2,}`), nil},
	{"a key or token", regexp.MustCompile(`\b(?:sk-|[spr]k_(?:live|test)_|gh[pousr]_|github_pat_|glpat-|xox[abeprs]-|xapp-|hf_|npm_|whsec_|shpat_)[\w-]{8,}`), hasDigitOrCapital},
	{"a key or token", regexp.MustCompile(`\b(?:A[KS]IA[0-9A-Z]{12,}|AIza[\w-]{20,}|eyJ[\w-]{8,}\.[\w-]{4,}[\w.-]*)|-----BEGIN [A-Z ]*PRIVATE KEY-----[\s\S]*`), nil},
	{"a key or token", regexp.MustCompile(`\bBearer [\w.~+/=-]{12,}`), nil},
	{"a key or token", regexp.MustCompile(randomText), looksRandom},
	{"a password", regexp.MustCompile(`(?i)\b(?:password|passphrase|passcode|api[ _-]?key|secret|token)\s*[:=]\s*[^\s"“'{]\S*`), nil},
	{"a social security number", regexp.MustCompile(`\b\d{3}[- ]\d{2}[- ]\d{4}\b`), nil},
	{"a card number", regexp.MustCompile(`\b[2-6]\d{3}(?:[ -]?\d){9,15}\b`), startsWithCardNumber},
	{"a bank account number", regexp.MustCompile(`\b[A-Z]{2}\d{2}(?: ?[A-Z0-9]{4}){3,7}(?: ?[A-Z0-9]{1,3})?\b`), digitsBetween(12, 32)},
	{"a phone number", regexp.MustCompile(`\B\+\d[\d ().-]{6,}\d`), digitsBetween(8, 15)},
	{"a phone number", regexp.MustCompile(`\(\d{2,4}\) ?\d{3,4}[ .-]?\d{4}\b|\b\d{3}[ .-]\d{3}[ .-]\d{4}\b`), nil},
	{"a phone number", regexp.MustCompile(`\b0\d{1,4}(?: \d{2,8}){1,4}\b`), digitsBetween(10, 12)},
}

// Detect names the first kind of sensitive text that the text holds, or returns "".
func Detect(text string) string {
	for _, d := range detectors {
		for _, match := range d.pattern.FindAllString(text, -1) {
			if d.confirm == nil || d.confirm(match) {
				return d.kind
			}
		}
	}
	return ""
}

// DetectInURL is Detect for an address, whose parts may be percent-encoded.
func DetectInURL(address string) string {
	if kind := Detect(address); kind != "" {
		return kind
	}
	decoded, err := url.QueryUnescape(address)
	if err != nil {
		return ""
	}
	return Detect(decoded)
}

// Redact replaces each sensitive part of the text.
func Redact(text, with string) string { return redact(text, with, detectors) }

// RedactCredentials hides keys, passwords and card numbers, and leaves what a person needs to recognise a task, such as an e-mail address.
func RedactCredentials(text string) string { return redact(text, Hidden, credentialDetectors) }

var credentialDetectors = slices.DeleteFunc(slices.Clone(detectors), func(d detector) bool {
	return d.kind == "an e-mail address" || d.kind == "a phone number" || d.pattern.String() == randomText
})

func redact(text, with string, detectors []detector) string {
	for _, d := range detectors {
		text = d.pattern.ReplaceAllStringFunc(text, func(match string) string {
			if d.confirm == nil || d.confirm(match) {
				return with
			}
			return match
		})
	}
	return text
}

func isCredentialParameter(pair string) bool {
	name, value, _ := strings.Cut(pair[1:], "=")
	if strings.HasPrefix(value, "{{") {
		return false
	}
	switch strings.ToLower(name) {
	case "key", "sig", "signature", "auth", "session", "sid", "code":
		return len(value) >= 12
	}
	return PasswordLike(name)
}

func hasDigitOrCapital(text string) bool {
	return len(text) >= 24 || strings.ContainsFunc(text, func(r rune) bool { return unicode.IsDigit(r) || unicode.IsUpper(r) })
}

// looksRandom tells generated text from long words and CamelCase names by how often digits, capitals and small letters alternate.
func looksRandom(text string) bool {
	class := func(r rune) int {
		switch {
		case unicode.IsDigit(r):
			return 0
		case unicode.IsUpper(r):
			return 1
		}
		return 2
	}
	changes := 0
	for i := 1; i < len(text); i++ {
		if class(rune(text[i])) != class(rune(text[i-1])) {
			changes++
		}
	}
	if len(digitsOf(text)) == 0 {
		return changes*2 >= len(text)
	}
	return changes*10 >= len(text)*3
}

func digitsOf(text string) string {
	return strings.Map(func(r rune) rune {
		if r < '0' || r > '9' {
			return -1
		}
		return r
	}, text)
}

func digitsBetween(least, most int) func(string) bool {
	return func(text string) bool {
		count := len(digitsOf(text))
		return count >= least && count <= most
	}
}

// startsWithCardNumber also tries the usual lengths, because an expiry date often follows the number.
func startsWithCardNumber(text string) bool {
	digits := digitsOf(text)
	return passesLuhn(digits) || len(digits) > 16 && (passesLuhn(digits[:16]) || passesLuhn(digits[:15]))
}

func passesLuhn(digits string) bool {
	sum := 0
	for i := range len(digits) {
		digit := int(digits[len(digits)-1-i] - '0')
		if i%2 == 1 {
			digit = digit*2/10 + digit*2%10
		}
		sum += digit
	}
	return sum%10 == 0
}
