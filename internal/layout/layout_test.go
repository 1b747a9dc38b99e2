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

// layers lists the folders from the top down. A package may import its own folder and those below it.
var layers = []string{
	"cmd",
	"internal/app",
	"web",
	"handlers",
	"views",
	"internal/assist",
	"internal/admin",
	"internal/automate",
	"internal/access",
	"internal/engine",
	"db",
	"internal/format",
	"internal/model",
	"internal/platform",
	"internal/practice",
	"migrations",
	"static",
	"docs",
}

// pure lists the folders whose packages do no I/O.
var pure = []string{
	"internal/format", "internal/model", "internal/platform/clip", "internal/platform/fault", "internal/platform/secret",
	"internal/engine/gate", "internal/engine/evidence", "internal/engine/listing", "internal/engine/origin", "internal/engine/traffic", "internal/engine/observed", "internal/engine/wait",
	"internal/engine/widget",
	"internal/engine/contract", "internal/engine/subject",
}

// maxTopFolders keeps the tree small enough to hold in mind.
const maxTopFolders = 14

var (
	homes = map[string]string{
		"github.com/chromedp": "internal/engine/browser", "github.com/sashabaranov/go-openai": "internal/platform/llm",
		"github.com/jackc": "db", "github.com/pressly/goose": "db", "github.com/riverqueue": "db", "database": "db",
	}
	inputOutput = regexp.MustCompile(`^(?:net|(?:os|net/http|database|syscall|log|io/ioutil)(?:/.*)?)$`)
	sql         = regexp.MustCompile(`(?s)\bSELECT\b.*\bFROM\b|\bINSERT INTO\b|\bUPDATE \w+ SET\b|\bDELETE FROM\b|\b(?:CREATE|ALTER|DROP) TABLE\b`)
)

func within(name, folder string) bool { return name == folder || strings.HasPrefix(name, folder+"/") }

func layerOf(name string) int {
	return slices.IndexFunc(layers, func(folder string) bool { return within(name, folder) })
}

func isPure(name string) bool {
	return slices.ContainsFunc(pure, func(folder string) bool { return within(name, folder) })
}

// supportsTests reports whether a package is only for tests to import, as dbtest and the end-to-end rig are.
func supportsTests(name string) bool {
	return strings.HasSuffix(name, "test") || within(name, "internal/e2e")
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
		case entry.IsDir() && name != "." && (entry.Name()[0] == '.' || entry.Name() == "testdata" || entry.Name() == "node_modules"):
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

func checkImport(t *testing.T, name, imported string) {
	other, own := strings.CutPrefix(imported, "rote/")
	if own && layerOf(other) < layerOf(name) {
		t.Errorf("%s imports %s, which is not in its layer or below", name, other)
	}
	if own && supportsTests(other) {
		t.Errorf("%s imports %s, which is only for tests", name, other)
	}
	if own && isPure(name) && !isPure(other) {
		t.Errorf("%s is pure and imports %s, which is not", name, other)
	}
	if isPure(name) && inputOutput.MatchString(imported) {
		t.Errorf("%s is pure and imports %s", name, imported)
	}
	for library, home := range homes {
		if strings.HasPrefix(imported+"/", library+"/") && !within(name, home) {
			t.Errorf("%s imports %s, which belongs in %s", name, imported, home)
		}
	}
}

func TestImportRules(t *testing.T) {
	sources := readSources(t)
	for name, s := range sources {
		if supportsTests(name) {
			continue
		}
		if layerOf(name) < 0 {
			t.Errorf("%s is not in the table of layers", name)
		}
		if s.hasSQL && !within(name, "db") {
			t.Errorf("%s holds SQL, which belongs in db", name)
		}
		for _, imported := range s.imports {
			checkImport(t, name, imported)
		}
	}
	if reaches(sources, "internal/engine/replay", "internal/platform/llm") {
		t.Error("replay depends on llm, so a replay could call a model")
	}
}

func TestFewFoldersStandAtTheTop(t *testing.T) {
	entries, err := os.ReadDir("..")
	if err != nil {
		t.Fatal(err)
	}
	if len(entries) > maxTopFolders {
		t.Errorf("internal has %d folders, and may have %d", len(entries), maxTopFolders)
	}
}
