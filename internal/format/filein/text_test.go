package filein

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

func encoded(codec encoding.Encoding, text string) string {
	data, err := codec.NewEncoder().String(text)
	if err != nil {
		panic(err)
	}
	return data
}

func TestTextReadsTheSameWhereverItsFirstAccentIs(t *testing.T) {
	for _, before := range []int{0, 1022, 1023, 1024, 100_000} {
		for _, accents := range []string{"é", "é “5 €”\n"} {
			text := strings.Repeat("a", before) + accents
			for codec, want := range map[encoding.Encoding]Encoding{
				unicode.UTF8: UTF8, unicode.UTF8BOM: UTF8, charmap.Windows1252: Windows1252,
				unicode.UTF16(unicode.LittleEndian, unicode.UseBOM): UTF16, unicode.UTF16(unicode.BigEndian, unicode.UseBOM): UTF16,
			} {
				got, name, err := Decode([]byte(encoded(codec, text)), "")
				if string(got) != text || name != want || err != nil {
					t.Errorf("%v after %d letters reads %q as %s: %v", codec, before, strings.TrimLeft(string(got), "a"), name, err)
				}
			}
		}
	}
}

func TestANamedEncodingCountsOnlyForAFileThatIsNotUnicode(t *testing.T) {
	for codec, want := range map[encoding.Encoding]Encoding{
		charmap.Windows1251: "windows-1251", unicode.UTF8: UTF8, unicode.UTF16(unicode.BigEndian, unicode.UseBOM): UTF16,
	} {
		if got, name, err := Decode([]byte(encoded(codec, "Привет")), "cp1251"); string(got) != "Привет" || name != want {
			t.Errorf("%v reads %q as %s: %v", codec, got, name, err)
		}
	}
}

func TestOddTextIsStillText(t *testing.T) {
	for data, want := range map[string]string{
		"":                        "",
		"MZ,BMI\n1,2":             "MZ,BMI\n1,2",
		"A PDF opens with %PDF-1": "A PDF opens with %PDF-1",
		"50%\b\b\b\x1b[0m\x00":    "50%\b\b\b\x1b[0m\uFFFD",
		"Zoë was cut at \xc3":     "Zoë was cut at \uFFFD",
	} {
		if got, err := Text([]byte(data)); got != want || err != nil {
			t.Errorf("%q reads %q: %v", data, got, err)
		}
	}
}

func TestWhatIsNotReadIsNamed(t *testing.T) {
	for data, want := range map[string]string{
		"PK\x03\x04\x14\x00": "a zip", "%PDF-1.7": "a PDF", "\x1f\x8b\x08": "a gzip archive", "\xff\xd8\xff\xe0": "an image",
		"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\x00": "an Office document",

		encoded(unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), "Zoë,1"): "saved as UTF-8",
		encoded(unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM), "Zoe,1"):    "saved as UTF-8",
		encoded(utf32.UTF32(utf32.LittleEndian, utf32.UseBOM), "Zoë,1"):          "saved as UTF-8",
		encoded(utf32.UTF32(utf32.BigEndian, utf32.UseBOM), "Zoë,1"):             "saved as UTF-8",
	} {
		if _, err := Text([]byte(data)); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%q: %v, want %s", data, err, want)
		}
	}
}
