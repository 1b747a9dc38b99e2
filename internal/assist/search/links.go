package search

import (
	"iter"
	"net/url"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"rote/db"
	"rote/internal/format/document"
	"rote/internal/platform/clip"
	"rote/internal/platform/fulltext"
)

// Link returns where a link in the document leads in Rote: to a document beside it, else to the site that it came from,
// else nowhere, as "".
func (r Reading) Link(address string) string {
	target, err := url.Parse(address)
	switch {
	case err != nil:
		return ""
	case target.IsAbs(), strings.HasPrefix(address, "#"):
		return address
	}
	for _, candidate := range pathsOf(r.Path, target) {
		if id := r.beside[candidate]; id != "" {
			return DocumentPath(id) + (&url.URL{Fragment: target.Fragment}).String()
		}
	}
	if base, err := url.Parse(r.URL); err == nil && r.URL != "" {
		return base.ResolveReference(target).String()
	}
	return ""
}

// pathsOf lists the documents that a link in the one at from may mean, since sites leave out a page's extension.
func pathsOf(from string, target *url.URL) []string {
	site, _, _ := strings.Cut(from, "/")
	name := path.Join(path.Dir(from), target.Path)
	switch {
	case target.Path == "", !utf8.ValidString(target.Path), strings.Contains(target.Path, "\x00"):
		return nil
	case target.Host != "":
		return []string{document.PathOf(target.Scheme + "://" + target.Host + target.EscapedPath())}
	case path.IsAbs(target.Path):
		name = path.Clean(target.Path)[1:]
	}
	return []string{name, name + ".md", name + ".mdx", name + "/index.md", name + "/index.mdx", path.Join(site, target.Path)}
}

// linksIn yields where each link in some Markdown ends its text, and the documents that it may mean.
func linksIn(from, text string) iter.Seq2[int, []string] {
	return func(yield func(int, []string) bool) {
		for _, at := range linkTarget.FindAllStringIndex(text, -1) {
			if target, err := url.Parse(text[at[0]+2 : at[1]-1]); err == nil && !yield(at[0], pathsOf(from, target)) {
				return
			}
		}
	}
}

func (r Reading) linkedPaths() (paths []string) {
	for _, section := range r.sections {
		for _, candidates := range linksIn(r.Path, section.Text) {
			paths = append(paths, candidates...)
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// How many bytes before and after the end of a link's text speak of its page, and how many such bytes a page may have.
const beforeLink, afterLink, maxLinkWords = 120, 50, 8000

// creditLinks gives each page the words around other pages' links to it, which often say what it is for in other terms.
func creditLinks(pages []db.NewDocument) {
	byPath := map[string]*db.NewDocument{}
	for n := range pages {
		byPath[pages[n].Path] = &pages[n]
	}
	for _, page := range pages {
		for _, section := range page.Sections {
			for at, candidates := range linksIn(page.Path, section.Content) {
				n := slices.IndexFunc(candidates, func(path string) bool { return path != page.Path && byPath[path] != nil })
				if n < 0 || len(byPath[candidates[n]].LinkWords) > maxLinkWords {
					continue
				}
				_, after, _ := strings.Cut(section.Content[at:], ")")
				around := section.Content[max(at-beforeLink, 0):at] + " " + clip.Unmarked(after, afterLink)
				byPath[candidates[n]].LinkWords += fulltext.Words(linkTarget.ReplaceAllString(strings.ToValidUTF8(around, ""), ""))
			}
		}
	}
}

// ManualLink returns where a link in the manual leads in Rote. A file outside the manual is not served, so its link is "".
func ManualLink(address string) string {
	file, anchor, _ := strings.Cut(strings.TrimPrefix(address, "./"), "#")
	switch {
	case file == "", strings.Contains(file, ":"):
		return address
	case !slices.ContainsFunc(Manual(), func(page document.Document) bool { return page.Path == file }):
		return ""
	}
	return strings.TrimSuffix(ManualPagePath(file)+"#"+anchor, "#")
}
