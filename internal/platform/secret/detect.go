package secret

import (
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// A detector finds one kind of sensitive text.
type detector struct {
	kind string
	// replace returns a text with each such part replaced.
	replace func(text, with string) string
}

// matching finds by a pattern. needs has characters of which every match holds one, which spares most texts most patterns.
// Where the pattern alone would catch too much, confirm decides.
func matching(needs, pattern string, confirm func(match string) bool) func(text, with string) string {
	compiled := regexp.MustCompile(pattern)
	return func(text, with string) string {
		if needs != "" && !strings.ContainsAny(text, needs) {
			return text
		}
		return compiled.ReplaceAllStringFunc(text, func(match string) string {
			if confirm == nil || confirm(match) {
				return with
			}
			return match
		})
	}
}

const (
	digits = "0123456789"
	// randomText may be a key, and may as well be the id of a document.
	randomText = "random text"
	keyOrToken = "a key or token"
)

var detectors = []detector{
	{"an address with credentials", matching("@", `(?i)\b[a-z][a-z0-9+.-]*://[^\s/?#@]+@\S+`, spellsOutUserInfo)},
	{"an address with credentials", matching("=", `[?&#;][\w.-]+=[^\s&#]+`, isCredentialParameter)},
	{"an e-mail address", matching("@%", `[\pL\pM\pN._%+'-]+(?:@|%40)[\pL\pM\pN-]+(?:\.[\pL\pM\pN-]+)*\.[\pL\pM]{2,}`, isNoImageName)},
	{keyOrToken, replaceTokens},
	{keyOrToken, matching("-", privateKeyStart+`[\s\S]*`, nil)},
	{randomText, matching(digits, `[A-Za-z0-9][\w+/-]{23,}`, looksLikeBase64)},
	{randomText, matching("", `[A-Za-z0-9]{20,}`, looksRandom)},
	{"a password", matching(":=", `(?i)\{\{secret:[\w.-]+\}\}|(?:(?:\b|_)(?:password|passwd|pwd|passphrase|passcode|(?:api|access|secret)[ _-]?key|secret|token|passwort|contraseña|senha)`+
		`|пароль|密码|パスワード)(?:\s*[:=]\s*[^\s"“'{]|":\s*"[^\s"{….])\S*`, givesAValue)},
	{"a social security number", matching(digits, `\b\d{3}[- .]\d{2}[- .]\d{4}\b`, nil)},
	{"a card number", replaceCards},
	{"a bank account number", matching(digits, `\b[A-Z]{2}\d{2}(?: ?[A-Z0-9]{4}){3,7}(?: ?[A-Z0-9]{1,3})?\b`, isAccountNumber)},
	{"a phone number", matching("+", `\B\+ ?\(?\d[\d ()./-]{6,}\d`, isInternationalNumber)},
	{"a phone number", matching(digits, `\(\d{2,5}\) ?(?:\d{3,5}[ .-]?\d{4}|\d{3}[ -]\d\d[ -]\d\d)\b|\b\d{3}[ .-]\d{3}[ .-]\d{4}\b`+
		`|\b1[3-9]\d[ -]\d{4}[ -]\d{4}\b|\b8[ -]\d{3}[ -]\d{3}[ -]\d\d[ -]\d\d\b|\b0(?:7\d{9}|[189]0\d{8}|6\d{8})\b|\btel:\+?\d[\d.-]{6,}`, nil)},
	{"a phone number", matching("0", `\b(?:\w+[./-])*?0\d{1,4}(?:[ ./-]\d{1,8}){1,5}\b`, isNationalNumber)},
}

// Detect names the first kind of sensitive text that the text holds, or returns "".
func Detect(text string) string {
	text = plainForms(text)
	for _, d := range detectors {
		switch {
		case d.replace(text, "") == text:
		case d.kind == randomText:
			return keyOrToken
		default:
			return d.kind
		}
	}
	return ""
}

// plainForms turns wide letters, other scripts' digits, and typographic spaces and dashes into ASCII.
func plainForms(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r <= unicode.MaxASCII:
		case unicode.Is(unicode.Pd, r) || r == '−':
			return '-'
		case unicode.Is(unicode.Cf, r):
			return -1
		case unicode.IsDigit(r):
			zero := r
			for unicode.IsDigit(zero - 1) {
				zero--
			}
			return '0' + (r-zero)%10
		}
		return r
	}, norm.NFKC.String(text))
}

var (
	// Pages say "password is required", so only a task is read in this way.
	spelledOut = regexp.MustCompile(`(?i)(?:\b(?:with|using|and|use|enter) (?:the |my )?(?:password|passphrase|passcode|pin)(?: is)?` +
		`|\b(?:password|passphrase|passcode|pin) is|\b(?:set|change|reset|update)\b.{0,40}\b(?:password|passphrase|passcode|pin) to` +
		`|\bmit (?:dem )?passwort|\bavec le mot de passe|\bcon (?:la )?contraseña|паролем) +([^\s"“'{]\S*)`)
	noPassword = regexp.MustCompile(`(?i)^(?:and|or|then|the|a|an|it|this|that|them|my|to|from|for|in|on|of|as|with|is|not|set|again|fields?|reset|` +
		`manager|policy|protection|required|expired?|stored|saved|given|provided)\W*$`)
	pinAsVerb = regexp.MustCompile(`(?i)^and pin \D`)
)

// DetectInTask is Detect for a task, which may also spell a password out in a sentence.
func DetectInTask(task string) string {
	for _, match := range spelledOut.FindAllStringSubmatch(task, -1) {
		if !noPassword.MatchString(match[1]) && !pinAsVerb.MatchString(match[0]) {
			return "a password"
		}
	}
	return DetectInURL(task)
}

// DetectInURL is Detect for an address, whose parts may be percent-encoded.
func DetectInURL(address string) string {
	if kind := Detect(address); kind != "" {
		return kind
	}
	// Escapes are decoded one by one, so that a stray % does not hide the rest.
	decoded := percentEscapes.ReplaceAllStringFunc(strings.ReplaceAll(address, "+", " "), func(escapes string) string {
		plain, _ := url.PathUnescape(escapes) // the pattern admits only valid ones
		return plain
	})
	if decoded == address {
		return ""
	}
	return Detect(decoded)
}

var percentEscapes = regexp.MustCompile(`(?:%[0-9A-Fa-f]{2})+`)

// Redact replaces each sensitive part of the text.
func Redact(text, with string) string { return redact(text, with, detectors) }

// RedactCredentials hides keys, passwords and card numbers, and leaves what a person needs to recognise a task, such as an e-mail address.
func RedactCredentials(text string) string { return redact(text, Hidden, credentialDetectors) }

var credentialDetectors = slices.DeleteFunc(slices.Clone(detectors), func(d detector) bool {
	return d.kind == "an e-mail address" || d.kind == "a phone number" || d.kind == randomText
})

func redact(text, with string, detectors []detector) string {
	return inPlainFormsToo(text, func(text string) string { return replaceMatches(text, with, detectors) })
}

func replaceMatches(text, with string, detectors []detector) string {
	for _, d := range detectors {
		text = d.replace(text, with)
	}
	return text
}
