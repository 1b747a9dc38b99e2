package secret

import (
	"cmp"
	"encoding/json"
	"html"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// Hidden stands in for a secret that has no name.
const Hidden = "••••••"

// Masker replaces known secret values in text. The zero value is ready, and it is safe for concurrent use.
type Masker struct {
	mu sync.RWMutex
	// forms is ordered longest first, so that a secret that holds another is masked whole.
	forms []form
}

// A form is one spelling of a secret, in lower case.
type form struct {
	text, label string
	// alone is set for a very short secret, which would otherwise eat into ordinary words.
	alone bool
}

var (
	shortWord = regexp.MustCompile(`^\w{1,3}$`)
	reference = regexp.MustCompile(`^\{\{(?:secret|totp):[\w.-]+\}\}`)
	// What JavaScript's encodeURIComponent does differently from Go.
	asScriptsEncode = strings.NewReplacer("%21", "!", "%27", "'", "%28", "(", "%29", ")", "%2A", "*")
)

// Add makes the masker replace a value by a label, in any letter case and as addresses and pages encode it.
func (m *Masker) Add(value, label string) {
	if strings.TrimSpace(value) == "" {
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, text := range spellings(value) {
		text = strings.ToLower(text)
		if !slices.ContainsFunc(m.forms, func(f form) bool { return f.text == text }) {
			m.forms = append(m.forms, form{text: text, label: label, alone: shortWord.MatchString(text)})
		}
	}
	slices.SortFunc(m.forms, func(a, b form) int { return cmp.Or(len(b.text)-len(a.text), strings.Compare(a.text, b.text)) })
}

func spellings(value string) []string {
	quoted := strconv.Quote(value)
	inJSON, _ := json.Marshal(value) // a string always encodes
	inQuery := url.QueryEscape(value)
	inComponent := strings.ReplaceAll(inQuery, "+", "%20")
	return []string{
		value, strings.Join(strings.Fields(value), " "), quoted[1 : len(quoted)-1], string(inJSON[1 : len(inJSON)-1]), html.EscapeString(value),
		inQuery, strings.ReplaceAll(inQuery, "%2A", "*"), inComponent, asScriptsEncode.Replace(inComponent), url.PathEscape(value),
	}
}

// Mask returns the text with every known value replaced by its label.
func (m *Masker) Mask(text string) string {
	m.mu.RLock()
	defer m.mu.RUnlock()
	if len(m.forms) == 0 {
		return text
	}
	lower := strings.ToLower(text)
	present := slices.DeleteFunc(slices.Clone(m.forms), func(f form) bool { return !strings.Contains(lower, f.text) })
	if len(present) == 0 {
		return text
	}
	var masked strings.Builder
	for at := 0; at < len(text); {
		length, with := next(text, at, present)
		masked.WriteString(with)
		at += length
	}
	return masked.String()
}

// next returns how many bytes to take at a place in the text, and what to write for them.
func next(text string, at int, forms []form) (int, string) {
	// References stay whole, so that masking twice changes nothing.
	if text[at] == '{' {
		if found := reference.FindString(text[at:]); found != "" {
			return len(found), found
		}
	}
	for _, f := range forms {
		if length := prefixLength(text[at:], f.text); length > 0 && (!f.alone || !inWord(text, at-1) && !inWord(text, at+length)) {
			return length, f.label
		}
	}
	_, length := utf8.DecodeRuneInString(text[at:])
	return length, text[at : at+length]
}

// prefixLength returns the length of the text's beginning if that is lower in any letter case, or 0.
func prefixLength(text, lower string) int {
	length := 0
	for _, want := range lower {
		have, size := utf8.DecodeRuneInString(text[length:])
		if size == 0 || unicode.ToLower(have) != want {
			return 0
		}
		length += size
	}
	return length
}

func inWord(text string, at int) bool {
	return at >= 0 && at < len(text) && shortWord.MatchString(text[at:at+1])
}

// Values lists the known values in lower case, for covering them on a screenshot.
func (m *Masker) Values() []string {
	m.mu.RLock()
	defer m.mu.RUnlock()
	values := make([]string, len(m.forms))
	for i, f := range m.forms {
		values[i] = f.text
	}
	return values
}
