package secret

import (
	"encoding/hex"
	"html"
	"sort"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

const (
	// maxDecodings is how many layers of escapes are undone, as for JSON in an address that is itself in an address.
	maxDecodings  = 3
	longestEntity = 32
)

// An escaping is one or more ways to escape, named by the characters with which their escapes begin.
type escaping string

const (
	inAddresses escaping = "%+"
	inStrings   escaping = `\`
	inHTML      escaping = "&"
	anyEscaping          = inAddresses + inStrings + inHTML
)

// A view is a changed copy of a text that knows where each of its parts came from.
type view struct {
	text string
	// source is the view that this one was made from. It is nil for the text itself.
	source *view
	shifts []shift
}

// A shift follows each piece that changed its length. Between two shifts, a view and its source run side by side.
type shift struct {
	at, inSource int
	// dropped is set if the piece became nothing.
	dropped bool
}

// inSource returns the part of the source that a part of the view came from, without anything that was dropped around it.
func (v *view) inSource(from, to int) (sourceFrom, sourceTo int) {
	place := func(at int, isEnd bool) int {
		after := sort.Search(len(v.shifts), func(i int) bool {
			s := v.shifts[i]
			return s.at > at || s.at == at && isEnd && s.dropped
		})
		if after == 0 {
			return at
		}
		return v.shifts[after-1].inSource + at - v.shifts[after-1].at
	}
	return place(from, false), place(to, true)
}

// inOriginal is inSource all the way back to the text itself.
func (v *view) inOriginal(from, to int) (originalFrom, originalTo int) {
	for ; v.source != nil; v = v.source {
		from, to = v.inSource(from, to)
	}
	return from, to
}

// layersOf returns the text itself, and then what is left each time that its escapes are undone.
func layersOf(text string) []*view {
	layers := []*view{{text: text}}
	for len(layers) <= maxDecodings {
		decoded := layers[len(layers)-1].decoded(anyEscaping)
		if decoded == nil {
			break
		}
		layers = append(layers, decoded)
	}
	return layers
}

// layersByEscaping undoes one escaping at a time, in every order, to some depth.
// Undoing all at once can pair a secret's own backslash with the wrong neighbour.
func (v *view) layersByEscaping(depth int) (layers []*view) {
	if depth == 0 {
		return nil
	}
	for _, e := range []escaping{inAddresses, inStrings, inHTML} {
		if decoded := v.decoded(e); decoded != nil {
			layers = append(append(layers, decoded), decoded.layersByEscaping(depth-1)...)
		}
	}
	return layers
}

// decoded returns the view with some escapes undone, or nil if it has none.
func (v *view) decoded(e escaping) *view {
	if !strings.ContainsAny(v.text, string(e)) {
		return nil
	}
	decoded := v.changed(e.appendDecoded)
	if decoded.text == v.text {
		return nil
	}
	return decoded
}

// folded returns the view in lower case, and without white space or invisible characters.
func (v *view) folded() *view { return v.changed(appendFolded) }

// changed makes a view piece by piece. appendPiece writes what the first piece of a text becomes, and says how long that piece is.
func (v *view) changed(appendPiece func(out []byte, text string) ([]byte, int)) *view {
	changed := &view{source: v}
	out := make([]byte, 0, len(v.text))
	for at := 0; at < len(v.text); {
		before, length := len(out), 0
		out, length = appendPiece(out, v.text[at:])
		at += length
		if len(out)-before != length {
			changed.shifts = append(changed.shifts, shift{at: len(out), inSource: at, dropped: len(out) == before})
		}
	}
	changed.text = string(out)
	return changed
}

func appendFolded(out []byte, text string) (_ []byte, length int) {
	switch c := text[0]; {
	case c >= 'A' && c <= 'Z':
		return append(out, c-'A'+'a'), 1
	case c > ' ' && c < utf8.RuneSelf:
		return append(out, c), 1
	}
	r, length := utf8.DecodeRuneInString(text)
	if r == utf8.RuneError && length == 1 {
		r = rune(text[0]) // what %E9 or \xE9 left behind is Latin-1
	}
	if unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) {
		return out, length
	}
	return utf8.AppendRune(out, unicode.ToLower(unicode.ToUpper(r))), length
}

func (e escaping) appendDecoded(out []byte, text string) (_ []byte, length int) {
	plain := ""
	switch text[0] {
	case '+':
		plain, length = " ", 1
	case '%':
		plain, length = percentEscape(text)
	case '\\':
		plain, length = backslashEscape(text)
	case '&':
		plain, length = entity(text)
	}
	if length == 0 || !strings.Contains(string(e), text[:1]) {
		return append(out, text[0]), 1
	}
	return append(out, plain...), length
}

// percentEscape returns what the escape at the start of a text stands for, and its length, which is 0 if there is none.
func percentEscape(text string) (plain string, length int) {
	decoded, err := hex.DecodeString(text[1:min(3, len(text))])
	if err != nil || len(decoded) == 0 {
		return "", 0
	}
	return string(decoded), 3
}

// backslashEscape is percentEscape for JSON and for the strings of programming languages.
func backslashEscape(text string) (plain string, length int) {
	const unit = len(`\u0000`)
	if len(text) > 1 && strings.ContainsAny(text[1:2], `/"'`) {
		return text[1:2], 2
	}
	if len(text) >= 2*unit && text[1] == 'u' && text[unit:unit+2] == `\u` {
		high, _ := strconv.ParseUint(text[2:unit], 16, 16) // what is no number is no surrogate
		low, _ := strconv.ParseUint(text[unit+2:2*unit], 16, 16)
		if r := utf16.DecodeRune(rune(high), rune(low)); r != utf8.RuneError {
			return string(r), 2 * unit
		}
	}
	r, isCharacter, rest, err := strconv.UnquoteChar(text, 0)
	switch {
	case err != nil:
		return "", 0
	case isCharacter:
		return string(r), len(text) - len(rest)
	}
	return string([]byte{byte(r)}), len(text) - len(rest)
}

// entity is percentEscape for HTML.
func entity(text string) (plain string, length int) {
	length = strings.IndexByte(text[:min(longestEntity, len(text))], ';') + 1
	plain = html.UnescapeString(text[:length])
	if utf8.RuneCountInString(plain) != 1 {
		return "", 0
	}
	return plain, length
}
