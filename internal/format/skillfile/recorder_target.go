package skillfile

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"rote/internal/model/skill"
	"rote/internal/platform/fault"
)

var (
	ariaRole    = regexp.MustCompile(`\[\s*role\s*=\s*["'](\w*)["']\s*\]`)
	ariaName    = regexp.MustCompile(`^\[\s*name\s*=\s*["'](.*)["']\s*\]$`)
	positional  = regexp.MustCompile(`:(?:nth|first|last)-`)
	xpathStep   = regexp.MustCompile(`^(//?)(\*|[A-Za-z][\w-]*)(?:\[@([\w-]+)=["']([^"'\\]*)["']\])?(?:\[(\d+)\])?`)
	pointedInto = regexp.MustCompile(`(?i)canvas|slider|\brange\b|\bmap\b`)
)

// pointer chooses one of a step's selectors. What a person sees comes before CSS, and CSS that counts positions comes last.
func (s recordedStep) pointer(cssFirst bool) (*skill.Target, error) {
	var named, styled, counted, worded []skill.Target
	for _, parts := range s.Selectors {
		if css := cssOf(parts); positional.MatchString(css) {
			counted = append(counted, skill.Target{CSS: css})
		} else if css != "" {
			styled = append(styled, skill.Target{CSS: css})
		} else if target, ok := namedBy(parts); ok {
			named = append(named, target)
		} else if text := textOf(parts); text != "" && s.Type != "change" { // a field's text is what it held before
			worded = append(worded, skill.Target{Name: text})
		}
	}
	// The Recorder cuts a long text short, and Rote matches whole names, so a text is the last resort.
	choices := slices.Concat(named, styled, counted, worded)
	if cssFirst && s.Type != "change" { // a field's name may be all that shows it to be for a password
		choices = slices.Concat(styled, choices)
	}
	if len(choices) == 0 {
		return nil, fault.Invalid("selectors", "has none that Rote can use; it needs CSS, a name, a text or a plain XPath")
	}
	target := choices[0]
	for _, index := range s.Frame {
		target.Frames = append(target.Frames, fmt.Sprintf("iframe:nth-of-type(%d)", index+1))
	}
	return &target, nil
}

// css lists the step's selectors that are CSS.
func (s recordedStep) css() []string {
	var all []string
	for _, parts := range s.Selectors {
		if css := cssOf(parts); css != "" {
			all = append(all, css)
		}
	}
	return all
}

func kindOf(part string) (kind, rest string) {
	if kind, rest, ok := strings.Cut(part, "/"); ok {
		if kind = spelled(kind, "aria", "text", "xpath", "pierce"); kind != "" {
			return kind, rest
		}
	}
	return "css", part
}

// cssOf joins a path's parts, since Rote's CSS reaches into shadow roots. It returns "" for a path that CSS cannot say.
func cssOf(parts selector) string {
	joined := make([]string, len(parts))
	for i, part := range parts {
		switch kind, rest := kindOf(part); kind {
		case "css", "pierce":
			joined[i] = strings.TrimSpace(strings.NewReplacer(">>>>", " ", ">>>", " ").Replace(rest))
		case "xpath":
			joined[i] = cssOfXPath(rest)
		}
		if joined[i] == "" || strings.Contains(joined[i], "::-p-") {
			return ""
		}
	}
	return strings.Join(joined, " ")
}

// cssOfXPath translates the paths of tags, attributes and positions that the Recorder writes.
func cssOfXPath(path string) string {
	var css strings.Builder
	for path != "" {
		match := xpathStep.FindStringSubmatch(path)
		if match == nil || match[5] != "" && (match[2] == "*" || match[3] != "") {
			return ""
		}
		if css.Len() > 0 {
			css.WriteString(map[string]string{"/": " > ", "//": " "}[match[1]])
		}
		css.WriteString(match[2])
		if match[3] != "" {
			fmt.Fprintf(&css, `[%s="%s"]`, match[3], match[4])
		}
		if match[5] != "" {
			fmt.Fprintf(&css, ":nth-of-type(%s)", match[5])
		}
		path = path[len(match[0]):]
	}
	return css.String()
}

// namedBy reads aria/Save and aria/Save[role="button"]. A longer path is left alone, since its name alone is not unique.
func namedBy(parts selector) (skill.Target, bool) {
	if len(parts) != 1 {
		return skill.Target{}, false
	}
	kind, rest := kindOf(parts[0])
	target := skill.Target{Name: ariaName.ReplaceAllString(ariaRole.ReplaceAllString(rest, ""), "$1")}
	target.Name = strings.Join(strings.Fields(target.Name), " ")
	if match := ariaRole.FindStringSubmatch(rest); match != nil {
		target.Role = strings.Replace(strings.ToLower(match[1]), "image", "img", 1)
	}
	// Chrome puts an icon font's glyph into a name, and Rote does not.
	return target, kind == "aria" && target.Name != "" && !strings.ContainsFunc(target.Name, func(r rune) bool { return unicode.Is(unicode.Co, r) })
}

func textOf(parts selector) string {
	if len(parts) == 1 {
		if kind, rest := kindOf(parts[0]); kind == "text" {
			return strings.Join(strings.Fields(rest), " ")
		}
	}
	return ""
}

// sameElement reports whether two steps share a selector.
func (s recordedStep) sameElement(other recordedStep) bool {
	return slices.Equal(s.Frame, other.Frame) && slices.ContainsFunc(s.Selectors, func(parts selector) bool {
		return slices.ContainsFunc(other.Selectors, func(others selector) bool { return slices.Equal(parts, others) })
	})
}

// clickPoint keeps the recorded point only where it can matter. On a button it is chance, and would miss a smaller one.
func (s recordedStep) clickPoint() *skill.Offset {
	if !slices.ContainsFunc(slices.Concat(s.Selectors...), pointedInto.MatchString) {
		return nil
	}
	return &skill.Offset{X: *s.OffsetX, Y: *s.OffsetY, FromCorner: true}
}
