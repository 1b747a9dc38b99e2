package markdown

import (
	"fmt"
	"html"
	"regexp"
	"strings"

	"github.com/alecthomas/chroma/v2"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/util"
)

const plainAttribute = "plain"

var (
	lineBreak = regexp.MustCompile(`(?i)^<br ?/?>$`)
	comment   = regexp.MustCompile(`(?s)<!--.*?-->`)
)

// nodeRenderer writes code blocks and citations, and shows HTML as the text that it is.
type nodeRenderer struct{}

func (nodeRenderer) RegisterFuncs(register renderer.NodeRendererFuncRegisterer) {
	for kind, render := range map[ast.NodeKind]func(ast.Node, []byte) string{
		ast.KindFencedCodeBlock: codeBlock,
		ast.KindCodeBlock:       codeBlock,
		ast.KindHTMLBlock:       htmlBlock,
		ast.KindRawHTML:         inlineHTML,
		citationKind:            func(node ast.Node, _ []byte) string { return node.(*citation).html },
	} {
		register.Register(kind, func(w util.BufWriter, source []byte, node ast.Node, entering bool) (_ ast.WalkStatus, err error) {
			if entering {
				_, err = w.WriteString(render(node, source))
			}
			return ast.WalkSkipChildren, err
		})
	}
}

func codeBlock(node ast.Node, source []byte) string {
	var language string
	var lexer chroma.Lexer
	if fenced, ok := node.(*ast.FencedCodeBlock); ok {
		language = string(fenced.Language(source))
	}
	if _, plain := node.AttributeString(plainAttribute); !plain {
		lexer = lexerOf(language)
	}
	return fmt.Sprintf(`<div class="code-block" data-copyable=""><div class="code-head"><span>%s</span>`+
		`<button type="button" class="button quiet" data-copy-button="">Copy</button></div>`+
		`<pre class="highlight" tabindex="0"><code>%s</code></pre></div>`,
		html.EscapeString(language), strings.Join(colour(lexer, string(node.Lines().Value(source))), "\n"))
}

func htmlBlock(node ast.Node, source []byte) string {
	written := string(node.Lines().Value(source))
	if block := node.(*ast.HTMLBlock); block.HasClosure() {
		written += string(block.ClosureLine.Value(source))
	}
	if written = strings.TrimSpace(comment.ReplaceAllString(written, "")); written == "" {
		return ""
	}
	return "<p>" + html.EscapeString(written) + "</p>\n"
}

func inlineHTML(node ast.Node, source []byte) string {
	written := string(node.(*ast.RawHTML).Segments.Value(source))
	if lineBreak.MatchString(written) {
		return "<br>"
	}
	return html.EscapeString(comment.ReplaceAllString(written, ""))
}
