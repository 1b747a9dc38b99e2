package document

import (
	"html"
	"regexp"
	"strings"
	"unicode"

	"rote/internal/format/markdown"
)

// maxTag bounds the search for the end of a tag, so that a text of many "<A" is read in linear time.
const maxTag = 2000

var (
	moduleLine = regexp.MustCompile(`^(?:import\s+(?:['"{*]|\w+(?:\s+from\s|\s*,))|export\s+(?:const|let|var|default|function|\{))`)
	admonition = regexp.MustCompile(`^(\s*):{3,}\s*(\w*)\[?(.*?)\]?\s*$`)
	tagStart   = regexp.MustCompile(`^</?(?:[A-Z][a-z][\w.]*|div|span|p|img|a|br|b|i|em|strong|center|details|summary|iframe|video|figure)[\s/>]`)
	preStart   = regexp.MustCompile(`^\s{0,40}<pre[\s>]`)
	preTags    = regexp.MustCompile("\\A\\s*<pre[^>]*>(?:\\s*<code[^>]*>)?(?:\\s*\\{`)?|(?:`\\}\\s*)?(?:</code>\\s*)?</pre>\\z")
	tagLabel   = regexp.MustCompile(`\s(?:label|title|caption|alt)="([^"]+)"`)
)

// withoutMarkup leaves out what a reader of the page would not see: comments and, with components, imports and tags.
// Code is kept as it is.
func withoutMarkup(text string, components bool) string {
	var out strings.Builder
	var code fence
	m := markup{components: components, unclosed: map[string]bool{}, budget: 8*len(text) + 8*maxTag}
	for text != "" {
		line, rest, _ := strings.Cut(text, "\n")
		switch {
		case code.holds(line):
			out.WriteString(line)
		case preStart.MatchString(line) && m.through(text, "</pre>") > 0:
			end := m.through(text, "</pre>")
			out.WriteString(fenced(text[:end]))
			rest = text[end:]
		case components && moduleLine.MatchString(line):
			rest = afterModuleLine(line, rest)
		case strings.HasPrefix(strings.TrimSpace(line), ":::"):
			out.WriteString(admonitionLabel(line))
		default:
			rest = m.copyLine(&out, text)
		}
		out.WriteByte('\n')
		text = rest
	}
	return out.String()
}

// fenced turns a <pre> element into fenced code, so that the comments in it do not pass for headings.
func fenced(element string) string {
	code := strings.Trim(html.UnescapeString(preTags.ReplaceAllString(element, "")), "\n")
	return markdown.Fence("", code)
}

// afterModuleLine skips the further lines of an import or export, which a blank line ends.
func afterModuleLine(line, rest string) string {
	if strings.ContainsAny(line[len(line)-1:], `;'"`) {
		return rest
	}
	for rest != "" && rest[0] != '\n' {
		_, rest, _ = strings.Cut(rest, "\n")
	}
	return rest
}

// admonitionLabel turns ":::note Title" into a bold paragraph, and the closing ":::" into nothing.
func admonitionLabel(line string) string {
	match := admonition.FindStringSubmatch(line)
	if match == nil {
		return line
	}
	if match[2] == "" {
		return match[3]
	}
	label := strings.ToUpper(match[2][:1]) + match[2][1:]
	if title := strings.TrimSpace(match[3]); title != "" {
		label += ": " + title
	}
	return match[1] + "**" + label + "**\n"
}

type markup struct {
	components bool
	// unclosed has the ends of comments that the rest of the text lacks.
	unclosed map[string]bool
	// budget is how many more bytes may be searched for the ends of tags.
	budget int
}

// copyLine writes the first line of text, which a comment or a tag may carry over several, and returns the rest.
func (m *markup) copyLine(out *strings.Builder, text string) string {
	inCode := false
	for {
		at := strings.IndexAny(text, "\n`<{\\")
		if at < 0 {
			out.WriteString(text)
			return ""
		}
		out.WriteString(text[:at])
		text = text[at:]
		size := 1
		switch {
		case text[0] == '\n':
			return text[1:]
		case text[0] == '`':
			inCode, size = !inCode, len(text)-len(strings.TrimLeft(text, "`"))
		case inCode:
		case text[0] == '\\' && len(text) > 1 && text[1] != '\n':
			size = 2
		default:
			if hidden, label := m.hidden(text); hidden > 0 {
				out.WriteString(label)
				text = text[hidden:]
				continue
			}
		}
		out.WriteString(text[:size])
		text = text[size:]
	}
}

// hidden returns the length of the comment or tag that text opens with, and the words that stand in for it.
func (m *markup) hidden(text string) (size int, label string) {
	switch {
	case strings.HasPrefix(text, "<!--"):
		return m.through(text, "-->"), ""
	case !m.components:
		return 0, ""
	case strings.HasPrefix(text, "{/*"):
		return m.through(text, "*/}"), ""
	case text[0] != '<' || m.budget < 0 || !tagStart.MatchString(text[:min(len(text), 80)]):
		return 0, ""
	}
	size = tagLength(text[:min(len(text), maxTag)])
	if size == 0 {
		m.budget -= maxTag
	}
	if match := tagLabel.FindStringSubmatch(text[:size]); match != nil {
		return size, match[1] + " "
	}
	// The components of one line each, such as a chat's messages, would otherwise run together.
	if size > 0 && text[1] == '/' && unicode.IsUpper(rune(text[2])) && strings.HasPrefix(text[size:], "\n<") {
		return size, "  "
	}
	return size, ""
}

func (m *markup) through(text, end string) int {
	if !m.unclosed[end] {
		if at := strings.Index(text, end); at >= 0 {
			return at + len(end)
		}
		m.unclosed[end] = true
	}
	return 0
}

// tagLength finds the ">" that is in no attribute, or returns 0.
func tagLength(text string) int {
	depth, quote := 0, byte(0)
	for i := range len(text) {
		switch c := text[i]; {
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case depth == 0 && (c == '"' || c == '\''):
			quote = c
		case c == '{':
			depth++
		case c == '}':
			depth--
		case c == '>' && depth == 0:
			return i + 1
		}
	}
	return 0
}
