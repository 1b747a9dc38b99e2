package sheet

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"

	"rote/internal/format/filein"
	"rote/internal/platform/fault"
)

// decode applies a named encoding only to a file that is not Unicode, which speaks for itself.
func decode(data []byte, named string) (text, encoding string, err error) {
	codec, unknown := htmlindex.Get(named)
	if named != "" && unknown != nil {
		return "", "", fault.Invalid("encoding", "is not one that Rote knows; use a name such as windows-1251 or shift_jis")
	}
	decoded, found, err := filein.Decode(data)
	if err != nil {
		return "", "", fault.Invalid("file", "%s; in the spreadsheet, save it as CSV UTF-8", err)
	}
	guessed := found == filein.Windows1252
	if guessed && named != "" {
		name, _ := htmlindex.Name(codec) // it came from this index
		if decoded, err = codec.NewDecoder().Bytes(data); err != nil {
			return "", "", fault.Invalid("encoding", "does not fit the file")
		}
		found, guessed = filein.Encoding(name), false
	}
	// Old programs end a file with Ctrl-Z.
	text = strings.TrimRight(filein.UnixLines(string(decoded)), "\x1a")
	if at := garbled.FindStringIndex(text); guessed && at != nil {
		sample, _ := utf8.DecodeRuneInString(strings.TrimLeftFunc(text[at[0]:], func(r rune) bool { return r < utf8.RuneSelf }))
		return "", "", fault.Invalid("encoding", "is unclear: the file is not UTF-8, and as Western European text line %d would have a stray “%c”. "+
			"Choose the encoding, or save the file as CSV UTF-8", 1+strings.Count(text[:at[0]], "\n"), sample)
	}
	return text, string(found), nil
}

// garbled matches what other Windows encodings look like when read as Windows-1252: whole words of accented letters,
// signs inside a word, and bytes that it does not have.
var garbled = regexp.MustCompile(`[\x{c0}-\x{ff}]{4}|[^\x00-\x7f\x{a0}]{6}|\pL[³¹¿¯£¥¾¼]\pL|[\x{80}-\x{9f}\x{fffd}ƒ]`)
