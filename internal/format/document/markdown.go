package document

import (
	"cmp"
	"regexp"
	"strings"

	"rote/internal/platform/clip"

	"go.yaml.in/yaml/v4"
)

const maxFrontMatter = 8 << 10

type frontMatter struct {
	Title        string `yaml:"title"`
	SidebarLabel string `yaml:"sidebar_label"`
	Description  string `yaml:"description"`
	Abstract     string `yaml:"abstract"`
	URL          string `yaml:"url"`
	CanonicalURL string `yaml:"canonical_url"`
}

func readMarkdown(text string, components bool) Document {
	front, text := cutFrontMatter(text)
	// Some sites show the abstract as the page's first paragraph, and the body goes on from it.
	page := Document{
		Title: front.Title, Summary: cmp.Or(front.Abstract, front.Description), URL: cmp.Or(front.CanonicalURL, front.URL),
		Sections: split(withoutMarkup(text, components), false),
	}
	if page.Title == "" && len(page.Sections) > 0 && page.Sections[0].Level != 1 {
		page.Title = front.SidebarLabel
	}
	return page
}

var frontMatterBlock = regexp.MustCompile(`\A\s*---[ \t]*\n((?:#.*\n|\n)*[\w-]+:(?s:.*?)\n)(?:---|\.\.\.)[ \t]*(?:\n|\z)`)

func cutFrontMatter(text string) (front frontMatter, body string) {
	match := frontMatterBlock.FindStringSubmatch(clip.Unmarked(text, maxFrontMatter))
	if match == nil {
		return front, text
	}
	_ = yaml.Unmarshal([]byte(match[1]), &front) // a page is worth reading without the fields that are broken
	return front, text[len(match[0]):]
}

var markdownSign = regexp.MustCompile("\\A\\s*# \\S.*\n\n|(?m)^```")

// looksLikeMarkdown is for files such as llms.txt, whose name says plain text.
func looksLikeMarkdown(text string) bool {
	return markdownSign.MatchString(clip.Unmarked(text, 64<<10))
}

var bundledPage = regexp.MustCompile(`(?m)^(?:# .+\n+(?:Source|URL): |# Source: )(https?://\S+)[ \t]*$`)

// readBundle reads a whole site in one file, in which each page opens with its title and a line "Source: ADDRESS".
// It returns nothing for any other text.
func readBundle(text string) []Document {
	if !strings.Contains(text, "Source: http") && !strings.Contains(text, "URL: http") {
		return nil
	}
	starts := bundledPage.FindAllStringSubmatchIndex(text, -1)
	if len(starts) < 2 {
		return nil
	}
	var pages []Document
	seen := map[string]bool{}
	for i, at := range starts {
		end := len(text)
		if i+1 < len(starts) {
			end = starts[i+1][0]
		}
		address := webAddress(text[at[2]:at[3]])
		// Notes that quote their sources have this shape too, and must not lose a page to another of the same address.
		if address == "" || seen[PathOf(address)] {
			return nil
		}
		seen[PathOf(address)] = true
		opening := text[at[0]:at[2]]
		body := opening[:strings.LastIndexByte(opening, '\n')+1] + text[at[1]:end]
		if i == 0 {
			body += "\n\n" + text[:at[0]]
		}
		if page := readMarkdown(body, false); len(page.Sections) > 0 {
			page.URL = address
			pages = append(pages, page.named(PathOf(address)))
		}
	}
	return pages
}

// PathOf is the path under which the page at an address is kept.
func PathOf(address string) string {
	_, rest, _ := strings.Cut(address, "://")
	return strings.TrimRight(rest, "/")
}
