package markdown

import (
	"fmt"
	"html"
	"path"
	"strings"
	"time"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"
	lru "github.com/hashicorp/golang-lru/v2"
)

// Code past these bounds is shown without colours.
const (
	maxColouredBytes = 256 << 10
	maxColouringTime = time.Second
)

// Highlight renders a whole file, coloured as its name suggests. Its lines are numbered, and have the ids L1, L2 and so on.
func Highlight(name, content string) string {
	var out strings.Builder
	out.WriteString(`<pre class="highlight numbered" tabindex="0"><code>`)
	for i, line := range colour(lexers.Match(strings.ToLower(path.Base(name))), content) {
		fmt.Fprintf(&out, "<span class=\"line\" id=\"L%d\">%s\n</span>", i+1, line)
	}
	out.WriteString("</code></pre>")
	return out.String()
}

// knownLexers spares the search of every lexer's file patterns that a name such as "yml" costs.
var knownLexers, _ = lru.New[string, chroma.Lexer](128)

func lexerOf(language string) chroma.Lexer {
	if language == "" || len(language) > 32 {
		return nil
	}
	lexer, ok := knownLexers.Get(language)
	if !ok {
		lexer = lexers.Get(language)
		knownLexers.Add(language, lexer)
	}
	return lexer
}

// colour returns each line of the code as HTML.
func colour(lexer chroma.Lexer, code string) []string {
	code = strings.TrimSuffix(strings.ReplaceAll(strings.ToValidUTF8(code, "\uFFFD"), "\r\n", "\n"), "\n")
	plain := strings.Split(html.EscapeString(code), "\n")
	if lexer == nil || len(code) > maxColouredBytes {
		return plain
	}
	next, err := chroma.Coalesce(lexer).Tokenise(&chroma.TokeniseOptions{State: "root"}, code+"\n")
	if err != nil {
		return plain
	}
	var lines []string
	var line strings.Builder
	deadline := time.Now().Add(maxColouringTime)
	for token := next(); token != chroma.EOF && time.Now().Before(deadline); token = next() {
		for i, piece := range strings.Split(html.EscapeString(token.Value), "\n") {
			if i > 0 {
				lines = append(lines, line.String())
				line.Reset()
			}
			if class := classOf(token.Type); class != "" && piece != "" {
				piece = `<span class="hl-` + class + `">` + piece + "</span>"
			}
			line.WriteString(piece)
		}
	}
	if len(lines) < len(plain) {
		return append(lines, plain[len(lines):]...)
	}
	return lines[:len(plain)]
}

// classOf folds chroma's many kinds of token into the few that the style sheet colours.
func classOf(kind chroma.TokenType) string {
	switch {
	case kind == chroma.GenericInserted:
		return "added"
	case kind == chroma.GenericDeleted:
		return "removed"
	case kind.InCategory(chroma.Comment), kind == chroma.GenericSubheading, kind == chroma.GenericPrompt:
		return "comment"
	case kind.InCategory(chroma.Keyword), kind == chroma.OperatorWord, kind == chroma.GenericHeading:
		return "keyword"
	case kind.InSubCategory(chroma.LiteralString):
		return "string"
	case kind.InSubCategory(chroma.LiteralNumber):
		return "number"
	case kind == chroma.NameTag, kind == chroma.NameAttribute, kind == chroma.NameFunction, kind == chroma.NameClass,
		kind == chroma.NameDecorator, kind == chroma.NameBuiltin:
		return "name"
	}
	return ""
}
