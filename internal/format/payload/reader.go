package payload

import (
	"strings"
	"unicode/utf8"

	"github.com/tidwall/gjson"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"

	"rote/internal/model/skill"
)

// reader collects the pairs of one content, within the limits.
type reader struct {
	Reading
	// charset is the content's encoding, if its type names one.
	charset string
	size    int
	// full is set once no more pairs fit.
	full bool
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

func (r *reader) add(pair skill.Pair) {
	if !r.spend(len(pair.Name) + len(pair.Value)) {
		return
	}
	pair.Name, pair.Value = lineEnds.Replace(pair.Name), lineEnds.Replace(pair.Value)
	r.Pairs = append(r.Pairs, pair)
}

// spend counts bytes towards the limit, and reports whether they and one more pair fit.
func (r *reader) spend(size int) bool {
	r.size += size
	if r.size > MaxBytes || len(r.Pairs) >= MaxPairs {
		r.full, r.Unread = true, true
	}
	return !r.full
}

// value adds a text, which is opened if it is itself a JSON object or array. The first of its pairs then keeps the text, which a person may have typed.
func (r *reader) value(name, text string, depth int) {
	if !isJSONContainer(text) {
		r.add(skill.Pair{Name: name, Value: text})
		return
	}
	first := len(r.Pairs)
	r.json(name, gjson.Parse(text), depth+1)
	if first < len(r.Pairs) {
		r.Pairs[first].Whole = &skill.Pair{Name: lineEnds.Replace(name), Value: lineEnds.Replace(text), Whole: r.Pairs[first].Whole}
	}
}

// decoded returns a text as UTF-8. Bytes in an unknown encoding are read as a browser would, which keeps different texts different.
func (r *reader) decoded(text string) string {
	if utf8.ValidString(text) {
		return text
	}
	encoding, err := htmlindex.Get(r.charset)
	if err != nil {
		encoding = charmap.Windows1252
	}
	decoded, _ := encoding.NewDecoder().String(text) // it replaces what it cannot read
	return decoded
}

// member names a part of something, which has no name at the top.
func member(outer, inner string) string {
	if outer == "" {
		return inner
	}
	return outer + "." + inner
}
