package markdown

import (
	"fmt"
	"html"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

var (
	citationKind    = ast.NewNodeKind("Citation")
	citationPattern = regexp.MustCompile(`^\[(\d{1,4}(?:, ?\d{1,4}){0,20})\](?:\((?:[^()\s]|\([^()\s]*\))*(?: "[^"]*")?\))?`)
)

// citation is [1], [1, 2] or [1](address). The address that was written is never used: a model may have made it up.
type citation struct {
	ast.BaseInline
	numbers []int
	html    string
}

func (*citation) Kind() ast.NodeKind { return citationKind }

func (c *citation) Dump(source []byte, level int) { ast.DumpHelper(c, source, level, nil, nil) }

func (c *citation) resolve(cite func(int) (string, string)) {
	for _, n := range c.numbers {
		if address, title := cite(n); address != "" {
			c.html += fmt.Sprintf(`<a class="citation" href="%s" title="%s">[%d]</a>`, html.EscapeString(address), html.EscapeString(title), n)
		} else {
			c.html += fmt.Sprintf("[%d]", n)
		}
	}
}

type citationParser struct{}

func (citationParser) Trigger() []byte { return []byte{'['} }

func (citationParser) Parse(_ ast.Node, block text.Reader, _ parser.Context) ast.Node {
	line, _ := block.PeekLine()
	match := citationPattern.FindSubmatch(line[:min(len(line), 2048)])
	if match == nil {
		return nil
	}
	block.Advance(len(match[0]))
	node := &citation{}
	for number := range strings.SplitSeq(string(match[1]), ",") {
		n, _ := strconv.Atoi(strings.TrimSpace(number)) // the pattern let only digits through
		node.numbers = append(node.numbers, n)
	}
	return node
}

// Citations returns the numbers that a text cites outside its code, in rising order and each once.
func Citations(source string) (numbers []int) {
	for _, node := range descendants(citingMarkdown().Parser().Parse(text.NewReader([]byte(source)))) {
		if c, ok := node.(*citation); ok {
			numbers = append(numbers, c.numbers...)
		}
	}
	slices.Sort(numbers)
	return slices.Compact(numbers)
}
