package document

import (
	"cmp"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

func readHTML(text string) (Document, error) {
	root, err := html.ParseWithOptions(strings.NewReader(text), html.ParseOptionEnableScripting(false))
	if err != nil {
		return Document{}, err
	}
	var page Document
	var main *html.Node
	var articles []*html.Node
	for node := range root.Descendants() {
		switch {
		case node.Type != html.ElementNode || node.Namespace != "":
		case node.DataAtom == atom.Title:
			page.Title = cmp.Or(page.Title, textOf(node))
		case node.DataAtom == atom.Meta && strings.EqualFold(attribute(node, "name"), "description"):
			page.Summary = attribute(node, "content")
		case node.DataAtom == atom.Link && strings.EqualFold(attribute(node, "rel"), "canonical"):
			page.URL = attribute(node, "href")
		case node.DataAtom == atom.Main || attribute(node, "role") == "main":
			main = cmp.Or(main, node)
		case node.DataAtom == atom.Article:
			articles = append(articles, node)
		}
	}
	if main == nil && len(articles) == 1 {
		main = articles[0]
	}
	markdown, err := toMarkdown(cmp.Or(main, root))
	if err != nil {
		return Document{}, err
	}
	page.Sections = split(markdown, false)
	// A page's own heading names it better than its title, which repeats the site's name.
	if len(page.Sections) > 0 && page.Sections[0].Level == 1 {
		page.Title = ""
	}
	return page, nil
}

func attribute(node *html.Node, name string) string {
	for _, a := range node.Attr {
		if a.Key == name {
			return cmp.Or(a.Val, " ") // an attribute with no value is still there
		}
	}
	return ""
}

// isChrome reports whether an element is unseen, or belongs to the site around the page.
func isChrome(node *html.Node) bool {
	switch node.DataAtom {
	case atom.Head, atom.Script, atom.Style, atom.Template, atom.Noscript, atom.Svg, atom.Iframe, atom.Nav, atom.Footer, atom.Button, atom.Select:
		return true
	case atom.A:
		if strings.HasPrefix(attribute(node, "href"), "#") && node.FirstChild != nil && node.FirstChild == node.LastChild &&
			strings.Trim(node.FirstChild.Data, "#¶§\u200b\uf0c1 ") == "" {
			return true
		}
	}
	role := attribute(node, "role")
	// The tabs that are not open are hidden, and are still part of the page.
	return role == "navigation" || role == "banner" || attribute(node, "aria-hidden") == "true" || attribute(node, "hidden") != "" && role != "tabpanel"
}

// textOf returns an element's text with its own spacing.
func textOf(node *html.Node) string {
	var text strings.Builder
	var walk func(*html.Node)
	walk = func(node *html.Node) {
		for child := range node.ChildNodes() {
			switch {
			case child.Type == html.TextNode:
				text.WriteString(child.Data)
			case child.DataAtom == atom.Br:
				text.WriteByte('\n')
			case !isChrome(child):
				walk(child)
			}
		}
	}
	walk(node)
	return lineEnds.Replace(text.String())
}
