// Package layout_test holds the rules about which package may import which.
package layout_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// layers lists every package from the top down. A package may import those of its own layer and below.
var layers = []string{
	"cmd/rote",
	"internal/doctor",
	"internal/app",
	"web",
	"handlers handlers/api handlers/mcp handlers/openapi",
	"views",
	"internal/runner internal/library internal/hosts internal/auth internal/packs internal/assistants internal/search " +
		"internal/copilot internal/batches internal/erasure internal/webhooks internal/rasaaction internal/backup internal/metrics internal/retention",
	"db migrations static docs internal/markdown internal/document internal/rasa internal/agent internal/coach internal/replay internal/browser internal/llm internal/guard internal/localpg internal/practice internal/client",
	pure,
}

const (
	pure = "internal/fault internal/secret internal/skill internal/run internal/tracker internal/jsonin internal/correction " +
		"internal/filein internal/sheet internal/skillfile internal/version"
	// testSupport may import anything, and only tests may import it.
	testSupport = "db/dbtest internal/localpg/pgtest internal/llm/llmtest internal/e2e"
)

var (
	homes = map[string]string{
		"github.com/chromedp": "internal/browser", "github.com/sashabaranov/go-openai": "internal/llm",
		"github.com/jackc": "db", "github.com/pressly/goose": "db", "github.com/riverqueue": "db", "database": "db",
	}
	inputOutput = regexp.MustCompile(`^(?:net|(?:os|net/http|database|syscall|log|io/ioutil)(?:/.*)?)$`)
	sql         = regexp.MustCompile(`(?s)\bSELECT\b.*\bFROM\b|\bINSERT INTO\b|\bUPDATE \w+ SET\b|\bDELETE FROM\b|\b(?:CREATE|ALTER|DROP) TABLE\b`)
)

func listed(list, name string) bool { return slices.Contains(strings.Fields(list), name) }

func layerOf(name string) int {
	return slices.IndexFunc(layers, func(layer string) bool { return listed(layer, name) })
}

// source is what a package's files hold, tests aside.
type source struct {
	imports []string
	hasSQL  bool
}

// readSources parses the files itself, so that every build tag counts and the test cache sees each change.
func readSources(t *testing.T) map[string]source {
	root, sources := os.DirFS("../.."), map[string]source{}
	err := fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && (entry.Name()[0] == '.' || listed("testdata node_modules", entry.Name())):
			return fs.SkipDir
		case path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		file, err := parser.ParseFile(token.NewFileSet(), "../../"+name, nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		s := sources[path.Dir(name)]
		for _, spec := range file.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value)
			s.imports = append(s.imports, imported)
		}
		for node := range ast.Preorder(file) {
			if literal, ok := node.(*ast.BasicLit); ok && sql.MatchString(literal.Value) {
				s.hasSQL = true
			}
		}
		sources[path.Dir(name)] = s
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return sources
}

func reaches(sources map[string]source, from, to string) bool {
	return from == to || slices.ContainsFunc(sources[from].imports, func(imported string) bool {
		name, own := strings.CutPrefix(imported, "rote/")
		return own && reaches(sources, name, to)
	})
}

func TestImportRules(t *testing.T) {
	sources := readSources(t)
	for name := range strings.FieldsSeq(strings.Join(layers, " ")) {
		if _, ok := sources[name]; !ok {
			t.Errorf("the table of layers has %s, which does not exist", name)
		}
	}
	for name, s := range sources {
		if listed(testSupport, name) || strings.HasPrefix(name, "internal/e2e/") {
			continue
		}
		if layerOf(name) < 0 {
			t.Errorf("%s is not in the table of layers", name)
		}
		if s.hasSQL && name != "db" {
			t.Errorf("%s holds SQL, which belongs in db", name)
		}
		for _, imported := range s.imports {
			if other, own := strings.CutPrefix(imported, "rote/"); own && layerOf(other) < layerOf(name) {
				t.Errorf("%s imports %s, which is not in its layer or below", name, other)
			}
			if listed(pure, name) && inputOutput.MatchString(imported) {
				t.Errorf("%s is pure and imports %s", name, imported)
			}
			for library, home := range homes {
				if strings.HasPrefix(imported+"/", library+"/") && name != home {
					t.Errorf("%s imports %s, which belongs in %s", name, imported, home)
				}
			}
		}
	}
	if reaches(sources, "internal/replay", "internal/llm") {
		t.Error("replay depends on llm, so a replay could call a model")
	}
}
