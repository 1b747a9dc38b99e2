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

// CredentialsIn lists the keys, tokens and passwords that Scrub would mask in the text.
func CredentialsIn(text string) (found []string) {
	// They are what lies between the parts that stay.
	kept := strings.Split(scrubLines(scrubPrivateKeys(text), false), Hidden)
	if !strings.HasPrefix(text, kept[0]) {
		text = plainForms(text)
	}
	rest, aligned := strings.CutPrefix(text, kept[0])
	for i := 1; i < len(kept) && aligned; i++ {
		var value string
		if i == len(kept)-1 {
			value, aligned = strings.CutSuffix(rest, kept[i])
		} else {
			value, rest, aligned = strings.Cut(rest, kept[i])
		}
		if aligned && value != Hidden {
			found = append(found, value)
		}
	}
	return found
}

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
				return replaceCards(line, Hidden)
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
	privateKey = regexp.MustCompile(`(` + privateKeyStart + `)((?:[A-Za-z0-9+/=\s\\"']|(?:Proc-Type|DEK-Info):.*)*)`)
	keyLine    = regexp.MustCompile(`(?m)[A-Za-z0-9+/]{16,}={0,2}|[A-Za-z0-9+/]+={1,2}`)
)

func scrubPrivateKeys(text string) string {
	if !strings.Contains(text, "PRIVATE KEY") {
		return text
	}
	return hideGroup(text, privateKey, 2, func(body string) string { return keyLine.ReplaceAllString(body, Hidden) })
}

// scrubbedShapes are the credentials that show by what stands around them, and the tokens.
var scrubbedShapes = slices.Concat([]shape{
	{[]string{"://"}, regexp.MustCompile(`://[^\s/?#@:"']*:([^\s/"']+)@[\w\[$]`), IsLiteral},
	{[]string{"://"}, regexp.MustCompile(`://([\w-]{20,})@`), nil},
}, tokens, []shape{
	{[]string{"key", "Key", "KEY"}, regexp.MustCompile(`(?i)key["']?[ \t]*[:=][ \t]*["']?([A-Za-z0-9]{20,})`), looksRandom},
	{[]string{"curl "}, regexp.MustCompile(`\s(?:-u|--user)[ =]["']?[^\s:"']+:([^\s"']+)`), IsLiteral},
	{[]string{"--"}, regexp.MustCompile(`\s--(?:[a-z]+-)*(?:password|token|secret|api-key) +["']?([^\s"'-][^\s"']*)`), IsLiteral},
	{[]string{"?", "&"}, regexp.MustCompile(`(?i)[?&](?:key|sig|auth|code|jwt|[\w-]*signature)=([^\s&#"']{12,})`), IsLiteral},
})

func scrubTokens(line string) string {
	for _, shape := range scrubbedShapes {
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
