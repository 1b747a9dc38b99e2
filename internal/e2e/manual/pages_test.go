package manual

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"

	. "rote/internal/e2e/rig"
)

type page struct{ name, text string }

// pages returns the README first, since other pages use the skill that it teaches.
func pages() (all []page) {
	for _, path := range append([]string{checkout + "/README.md"}, Must(filepath.Glob(checkout+"/docs/*.md"))...) {
		all = append(all, page{filepath.Base(path), string(Must(os.ReadFile(path)))})
	}
	return all
}

type block struct {
	// place is the page and the heading, as in "cli.md: rote run".
	place          string
	language, code string
	// reply is the JSON block that follows at once, if one does.
	reply string
}

func (p page) blocks() (blocks []block) {
	source, heading := []byte(p.text), ""
	language := func(node ast.Node) string {
		if fenced, ok := node.(*ast.FencedCodeBlock); ok {
			return string(fenced.Language(source))
		}
		return ""
	}
	_ = ast.Walk(goldmark.DefaultParser().Parse(text.NewReader(source)), func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		switch kind := node.Kind(); {
		case !entering:
		case kind == ast.KindHeading:
			heading = string(node.Lines().Value(source))
		case kind == ast.KindFencedCodeBlock || kind == ast.KindCodeBlock:
			found := block{place: p.name + ": " + heading, language: language(node), code: string(node.Lines().Value(source))}
			if next := node.NextSibling(); language(next) == "json" {
				found.reply = string(next.Lines().Value(source))
			}
			blocks = append(blocks, found)
		}
		return ast.WalkContinue, nil
	})
	return blocks
}

func TestEveryBlockIsAccountedFor(t *testing.T) {
	met := map[string]int{}
	for _, p := range pages() {
		for _, b := range p.blocks() {
			switch {
			case b.language == "sh" && b.reply == "":
				if met[b.place]++; examples[b.place].isEmpty() || met[b.place] > 1 {
					t.Errorf("%s has a shell block that needs a heading and an entry of its own in examples:\n%s", b.place, b.code)
				}
			case b.language == "json" && !json.Valid([]byte(b.code)):
				t.Errorf("%s has a block that is not JSON:\n%s", b.place, b.code)
			case !slices.Contains([]string{"sh", "json", "yaml", "nginx", "python", "text"}, b.language):
				t.Errorf("%s has a block in the unknown language %q; commands are sh:\n%s", b.place, b.language, b.code)
			}
		}
	}
	for place := range examples {
		if met[place] == 0 {
			t.Errorf("examples has %q, where there is no shell block", place)
		}
	}
}

func TestTheReadmeListsEveryPage(t *testing.T) {
	all := pages()
	readme := all[0].text
	for _, p := range all[1:] {
		if !strings.Contains(readme, "(docs/"+p.name+") |") {
			t.Errorf("the README's table lacks docs/%s", p.name)
		}
	}
	for _, link := range regexp.MustCompile(`\]\((docs/[^)#]+)(?:#([^)]+))?\)`).FindAllStringSubmatch(readme, -1) {
		target, err := os.ReadFile(filepath.Join(checkout, link[1]))
		if err != nil || link[2] != "" && !regexp.MustCompile(`(?mi)^#+ `+strings.ReplaceAll(link[2], "-", "[ -]")+`$`).Match(target) {
			t.Errorf("the README's link %s leads nowhere", link[0])
		}
	}
}

func TestEveryMakeTargetExists(t *testing.T) {
	makefile := string(Must(os.ReadFile(checkout + "/Makefile")))
	for _, p := range pages() {
		for _, use := range regexp.MustCompile("(?m)(?:`|^|… )make ([a-z-]+)(?:`|$| [A-Z# ])").FindAllStringSubmatch(p.text, -1) {
			if !strings.Contains(makefile, "\n"+use[1]+":") {
				t.Errorf("%s says make %s, which the Makefile lacks", p.name, use[1])
			}
		}
	}
}
