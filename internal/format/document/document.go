// Package document reads Markdown, MDX, HTML and plain text into titled sections.
package document

import (
	"cmp"
	"net/url"
	"path"
	"strings"

	"rote/internal/platform/clip"
	"rote/internal/platform/fault"
)

// Format is the kind of a file.
type Format string

// The formats that can be read.
const (
	Markdown Format = "markdown"
	MDX      Format = "mdx"
	HTML     Format = "html"
	Text     Format = "text"
)

var formats = map[string]Format{
	".md": Markdown, ".markdown": Markdown, ".mdx": MDX, ".html": HTML, ".htm": HTML, ".xhtml": HTML, ".txt": Text, ".text": Text, ".rst": Text,
}

// FormatOf tells a file's format from its name. It returns "" for a file that is no document.
func FormatOf(name string) Format { return formats[strings.ToLower(path.Ext(name))] }

const (
	maxTitle   = 200
	maxSummary = 1000
	maxAddress = 2000
)

// Document is one page.
type Document struct {
	Path, Title string
	// Summary is what the page says of itself, in its front matter or its meta tags.
	Summary string
	// URL is the page's public address, if it has one.
	URL string
	// Plain is true if the sections hold plain text. Otherwise they hold Markdown.
	Plain    bool
	Sections []Section
}

// Section is the text under one heading, or a part of it if that is long.
type Section struct {
	// Level is the heading's, from 1 to 6. It is 0 before the first heading, and for a part that continues the one before it.
	Level int
	// Headings ends with the section's own, after those that it is under.
	Headings []string
	Anchor   string
	Text     string
}

// Heading returns the section's own heading, or "".
func (s Section) Heading() string {
	if len(s.Headings) == 0 {
		return ""
	}
	return s.Headings[len(s.Headings)-1]
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\x00", "")

// Read returns the pages of a file that have any text: one at most, unless the file is a bundle such as llms-full.txt.
func Read(name string, format Format, text string) ([]Document, error) {
	text = lineEnds.Replace(strings.ToValidUTF8(text, "\ufffd"))
	if format == Text || format == Markdown {
		if pages := readBundle(text); len(pages) > 0 {
			return pages, nil
		}
	}
	var page Document
	switch {
	case format == HTML:
		var err error
		if page, err = readHTML(text); err != nil {
			return nil, fault.New(fault.KindInvalid, "the file's HTML is nested too deeply to read")
		}
	case format == Text && !looksLikeMarkdown(text):
		page = Document{Plain: true, Sections: split(text, true)}
	default:
		page = readMarkdown(text, format == MDX)
	}
	if len(page.Sections) == 0 {
		return nil, nil
	}
	return []Document{page.named(name)}, nil
}

// named completes a page. A heading that opens it is its title, unless it has another.
func (d Document) named(name string) Document {
	d.Path = name
	if first := d.Sections[0]; first.Level == 1 && (d.Title == "" || d.Title == first.Heading()) {
		d.Title = first.Heading()
		d.Sections = withoutTitle(d.Sections)
	}
	base := path.Base(name)
	d.Title = oneLine(cmp.Or(strings.TrimSpace(d.Title), strings.TrimSuffix(base, path.Ext(base)), base), maxTitle)
	d.Summary = oneLine(d.Summary, maxSummary)
	d.URL = webAddress(d.URL)
	return d
}

func withoutTitle(sections []Section) []Section {
	sections[0].Level = 0
	for i := 0; i < len(sections) && sections[i].Level != 1; i++ {
		if sections[i].Headings = sections[i].Headings[1:]; len(sections[i].Headings) == 0 {
			sections[i].Anchor = ""
		}
	}
	return sections
}

func oneLine(text string, size int) string {
	text = strings.ToValidUTF8(strings.ReplaceAll(text, "\x00", ""), "")
	return clip.Unmarked(strings.Join(strings.Fields(text), " "), size)
}

// webAddress returns "" for anything but an absolute http or https address.
func webAddress(text string) string {
	address, err := url.Parse(strings.TrimSpace(text))
	if err != nil || len(text) > maxAddress || address.Host == "" || (address.Scheme != "http" && address.Scheme != "https") {
		return ""
	}
	address.User, address.Fragment = nil, ""
	return address.String()
}
