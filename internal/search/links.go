package search

import (
	"net/url"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"rote/internal/document"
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
	for _, candidate := range r.pathsOf(target) {
		if id := r.beside[candidate]; id != "" {
			return DocumentPath(id) + (&url.URL{Fragment: target.Fragment}).String()
		}
	}
	if base, err := url.Parse(r.URL); err == nil && r.URL != "" {
		return base.ResolveReference(target).String()
	}
	return ""
}

// pathsOf lists the files that a relative link may mean, since sites leave out a page's extension.
func (r Reading) pathsOf(target *url.URL) []string {
	if target.Host != "" || target.Path == "" {
		return nil
	}
	name := path.Join(path.Dir(r.Path), target.Path)
	if path.IsAbs(target.Path) {
		name = path.Clean(target.Path)[1:]
	}
	return []string{name, name + ".md", name + ".mdx", name + "/index.md", name + "/index.mdx"}
}

func (r Reading) linkedPaths() (paths []string) {
	for _, section := range r.sections {
		for _, link := range linkTarget.FindAllString(section.Text, -1) {
			if target, err := url.Parse(link[2 : len(link)-1]); err == nil && utf8.ValidString(target.Path) && !strings.Contains(target.Path, "\x00") {
				paths = append(paths, r.pathsOf(target)...)
			}
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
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
