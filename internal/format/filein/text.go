// Package filein reads files as people really save them: text in the usual encodings, and zips. It does no I/O.
package filein

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"rote/internal/platform/fault"
)

// Encoding is how a file's bytes were read, named as people know it.
type Encoding string

// The encodings that are read. Windows1252 is a guess, made for bytes that are none of the others.
const (
	UTF8        Encoding = "UTF-8"
	UTF16       Encoding = "UTF-16"
	UTF32       Encoding = "UTF-32"
	Windows1252 Encoding = "Windows-1252"
)

const (
	byteOrderMark = "\uFEFF"
	// sampleSize is how much of a file is looked at to tell what it is.
	sampleSize = 8 << 10
)

var signatures = []struct{ prefix, what string }{
	{"PK\x03\x04", "a zip or an Office document"}, {"%PDF-", "a PDF"}, {"\x1f\x8b", "a gzip archive"},
	{"\xd0\xcf\x11\xe0", "an Office document"}, {"\x89PNG", "an image"}, {"\xff\xd8\xff", "an image"},
}

// Text returns a file's text as valid UTF-8, with no byte order mark and no NUL. Line endings stay as they are.
func Text(data []byte) (string, error) {
	text, _, err := Decode(data)
	return string(text), err
}

// Decode is Text that also names the encoding. For clean UTF-8 it returns part of data and copies nothing.
func Decode(data []byte) ([]byte, Encoding, error) {
	for _, signature := range signatures {
		if bytes.HasPrefix(data, []byte(signature.prefix)) {
			return nil, "", fault.New(fault.KindInvalid, "the file is %s, not text", signature.what)
		}
	}
	name, codec := detect(data)
	if codec != nil {
		var err error
		if data, err = codec.NewDecoder().Bytes(data); err != nil {
			return nil, "", fault.New(fault.KindInvalid, "the file is not valid %s", name)
		}
	}
	data = bytes.TrimLeft(data, byteOrderMark)
	if looksBinary(data) {
		return nil, "", fault.New(fault.KindInvalid, "the file is binary, not text")
	}
	if bytes.IndexByte(data, 0) >= 0 {
		data = bytes.ReplaceAll(data, []byte{0}, []byte("\uFFFD"))
	}
	return data, name, nil
}

// UnixLines turns the line endings of Windows and of old Macs into \n.
func UnixLines(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}

// detect returns no codec for bytes that are UTF-8 already.
func detect(data []byte) (Encoding, encoding.Encoding) {
	has := func(mark string) bool { return bytes.HasPrefix(data, []byte(mark)) }
	var zeros [2]int
	sample := data[:min(len(data), sampleSize)]
	for i, b := range sample {
		if b == 0 {
			zeros[i%2]++
		}
	}
	// With no mark, UTF-16 shows by the zero half of its spaces, digits and Latin letters.
	lopsided := func(many, few int) bool { return many*20 >= len(sample) && many > few*8 && len(data)%2 == 0 }
	switch {
	case has("\xff\xfe\x00\x00"), has("\x00\x00\xfe\xff"):
		return UTF32, utf32.UTF32(utf32.LittleEndian, utf32.UseBOM)
	case has("\xff\xfe"), has("\xfe\xff"), lopsided(zeros[1], zeros[0]):
		return UTF16, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case lopsided(zeros[0], zeros[1]):
		return UTF16, unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	case utf8.Valid(data):
		return UTF8, nil
	case has(byteOrderMark), mostlyUTF8(data):
		return UTF8, unicode.UTF8
	}
	return Windows1252, charmap.Windows1252
}

// mostlyUTF8 keeps one cut character, as at the start of a log's tail, from garbling all the others.
func mostlyUTF8(data []byte) bool {
	balance := 0
	for len(data) > 0 {
		r, size := utf8.DecodeRune(data)
		if size > 1 {
			balance++
		} else if r == utf8.RuneError {
			balance--
		}
		data = data[size:]
	}
	return balance >= 0
}

// looksBinary allows the control characters that terminals write, and a stray one of any other.
func looksBinary(text []byte) bool {
	sample, odd := text[:min(len(text), sampleSize)], 0
	for _, b := range sample {
		if b < ' ' && !strings.ContainsRune("\a\b\t\n\v\f\r\x1a\x1b", rune(b)) {
			odd++
		}
	}
	return odd > 1 && odd*50 > len(sample)
}
