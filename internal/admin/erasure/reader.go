package erasure

import (
	"slices"
	"strings"
	"unicode/utf8"

	"rote/internal/model/mention"
	"rote/internal/platform/secret"
)

const (
	// contextLength is how many characters are shown on each side of a mention.
	contextLength = 60
	// redactedLength is how many bytes on each side are looked through for credentials. A private key's header may be far off.
	redactedLength = 4000
)

// reader is given the texts of one holder, and remembers its first mention of a value.
type reader struct {
	value mention.Value
	// host is the holder's, if it has one.
	host    string
	found   bool
	excerpt Excerpt
	// secret is set while the texts may be credentials, and secretColumns lists a batch's columns that are.
	secret        bool
	secretColumns []int
	// parts are the cells so far that are part of a name.
	parts []string
}

// holds reports whether any of Rote's records mentions a value.
func holds(value mention.Value, record any) bool {
	r := reader{value: value}
	r.typed(record)
	return r.found
}

func (r *reader) done() bool { return r.excerpt.Text != "" }

func (r *reader) record(excerpt Excerpt) {
	r.found = true
	if !r.secret && !r.done() {
		r.excerpt = excerpt
	}
}

// said reads a text that a person or a site said.
func (r *reader) said(text string) {
	if r.done() {
		return
	}
	if spans := r.value.Find(text); spans != nil {
		r.record(excerptOf(r.value, text, spans[0]))
	}
}

// mixed reads a text in which what was said cannot be told from Rote's own words, or from markup. A value such as "Page"
// would match there by chance, so only a distinctive one is looked for.
func (r *reader) mixed(text string) {
	if r.value.Distinctive() {
		r.said(text)
	}
}

// cell reads a value that was entered or read by itself. The holder's other cells may have the rest of a name.
func (r *reader) cell(text string) {
	r.said(text)
	if !r.done() && r.value.IsPart(text) && !slices.Contains(r.parts, text) {
		r.parts = append(r.parts, text)
		r.split(r.parts)
	}
}

// row reads cells that belong together, and to no others.
func (r *reader) row(cells []string) {
	for _, cell := range cells {
		r.said(cell)
	}
	r.split(cells)
}

// lines reads a text that was said, and that may have a table or records in it.
func (r *reader) lines(text string) {
	r.said(text)
	if r.done() {
		return
	}
	var cells []string
	for _, span := range r.value.SplitInText(text) {
		cells = append(cells, text[span.Start:span.End])
	}
	r.split(cells)
}

// split looks for a name that is split over some of the cells. It is shown before the others, which tell namesakes apart.
func (r *reader) split(cells []string) {
	used := r.value.Split(cells)
	if used == nil {
		return
	}
	var shown []string
	for _, at := range used {
		shown = append(shown, cells[at])
	}
	name := strings.Join(shown, " | ")
	for _, cell := range cells {
		if cell != "" && !r.value.IsPart(cell) {
			shown = append(shown, cell)
		}
	}
	r.said(strings.Join(shown, " | "))
	r.record(Excerpt{Text: name}) // in case the context could not be shown
}

// excerptOf hides credentials before it cuts the context, since half of one would not be recognised.
// It is empty if the mention is itself part of one.
func excerptOf(value mention.Value, text string, at mention.Span) Excerpt {
	text = text[max(at.Start-redactedLength, 0):min(at.End+redactedLength, len(text))]
	text = secret.RedactCredentials(strings.ToValidUTF8(strings.ReplaceAll(text, "\x00", " "), " "))
	spans := value.Find(text)
	if spans == nil {
		return Excerpt{}
	}
	before, after := text[:spans[0].Start], text[spans[0].End:]
	if extra := utf8.RuneCountInString(before) - contextLength; extra > 0 {
		before = "…" + string([]rune(before)[extra:])
	}
	if utf8.RuneCountInString(after) > contextLength {
		after = string([]rune(after)[:contextLength]) + "…"
	}
	return Excerpt{Before: before, Text: text[spans[0].Start:spans[0].End], After: after}
}
