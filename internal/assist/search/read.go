package search

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"net/http"
	"path"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"rote/db"
	"rote/internal/format/document"
	"rote/internal/format/filein"
	"rote/internal/platform/fault"
	"rote/internal/platform/secret"
)

// The limits of an upload, and of the documents of one assistant or of those for all.
const (
	// MaxUpload bounds a file or a zip, in bytes.
	MaxUpload = 50 << 20
	// MaxFile bounds one file of text, in a zip or not.
	MaxFile = 16 << 20
	// MaxUnpacked bounds the documents of a zip together, with their markup.
	MaxUnpacked  = 200 << 20
	MaxDocuments = 5000
	// MaxText and maxSections bound what remains without the markup.
	MaxText     = 64 << 20
	maxSections = 100_000
	maxName     = 255
)

// Upload is a file that has been read and masked, and is ready to store.
type Upload struct {
	source         string
	pages          []db.NewDocument
	skipped        []string
	paths          map[string]bool
	size, sections int
}

// Read reads a document or a zip of them. Its errors are faults that name the cause.
func Read(ctx context.Context, name string, data []byte) (Upload, error) {
	name = secret.Scrub(norm.NFC.String(strings.TrimSpace(strings.ToValidUTF8(strings.ReplaceAll(name, `\`, "/"), "_"))))
	if name = strings.TrimLeft(path.Clean("/"+name), "/"); len(name) > maxName || strings.ContainsFunc(name, unicode.IsControl) {
		return Upload{}, fault.Invalid("name", "must be a file's name of at most %d characters", maxName)
	}
	upload := Upload{source: cmp.Or(name, "upload.zip"), paths: map[string]bool{}}
	var err error
	switch {
	case isArchive(name, data):
		err = upload.readZip(ctx, data)
	case name == "":
		err = fault.Invalid("name", "is missing; give the file's name, such as guide.md")
	default:
		err = upload.readOnly(name, formatOf(name, data), data, "")
	}
	return upload, err
}

// isArchive leaves out the zips that are Office documents and e-books.
func isArchive(name string, data []byte) bool {
	extension := strings.ToLower(path.Ext(name))
	return extension == ".zip" || filein.IsZip(data) && !slices.Contains([]string{".docx", ".xlsx", ".pptx", ".odt", ".ods", ".odp"}, extension)
}

// formatOf goes by the content where the name says nothing, since a file that was chosen by itself is meant to be read.
func formatOf(name string, data []byte) document.Format {
	if format := document.FormatOf(name); format != "" {
		return format
	}
	if strings.HasPrefix(http.DetectContentType(bytes.TrimPrefix(data, []byte("\uFEFF"))), "text/html") {
		return document.HTML
	}
	return document.Text
}

func (u *Upload) readZip(ctx context.Context, data []byte) error {
	entries, err := filein.Zip(data, filein.Limits{Entries: MaxDocuments, Unpacked: MaxUnpacked, Skip: isNoDocument})
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if entry.Size > MaxFile {
			u.skipped = append(u.skipped, fmt.Sprintf("%s: the file is larger than %d MB", secret.Scrub(entry.Path), MaxFile>>20))
			continue
		}
		content, err := entry.Read()
		if err = cmp.Or(ctx.Err(), err); err != nil {
			return err
		}
		if err := u.readFile(entry.Path, document.FormatOf(entry.Path), content, ""); fault.Is(err, fault.KindInvalid) {
			u.skipped = append(u.skipped, secret.Scrub(entry.Path)+": "+err.Error())
		} else if err != nil {
			return err
		}
	}
	switch {
	case len(u.pages) > 0:
		creditLinks(u.pages)
		return nil
	case len(u.skipped) > 0:
		return fault.New(fault.KindInvalid, "the zip has no document that can be read; %s", u.skipped[0])
	}
	return fault.New(fault.KindInvalid, "the zip has no Markdown, MDX, HTML or text file with any text in it")
}

// isNoDocument also leaves out what a project's folder holds of other people's packages.
func isNoDocument(name string) bool {
	return document.FormatOf(name) == "" || slices.ContainsFunc(strings.Split(name, "/"), func(part string) bool {
		return slices.Contains([]string{".git", "node_modules", "site-packages", ".venv", ".ipynb_checkpoints", ".trash"}, part)
	})
}

// readOnly reads a file that is the whole upload. address is where it came from, or "".
func (u *Upload) readOnly(name string, format document.Format, data []byte, address string) error {
	if len(data) > MaxFile {
		return fault.New(fault.KindTooLarge, "the file is larger than %d MB; split it, and upload the parts as a zip", MaxFile>>20)
	}
	if err := u.readFile(name, format, data, address); err != nil {
		return err
	}
	if len(u.pages) == 0 {
		return fault.New(fault.KindInvalid, "the file has no text in it")
	}
	creditLinks(u.pages)
	return nil
}

func (u *Upload) readFile(name string, format document.Format, data []byte, address string) error {
	text, err := filein.Text(data)
	if err != nil {
		return fault.New(fault.KindInvalid, "%v; Rote reads Markdown, MDX, HTML and text", err)
	}
	pages, err := document.Read(name, format, withoutPrivateKeys(text))
	if err != nil {
		return err
	}
	for _, page := range pages {
		page.URL = cmp.Or(page.URL, address)
		u.sections += len(page.Sections)
		if u.sections > maxSections || u.size > MaxText || len(u.pages) >= MaxDocuments {
			return fault.New(fault.KindTooLarge, "the upload has more than %d documents, %d sections or %d MB of text", MaxDocuments, maxSections, MaxText>>20)
		}
		if page = masked(page); !u.paths[page.Path] {
			u.paths[page.Path] = true
			u.pages = append(u.pages, prepare(page))
			u.size += u.pages[len(u.pages)-1].Size
		}
	}
	return nil
}
