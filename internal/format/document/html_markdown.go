package document

import (
	"cmp"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// maxIndent keeps deeply nested lists from multiplying a page's size.
const maxIndent = 24

var escapeMarkdown = strings.NewReplacer(`\`, `\\`, "`", "\\`", "*", `\*`, "<", `\<`, "[", `\[`, "|", `\|`, "~~", `\~\~`)

// markdownWriter writes elements as Markdown. Breaks and spaces wait for the next word, so that empty elements leave nothing.
type markdownWriter struct {
	out strings.Builder
	// indent opens each line of a list's item, and marker its first.
	indent, marker string
	breaks         int
	space          bool
	// inCell holds everything on one line, as a table's row must be.
	inCell bool
}

func (w *markdownWriter) write(text string) {
	switch {
	case w.breaks > 0 || w.out.Len() == 0:
		w.out.WriteString(strings.Repeat("\n", w.breaks) + cmp.Or(w.marker, w.indent))
	case w.space:
		w.out.WriteByte(' ')
	}
	w.out.WriteString(text)
	w.breaks, w.space, w.marker = 0, false, ""
}

func (w *markdownWriter) lineBreak(count int) {
	if w.inCell {
		w.space = true
	} else if w.marker == "" {
		w.breaks = max(w.breaks, count)
	}
}

func (w *markdownWriter) words(text string) {
	w.space = w.space || strings.TrimLeftFunc(text, unicode.IsSpace) != text
	if words := escapeMarkdown.Replace(strings.Join(strings.Fields(text), " ")); words != "" {
		if strings.ContainsAny(words[:1], "#>=-") && (w.breaks > 0 || w.out.Len() == 0) {
			words = `\` + words
		}
		w.write(words)
		w.space = strings.TrimRightFunc(text, unicode.IsSpace) != text
	}
}

func (w *markdownWriter) children(node *html.Node) {
	for child := range node.ChildNodes() {
		if child.Type == html.TextNode {
			w.words(child.Data)
		} else if child.Type == html.ElementNode && !isChrome(child) {
			w.element(child)
		}
	}
}

func (w *markdownWriter) element(node *html.Node) {
	switch node.DataAtom {
	case atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
		w.heading(node)
	case atom.Pre:
		w.codeBlock(node)
	case atom.Code, atom.Kbd, atom.Tt:
		w.code(node)
	case atom.A:
		w.link(node)
	case atom.Ul, atom.Ol:
		w.list(node)
	case atom.Table:
		w.table(node)
	case atom.Img:
		w.words(" " + attribute(node, "alt") + " ")
	case atom.Br:
		w.lineBreak(1)
	case atom.P, atom.Div, atom.Section, atom.Article, atom.Aside, atom.Header, atom.Blockquote, atom.Dt, atom.Dd, atom.Details, atom.Summary,
		atom.Figure, atom.Figcaption, atom.Hr, atom.Li, atom.Tr, atom.Td, atom.Th, atom.Caption:
		w.lineBreak(2)
		w.children(node)
		w.lineBreak(2)
	default:
		w.children(node)
	}
}

func (w *markdownWriter) heading(node *html.Node) {
	text := oneLine(textOf(node), maxTitle)
	if w.inCell || w.indent != "" || text == "" {
		w.words(" " + text + " ")
		return
	}
	line := strings.Repeat("#", int(node.Data[1]-'0')) + " " + escapeMarkdown.Replace(text)
	id := attribute(node, "id")
	if id == "" && node.Parent.DataAtom == atom.Section {
		id = attribute(node.Parent, "id")
	}
	if anchor := " {#" + id + "}"; ownAnchor.FindString(anchor) == anchor {
		line += anchor
	}
	w.lineBreak(2)
	w.write(line)
	w.lineBreak(2)
}

// ticks returns a run of backticks that is longer than any in the text.
func ticks(text string, least int) string {
	for run := range strings.FieldsFuncSeq(text, func(r rune) bool { return r != '`' }) {
		least = max(least, len(run)+1)
	}
	return strings.Repeat("`", least)
}

func (w *markdownWriter) code(node *html.Node) {
	text := strings.Join(strings.Fields(textOf(node)), " ")
	if w.inCell {
		text = strings.ReplaceAll(text, "|", `\|`)
	}
	if mark := ticks(text, 1); len(mark) > 1 {
		w.write(mark + " " + text + " " + mark)
	} else if text != "" {
		w.write(mark + text + mark)
	}
}

func (w *markdownWriter) codeBlock(node *html.Node) {
	if w.inCell {
		w.code(node)
		return
	}
	text := strings.Trim(textOf(node), "\n")
	mark := ticks(text, 3)
	w.lineBreak(2)
	w.write(strings.ReplaceAll(mark+"\n"+text+"\n"+mark, "\n", "\n"+w.indent))
	w.lineBreak(2)
}

func (w *markdownWriter) link(node *html.Node) {
	address := strings.TrimSpace(attribute(node, "href"))
	onlyText := node.FirstChild != nil && node.FirstChild == node.LastChild && node.FirstChild.Type == html.TextNode
	if !onlyText || webAddress(address) == "" || strings.ContainsAny(address, "()<>| \t\n") {
		w.children(node)
		return
	}
	w.write("[" + escapeMarkdown.Replace(strings.Join(strings.Fields(node.FirstChild.Data), " ")) + "](" + address + ")")
}

func (w *markdownWriter) list(node *html.Node) {
	outer, count := w.indent, 0
	if outer == "" {
		w.lineBreak(2)
	}
	for item := range node.ChildNodes() {
		if item.Type == html.TextNode {
			w.words(item.Data)
		}
		if item.Type != html.ElementNode || isChrome(item) {
			continue
		}
		marker := "- "
		if count++; node.DataAtom == atom.Ol {
			marker = strconv.Itoa(count) + ". "
		}
		w.lineBreak(1)
		if !w.inCell && len(outer) < maxIndent {
			w.marker, w.indent = outer+marker, outer+strings.Repeat(" ", len(marker))
		}
		w.children(item)
		w.marker, w.indent = "", outer
	}
	w.lineBreak(2)
}

// table writes a table of data as one. A table with no header cells may as well lay out the whole page, so its cells are paragraphs.
func (w *markdownWriter) table(node *html.Node) {
	var rows [][]*html.Node
	for group := range node.ChildNodes() {
		for row := range group.ChildNodes() {
			var cells []*html.Node
			for cell := range row.ChildNodes() {
				if cell.DataAtom == atom.Td || cell.DataAtom == atom.Th {
					cells = append(cells, cell)
				}
			}
			if len(cells) > 0 {
				rows = append(rows, cells)
			}
		}
	}
	if w.inCell || len(rows) == 0 || rows[0][0].DataAtom != atom.Th {
		w.children(node)
		return
	}
	w.lineBreak(2)
	for i, cells := range rows {
		w.write("|")
		w.inCell = true
		for _, cell := range cells {
			w.space = true
			w.children(cell)
			w.space = true
			w.write("|")
		}
		w.inCell = false
		if w.lineBreak(1); i == 0 {
			w.write("|" + strings.Repeat("---|", len(cells)))
			w.lineBreak(1)
		}
	}
	w.lineBreak(2)
}
