package document

import (
	"regexp"
	"strings"

	"github.com/JohannesKaufmann/html-to-markdown/v2/converter"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/base"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/commonmark"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/table"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// toMarkdown converts what is inside an element, and changes it on the way.
func toMarkdown(root *html.Node) (string, error) {
	simplify(root, surroundings{})
	convert := converter.NewConverter(converter.WithEscapeMode(converter.EscapeModeDisabled), converter.WithPlugins(
		base.NewBasePlugin(),
		commonmark.NewCommonmarkPlugin(commonmark.WithListEndComment(false), commonmark.WithLinkEmptyContentBehavior(commonmark.LinkBehaviorSkip)),
		table.NewTablePlugin(table.WithCellPaddingBehavior(table.CellPaddingBehaviorMinimal)),
	))
	convert.Register.TextTransformer(escape, converter.PriorityLate)
	convert.Register.Renderer(renderHeading, converter.PriorityEarly)
	text, err := convert.ConvertNode(root)
	return string(text), err
}

// The library has turned < and > into entities before this sees them.
var escapeMarkdown = strings.NewReplacer(`\`, `\\`, "`", "\\`", "*", `\*`, "&lt;", `\<`, "<", `\<`, "&gt;", ">", "[", `\[`, "|", `\|`, "~~", `\~\~`)

// blockMark matches a text that would begin a heading, a quote, a list or a rule, if it began a line.
var blockMark = regexp.MustCompile(`^(?:#+(?: |$)|>|- |---|===)`)

// escape stands in for the library's escaping, which puts a backslash before the underscores of a name or a key,
// so that neither search nor masking would know it.
func escape(_ converter.Context, text string) string {
	text = escapeMarkdown.Replace(text)
	if blockMark.MatchString(text) {
		return `\` + text
	}
	return text
}

// renderHeading keeps a heading's own anchor, which citations link to.
func renderHeading(_ converter.Context, w converter.Writer, node *html.Node) converter.RenderStatus {
	if !isHeading(node) {
		return converter.RenderTryNext
	}
	text := oneLine(textOf(node), maxTitle)
	if text == "" {
		return converter.RenderSuccess
	}
	line := strings.Repeat("#", int(node.Data[1]-'0')) + " " + escapeMarkdown.Replace(text)
	id := attribute(node, "id")
	if id == "" && node.Parent.DataAtom == atom.Section {
		id = attribute(node.Parent, "id")
	}
	if anchor := " {#" + id + "}"; ownAnchor.FindString(anchor) == anchor {
		line += anchor
	}
	_, _ = w.WriteString("\n\n" + line + "\n\n") // it is a buffer
	return converter.RenderSuccess
}
