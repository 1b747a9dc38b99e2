package secret

import (
	"regexp"
	"strings"
)

var (
	camelHump  = regexp.MustCompile(`(\p{Ll})(\p{Lu})|(\pL)(\d)`)
	acronymEnd = regexp.MustCompile(`(\p{Lu})(\p{Lu}\p{Ll})`)
	wordBreaks = regexp.MustCompile(`[^\pL\pM\pN]+`)

	// Short names count only as whole words: "pin" is in "shipping", and "pass" in "passengers".
	secretWords = regexp.MustCompile(`\b(?:pw|(?:user|login|new|old|txt|admin)?pass|psw|secret|token|(?:[th]?otp|mfa|2fa|pin)(?:code)?|cvv|cvc|cvn|csc|ssn|iban` +
		`|credentials?|senha|mnemonic|(?:seed|recovery) ?phrase|(?:security|secret) ?answer` +
		`|(?:api|access|private|secret|licen[cs]e|recovery|ssh|encryption|signing|master|auth) ?key|(?:card|cc) ?(?:number|num|no)|(?:credit|debit) ?card` +
		`|social ?security|national ?(?:id|insurance)|(?:passport|routing) ?(?:number|no)` +
		`|(?:verification|verify|security|auth|authentication|authenticator|recovery|backup|sms|access|login|confirmation) ?code` +
		`|one ?time|two ?(?:factor|step)|mot de passe|mdp|heslo|parola|kata sandi|palavra passe)\b` +
		`|passw(?:or)?d|pwd|pswd|passcode|passphrase|(?:access|auth|api|refresh)token|clientsecret` +
		`|passwort|kennwort|wachtwoord|contrase[ñn]a|has[łl]o|lösenord|passord|adgangskode|salasana|jelszó|şifre|mật khẩu|парол|κωδικός πρόσβασης` +
		`|密码|密碼|口令|パスワード|暗証番号|비밀번호|كلمة (?:المرور|السر)|סיסמ|पासवर्ड|รหัสผ่าน` +
		`|(?:bestätigungs|sicherheits|verifizierungs|einmal)code|c[oó]d(?:e|igo|ice) d[ei] (?:v[eé]rifica|s[eé][cg]uri|segurança|sicurezza)` +
		`|код подтверждения|验证码|驗證碼|(?:認証|確認)コード|인증 ?번호`)
	// "Token name" and "Password hint" are about a secret without holding one, and a boarding pass is none.
	aboutASecret = regexp.MustCompile(`\b(?:token|key|secret|password|pin) (?:name|title|label|description|hint|length|count|limit|symbol)\b` +
		`|\b(?:boarding|season|day|bus|ski|guest) pass\b|\b(?:map|location) pin\b|\bone time (?:payment|purchase|fee|donation|amount)\b`)

	codeWord   = regexp.MustCompile(`\b(?:code|c[oó]digo|codice|kode?)\b|код|コード|코드`)
	publicCode = regexp.MustCompile(`\b(?:zip|post|postal|postale|area|country|product|item|promo|discount|coupon|tax|status|error|sort|bar|branch|cost|hs|sku)\b`)
	shortCode  = regexp.MustCompile(`^\d{3}[ -]?\d{1,5}$`)
	phoneWord  = regexp.MustCompile(`\b(?:tel|mobile?|cell|fax|handy|whatsapp|celular|móvil)\b|\b(?:cell|mobile|t[eé]l[eé])?phone|tel[eé]fon|телефон|电话|電話|手机|전화`)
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
	phone := phoneWord.MatchString(words) && countDigits(value) >= 7
	return oneTimeCode || phone || PasswordLike(clues...)
}

func clueWords(clue string) string {
	return strings.ToLower(wordBreaks.ReplaceAllString(camelHump.ReplaceAllString(acronymEnd.ReplaceAllString(clue, "$1 $2"), "$1$3 $2$4"), " "))
}
