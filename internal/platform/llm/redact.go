package llm

import (
	"encoding/base64"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// shortSecret is the length below which a secret is hidden only as a whole word.
// Local servers are given keys such as "x", which would otherwise shred every message.
const shortSecret = 8

// redactor hides the credentials that a server may echo.
type redactor struct{ pattern *regexp.Regexp }

func newRedactor(key string, base *url.URL) redactor {
	secrets := []string{key}
	if user := base.User; user != nil {
		password, _ := user.Password()
		secrets = append(secrets, user.Username(), password, base64.StdEncoding.EncodeToString([]byte(user.Username()+":"+password)))
	}
	for _, values := range base.Query() {
		secrets = append(secrets, values...)
	}
	// The longest goes first, in case one secret begins with another.
	slices.SortFunc(secrets, func(a, b string) int { return len(b) - len(a) })

	// Providers echo a key with its middle starred out. The ends are still part of the key.
	patterns := []string{`[\w-]+\*{3,}[\w-]*`}
	for _, secret := range secrets {
		if secret != "" {
			patterns = append(patterns, secretPattern(secret), secretPattern(url.QueryEscape(secret)))
		}
	}
	return redactor{regexp.MustCompile(strings.Join(patterns, "|"))}
}

func secretPattern(secret string) string {
	pattern := regexp.QuoteMeta(strings.ToValidUTF8(secret, "\uFFFD"))
	if len(secret) < shortSecret && !strings.ContainsFunc(secret, isNotWordRune) {
		return `\b` + pattern + `\b`
	}
	return pattern
}

func isNotWordRune(r rune) bool {
	return (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') && (r < '0' || r > '9')
}

func (r redactor) redact(text string) string {
	return r.pattern.ReplaceAllLiteralString(text, "[hidden]")
}
