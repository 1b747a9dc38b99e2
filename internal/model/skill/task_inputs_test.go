package skill

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func named(t *testing.T, text string, pairs ...string) (Task, error) {
	t.Helper()
	task, err := ParseTask(text)
	if err != nil {
		t.Fatal(err)
	}
	var values []NamedValue
	for pair := range slices.Chunk(pairs, 2) {
		values = append(values, NamedValue{Name: pair[0], Value: pair[1]})
	}
	return task.WithValues(values)
}

func TestNamingAValueWhereverItStands(t *testing.T) {
	long := strings.Repeat("larch ", 50)
	for _, c := range []struct {
		task   string
		values []string
		want   string
	}{
		{`Refund order 1042 as Damaged`, []string{"reason", "Damaged", "order", "1042"}, `Refund order {{input:order}} as {{input:reason}} [1042 Damaged]`},
		{`Refund order #7 as "Lost"`, []string{"Order", "7", "why", "Lost"}, `Refund order #{{input:order}} as {{input:why}} [7 Lost]`},
		{`Fly from York to New York`, []string{"from", "York", "to", "New York"}, `Fly from {{input:from}} to {{input:to}} [York New York]`},
		{`Mark it damaged`, []string{"state", "Damaged"}, `Mark it {{input:state}} [Damaged]`},
		{`File a note`, []string{"body", "hedge"}, `File a note [hedge]`},
		{`Send {{input:n}} to dock 2`, []string{"n", "2"}, `Send {{input:n}} to dock 2 [2]`},
		{`Pay 12.50 for 12`, []string{"item", "12"}, `Pay 12.50 for {{input:item}} [12]`},
		{`Open https://shop.test/7`, []string{"order", "7"}, `Open https://shop.test/7 [7]`},
		{`Make it true`, []string{"urgent", "true"}, `Make it true [true]`},
		{`Say "` + long + `"`, []string{"text", long}, `Say {{input:text}} [` + long + `]`},
		{`Type "{{input:b}}"`, []string{"a", "{{input:b}}"}, `Type {{input:a}} [{{input:b}}]`},
		{`Send 2 to dock 2`, []string{"n", "2"}, `inputs.n: has no one place in the task; write {{input:n}} where it is meant`},
		{`Send {{input:n}}`, nil, `inputs.n: is missing, and the task has {{input:n}}`},
		{`Send {{input:n}} {{input:n}}`, []string{"n", "2"}, `task: has {{input:n}} twice`},
		{`Send it`, []string{"n", "2", "N", "3"}, `inputs.N: is given twice`},
		{`Send it`, []string{"7", "2"}, `inputs.7: must be a name with a letter in it, of up to 64 characters`},
	} {
		task, err := named(t, c.task, c.values...)
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprint(task.Asked().Named(task.Inputs), " ", task.Slots)
		}
		if got != c.want {
			t.Errorf("%s: got %s", c.task, got)
		}
		if again, _ := ParseTask(task.Wording); err == nil && again.Signature != task.Signature {
			t.Errorf("%s: its wording has another signature", c.task)
		}
	}
}

func TestADemonstrationNamesOnlyWhatExists(t *testing.T) {
	typing := func(text string) Step { return Step{Action: Fill, Value: text} }
	reading := Step{Action: Read, As: "colour"}
	task, _ := named(t, "Tag it", "tag", "B-12")
	for want, steps := range map[string][]Step{
		"<nil>": {reading, typing("{{output:colour}} {{input:tag}}")},
		"steps[0]: uses {{input:size}}, and there is no such input; this skill takes tag": {typing("{{input:size}}")},
		"steps[0]: uses {{output:colour}}, which no earlier step reads":                   {typing("{{output:colour}}"), reading},
	} {
		if _, err := task.WithSteps(steps); fmt.Sprint(err) != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestOnlyAnUnnamedShortValueMayBeChance(t *testing.T) {
	for _, c := range []struct{ sum, memo, want string }{
		{"30", "net 30 days", "30"}, {"30", "net {{input:sum}} days", ""}, {"3000", "net 3000 days", ""}, {"30", "30", ""}, {"30", "net 300 days", ""},
	} {
		task, _ := named(t, "Pay "+c.sum, "sum", c.sum)
		steps := []Step{{Action: Fill, Value: c.sum}, {Action: Fill, Value: c.memo}}
		task, _ = task.WithSteps(steps)
		blanker := NewBlanker(nil).For(task)
		draft, err := Distil(task, Script{Steps: []Step{blanker.Step(steps[0]), blanker.Step(steps[1])}})
		if err != nil || draft.Inputs[0].Chance != c.want {
			t.Errorf("%s: %+v, %v", c.memo, draft.Inputs, err)
		}
	}
}

func payScript() Script {
	return Script{
		Inputs: Inputs{
			{Name: "payee", Label: "Payee", Type: TextInput, Required: true},
			{Name: "sum", Label: "Sum", Type: NumberInput, Required: true, Aliases: []string{"amount"}},
			{Name: "memo", Label: "Memo", Type: TextInput, Default: "Thanks"},
		},
		Steps: []Step{{Action: Fill, Value: "{{slot:1}}"}, {Action: Fill, Value: "{{slot:2}}"}, {Action: Fill, Value: "{{slot:3}}"}},
	}
}

func TestBindingGoesByNameAndThenByWording(t *testing.T) {
	found := Wording{Text: `Send "…" to "…"`, Slots: []int{1, 0}}
	for _, c := range []struct {
		task   string
		values []string
		want   string
	}{
		{`Send "5" to "Ann"`, nil, "[Ann 5 Thanks]"},
		{`Send 5 to Ann`, []string{"amount", "5", "payee", "Ann", "memo", "Rent"}, "[Ann 5 Rent]"},
		{`Send "five" to "Ann"`, nil, "inputs.sum: must be a number, such as 12 or 12.50"},
		{`Send "5" to "Ann"`, []string{"payee", "5"}, "inputs.payee: is given twice"},
		{`Send "5" to "Ann"`, []string{"cc", "Bo"}, `inputs: has "cc", but this skill takes payee, sum, memo`},
		{`Send "5" to "Ann"`, []string{"memo", strings.Repeat("é", MaxInputLength)}, ""},
	} {
		task, _ := named(t, c.task, c.values...)
		bound, err := task.Bind(found, payScript())
		got := fmt.Sprint(bound.Slots)
		if err != nil {
			got = err.Error()
		}
		if got != c.want && (c.want != "" || err != nil) {
			t.Errorf("%s: got %.100s", c.task, got)
		}
	}
}

func TestBareBlanksAreTakenOnlyWhereTheirInputsAreCertain(t *testing.T) {
	known := []Wording{{Text: `Pay "…" the sum "…"`}}
	for text, want := range map[string]string{
		`Please pay "a" the sum "1" today`:   "Please pay ‹Payee› the sum ‹Sum› today",
		`Send the sum "…" to "…"`:            "Send the sum ‹Sum› to ‹Payee›",
		`Give {{input:amount}} to "…"`:       "Give ‹Sum› to ‹Payee›",
		`Tip {{input:payee}}{{input:memo}}`:  "Tip ‹Payee›‹Memo›",
		`Pay "…" to "…"`:                     "",
		`Pay "…" "…"`:                        "",
		`Sum "…" for "…"`:                    "",
		`Send the sum to "…" of "…"`:         "",
		`Pay "…"`:                            "",
		`Pay {{input:sum}} {{input:amount}}`: "",
	} {
		task, _ := ParseTask(text)
		wording, err := ReadWording(task, payScript().Inputs, known)
		if got := wording.Title(payScript().Inputs); got != want || (err == nil) != (want != "") {
			t.Errorf("%s: got %s, %v", text, got, err)
		}
	}
}

func TestAWordingSurvivesEachOfItsForms(t *testing.T) {
	random, inputs := rand.New(rand.NewPCG(17, 1)), payScript().Inputs
	joints := []string{" to ", " ", ", for Ann's ", " #", " と", ` "{{secret:pin}}" `, " {{slot:1}} "}
	for range 300 {
		slots, text := random.Perm(len(inputs))[:random.IntN(len(inputs)+1)], "Send"
		for range slots {
			text += joints[random.IntN(len(joints))] + Blank
		}
		w := NewWording(text, slots)
		public, err := PublicWording(w.Public(inputs), inputs)
		for _, again := range []Wording{public, StoredWording(w.Stored())} {
			if err != nil || again.Text != w.Text || !slices.Equal(again.Slots, w.Slots) {
				t.Fatalf("%v came back as %v, %v", w, again, err)
			}
		}
	}
}
