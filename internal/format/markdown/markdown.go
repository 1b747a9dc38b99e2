// Package markdown turns text that nobody has vetted, such as a model's answer or an uploaded page, into HTML that is
// safe to show. HTML in the text stays text, and no image is loaded from another site.
package markdown

import (
	"bytes"
	"html"
	"regexp"
	"sync"

	"github.com/microcosm-cc/bluemonday"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// Options says how to render. The zero value keeps links as they are written.
type Options struct {
	// Anchors gives each heading the id that Slug makes of it, with -1, -2 and so on after a repeated one.
	Anchors bool
	// Link rewrites a link's address. An empty result leaves only the link's text.
	Link func(address string) string
	// Image returns the path on this site that serves an image. Any other image becomes a link.
	Image func(address string) string
	// Cite turns citations on. It returns where [n] leads, or an empty address to leave it as text.
	Cite func(n int) (address, title string)
	// Plain leaves code without colours, which is much quicker.
	Plain bool
}

var (
	plainMarkdown  = sync.OnceValue(func() goldmark.Markdown { return build() })
	citingMarkdown = sync.OnceValue(func() goldmark.Markdown { return build(util.Prioritized(citationParser{}, 150)) })
)

func build(inline ...util.PrioritizedValue) goldmark.Markdown {
	return goldmark.New(
		goldmark.WithExtensions(
			extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute)), // the CSP allows no style
			extension.Strikethrough, extension.Linkify,
		),
		goldmark.WithParserOptions(parser.WithInlineParsers(inline...)),
		goldmark.WithRendererOptions(renderer.WithNodeRenderers(util.Prioritized(nodeRenderer{}, 100))),
	)
}

// policy is the second line of defence: the renderer already writes nothing that it would remove.
var policy = sync.OnceValue(func() *bluemonday.Policy {
	p := bluemonday.NewPolicy()
	p.AllowElements("p", "br", "hr", "h1", "h2", "h3", "h4", "h5", "h6", "blockquote", "ul", "ol", "li", "em", "strong", "del",
		"code", "pre", "span", "div", "button", "table", "thead", "tbody", "tr", "th", "td")
	p.AllowURLSchemes("http", "https", "mailto")
	p.AllowRelativeURLs(true)
	p.RequireNoReferrerOnFullyQualifiedLinks(true)
	p.AddTargetBlankToFullyQualifiedLinks(true)
	p.AllowAttrs("href", "title").OnElements("a")
	p.AllowAttrs("src").Matching(localPath).OnElements("img")
	p.AllowAttrs("alt").OnElements("img")
	p.AllowAttrs("id").OnElements("h1", "h2", "h3", "h4", "h5", "h6")
	p.AllowAttrs("start").Matching(bluemonday.Integer).OnElements("ol")
	p.AllowAttrs("align").Matching(bluemonday.CellAlign).OnElements("th", "td")
	p.AllowAttrs("class").OnElements("a", "span", "pre", "div", "button")
	p.AllowAttrs("tabindex").OnElements("pre", "table")
	p.AllowAttrs("type", "data-copy-button").OnElements("button")
	p.AllowAttrs("data-copyable").OnElements("div")
	return p
})

var localPath = regexp.MustCompile(`^/[^/\\\s]`)

// HTML renders Markdown. Show the result inside an element of the class "prose".
func HTML(source string, options Options) string {
	markdown, src := plainMarkdown(), []byte(source)
	if options.Cite != nil {
		markdown = citingMarkdown()
	}
	document := markdown.Parser().Parse(text.NewReader(src))
	rewrite(document, src, options)
	var out bytes.Buffer
	if err := markdown.Renderer().Render(&out, src, document); err != nil {
		return "<pre>" + html.EscapeString(source) + "</pre>"
	}
	return policy().SanitizeReader(&out).String()
}
