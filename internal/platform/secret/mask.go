package secret

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Hidden stands in for a secret that has no name.
const Hidden = "••••••"

// maxPasses bounds how often a text is masked. A label may leave a short secret standing alone that was inside a word before.
const maxPasses = 3

// labels are what masking writes. They stay whole, so that masking twice changes nothing.
var labels = regexp.MustCompile(`\{\{(?:secret|totp|ask):[\w.-]+\}\}|` + Hidden)

// Masker replaces known secret values in text. The zero value is ready, and it is safe for concurrent use.
//
// It keeps no list of the ways to escape a value. It undoes a text's escapes layer by layer, searches each layer, and
// traces what it finds back to the text. Each character may therefore be escaped in its own way, or not at all.
// The time that this takes grows with the length of the text, and not with the length of a secret.
type Masker struct {
	mu     sync.RWMutex
	values []string
	forms  []form
}

// A span is a place in a text that spells a secret.
type span struct {
	from, to int
	label    string
}

// Add makes the masker replace a value by a label. A value that it knows keeps its first label.
func (m *Masker) Add(value, label string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if strings.TrimSpace(value) == "" || slices.Contains(m.values, value) {
		return
	}
	m.values = append(m.values, value)
	m.forms = append(m.forms, formsOf(value, label)...)
}

// Values lists the known values.
func (m *Masker) Values() []string {
	m.mu.RLock()
	defer m.mu.RUnlock()
	return slices.Clone(m.values)
}

// Mask returns the text with every spelling of a known value replaced by its label.
func (m *Masker) Mask(text string) string {
	for range maxPasses {
		masked := m.Replace(text, func(_, label string) string { return label })
		if masked == text {
			break
		}
		text = masked
	}
	return text
}

// Replace returns the text with each spelling of a known value replaced by what with gives for it.
func (m *Masker) Replace(text string, with func(spelling, label string) string) string {
	spans := m.find(text)
	if len(spans) == 0 {
		return text
	}
	var out strings.Builder
	done := 0
	for _, s := range spans {
		out.WriteString(text[done:s.from])
		out.WriteString(with(text[s.from:s.to], s.label))
		done = s.to
	}
	return out.String() + text[done:]
}

// Holding lists, by index, those of a page's texts that have a secret, or a part of one that goes on in the next text.
func (m *Masker) Holding(texts []string) (holding []int) {
	spans := m.find(strings.Join(texts, "\n"))
	from := 0
	for i, text := range texts {
		for len(spans) > 0 && spans[0].to <= from {
			spans = spans[1:]
		}
		if len(spans) > 0 && spans[0].from < from+len(text) {
			holding = append(holding, i)
		}
		from += len(text) + 1
	}
	return holding
}

// find returns the spans of a text in order. None overlaps another.
func (m *Masker) find(text string) []span {
	m.mu.RLock()
	forms, values := m.forms, m.values
	m.mu.RUnlock()
	if len(forms) == 0 {
		return nil
	}
	layers := layersOf(text)
	if slices.ContainsFunc(values, func(value string) bool { return strings.Contains(value, `\`) }) {
		layers = append(layers, layers[0].layersByEscaping(2)...)
	}
	var spans []span
	for _, layer := range layers {
		folded := layer.folded()
		for _, f := range forms {
			spans = append(spans, f.spansIn(folded)...)
		}
	}
	if len(spans) == 0 {
		return nil
	}
	slices.SortStableFunc(spans, func(a, b span) int { return cmp.Or(a.from-b.from, b.to-a.to) })
	return joinOverlaps(outsideLabels(text, spans))
}

// outsideLabels drops the spans that begin or end inside a label.
func outsideLabels(text string, spans []span) []span {
	places := labels.FindAllStringIndex(text, -1)
	inLabel := func(at int) bool {
		next, _ := slices.BinarySearchFunc(places, at+1, func(place []int, end int) int { return place[1] - end })
		return next < len(places) && places[next][0] <= at
	}
	return slices.DeleteFunc(spans, func(s span) bool { return inLabel(s.from) || inLabel(s.to-1) })
}

// joinOverlaps makes one span of sorted ones that overlap, so that a secret that holds another is masked whole.
func joinOverlaps(spans []span) (joined []span) {
	for _, s := range spans {
		if last := len(joined) - 1; last >= 0 && s.from < joined[last].to {
			joined[last].to = max(joined[last].to, s.to)
			continue
		}
		joined = append(joined, s)
	}
	return joined
}
