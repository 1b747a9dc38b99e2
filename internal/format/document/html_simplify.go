package document

import (
	"slices"
	"strings"

	"github.com/JohannesKaufmann/dom"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// maxListDepth keeps the indents of nested lists from multiplying a page's size.
const maxListDepth = 8

// The names that an element is given to take its meaning away. Of an unknown element the library writes only the content.
const (
	plainBlock  = "div"
	plainInline = "plain"
)

// surroundings says what an element is inside of.
type surroundings struct {
	lists int
	// dataTable is true within a table that is written as one, and cell within a cell of it, which must stay on one line.
	dataTable, cell bool
}

// simplify leaves the headings, lists, tables, code and links under a node, and makes the rest plain text.
// Emphasis goes too, since its marks would stand inside the phrases that search, masking and erasure look for.
func simplify(node *html.Node, in surroundings) {
	for child := range node.ChildNodes() {
		if child.Type == html.TextNode {
			child.Data = strings.ReplaceAll(child.Data, "\u00a0", " ")
		} else {
			simplify(child, simplifyElement(child, in))
		}
	}
}

// simplifyElement returns the surroundings of the element's children.
func simplifyElement(node *html.Node, in surroundings) surroundings {
	is := func(kinds ...atom.Atom) bool { return slices.Contains(kinds, node.DataAtom) }
	switch {
	case node.Type != html.ElementNode, isChrome(node):
		replace(node, plainInline, "")
	case is(atom.Img):
		replace(node, plainInline, " "+attribute(node, "alt")+" ")
	case is(atom.Pre, atom.Code, atom.Kbd, atom.Tt):
		if in.cell {
			replace(node, "code", strings.ReplaceAll(textOf(node), "|", `\|`))
		}
	case is(atom.A) && isTextLink(node):
		node.Attr = []html.Attribute{{Key: "href", Val: attribute(node, "href")}}
	case in.cell:
		if isBlock(node) || is(atom.Br) {
			node.InsertBefore(&html.Node{Type: html.TextNode, Data: " "}, node.FirstChild)
			node.AppendChild(&html.Node{Type: html.TextNode, Data: " "})
		}
		rename(node, plainInline)
	case is(atom.Table) && isDataTable(node):
		in.dataTable = true
	case is(tableParts...) && in.dataTable:
		// The library would make every cell that a span asks for, and that may be billions.
		node.Attr, in.cell = nil, is(atom.Td, atom.Th, atom.Caption)
	case is(atom.Ul, atom.Ol) && in.lists < maxListDepth:
		in.lists++
	case is(atom.Br, atom.Li, atom.Section), isHeading(node) && in.lists == 0:
	case isBlock(node):
		rename(node, plainBlock)
	default:
		rename(node, plainInline)
	}
	return in
}

var tableParts = []atom.Atom{atom.Caption, atom.Thead, atom.Tbody, atom.Tfoot, atom.Tr, atom.Th, atom.Td}

func isBlock(node *html.Node) bool {
	return dom.NameIsBlockNode(dom.NodeName(node)) || slices.Contains(tableParts, node.DataAtom)
}

func isHeading(node *html.Node) bool { return dom.NameIsHeading(dom.NodeName(node)) }

func isTextLink(node *html.Node) bool {
	address := strings.TrimSpace(attribute(node, "href"))
	return address != "" && len(address) <= maxAddress && dom.FindFirstNode(node, isBlock) == nil
}

// isDataTable is false for a table with no header cells, which may as well lay out the whole page, and for one that
// would grow manyfold when its short rows are filled up.
func isDataTable(node *html.Node) bool {
	var first *html.Node
	rows, cells, widest := 0, 0, 0
	for group := range node.ChildNodes() {
		for row := range group.ChildNodes() {
			if own := dom.AllChildElements(row); row.DataAtom == atom.Tr {
				if first == nil && len(own) > 0 {
					first = own[0]
				}
				rows, cells, widest = rows+1, cells+len(own), max(widest, len(own))
			}
		}
	}
	return first != nil && first.DataAtom == atom.Th && rows*widest <= 4*cells
}

func rename(node *html.Node, name string) {
	node.Type, node.Data, node.DataAtom = html.ElementNode, name, atom.Lookup([]byte(name))
}

// replace makes a node an element that holds only a text.
func replace(node *html.Node, name, text string) {
	rename(node, name)
	node.Attr, node.FirstChild, node.LastChild = nil, nil, nil
	if text != "" {
		node.AppendChild(&html.Node{Type: html.TextNode, Data: text})
	}
}
