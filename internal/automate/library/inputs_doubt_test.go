package library_test

import (
	"slices"
	"strings"
	"testing"

	"rote/db"
	"rote/db/dbtest"
	"rote/internal/automate/library"
	"rote/internal/model/skill"
	"rote/internal/platform/secret"
)

// payments teaches a skill whose memo is optional, and is given only by name.
func (n node) payments() (id string) {
	ctx := dbtest.Context(n.t)
	id = n.record(`Pay "Orion" the sum "3000" for "Thanks"`, paymentLog("Orion", "3000", "Thanks")).ID
	must(n.Rewrite(ctx, id, library.Rewrite{
		Rev: 1, Task: new(`Pay {{input:payee}} the sum {{input:amount}}`), Inputs: []skill.InputEdit{{From: "memo", Required: new(false)}},
	}, "ann"))
	return id
}

// match takes names and values in turn.
func (n node) match(text string, given ...string) (library.Match, error) {
	var named []skill.NamedValue
	for pair := range slices.Chunk(given, 2) {
		named = append(named, skill.NamedValue{Name: pair[0], Value: pair[1]})
	}
	return n.Match(dbtest.Context(n.t), host, must(must(skill.ParseTask(text)).WithValues(named)), "")
}

func TestAValueInTheWordsIsNotLostToAnEqualOneByName(t *testing.T) {
	n := start(t)
	must(n.Rewrite(dbtest.Context(t), n.payments(), library.Rewrite{Rev: 2, Inputs: []skill.InputEdit{{From: "payee", Default: new("Vega")}}}, "ann"))
	for _, c := range []struct {
		task, name, value string
		want              []string
	}{
		{`Pay "Lyra" the sum "50"`, "memo", "Lyra", []string{"Lyra", "50", "Lyra"}},
		{`Pay "Lyra" the sum "50"`, "memo", "50", []string{"Lyra", "50", "50"}},
		{`Pay "50" the sum "50"`, "amount", "50", []string{"50", "50", ""}},
		{`Pay {{input:memo}} the sum "50"`, "memo", "Lyra", []string{"Lyra", "50", "Lyra"}},
	} {
		match, err := n.match(c.task, c.name, c.value)
		if err != nil || !slices.Equal(match.Task.Slots, c.want) {
			t.Errorf("%s with %s = %s runs with %q, %v", c.task, c.name, c.value, match.Task.Slots, err)
		}
	}
}

func TestAValueByNameGoesToTheSkillThatHasTheName(t *testing.T) {
	n := start(t)
	ctx := dbtest.Context(t)
	n.record(`Archive "17" as "paid"`, slices.Concat(types("#ticket", "17"), types("#folder", "paid"), clicks("Archive")))
	spam := n.record(`Archive "17" as spam with "Thanks"`, slices.Concat(types("#ticket", "17"), types("#note", "Thanks"), clicks("Spam"))).ID
	must(n.Rewrite(ctx, spam, library.Rewrite{Rev: 1, Task: new(`Archive {{input:ticket}} as spam`)}, "ann"))
	equal(t, must(n.match(`Archive "5" as spam`, "note", "spam")).Skill.ID, spam)
	if must(n.match(`Archive "5" as spam`, "folder", "spam")).Skill.ID == spam {
		t.Error("a folder went to the skill that has none")
	}
}

func TestAskFirstBindsATaskThatHoldsAValueByChance(t *testing.T) {
	n := start(t)
	n.payments()
	n.sql(`UPDATE skills SET approve_writes = true, deprecated = true`)
	match, _ := n.match(`Pay "Lyra" the sum "50"`, "memo", "sum")
	equal(t, match.Skill.ApproveWrites, true)
}

func TestQuotesAfterOneInputsNameDoNotStandForAnother(t *testing.T) {
	n := start(t)
	id := n.payments()
	for _, text := range []string{`Send {{input:amount}} with the memo "…"`, `Send amount "…" to {{input:amount}}`} {
		if _, err := n.AddWording(dbtest.Context(t), id, text, "ann"); err == nil {
			t.Errorf("%s was added, with its quotes for the payee", text)
		}
	}
}

func TestAnImportWithOtherNamesSwapsNoWording(t *testing.T) {
	n := start(t)
	ctx := dbtest.Context(t)
	id := n.record(`Pay "Orion" the sum "3000"`, paymentLog("Orion", "3000", "Thanks")).ID
	must(n.Rewrite(ctx, id, library.Rewrite{Rev: 1, Inputs: []skill.InputEdit{{From: "payee", Name: new("first")}, {From: "amount", Name: new("second")}}}, "ann"))
	must(n.AddWording(ctx, id, `Send {{input:second}} to {{input:first}}`, "ann"))

	url := dbtest.URL(t)
	other := node{t: t, url: url, store: dbtest.Open(t, url, secret.NewKey())}.another()
	theirs := other.record(`Send "3000" to "Orion"`, paymentLog("Orion", "3000", "Cheers")).ID
	must(other.Rewrite(ctx, theirs, library.Rewrite{Rev: 1, Inputs: []skill.InputEdit{{From: "amount", Name: new("first")}, {From: "payee", Name: new("second")}}}, "ann"))

	must(n.Import(ctx, must(other.Export(ctx, db.SkillFilter{})), library.ImportOptions{Replace: true}, "ann"))
	equal(t, typed(t, n.Library, `Send "50" to "Lyra"`), "Lyra|50|Cheers")
	if got := typed(t, n.Library, `Pay "Lyra" the sum "50"`); strings.HasPrefix(got, "50|Lyra") {
		t.Errorf("the other wording types %s", got)
	}
	must(n.Rollback(ctx, id, 3, 2, "ann"))
	equal(t, typed(t, n.Library, `Send "50" to "Lyra"`), "Lyra|50|Thanks")
	equal(t, typed(t, n.Library, `Pay "Lyra" the sum "50"`), "Lyra|50|Thanks")
}

func TestARollbackKeepsNamesThatWereSwapped(t *testing.T) {
	n := start(t)
	ctx := dbtest.Context(t)
	id := n.record(`Pay "Orion" the sum "3000"`, slices.Concat(types("#amount", "Orion"), types("#payee", "3000"), types("#memo", "Thanks"), clicks("Pay"))).ID
	for i, rename := range [][2]string{{"payee", "spare"}, {"amount", "payee"}, {"spare", "amount"}} {
		must(n.Rewrite(ctx, id, library.Rewrite{Rev: i + 1, Inputs: []skill.InputEdit{{From: rename[0], Name: &rename[1]}}}, "ann"))
	}
	must(n.Rewrite(ctx, id, library.Rewrite{Rev: 4, Task: new(`Pay {{input:payee}} the sum {{input:amount}} for "Thanks"`)}, "ann"))
	must(n.Rollback(ctx, id, 5, 1, "ann"))
	detail := must(n.Get(ctx, id))
	equal(t, detail.Wording.Named(detail.Inputs), `Pay {{input:payee}} the sum {{input:amount}}`)
}

func TestAnEditStoresNoDefaultForAPassword(t *testing.T) {
	n := start(t)
	ctx := dbtest.Context(t)
	id := n.record(`Sign in as "ann"`, slices.Concat(types("#user", "ann"), clicks("Sign in"))).ID
	change := library.Rewrite{
		Rev:    1,
		Inputs: []skill.InputEdit{{Name: new("word"), Default: new("hunter-two")}},
		Steps: []skill.StepEdit{
			{From: new(0)}, {Action: skill.Fill, Target: &skill.Target{CSS: "#password"}, Value: new("{{input:word}}")}, {From: new(1)},
		},
		Confirm: true,
	}
	if _, err := n.Rewrite(ctx, id, change, "ann"); err == nil || !strings.Contains(err.Error(), "in clear") {
		t.Fatalf("the default was not refused: %v", err)
	}
	change.Inputs[0].Default = nil
	must(n.Rewrite(ctx, id, change, "ann"))
}
