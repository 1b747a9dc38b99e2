package layout_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"
)

// maxMethods keeps a type to one job.
const maxMethods = 70

// declared is what the source says of a type. A type is named by its folder and its name, as "db.Queries".
type declared struct{ methods, embeds []string }

type declarations map[string]declared

func readDeclarations(t *testing.T, root fs.FS) declarations {
	all := declarations{}
	err := fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && (entry.Name()[0] == '.' || entry.Name() == "testdata" || entry.Name() == "node_modules"):
			return fs.SkipDir
		case path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		text, err := fs.ReadFile(root, name)
		if err != nil {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, text, parser.SkipObjectResolution)
		if err == nil {
			all.add(path.Dir(name), file)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return all
}

func (all declarations) add(folder string, file *ast.File) {
	for node := range ast.Preorder(file) {
		switch node := node.(type) {
		case *ast.FuncDecl:
			if node.Recv != nil {
				name := typeName(folder, file, node.Recv.List[0].Type)
				all[name] = declared{append(all[name].methods, node.Name.Name), all[name].embeds}
			}
		case *ast.TypeSpec:
			d := all[folder+"."+node.Name.Name]
			if node.Assign.IsValid() {
				d.embeds = append(d.embeds, typeName(folder, file, node.Type))
			}
			members, areMethods := membersOf(node.Type)
			for _, member := range members {
				if len(member.Names) == 0 {
					d.embeds = append(d.embeds, typeName(folder, file, member.Type))
				} else if areMethods {
					d.methods = append(d.methods, member.Names[0].Name)
				}
			}
			all[folder+"."+node.Name.Name] = d
		}
	}
}

func membersOf(expr ast.Expr) (members []*ast.Field, areMethods bool) {
	switch expr := expr.(type) {
	case *ast.StructType:
		return expr.Fields.List, false
	case *ast.InterfaceType:
		return expr.Methods.List, true
	}
	return nil, false
}

func typeName(folder string, file *ast.File, expr ast.Expr) string {
	switch expr := expr.(type) {
	case *ast.Ident:
		return folder + "." + expr.Name
	case *ast.StarExpr:
		return typeName(folder, file, expr.X)
	case *ast.IndexExpr:
		return typeName(folder, file, expr.X)
	case *ast.IndexListExpr:
		return typeName(folder, file, expr.X)
	case *ast.SelectorExpr:
		for _, spec := range file.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value)
			local := path.Base(imported)
			if spec.Name != nil {
				local = spec.Name.Name
			}
			if qualifier, ok := expr.X.(*ast.Ident); ok && qualifier.Name == local {
				return strings.TrimPrefix(imported, "rote/") + "." + expr.Sel.Name
			}
		}
	}
	return ""
}

// methodsOf returns a type's methods, with those promoted from the types of Rote's that it embeds.
func (all declarations) methodsOf(name string, visited map[string]bool) map[string]bool {
	methods := map[string]bool{}
	if visited[name] {
		return methods
	}
	visited[name] = true
	for _, method := range all[name].methods {
		methods[method] = true
	}
	for _, embedded := range all[name].embeds {
		maps.Copy(methods, all.methodsOf(embedded, visited))
	}
	return methods
}

func TestNoTypeHasTooManyMethods(t *testing.T) {
	all := readDeclarations(t, os.DirFS("../.."))
	for name := range all {
		if count := len(all.methodsOf(name, map[string]bool{})); strings.HasPrefix(name, "internal/") && count > maxMethods {
			t.Errorf("%s has %d methods with the promoted ones, and may have %d", name, count, maxMethods)
		}
	}
}

func TestPromotedMethodsAreCounted(t *testing.T) {
	all := readDeclarations(t, fstest.MapFS{
		"a/a.go": {Data: []byte(`package a; type Inner[T any] struct{ Face }; func (*Inner[T]) One() {}; type Face interface{ Two() }`)},
		"b/b.go": {Data: []byte(`package b; import x "rote/a"; type Shell struct{ *x.Inner[int]; named Other }; func (Shell) three() {}
			type Other int; func (Other) Four() {}`)},
	})
	if got := all.methodsOf("b.Shell", map[string]bool{}); !maps.Equal(got, map[string]bool{"One": true, "Two": true, "three": true}) {
		t.Errorf("the methods are %v", got)
	}
}
