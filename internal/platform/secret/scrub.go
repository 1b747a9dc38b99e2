package secret

import (
	"regexp"
	"slices"
	"strings"
)

// Scrub masks the keys, tokens, passwords and card numbers in a file, a log or an event's text. Unlike Redact it hides
// only the value, and keeps names, references such as ${PASSWORD} and every line, so that what is left can still be debugged.
func Scrub(text string) string { return scrubLines(scrubPrivateKeys(text), true) }

// HoldsCredential reports whether Scrub would mask a key, a token or a password in the text.
func HoldsCredential(text string) bool { return scrubLines(scrubPrivateKeys(text), false) != text }

func scrubLines(text string, cards bool) string {
	var out strings.Builder
	block := secretBlock{}
	for line := range strings.Lines(text) {
		if hidden, inside := block.next(line); inside {
			out.WriteString(hidden)
			continue
		}
		out.WriteString(inPlainFormsToo(line, func(line string) string {
			if line = scrubSpoken(scrubAssignments(scrubTokens(line))); cards {
				return scrubCards(line)
			}
			return line
		}))
	}
	return out.String()
}

// inPlainFormsToo keeps a text's own characters unless they hide something from scrub.
func inPlainFormsToo(text string, scrub func(string) string) string {
	text = scrub(text)
	if strings.ContainsFunc(text, func(r rune) bool { return r > '~' }) {
		if plain := plainForms(text); plain != text {
			if scrubbed := scrub(plain); scrubbed != plain {
				return scrubbed
			}
		}
	}
	return text
}

var (
	privateKey = regexp.MustCompile(`(-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----)((?:[A-Za-z0-9+/=\s\\"']|(?:Proc-Type|DEK-Info):.*)*)`)
	keyLine    = regexp.MustCompile(`(?m)[A-Za-z0-9+/]{16,}={0,2}|[A-Za-z0-9+/]+={1,2}`)
)

func scrubPrivateKeys(text string) string {
	if !strings.Contains(text, "PRIVATE KEY") {
		return text
	}
	return hideGroup(text, privateKey, 2, func(body string) string { return keyLine.ReplaceAllString(body, Hidden) })
}

// A tokenShape is a credential that shows by its own form. The pattern runs only on lines that have one of the clues.
type tokenShape struct {
	clues   []string
	pattern *regexp.Regexp
	confirm func(secret string) bool
}

// Each pattern's first group is the secret.
var tokenShapes = []tokenShape{
	{[]string{"://"}, regexp.MustCompile(`://[^\s/?#@:"']*:([^\s/"']+)@[\w\[$]`), IsLiteral},
	{[]string{"://"}, regexp.MustCompile(`://([\w-]{20,})@`), nil},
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
	{[]string{"earer ", "Basic "}, regexp.MustCompile(`\b(?:[Bb]earer|Basic) ([\w.~+/=-]{12,})`), func(token string) bool {
		return !lowerWords.MatchString(strings.ToLower(token[:1])+token[1:]) && !variableName.MatchString(token)
	}},
	{[]string{"key", "Key", "KEY"}, regexp.MustCompile(`(?i)key["']?[ \t]*[:=][ \t]*["']?([A-Za-z0-9]{20,})`), looksRandom},
	{[]string{"curl "}, regexp.MustCompile(`\s(?:-u|--user)[ =]["']?[^\s:"']+:([^\s"']+)`), IsLiteral},
	{[]string{"--"}, regexp.MustCompile(`\s--(?:[a-z]+-)*(?:password|token|secret|api-key) +["']?([^\s"'-][^\s"']*)`), IsLiteral},
	{[]string{"?", "&"}, regexp.MustCompile(`(?i)[?&](?:key|sig|auth|code|jwt|[\w-]*signature)=([^\s&#"']{12,})`), IsLiteral},
}

var lowerWords = regexp.MustCompile(`^[a-z]{1,14}(?:[_.-][a-z]{1,14})*\.?$`)

func scrubTokens(line string) string {
	for _, shape := range tokenShapes {
		if containsAny(line, shape.clues) {
			line = hideGroup(line, shape.pattern, 1, hideIf(shape.confirm))
		}
	}
	return line
}

var (
	spokenClues = []string{"pass", "pin ", "contrase", "senha", "пароль", "token", "key"}
	spoken      = regexp.MustCompile(`(?i)(?:\b(?:password|passphrase|passcode|pin|api key|token) (?:is|was):?|\bpasswort (?:ist|lautet)|\bmot de passe est` +
		`|\bcontraseña es|\bsenha é|мой пароль|\bwith (?:the )?password|\b(?:set|change|reset|update) (?:my|the) (?:password|pin) to) +["'“]?([^\s"'”]*[^\s"'”.,;:?)])`)
	wordOfProse = regexp.MustCompile(`^\pL[\p{Ll}'’-]*!?$`)
)

// scrubSpoken masks a password that a sentence gives away. "My password is expired" gives none.
func scrubSpoken(line string) string {
	if !containsAny(strings.ToLower(line), spokenClues) {
		return line
	}
	return hideGroup(line, spoken, 1, hideIf(func(value string) bool {
		return len(value) >= 4 && IsLiteral(value) && !wordOfProse.MatchString(value) && !strings.ContainsAny(value[:1], "[(`*")
	}))
}

func containsAny(text string, parts []string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

func hideIf(confirm func(string) bool) func(string) string {
	return func(found string) string {
		if confirm == nil || confirm(found) {
			return Hidden
		}
		return found
	}
}

// hideGroup passes one group of each match through hide.
func hideGroup(text string, pattern *regexp.Regexp, group int, hide func(string) string) string {
	var out strings.Builder
	done := 0
	for _, match := range pattern.FindAllStringSubmatchIndex(text, -1) {
		from, to := match[2*group], match[2*group+1]
		out.WriteString(text[done:from])
		out.WriteString(hide(text[from:to]))
		done = to
	}
	if done == 0 {
		return text
	}
	return out.String() + text[done:]
}
