package secret

import (
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// A detector finds one kind of sensitive text. Where a pattern alone would catch too much, confirm decides.
type detector struct {
	kind string
	// needs has characters of which every match holds one, which spares most texts most patterns.
	needs   string
	pattern *regexp.Regexp
	confirm func(match string) bool
}

const (
	digits = "0123456789"
	// Such text may be a key, and may as well be the id of a document.
	randomText   = `[A-Za-z0-9]{20,}`
	randomBase64 = `[A-Za-z0-9][\w+/-]{23,}`
)

var detectors = []detector{
	{"an address with credentials", "@", regexp.MustCompile(`(?i)\b[a-z][a-z0-9+.-]*://[^\s/?#@]+@\S+`), spellsOutUserInfo},
	{"an address with credentials", "=", regexp.MustCompile(`[?&#;][\w.-]+=[^\s&#]+`), isCredentialParameter},
	{"an e-mail address", "@%", regexp.MustCompile(`[\pL\pM\pN._%+'-]+(?:@|%40)[\pL\pM\pN-]+(?:\.[\pL\pM\pN-]+)*\.[\pL\pM]{2,}`), isNoImageName},
	{"a key or token", "-_", regexp.MustCompile(`\b(?:[spr]k_(?:live|test)_|sk-(?:proj|ant|live|test)-|gh[pousr]_|github_pat_|glpat-|xox[abeprs]-|whsec_|shp(?:at|ss|ca)_|` +
		`dop_v1_|dckr_pat_|lin_api_|sq0(?:atp|csp)-)[\w-]{6,}`), nil},
	{"a key or token", "-_.", regexp.MustCompile(`\b(?:sk-|xapp-|hf_|npm_|gsk_|xai-|pplx-|pypi-|ntn_|glsa_|hvs\.|ya29\.|SG\.)[\w-]{8,}(?:\.[\w-]{8,})*`), isNoPhrase},
	{"a key or token", "AJB", regexp.MustCompile(`\b(?:A[KS]IA[0-9A-Z]{12,}|AIza[\w-]{12,}|eyJ[\w-]{8,}\.[\w-]{4,}[\w.-]*)|-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----[\s\S]*`), nil},
	{"a key or token", "Bb", regexp.MustCompile(`\b(?:[Bb]earer [\w.~+/=-]{12,}|Basic [\w+/]{10,}=+)`), isNoPhrase},
	{"a key or token", digits, regexp.MustCompile(randomBase64), looksLikeBase64},
	{"a key or token", "", regexp.MustCompile(randomText), looksRandom},
	{"a password", ":=", regexp.MustCompile(`(?i)\{\{secret:[\w.-]+\}\}|(?:(?:\b|_)(?:password|passwd|pwd|passphrase|passcode|(?:api|access|secret)[ _-]?key|secret|token|passwort|contraseña|senha)` +
		`|пароль|密码|パスワード)(?:\s*[:=]\s*[^\s"“'{]|":\s*"[^\s"{….])\S*`), givesAValue},
	{"a social security number", digits, regexp.MustCompile(`\b\d{3}[- .]\d{2}[- .]\d{4}\b`), nil},
	{"a card number", digits, regexp.MustCompile(`\b[2-6]\d{3}(?:[ .-]?\d){9,}\b`), holdsCardNumber},
	{"a bank account number", digits, regexp.MustCompile(`\b[A-Z]{2}\d{2}(?: ?[A-Z0-9]{4}){3,7}(?: ?[A-Z0-9]{1,3})?\b`), isAccountNumber},
	{"a phone number", "+", regexp.MustCompile(`\B\+ ?\(?\d[\d ()./-]{6,}\d`), isInternationalNumber},
	{"a phone number", digits, regexp.MustCompile(`\(\d{2,5}\) ?(?:\d{3,5}[ .-]?\d{4}|\d{3}[ -]\d\d[ -]\d\d)\b|\b\d{3}[ .-]\d{3}[ .-]\d{4}\b` +
		`|\b1[3-9]\d[ -]\d{4}[ -]\d{4}\b|\b8[ -]\d{3}[ -]\d{3}[ -]\d\d[ -]\d\d\b|\b0(?:7\d{9}|[189]0\d{8}|6\d{8})\b|\btel:\+?\d[\d.-]{6,}`), nil},
	{"a phone number", "0", regexp.MustCompile(`\b(?:\w+[./-])*?0\d{1,4}(?:[ ./-]\d{1,8}){1,5}\b`), isNationalNumber},
}

func (d detector) mayMatch(text string) bool {
	return d.needs == "" || strings.ContainsAny(text, d.needs)
}

// Detect names the first kind of sensitive text that the text holds, or returns "".
func Detect(text string) string {
	text = plainForms(text)
	for _, d := range detectors {
		if !d.mayMatch(text) {
			continue
		}
		for _, match := range d.pattern.FindAllString(text, -1) {
			if d.confirm == nil || d.confirm(match) {
				return d.kind
			}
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
	return d.kind == "an e-mail address" || d.kind == "a phone number" || d.pattern.String() == randomText || d.pattern.String() == randomBase64
})

func redact(text, with string, detectors []detector) string {
	text = replaceMatches(text, with, detectors)
	// The text keeps its own characters unless they hide something.
	if plain := plainForms(text); plain != text {
		if redacted := replaceMatches(plain, with, detectors); redacted != plain {
			return redacted
		}
	}
	return text
}

func replaceMatches(text, with string, detectors []detector) string {
	for _, d := range detectors {
		if !d.mayMatch(text) {
			continue
		}
		text = d.pattern.ReplaceAllStringFunc(text, func(match string) string {
			if d.confirm == nil || d.confirm(match) {
				return with
			}
			return match
		})
	}
	return text
}
