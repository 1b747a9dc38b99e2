package skill

import (
	"math"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"rote/internal/platform/secret"
)

// Path is an address's path and route, with * for an id or for what a slot's value made.
type Path struct {
	Pattern string `json:"pattern"`
	// Shared counts the leading segments that came from the address of the step's own page, and so may differ with it.
	Shared int `json:"shared,omitempty"`
}

var versionSegment = regexp.MustCompile(`^v\d{1,2}$`)

// Path learns the path of an address that a step on a page led to.
func (b *Blanker) Path(address, page string) Path {
	segments, own := Segments(b.Fold(address)), Segments(b.Fold(page))
	var path Path
	for path.Shared < min(len(segments), len(own)) && segments[path.Shared] == own[path.Shared] {
		path.Shared++
	}
	for i, segment := range segments {
		if b.madeFromSlot(segment) || isID(segment) || b.holdsSecret("/"+segment) || secret.Detect(segment) != "" {
			segments[i] = "*"
		}
	}
	path.Pattern = "/" + strings.Join(segments, "/")
	return path
}

// Fold makes one segment of each secret or value that has slashes, such as a file's path, so that an address is as long whatever its values.
func (b *Blanker) Fold(address string) string {
	origin, rest := splitOrigin(address)
	rest = b.keepSecretsWhole(rest)
	for _, value := range b.slots {
		if value = strings.Trim(value, "/"); strings.Contains(value, "/") {
			rest = strings.ReplaceAll(rest, "/"+encode(value, "path"), "/"+encode(strings.ReplaceAll(value, "/", " "), "segment"))
		}
	}
	return origin + rest
}

// madeFromSlot recognises a value in a path even as a slug.
func (b *Blanker) madeFromSlot(segment string) bool {
	slug := func(text string) string {
		return strings.Join(strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) }), " ")
	}
	return slices.ContainsFunc(b.slots, func(value string) bool {
		return ContainsWhole(slug(segment), slug(value))
	})
}

func isID(segment string) bool {
	return strings.ContainsFunc(segment, unicode.IsDigit) && !versionSegment.MatchString(segment) && !numberedWord.MatchString(segment)
}

// numberedWord is a name such as step2 or oauth2, which is part of the site and no id.
var numberedWord = regexp.MustCompile(`^(?:step|part|page|stage|oauth|form)-?\d$|^2fa$`)

// Segments returns the parts of an address's path and route.
func Segments(address string) []string {
	_, rest := splitOrigin(dropFragment(address))
	rest, route, _ := strings.Cut(rest, "#")
	var segments []string
	for _, piece := range []string{rest, strings.TrimPrefix(route, "!")} {
		piece, _, _ = strings.Cut(piece, "?")
		for segment := range strings.FieldsFuncSeq(piece, func(r rune) bool { return r == '/' }) {
			segment, _, _ = strings.Cut(segment, ";") // a servlet's session id
			if plain, err := url.PathUnescape(segment); err == nil && !strings.Contains(plain, "/") {
				segment = plain
			}
			segments = append(segments, segment)
		}
	}
	return segments
}

// Matches reports whether an address that a step on a page led to is the learned one. Both addresses are folded.
func (p Path) Matches(address, page string) bool {
	return p.differences(address, page) == 0
}

// differences counts the segments that do not fit the pattern. A path of another length differs in all of them.
func (p Path) differences(address, page string) int {
	pattern := strings.FieldsFunc(p.Pattern, func(r rune) bool { return r == '/' })
	segments, own := Segments(address), Segments(page)
	// Leading segments that came from the page follow it, however long its address is now.
	if p.Shared > 0 && p.Shared <= len(pattern) {
		tail := len(pattern) - p.Shared
		if head := len(segments) - tail; head > 0 && head <= len(own) && (head == p.Shared || head == len(own)) &&
			slices.Equal(segments[:head], own[:head]) && mismatches(pattern[p.Shared:], segments[head:]) == 0 {
			return 0
		}
	}
	// A stored pattern may have a segment for each part of a secret.
	if len(pattern) > len(segments) && mismatches(pattern, Segments(strings.ReplaceAll(address, "%2F", "/"))) == 0 {
		return 0
	}
	return mismatches(pattern, segments)
}

func mismatches(pattern, segments []string) (count int) {
	if len(pattern) != len(segments) {
		return math.MaxInt
	}
	for i, want := range pattern {
		if want != "*" && want != segments[i] {
			count++
		}
	}
	return count
}

// Widened returns the path with * for each part of an address that passes a test. The parts that came from the page stay.
func (p Path) Widened(address string, varies func(segment string) bool) Path {
	pattern, segments := strings.FieldsFunc(p.Pattern, func(r rune) bool { return r == '/' }), Segments(address)
	if len(pattern) != len(segments) {
		return p
	}
	for i := p.Shared; i < len(pattern); i++ {
		if pattern[i] != "*" && varies(segments[i]) {
			pattern[i] = "*"
		}
	}
	p.Pattern = "/" + strings.Join(pattern, "/")
	return p
}

// Variables returns what an address has in the place of each *. Each is named after the part before it, as /orders/* is.
// If the page's own address has become longer or shorter, the parts that came from it are left out.
func (p Path) Variables(address string) (variables []Pair) {
	pattern, segments := strings.FieldsFunc(p.Pattern, func(r rune) bool { return r == '/' }), Segments(address)
	shift := len(segments) - len(pattern)
	for i, part := range pattern {
		if part != "*" || shift != 0 && i < p.Shared || i+shift < 0 {
			continue
		}
		name := "/*"
		if i > 0 {
			name = "/" + pattern[i-1] + name
		}
		variables = append(variables, Pair{Name: name, Value: segments[i+shift]})
	}
	return variables
}

// WithoutOrigin returns an address from its path on.
func WithoutOrigin(address string) string {
	_, rest := splitOrigin(address)
	return rest
}

// OtherRecord reports whether a run's start address may name another record than the skill's own does. A parameter that only one of them has does not.
func OtherRecord(taught, start string) bool {
	if taught == "" || start == "" {
		return false
	}
	query := func(address string) url.Values {
		_, text, _ := strings.Cut(address, "?")
		values, _ := url.ParseQuery(text) // keeps the pairs that it can read
		return values
	}
	now := query(start)
	for name, values := range query(taught) {
		if now.Has(name) && !slices.Equal(now[name], values) {
			return true
		}
	}
	return !slices.Equal(Segments(taught), Segments(start))
}

// SamePlace reports whether two addresses have the same host, path and route.
func SamePlace(a, b string) bool {
	return HostOf(a) == HostOf(b) && slices.Equal(Segments(a), Segments(b))
}
