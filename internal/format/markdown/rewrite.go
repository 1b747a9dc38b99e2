package markdown

import (
	"cmp"
	"strconv"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"
	tables "github.com/yuin/goldmark/extension/ast"
)

// rewrite applies the options to a parsed document, so that one renderer serves every caller.
func rewrite(document ast.Node, source []byte, options Options) {
	used := map[string]int{}
	for _, node := range descendants(document) {
		switch node := node.(type) {
		case *ast.Heading:
			if options.Anchors {
				node.SetAttributeString("id", []byte(unique(Slug(textOf(node, source)), used)))
			}
		case *ast.Link:
			rewriteLink(node, options)
		case *ast.AutoLink:
			address := string(node.URL(source))
			if node.AutoLinkType == ast.AutoLinkEmail {
				address = "mailto:" + strings.TrimPrefix(address, "mailto:")
			}
			replaceByLink(node, address, string(node.Label(source)), options)
		case *ast.Image:
			rewriteImage(node, source, options)
		case *ast.FencedCodeBlock:
			if options.Plain {
				node.SetAttributeString(plainAttribute, true)
			}
		case *tables.Table:
			node.SetAttributeString("tabindex", []byte("0")) // a wide one scrolls, also by keyboard
		case *citation:
			node.resolve(options.Cite)
		}
	}
}

// descendants lists the nodes first, as a walk would lose its place when one is replaced.
func descendants(root ast.Node) (nodes []ast.Node) {
	_ = ast.Walk(root, func(node ast.Node, entering bool) (ast.WalkStatus, error) { // this walker cannot fail
		if entering {
			nodes = append(nodes, node)
		}
		return ast.WalkContinue, nil
	})
	return nodes
}

func rewriteLink(link *ast.Link, options Options) {
	if options.Link != nil {
		link.Destination = []byte(options.Link(string(link.Destination)))
	}
	if len(link.Destination) > 0 {
		return
	}
	parent := link.Parent()
	for link.HasChildren() {
		parent.InsertBefore(parent, link, link.FirstChild())
	}
	parent.RemoveChild(parent, link)
}

func rewriteImage(image *ast.Image, source []byte, options Options) {
	address := string(image.Destination)
	if options.Image != nil {
		if path := options.Image(address); localPath.MatchString(path) {
			image.Destination = []byte(path)
			return
		}
	}
	if _, linked := image.Parent().(*ast.Link); linked {
		address, options.Link = "", nil
	}
	replaceByLink(image, address, "Image: "+cmp.Or(textOf(image, source), "not loaded"), options)
}

func replaceByLink(node ast.Node, address, label string, options Options) {
	link, words := ast.NewLink(), ast.NewString([]byte(label))
	words.SetRaw(true)
	link.Destination = []byte(address)
	link.AppendChild(link, words)
	node.Parent().ReplaceChild(node.Parent(), node, link)
	rewriteLink(link, options)
}

func textOf(node ast.Node, source []byte) string {
	var words strings.Builder
	for _, child := range descendants(node) {
		if text, ok := child.(*ast.Text); ok {
			words.Write(text.Value(source))
		}
	}
	return words.String()
}

// Slug returns a heading's anchor as GitHub makes it: lower case, hyphens for spaces, and no punctuation.
func Slug(heading string) string {
	return cmp.Or(strings.Map(func(r rune) rune {
		switch {
		case unicode.IsLetter(r), unicode.IsNumber(r), unicode.IsMark(r), r == '-', r == '_':
			return unicode.ToLower(r)
		case unicode.IsSpace(r):
			return '-'
		}
		return -1
	}, strings.TrimSpace(heading)), "section")
}

func unique(slug string, used map[string]int) string {
	used[slug]++
	if n := used[slug]; n > 1 {
		return slug + "-" + strconv.Itoa(n-1)
	}
	return slug
}
