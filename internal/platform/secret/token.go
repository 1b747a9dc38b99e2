package secret

import (
	"encoding/base64"
	"regexp"
	"strings"
)

const privateKeyStart = `-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----`

// A shape is a credential that shows by its own form. The pattern's first group is the secret.
type shape struct {
	// clues has texts of which every match holds one, which spares most texts the pattern.
	clues   []string
	pattern *regexp.Regexp
	confirm func(secret string) bool
}

// tokens are the keys and tokens that Detect, Redact and Scrub all know.
var tokens = []shape{
	{[]string{"hooks.slack.com", "/webhooks/"}, regexp.MustCompile(`(?:hooks\.slack\.com/services|discord(?:app)?\.com/api/webhooks)/([\w/-]{20,})`), nil},
	{
		strings.Fields("k_live_ k_test_ ghp_ gho_ ghu_ ghs_ ghr_ _pat_ glpat- xox whsec_ shpat_ shpss_ shpca_ dop_v1_ lin_api_ sq0 sk-"),
		regexp.MustCompile(`\b((?:[spr]k_(?:live|test)_|sk-(?:proj|ant|live|test)-|gh[pousr]_|github_pat_|glpat-|xox[abeprs]-|whsec_|shp(?:at|ss|ca)_|` +
			`dop_v1_|dckr_pat_|lin_api_|sq0(?:atp|csp)-)[\w-]{6,})`), nil,
	},
	{
		strings.Fields("sk- xapp- hf_ npm_ gsk_ xai- pplx- pypi- ntn_ glsa_ hvs. ya29. SG."),
		regexp.MustCompile(`\b((?:sk-|xapp-|hf_|npm_|gsk_|xai-|pplx-|pypi-|ntn_|glsa_|hvs\.|ya29\.|SG\.)[\w-]{8,}(?:\.[\w-]{8,})*)`),
		func(key string) bool { return !lowerWords.MatchString(key) && isNoPhrase(key) },
	},
	{
		strings.Fields("AKIA ASIA AIza eyJ EAA :AA"),
		regexp.MustCompile(`(\b(?:A[KS]IA[0-9A-Z]{12,}|AIza[\w-]{12,}|eyJ[\w-]{8,}\.[\w-]{4,}[\w.-]*|EAA[A-Za-z0-9]{40,})|\d{6,12}:AA[\w-]{30,})`), nil,
	},
	{[]string{"rote_"}, regexp.MustCompile(`\b(rote_[a-z2-7]{40,})`), nil},
	{[]string{"earer "}, regexp.MustCompile(`\b[Bb]earer ([\w.~+/=-]{12,})`), isNoWord},
	{[]string{"Basic "}, regexp.MustCompile(`\bBasic ([\w+/]{10,}=*)`), isUserAndPassword},
}

var lowerWords = regexp.MustCompile(`^[a-z]{1,14}(?:[_.-][a-z]{1,14})*\.?$`)

func isNoWord(token string) bool {
	return !lowerWords.MatchString(strings.ToLower(token[:1])+token[1:]) && !variableName.MatchString(token)
}

// isUserAndPassword tells a header's value from a name such as "Basic Plan2026Monthly".
func isUserAndPassword(token string) bool {
	decoded, err := base64.StdEncoding.DecodeString(token)
	return strings.HasSuffix(token, "=") || err == nil && strings.Contains(string(decoded), ":") && isNoWord(token)
}

// replaceTokens replaces each token together with the word that announces it, such as Bearer.
func replaceTokens(text, with string) string {
	for _, token := range tokens {
		if !containsAny(text, token.clues) {
			continue
		}
		text = token.pattern.ReplaceAllStringFunc(text, func(match string) string {
			if token.confirm == nil || token.confirm(token.pattern.FindStringSubmatch(match)[1]) {
				return with
			}
			return match
		})
	}
	return text
}
