package secret

import (
	"regexp"
	"strings"
)

var (
	camelHump  = regexp.MustCompile(`(\p{Ll})(\p{Lu})|(\pL)(\d)`)
	wordBreaks = regexp.MustCompile(`[^\pL\pN]+`)

	// Short names count only as whole words: "pin" is in "shipping", and "pass" in "passengers".
	secretWords = regexp.MustCompile(`\b(?:pwd?|pass|psw|secret|token|t?otp|mfa|2fa|pin|cvv|cvc|csc|ssn|iban|credentials?|senha` +
		`|(?:api|access|private|secret|licen[cs]e|recovery|ssh) ?key|(?:card|cc) ?(?:number|num|no)|credit ?card|social security` +
		`|(?:verification|verify|security|auth|authentication|authenticator|recovery|backup|sms|access|login|confirmation) ?code` +
		`|one ?time|two ?factor|mot de passe)\b` +
		`|passw(?:or)?d|passwort|kennwort|wachtwoord|passcode|passphrase|(?:access|auth|api)token|clientsecret|contraseña|пароль|密码|密碼|パスワード|비밀번호`)
	// "Token name" and "Password hint" are about a secret without holding one.
	aboutASecret = regexp.MustCompile(`\b(?:token|key|secret) (?:name|title|label|description)\b`)

	codeWord   = regexp.MustCompile(`\bcode\b`)
	publicCode = regexp.MustCompile(`\b(?:zip|post|postal|area|country|product|item|promo|discount|coupon|tax|status|error)\b`)
	shortCode  = regexp.MustCompile(`^\d{3}[ -]?\d{1,5}$`)
	phoneWord  = regexp.MustCompile(`\b(?:phone|tel|telephone|mobile|cell|fax)\b`)
)

// PasswordLike reports whether any clue about a field (its selector, type, autocomplete, name or label) marks it as holding a secret.
func PasswordLike(clues ...string) bool {
	for _, clue := range clues {
		if secretWords.MatchString(aboutASecret.ReplaceAllString(clueWords(clue), "")) {
			return true
		}
	}
	return false
}

// SensitiveField reports whether a value is sensitive because of the field that it goes into.
func SensitiveField(value string, clues ...string) bool {
	words := clueWords(strings.Join(clues, " "))
	oneTimeCode := shortCode.MatchString(value) && codeWord.MatchString(words) && !publicCode.MatchString(words)
	phone := phoneWord.MatchString(words) && len(digitsOf(value)) >= 7
	return oneTimeCode || phone || PasswordLike(clues...)
}

func clueWords(clue string) string {
	return strings.ToLower(wordBreaks.ReplaceAllString(camelHump.ReplaceAllString(clue, "$1$3 $2$4"), " "))
}
