package filein

import (
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/unicode/norm"

	"rote/internal/platform/fault"
)

// MaxPathLength bounds the path of an entry, in bytes.
const MaxPathLength = 1000

// Limits bounds what a zip may unpack to.
type Limits struct {
	Entries int
	// Unpacked is the size of all entries together, in bytes.
	Unpacked int64
	// Skip, if set, names the paths that the caller has no use for. They are left out, and count towards no limit.
	Skip func(path string) bool
}

// Entry is a file in a zip.
type Entry struct {
	// Path is clean and relative, with forward slashes.
	Path string
	Size int64
	file *zip.File
}

// IsZip reports whether data begins as a zip does.
func IsZip(data []byte) bool { return signatureType(data) == zipType }

// Zip lists a zip's files by path, and unpacks none. It leaves out folders, links and what file managers add.
// Of two entries with one path, the later counts, as it does when a zip is unpacked.
func Zip(data []byte, limits Limits) ([]Entry, error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		if IsZip(data) {
			return nil, invalid("the zip is damaged or was cut short")
		}
		return nil, invalid("the file is not a zip")
	}
	entries, bytesLeft := map[string]Entry{}, limits.Unpacked
	for _, file := range archive.File {
		name, err := cleanPath(file.Name)
		switch {
		case err != nil:
			return nil, err
		case !file.Mode().IsRegular(), strings.HasSuffix(file.Name, `\`), isLitter(name), limits.Skip != nil && limits.Skip(name):
			continue
		case file.Flags&1 != 0:
			return nil, invalid("the zip's entry %q is encrypted; make the zip without a password", name)
		case file.UncompressedSize64 > uint64(bytesLeft):
			return nil, fault.New(fault.KindTooLarge, "the zip unpacks to more than %d MB", limits.Unpacked>>20)
		}
		entries[name] = Entry{Path: name, Size: int64(file.UncompressedSize64), file: file}
		bytesLeft -= entries[name].Size
		if len(entries) > limits.Entries {
			return nil, fault.New(fault.KindTooLarge, "the zip has more than %d files", limits.Entries)
		}
	}
	return slices.SortedFunc(maps.Values(entries), func(a, b Entry) int { return strings.Compare(a.Path, b.Path) }), nil
}

// Open unpacks the entry as it is read. Reading fails as soon as the entry proves larger than it claimed to be.
func (e Entry) Open() (io.ReadCloser, error) {
	reader, err := e.file.Open()
	switch {
	case errors.Is(err, zip.ErrAlgorithm):
		return nil, invalid("the zip's entry %q is packed by a method that Rote cannot read; use Deflate", e.Path)
	case err != nil:
		return nil, e.damaged()
	}
	return reader, nil
}

// Read unpacks the whole entry.
func (e Entry) Read() ([]byte, error) {
	reader, err := e.Open()
	if err != nil {
		return nil, err
	}
	defer reader.Close()
	content, err := io.ReadAll(io.LimitReader(reader, e.Size+1))
	if err != nil || int64(len(content)) != e.Size {
		return nil, e.damaged()
	}
	return content, nil
}

func (e Entry) damaged() error { return invalid("the zip's entry %q is damaged", e.Path) }

var driveLetter = regexp.MustCompile(`^[A-Za-z]:/`)

func cleanPath(name string) (string, error) {
	if len(name) > MaxPathLength {
		return "", invalid("the zip has a path of more than %d characters, which begins %q", MaxPathLength, name[:60])
	}
	if !utf8.ValidString(name) {
		name, _ = charmap.CodePage437.NewDecoder().String(name) // every byte has a character
	}
	clean := path.Clean(norm.NFC.String(strings.ReplaceAll(name, `\`, "/")))
	switch {
	case clean == ".." || strings.HasPrefix(clean, "../") || driveLetter.MatchString(clean) || path.IsAbs(clean) && clean != "/":
		return "", invalid("the zip's entry %q has a path that leaves the zip", name)
	case strings.ContainsFunc(strings.TrimSuffix(clean, "\r"), unicode.IsControl):
		return "", invalid("the zip's entry %q has a control character in its path", name)
	}
	return clean, nil
}

func isLitter(name string) bool {
	base := path.Base(name)
	return strings.Contains("/"+name, "/__MACOSX/") || strings.HasPrefix(base, "._") ||
		slices.Contains([]string{".", "/", ".DS_Store", "Icon\r", "Thumbs.db", "desktop.ini"}, base)
}

func invalid(format string, args ...any) error { return fault.New(fault.KindInvalid, format, args...) }
