// Package filein reads files as people really save them: text in the usual encodings, and zips. It does no I/O.
package filein

import (
	"bytes"
	"mime"
	"strings"
	"unicode/utf8"

	"github.com/gabriel-vasile/mimetype"
	"golang.org/x/net/html/charset"
)

// Encoding is how a file's bytes were read, named as people know it.
type Encoding string

// The encodings that are read without being named. Windows1252 is what a browser assumes of bytes that are not Unicode.
const (
	UTF8        Encoding = "UTF-8"
	UTF16       Encoding = "UTF-16"
	Windows1252 Encoding = "Windows-1252"
)

const zipType = "application/zip"

// notText names the kinds of file that people give in place of text.
var notText = map[string]string{
	zipType: "a zip or an Office document", "application/x-ole-storage": "an Office document", "application/pdf": "a PDF",
	"application/gzip": "a gzip archive", "image/png": "an image", "image/jpeg": "an image",
}

// signatureType shows the library only a file's first bytes, since it takes any text that mentions "%PDF-" for a PDF.
func signatureType(data []byte) string { return mimetype.Detect(data[:min(len(data), 8)]).String() }

// Text returns a file's text as valid UTF-8, with no byte order mark and no NUL. Line endings stay as they are.
func Text(data []byte) (string, error) {
	text, _, err := Decode(data, "")
	return string(text), err
}

// Decode is Text that also tells the encoding. named is the one that a person or a server gave, or "". It counts only
// for a file that is not UTF-8 and has no byte order mark, as does the one in an HTML page's meta tag.
func Decode(data []byte, named string) ([]byte, Encoding, error) {
	if what, found := notText[signatureType(data)]; found {
		return nil, "", invalid("the file is %s, not text", what)
	}
	// The library looks at 1024 bytes only, and a file's first accent may come later.
	if utf8.Valid(data) {
		named = "utf-8"
	}
	_, name, certain := charset.DetermineEncoding(data, mime.FormatMediaType("text/plain", map[string]string{"charset": named}))
	// Unlike the codec that comes with the name, this one replaces the broken characters of UTF-8.
	codec, _ := charset.Lookup(name)
	text, err := codec.NewDecoder().Bytes(data)
	if err != nil || looksBinary(text) {
		return nil, "", invalid("the file is binary, or text that must first be saved as UTF-8")
	}
	text = bytes.TrimLeft(text, "\uFEFF")
	if bytes.IndexByte(text, 0) >= 0 {
		text = bytes.ReplaceAll(text, []byte{0}, []byte("\uFFFD"))
	}
	return text, knownAs(name, certain), nil
}

func knownAs(name string, certain bool) Encoding {
	switch {
	case name == "utf-8":
		return UTF8
	case name == "utf-16le", name == "utf-16be":
		return UTF16
	case name == "windows-1252" && !certain:
		return Windows1252
	}
	return Encoding(name)
}

// UnixLines turns the line endings of Windows and of old Macs into \n.
func UnixLines(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}

// looksBinary allows the control characters that terminals write, and a stray one of any other.
func looksBinary(text []byte) bool {
	sample, odd := text[:min(len(text), 8<<10)], 0
	for _, b := range sample {
		if b < ' ' && !strings.ContainsRune("\a\b\t\n\v\f\r\x1a\x1b", rune(b)) {
			odd++
		}
	}
	return odd > 1 && odd*50 > len(sample)
}
