package secret

import (
	"cmp"
	"html"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// Hidden stands in for a secret that has no name.
const Hidden = "••••••"

// Masker replaces known secret values in text. The zero value is ready, and it is safe for concurrent use.
type Masker struct {
	mu      sync.RWMutex
	labels  map[string]string
	pattern *regexp.Regexp
}

// Add makes the masker replace a value by a label, in any letter case and as addresses and pages encode it.
func (m *Masker) Add(value, label string) {
	if strings.TrimSpace(value) == "" {
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.labels == nil {
		m.labels = map[string]string{}
	}
	spaced := strings.Join(strings.Fields(value), " ")
	quoted := strconv.Quote(value)
	for _, form := range []string{value, spaced, quoted[1 : len(quoted)-1], url.QueryEscape(value), url.PathEscape(value), html.EscapeString(value)} {
		form = strings.ToLower(strings.ToValidUTF8(form, ""))
		if _, known := m.labels[form]; !known && form != "" {
			m.labels[form] = label
		}
	}
	var alternatives []string
	for _, form := range m.longestFirst() {
		// A very short secret is masked only where it stands alone, or it would eat into ordinary words.
		if quoted := regexp.QuoteMeta(form); len(form) < 4 && plainWord.MatchString(form) {
			alternatives = append(alternatives, `\b`+quoted+`\b`)
		} else {
			alternatives = append(alternatives, quoted)
		}
	}
	// References come first, so that masking twice leaves them whole.
	m.pattern = regexp.MustCompile(`(?i)\{\{(?:secret|totp):[\w.-]+\}\}|` + strings.Join(alternatives, "|"))
}

var plainWord = regexp.MustCompile(`^\w+$`)

// Mask returns the text with every known value replaced by its label.
func (m *Masker) Mask(text string) string {
	m.mu.RLock()
	defer m.mu.RUnlock()
	if m.pattern == nil {
		return text
	}
	return m.pattern.ReplaceAllStringFunc(text, func(match string) string {
		if label, ok := m.labels[strings.ToLower(match)]; ok {
			return label
		}
		if strings.HasPrefix(match, "{{") {
			return match
		}
		return Hidden
	})
}

// Values lists the known values in lower case, for covering them on a screenshot.
func (m *Masker) Values() []string {
	m.mu.RLock()
	defer m.mu.RUnlock()
	return m.longestFirst()
}

func (m *Masker) longestFirst() []string {
	forms := make([]string, 0, len(m.labels))
	for form := range m.labels {
		forms = append(forms, form)
	}
	slices.SortFunc(forms, func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) })
	return forms
}
