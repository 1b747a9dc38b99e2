package secret

import (
	"regexp"
	"strings"
)

var (
	nameClues = strings.Fields("pass pwd secret token key auth credential pin cvv cvc otp cookie licen card senha contrase kennwort пароль")
	// A name holds a secret if it ends in one of these: token_pattern and max_tokens do not.
	secretEnding = regexp.MustCompile(`(?:passw(?:or)?d|passwort|kennwort|passphrase|passcode|secret|apikey|token|contraseña|пароль` +
		`|(?:^| )(?:pwd|pass|senha|pin|pin code|cvv|cvc|otp|authorization|cookie|credentials?|rasa(?: pro)? license|card (?:number|no)` +
		`|(?:api|access|private|secret|licen[cs]e|encryption|signing|master|auth|subscription|account|app|client|openai|service) key|secret key base))(?: \d+| confirm(?:ation)?)?$`)
	// Rasa's responses and actions are named after what they ask for, and tokenizers have tokens of another sort.
	noSecretName = regexp.MustCompile(`^(?:utter|action|validate|ask|has|is|use|forgot|reset)\b|\b(?:cls|sep|pad|unk|eos|bos|mask|oov|start|end|per|page|next) token$|\b(?:boarding|first|second) pass$`)

	placeholder  = regexp.MustCompile(`^(?:\$\{.*|\$\(.*|\$[A-Z_]+|\{\{.*|\{[\w.\[\]'"()]*\}|<.*>|%\(\w+\)s|%s|[*•.…]+|(?:Bearer|Basic|Token) (?:[{$<•].*)?)$`)
	keyword      = regexp.MustCompile(`^(?i:null|none|nil|true|false|yes|no|~|str|string|text|int|bool|bytes|any|optional|required|incorrect|invalid|expired|missing|wrong|bearer|basic)[.!]?$`)
	variableName = regexp.MustCompile(`^[A-Z]+(?:_[A-Z]+)+$`)
	expression   = regexp.MustCompile(`^[A-Za-z_][\w.]*[(\[]|^(?:self|os|config|settings|args|request|tracker|process)\.|^(?:await|not|lambda)$`)
	identifier   = regexp.MustCompile(`^[A-Za-z_][A-Za-z_.]*$`)

	assignment  = regexp.MustCompile(`([\pL_][\pL\d_.-]*(?: key)?)(?:\\?["']\]?)?(?:: ?(?:str|Text) )?([ \t]*(?:=>|:=|[:=])[ \t]*)`)
	defaulted   = regexp.MustCompile(`(?:getenv|environ\.get)\(\s*["'](\w+)["']\s*,\s*["']([^"']+)["']|\$\{(\w+):-([^}]+)\}`)
	blockOpener = regexp.MustCompile(`^([ \t-]*)([\w.-]+):[ \t]*[|>][+-]?\s*$`)
)

// maxJudged is how much of a value is read to tell whether it is a secret.
const maxJudged = 200

// NamesSecret reports whether a field, a variable or a slot with this name holds a credential.
func NamesSecret(name string) bool {
	if len(name) > 200 || !containsAny(strings.ToLower(name), nameClues) {
		return false
	}
	words := strings.TrimSpace(clueWords(name))
	return secretEnding.MatchString(words) && !noSecretName.MatchString(words)
}

// IsLiteral tells a value from a reference to one, and from a word that stands for none.
func IsLiteral(value string) bool {
	return strings.TrimSpace(value) != "" && !placeholder.MatchString(value) && !keyword.MatchString(value)
}

// scrubAssignments masks the value of each name that holds a secret, in YAML, JSON, code, a header or an address.
func scrubAssignments(line string) string {
	if !strings.ContainsAny(line, ":=") || !containsAny(strings.ToLower(line), nameClues) {
		return line
	}
	line = defaulted.ReplaceAllStringFunc(line, func(match string) string {
		parts := defaulted.FindStringSubmatch(match)
		name, value := parts[1]+parts[3], parts[2]+parts[4]
		if !NamesSecret(name) || !IsLiteral(value) {
			return match
		}
		at := strings.LastIndex(match, value)
		return match[:at] + Hidden + match[at+len(value):]
	})
	var out strings.Builder
	done := 0
	for _, match := range assignment.FindAllStringSubmatchIndex(line, -1) {
		if match[0] < done || !NamesSecret(line[match[2]:match[3]]) {
			continue
		}
		opensLine := match[0] < 200 && strings.Trim(strings.TrimPrefix(line[:match[0]], "export "), " \t-#") == ""
		if from, to := assignedValue(line[match[1]:], line[match[2]:match[3]], line[match[4]:match[5]], opensLine); to > from {
			out.WriteString(line[done:match[1]+from] + Hidden)
			done = match[1] + to
		}
	}
	return out.String() + line[done:]
}

// assignedValue finds the secret at the start of rest, or returns an empty range.
func assignedValue(rest, name, operator string, opensLine bool) (from, to int) {
	for _, quote := range []string{`"`, `'`, `\"`, `b"`, `b'`, `r"`, `r'`} {
		if strings.HasPrefix(rest, quote) {
			from = len(quote)
			to = from + closingQuote(rest[from:], strings.TrimLeft(quote, "br"))
			if !IsLiteral(rest[from:to]) {
				return 0, 0
			}
			return from, to
		}
	}
	for _, scheme := range []string{"Bearer ", "Basic ", "Token "} {
		if strings.HasPrefix(rest, scheme) {
			from = len(scheme)
		}
	}
	ends := " \t\r\n,;&)}\"'"
	if opensLine {
		ends = " \t\r\n"
	}
	// Looking only a little way ahead keeps a long line with many names linear.
	to = from + lengthBefore(rest[from:min(len(rest), from+maxJudged)], ends)
	value, after := strings.TrimRight(rest[from:to], ",:"), rest[to:]
	switch {
	case !IsLiteral(value), strings.ContainsAny(value[:1], "{[(<|>=#`"), operator == ":" && value[0] == '-', expression.MatchString(value), strings.HasPrefix(rest, `f"`), strings.HasPrefix(rest, `f'`):
		return 0, 0
	case identifier.MatchString(value) && isCode(name, operator, value, rest[from+len(value):]):
		return 0, 0
	case opensLine && operator[0] == ':':
		// A YAML value runs to the end of its line or to a comment.
		whole, _, _ := strings.Cut(rest, " #")
		return from, len(strings.TrimRight(whole, " \t\r\n"))
	case !opensLine && strings.HasPrefix(operator, ": ") && wordOfProse.MatchString(value) && len(after) > 1 && after[0] == ' ':
		return 0, 0
	}
	return from, from + len(strings.TrimRight(rest[from:to+lengthBefore(after, ends)], ",:"))
}

// isCode tells a variable that is passed on, as in connect(password=password), from a password made of letters.
func isCode(name, operator, value, after string) bool {
	spaced := operator != "=" && strings.Contains(operator, "=")
	inCall := after != "" && strings.ContainsAny(after[:1], ",)}")
	passedOn := strings.Contains(value, "_") && NamesSecret(value) && (spaced || inCall) || strings.EqualFold(name, value) && inCall
	return passedOn || spaced && (NamesSecret(value) || strings.ContainsAny(value, "._")) || inCall && NamesSecret(value)
}

func lengthBefore(text, ends string) int {
	if at := strings.IndexAny(text, ends); at >= 0 {
		return at
	}
	return len(text)
}

func closingQuote(text, quote string) int {
	for at := 0; at < len(text); at++ {
		if strings.HasPrefix(text[at:], quote) || text[at] == '\n' || text[at] == '\r' {
			return at
		}
		if text[at] == '\\' {
			at++
		}
	}
	return len(text)
}

// secretBlock follows a YAML block such as "private_key: |", whose value is on the lines below.
type secretBlock struct {
	open   bool
	indent int
}

func (b *secretBlock) next(line string) (hidden string, inside bool) {
	content := strings.TrimSpace(line)
	if indent := len(line) - len(strings.TrimLeft(line, " \t")); b.open && (content == "" || indent > b.indent) {
		if !IsLiteral(content) || strings.HasPrefix(content, "-----") {
			return line, true
		}
		return strings.Replace(line, content, Hidden, 1), true
	}
	b.open = false
	if content != "" && strings.ContainsAny(content[max(0, len(content)-2):], "|>") {
		if parts := blockOpener.FindStringSubmatch(line); parts != nil && NamesSecret(parts[2]) {
			b.open, b.indent = true, len(parts[1])
		}
	}
	return "", false
}
