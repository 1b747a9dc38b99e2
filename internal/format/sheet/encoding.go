package sheet

import (
	"strings"

	"golang.org/x/text/encoding/htmlindex"

	"rote/internal/format/filein"
	"rote/internal/platform/fault"
)

// decode applies a named encoding only to a file that is not Unicode, which speaks for itself.
func decode(data []byte, named string) (text, encoding string, err error) {
	if _, unknown := htmlindex.Get(named); named != "" && unknown != nil {
		return "", "", fault.Invalid("encoding", "is not one that Rote knows; use a name such as windows-1251 or shift_jis")
	}
	decoded, found, err := filein.Decode(data, named)
	if err != nil {
		return "", "", fault.Invalid("file", "%s; in the spreadsheet, save it as CSV UTF-8", err)
	}
	// Old programs end a file with Ctrl-Z.
	return strings.TrimRight(filein.UnixLines(string(decoded)), "\x1a"), string(found), nil
}
