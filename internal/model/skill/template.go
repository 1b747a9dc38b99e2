package skill

import (
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A template is text with placeholders: {{slot:1}}, {{slot:1|query}}, {{secret:name}}, {{totp:name}} and {{ask:name}}.
// {{brace}} stands for two braces, so that text which only looks like a placeholder stays text.
var (
	placeholder = regexp.MustCompile(`\{\{(?:slot:(\d{1,4})(?:\|(query|path|segment|css))?|(secret|totp|ask):([\w.-]{1,64})|brace)\}\}`)
	secretName  = regexp.MustCompile(`^[\w.-]{1,64}$`)
)

// Reference is a use of a named secret.
type Reference struct {
	Name string
	// OneTime is set for {{totp:name}}, which stands for the code that the secret produces.
	OneTime bool
	// Asked is set for {{ask:name}}, which a person types while the run waits.
	Asked bool
}

func referenceOf(match []string) Reference {
	return Reference{Name: match[4], OneTime: match[3] == "totp", Asked: match[3] == "ask"}
}

func (r Reference) String() string {
	if r.OneTime {
		return "{{totp:" + r.Name + "}}"
	}
	if r.Asked {
		return "{{ask:" + r.Name + "}}"
	}
	return "{{secret:" + r.Name + "}}"
}

// ValidName reports whether a name can be given to a secret or a saved sign-in.
func ValidName(name string) bool {
	return secretName.MatchString(name) && strings.Trim(name, ".") != ""
}

// IsReference reports whether a text is a reference to a secret and nothing else.
func IsReference(text string) bool {
	match := placeholder.FindStringSubmatch(text)
	return match != nil && match[0] == text && match[3] != ""
}

// References lists the named secrets that a template uses.
func References(template string) []Reference {
	var references []Reference
	for _, match := range placeholder.FindAllStringSubmatch(template, -1) {
		if match[3] != "" {
			references = append(references, referenceOf(match))
		}
	}
	return references
}

// slotsIn lists the slots that a template uses, counted from 0.
func slotsIn(template string) []int {
	var slots []int
	for _, match := range placeholder.FindAllStringSubmatch(template, -1) {
		if n, err := strconv.Atoi(match[1]); err == nil {
			slots = append(slots, n-1)
		}
	}
	return slots
}

// HasSlot reports whether a template uses a slot.
func HasSlot(template string) bool { return len(slotsIn(template)) > 0 }

func slotPlaceholder(index int, encoding string) string {
	if encoding != "" {
		encoding = "|" + encoding
	}
	return fmt.Sprintf("{{slot:%d%s}}", index+1, encoding)
}

// Renumber returns a template with each slot, counted from 0, replaced by another.
func Renumber(template string, to func(slot int) int) string {
	return placeholder.ReplaceAllStringFunc(template, func(text string) string {
		match := placeholder.FindStringSubmatch(text)
		if n, err := strconv.Atoi(match[1]); err == nil && n > 0 {
			return slotPlaceholder(to(n-1), match[2])
		}
		return text
	})
}

// Literal makes a template that stands for exactly this text, except that references to secrets stay live.
func Literal(text string) string {
	return placeholder.ReplaceAllStringFunc(text, func(match string) string {
		if IsReference(match) {
			return match
		}
		return "{{brace}}" + match[2:]
	})
}

// Inert makes a template that stands for exactly this text. It is for text from a page, which must never name a secret.
func Inert(text string) string {
	return placeholder.ReplaceAllStringFunc(text, func(match string) string { return "{{brace}}" + match[2:] })
}

// LiteralPart returns a template without its placeholders.
func LiteralPart(template string) string { return placeholder.ReplaceAllString(template, " ") }

// Values fills templates. It does so in one pass, so a value that looks like a placeholder stays text.
type Values struct {
	Slots []string
	// Secret returns what a reference stands for. If it is nil, references stay as they are.
	Secret func(Reference) string
}

// Fill returns a template's text.
func (v Values) Fill(template string) string { return v.fill(template, false) }

// FillURL is Fill for an address, where secrets are encoded too.
func (v Values) FillURL(template string) string { return v.fill(template, true) }

func (v Values) fill(template string, inURL bool) string {
	if !strings.Contains(template, "{{") {
		return template
	}
	return placeholder.ReplaceAllStringFunc(template, func(text string) string {
		match := placeholder.FindStringSubmatch(text)
		switch n, _ := strconv.Atoi(match[1]); {
		case text == "{{brace}}":
			return "{{"
		case n >= 1 && n <= len(v.Slots):
			return encode(v.Slots[n-1], match[2])
		case match[3] == "" || v.Secret == nil:
			return text
		}
		value := v.Secret(referenceOf(match))
		if inURL {
			return encode(value, "query")
		}
		return value
	})
}

var cssEscaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`, `'`, `\'`, "\n", `\a `, "\r", `\d `, "\f", `\c `)

func encode(value, encoding string) string {
	switch encoding {
	case "query":
		return strings.ReplaceAll(url.QueryEscape(value), "+", "%20")
	case "segment":
		return url.PathEscape(value)
	case "path":
		return strings.ReplaceAll(url.PathEscape(value), "%2F", "/")
	case "css":
		return cssEscaper.Replace(value)
	}
	return value
}

// FillStep returns a step with its templates filled. Its effect stays as it is.
func (v Values) FillStep(step Step) Step {
	return step.mapText(func(p part, template string) string { return v.fill(template, p == partURL) })
}

// FillTarget returns a target with its templates filled.
func (v Values) FillTarget(target *Target) *Target { return v.FillStep(Step{Target: target}).Target }

// A part is a kind of text in a step.
type part int

const (
	partValue part = iota // typed, chosen, expected or uploaded
	partURL
	partCSS
	partName    // the target's own name
	partContext // a row's key, a group's name, or a mark that a person can see
	partMarkup  // a mark from the page's source
	partHint
)

// mapText returns a copy of the step with each of its texts changed. It is the one list of where text can sit.
func (s Step) mapText(change func(part, string) string) Step {
	s.URL = change(partURL, s.URL)
	s.Value, s.Text, s.File = change(partValue, s.Value), change(partValue, s.Text), change(partValue, s.File)
	s.Part = change(partValue, s.Part)
	s.Target, s.To = s.Target.mapText(partName, change), s.To.mapText(partName, change)
	return s
}

// eachText visits the texts that decide what a step does, which leaves hints out.
func (s Step) eachText(visit func(part, string)) {
	s.mapText(func(p part, text string) string {
		if p != partHint && text != "" {
			visit(p, text)
		}
		return text
	})
}

// References lists the named secrets that a step uses.
func (s Step) References() []Reference {
	var references []Reference
	s.eachText(func(_ part, template string) { references = append(references, References(template)...) })
	return references
}

// Slots lists the slots that a step uses, counted from 0.
func (s Step) Slots() []int {
	var slots []int
	s.eachText(func(_ part, template string) { slots = append(slots, slotsIn(template)...) })
	return slots
}

// AppearIn reports whether a text holds one of the slots' values as a whole, in any case.
func (v Values) AppearIn(text string) bool {
	text = strings.ToLower(text)
	return slices.ContainsFunc(v.Slots, func(value string) bool { return ContainsWhole(text, strings.ToLower(value)) })
}
