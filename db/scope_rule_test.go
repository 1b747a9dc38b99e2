package db

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// HostTables is for the test that reads the schema, which cannot be in this package because it imports dbtest.
var HostTables = hostTables

// unfiltered lists the exported methods that name a host's table and do not leave hidden hosts out, under the reason why.
// They still need a scope. A name that ends in a dot stands for the rest of a store.
var unfiltered = map[string]string{
	"only admins and Rote's own work call it, and they see every host": `
		auditStore. deliveryStore. erasureStore. metricStore. webhookStore. Bare.Restore DB.RetireRuns allowedHostStore.Forget
		batchStore.BusyWith batchStore.DueWork batchStore.Running batchStore.Unsettled callStore.RetireCheckpoints callStore.Unanswered
		hostStore.Access hostStore.Delete hostStore.Grantees hostStore.HasNamed hostStore.NotifyForgotten hostStore.SetAccess
		runStore.Cancelled runStore.Queued runStore.RetireScreenshots runStore.Stranded runStore.Unattended runStore.Unended skillStore.Rekey
		skillStore.SetTitle skillStore.WithoutInputs`,
	"a worker calls it for its own run, whose hosts it has checked": `
		correctionStore.CountUse runStore.AddFile runStore.AddRecord runStore.Claim runStore.Conclude runStore.End runStore.LockAttempt
		runStore.NextAttempt runStore.SetOtherHost runStore.SetProgress sceneStore.SetWaiting sceneStore.Show sceneStore.TakeMove
		runStore.MarkHelped sceneStore.SetSkill
		signInStore.AcceptCredentials signInStore.ClaimRenewal signInStore.EndRenewal signInStore.Refresh`,
	"it follows a check of its host": `
		batchStore.Load correctionStore.Add correctionStore.Import feedbackStore.Add hostStore.Extras hostStore.IdentityProviders
		runStore.Add skillStore.EssencesThatAskFirst`,
	"it follows a scoped read of the record that it changes or counts": `
		batchStore.Empty batchStore.FailedTurns batchStore.Get batchStore.HasRows batchStore.OfRun batchStore.Save
		batchStore.SaveRows batchStore.WrittenRows chatStore.Tie erasureStore.SkillsReplacedBy
		callStore.AskOutcome callStore.EndQuestion callStore.MarkDone callStore.MarkWorked callStore.SetLanded
		correctionStore.AddSource correctionStore.Delete correctionStore.FlagFailing correctionStore.Move correctionStore.RetractUses
		correctionStore.SaveFix correctionStore.Switch feedbackStore.Settle runStore.AskCancel sceneStore.MakeMove sceneStore.Watch
		skillStore.AddEvent skillStore.AddWording skillStore.ClearWordings skillStore.FreezeWordings skillStore.InvalidateAbove
		skillStore.RemoveWording skillStore.Save skillStore.SaveRasaAction skillStore.SaveRevision skillStore.SetFoundations
		toolStore.Save`,
	"it must reach hidden hosts too, and gives back nothing of theirs": `
		chatStore.DeletedOrigins chatStore.HideSecrets chatStore.MasksContacts runStore.QueueHolds toolStore.IsTaken`,
	"it gives back only an id, which a scoped read then looks up": `runStore.ByRetryKey`,
	"it makes scopes": `hostStore.ScopeForWork hostStore.ScopeOf`,
}

func TestEveryQueryOnAHostsDataAppliesTheScopeOrHasAReason(t *testing.T) {
	listed := map[string]bool{}
	for _, names := range unfiltered {
		for name := range strings.FieldsSeq(names) {
			listed[name] = false
		}
	}
	source := readSource(t)
	for _, name := range slices.Sorted(maps.Keys(source.methods)) {
		text := source.reachedFrom(source.methods[name], map[string]bool{})
		if !hostTable.MatchString(text.literals) || text.appliesScope {
			continue
		}
		store, _, _ := strings.Cut(name, ".")
		_, own := listed[name]
		if _, whole := listed[store+"."]; whole && !own {
			name = store + "."
		}
		if _, ok := listed[name]; !ok {
			t.Errorf("%s names %s; leave out hiddenHosts(ctx), or give it a reason in unfiltered", name, hostTable.FindString(text.literals))
		}
		listed[name] = true
	}
	for name, needed := range listed {
		if !needed {
			t.Errorf("%s is gone or applies the scope, so take it out of unfiltered", name)
		}
	}
}

// packageSource has the package's exported methods by "receiver.Name", and all else that they can refer to by its name.
type packageSource struct {
	methods map[string]ast.Node
	shared  map[string][]ast.Node
}

func readSource(t *testing.T) packageSource {
	source := packageSource{methods: map[string]ast.Node{}, shared: map[string][]ast.Node{}}
	paths, _ := filepath.Glob("*.go") // the pattern is well formed
	for _, path := range paths {
		if strings.HasSuffix(path, "_test.go") {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		for _, declaration := range file.Decls {
			source.add(declaration)
		}
	}
	// The list of tables is no statement.
	delete(source.shared, "hostTables")
	return source
}

func (s packageSource) add(declaration ast.Decl) {
	switch d := declaration.(type) {
	case *ast.FuncDecl:
		if d.Recv != nil && d.Name.IsExported() {
			s.methods[strings.TrimPrefix(types.ExprString(d.Recv.List[0].Type), "*")+"."+d.Name.Name] = d.Body
		} else {
			s.shared[d.Name.Name] = append(s.shared[d.Name.Name], d.Body)
		}
	case *ast.GenDecl:
		for _, spec := range d.Specs {
			if value, ok := spec.(*ast.ValueSpec); ok {
				for _, name := range value.Names {
					s.shared[name.Name] = append(s.shared[name.Name], value)
				}
			}
		}
	}
}

// reached is what a method says, by itself and through the package's constants and helpers.
type reached struct {
	literals     string
	appliesScope bool
}

func (s packageSource) reachedFrom(node ast.Node, seen map[string]bool) (found reached) {
	ast.Inspect(node, func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.BasicLit:
			found.literals += n.Value
		case *ast.Ident:
			if seen[n.Name] {
				break
			}
			seen[n.Name] = true
			found.appliesScope = found.appliesScope || n.Name == "hiddenHosts" || n.Name == "CheckHost"
			for _, helper := range s.shared[n.Name] {
				further := s.reachedFrom(helper, seen)
				found.literals += further.literals
				found.appliesScope = found.appliesScope || further.appliesScope
			}
		}
		return true
	})
	return found
}
