package skill_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"rote/internal/model/skill"
)

var readableInputs = skill.Inputs{
	{Name: "order", Type: skill.CodeInput, Shape: "9"},
	{Name: "reason", Type: skill.ChoiceInput, Options: []string{"Late", "Damaged", "Lost in transit", "Acme Inc.", "O'Brien", "破损"}},
	{Name: "sum", Type: skill.NumberInput},
	{Name: "day", Type: skill.DateInput},
	{Name: "mail", Type: skill.EmailInput},
	{Name: "grade", Type: skill.ChoiceInput, Options: []string{"A", "B", "A B"}},
	{Name: "mark", Type: skill.ChoiceInput, Options: []string{"A", "B"}},
	{Name: "ticket", Type: skill.CodeInput, Shape: "T-9"},
	{Name: "note", Type: skill.TextInput},
	{Name: "count", Type: skill.NumberInput},
}

// rivalOf makes a skill from a wording whose values are written as <order>. It has only the inputs that the wording names.
func rivalOf(t *testing.T, id, named string) skill.Rival {
	t.Helper()
	task := taskOf(t, strings.NewReplacer("<", "{{input:", ">", "}}").Replace(named))
	rival := skill.Rival{SkillID: id, Wording: skill.Wording{Text: task.Wording}}
	for _, in := range task.Inputs {
		in = readableInputs[readableInputs.Find(in.Name)]
		in.Required = true
		rival.Script.Inputs = append(rival.Script.Inputs, in)
	}
	return rival
}

func taskOf(t *testing.T, text string) skill.Task {
	t.Helper()
	task, err := skill.ParseTask(text)
	if err != nil {
		t.Fatal(err)
	}
	return task
}

// certainly returns the values of a task's one certain reading, joined by bars, or "".
func certainly(t *testing.T, task skill.Task, rivals ...skill.Rival) string {
	t.Helper()
	fitting, certain := task.ReadAmong(rivals)
	if !certain {
		return ""
	}
	read := fitting[0]
	if read.Task.Signature != read.Wording.Signature() {
		t.Errorf("%q has not the signature of %q", read.Task.Wording, read.Wording.Text)
	}
	for _, word := range skill.SteadyWords(read.Task.Signature) {
		if !slices.Contains(skill.SteadyWords(task.Signature), word) {
			t.Errorf("the index would miss %q, which lacks the word %q", task.Wording, word)
		}
	}
	bound, err := read.Task.Bind(read.Wording, read.Script)
	if err != nil {
		return err.Error()
	}
	return strings.Join(bound.Slots, "|")
}

func TestATaskWithoutQuotesIsReadOnlyWhereThatIsCertain(t *testing.T) {
	for wording, tasks := range map[string]map[string]string{
		"Refund order <order> as <reason>": {
			"Refund order 2210 as Late":                               "2210|Late",
			"Hi, could you please REFUND the order 007 as late? Thx!": "007|Late",
			`Refund order "x y" as lost  in transit.`:                 "x y|Lost in transit",
			`Refund order 5 as “Other”`:                               "5|Other",
			"Refund order 5 as Acme Inc.":                             "5|Acme Inc.",
			"Refund order: 5, as O'Brien":                             "5|O'Brien",
			"Refund order 2210 and 2211 as Late":                      "",
			"Refund order 2210, 2211 as Late":                         "",
			"Refund order 2210,2211 as Late":                          "",
			"Refund order 2210-2215 as Late":                          "",
			"Refund order 22\u200b10 as Late":                         "",
			"Refund order -5 as Late":                                 "",
			"Refund order .5 as Late":                                 "",
			"Refund order > 5 as Late":                                "",
			"Refund order 5+ as Late":                                 "",
			"Refund order all as Late":                                "",
			"Refund order as Late":                                    "",
			"Refund orders 5 as Late":                                 "",
			"Don't refund order 2210 as Late":                         "",
			"Refund order 2210 as not Late":                           "",
			"Refund order 2210 as Lost":                               "",
			"Refund order 2210 as Late unless it has shipped":         "",
			"Refund order 2210 as Late, but don't send the mail":      "",
			`Refund order 2210 as Late "or not"`:                      "",
			`Refund order "2210 as Late`:                              "",
			"Refund order {{secret:pin}} as Late":                     "",
		},
		"Pay $<sum> to <mail> on <day>": {
			"Pay $1,500.50 to Ann@Example.com on 2027-03-04.":        "1,500.50|Ann@Example.com|2027-03-04",
			"Pay $ -3 to a@b.test on the 4th of March 2027, please":  "-3|a@b.test|4th of March 2027",
			"Pay $3 to a@b.test on March 4, 2027.":                   "3|a@b.test|March 4, 2027",
			"Pay €3 to a@b.test on 2027-03-04":                       "",
			"Pay $3k to a@b.test on 2027-03-04":                      "",
			"Pay $3 to a@b.test,c@d.test on 2027-03-04":              "",
			"Pay $3 to a@b.test on 2027-03-04 or later":              "",
			"Pay $3 to a@b.test on 4 March 2027 and on 5 March 2027": "",
		},
		"Move <sum> <count>":              {"Move 1 500": "1|500", "Move 1,500": "", "Move 1.5": "", "Move 1-5": "", "Move 15": "", "Move 1:5": "", "Move 1;5": ""},
		"Give <mark> to <order>":          {"Give B to 5": "B|5", "Give A to 5": "A|5", "Give the B to 5": "B|5", "Give A B to 5": "", `Give A "B" to 5`: ""},
		"Give a <mark> to <order>":        {"Give a B to 5": "B|5"},
		"Create ticket with <mark>":       {"Create a ticket with B": "B"},
		"Award <grade>":                   {"Award B": "B", "Award A B": ""},
		"Close (<ticket>) and go":         {"Close (T-12), then go": "T-12", "Close (X-12) and go": "", "Close T-12 and go": ""},
		"Note <note> on <order>":          {`Note "call back" on 5`: "call back|5", "Note hello on 5": "", "Note 7 on 5": ""},
		"退款订单<order>原因<reason>":           {"请退款订单2210原因破损。": "2210|破损", "不要退款订单2210原因破损": ""},
		"Open https://a.test/o/<order>/x": {"Open https://a.test/o/12/x": "12"},
	} {
		for text, want := range tasks {
			if got := certainly(t, taskOf(t, text), rivalOf(t, "s", wording)); got != want {
				t.Errorf("%q as %q: got %q, want %q", text, wording, got, want)
			}
		}
	}
}

func TestExactlyOneSkillMustFit(t *testing.T) {
	task := taskOf(t, "Move 3 to 4")
	bySum, byOrder := rivalOf(t, "a", "Move <sum> to <count>"), rivalOf(t, "b", "Move <order> to 4")
	swapped, polite := bySum, bySum
	swapped.Wording = skill.NewWording(`Move "…" to a "…"`, []int{1, 0})
	polite.Wording.Text = `Move the "…" to "…"`
	for name, c := range map[string]struct {
		other skill.Rival
		want  string
	}{
		"another skill":                    {byOrder, ""},
		"a wording that swaps the values":  {swapped, ""},
		"a wording that does the same":     {polite, "3|4"},
		"a skill that would need a quote":  {rivalOf(t, "c", "Move <note>"), "3|4"},
		"a skill with values of its own":   {rivalOf(t, "d", "Move <ticket> to <count>"), "3|4"},
		"a wording of inputs that it lost": {skill.Rival{SkillID: "e", Wording: bySum.Wording}, "3|4"},
	} {
		if got := certainly(t, task, bySum, c.other); got != c.want {
			t.Errorf("beside %s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestNamedValuesJoinUnquotedOnes(t *testing.T) {
	rival := rivalOf(t, "s", "Refund order <order> as <reason>")
	for named, want := range map[skill.NamedValue]string{
		{Name: "reason", Value: "Other"}: "5|Other",
		{Name: "order", Value: "6"}:      "",
	} {
		task, err := taskOf(t, "Refund order 5 as Other").WithValues([]skill.NamedValue{named})
		if got := certainly(t, task, rival); err != nil || got != want {
			t.Errorf("with %v: got %q, %v, want %q", named, got, err, want)
		}
	}
}

// sampleTask is a wording with values, as a list of words in which each value is one entry.
type sampleTask struct {
	wording       string
	words, values []string
}

func randomTask(random *rand.Rand) (s sampleTask) {
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	values := map[string]string{
		"order": fmt.Sprint(random.IntN(9999)), "reason": pick("Late", "Lost in transit"), "sum": pick("-3", "12.50", "1,500"),
		"day": pick("2027-03-04", "4 March 2027"), "mail": "ann@shop.test", "ticket": fmt.Sprint("T-", random.IntN(99)),
	}
	names := []string{"order", "reason", "sum", "day", "mail", "ticket"}
	wording := []string{pick("Refund", "Move", "Удали")}
	s.words = slices.Clone(wording)
	for _, i := range random.Perm(len(names))[:1+random.IntN(4)] {
		lead, value := pick("for", "with", "item", "under"), values[names[i]]
		wording, s.values = append(wording, lead, "<"+names[i]+">"), append(s.values, value)
		s.words = append(s.words, pick(lead, strings.ToUpper(lead), "the "+lead, lead+":"), pick(value, value, value+",", `"`+value+`"`))
	}
	s.wording = strings.Join(wording, " ")
	return s
}

func TestLeavingOutQuotesKeepsTheValues(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 7))
	for range 500 {
		s := randomTask(random)
		text := []string{"", "Please ", "Hello! Can you "}[random.IntN(3)] + strings.Join(s.words, " ") + []string{"", ".", ". Thanks"}[random.IntN(3)]
		if got, want := certainly(t, taskOf(t, text), rivalOf(t, "s", s.wording)), strings.Join(s.values, "|"); got != want {
			t.Fatalf("%q as %q: got %q, want %q", text, s.wording, got, want)
		}
	}
}

func TestOneWordMoreOrLessIsNeverRead(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 7))
	extra := []string{"not", "all", "and 2211", "or Damaged", "twice", "-", "unless shipped", `"x"`, "don't", "77777", "≠"}
	for range 500 {
		s := randomTask(random)
		at := random.IntN(len(s.words))
		more := slices.Insert(slices.Clone(s.words), at+random.IntN(2), extra[random.IntN(len(extra))])
		for _, words := range [][]string{more, slices.Delete(slices.Clone(s.words), at, at+1)} {
			if got := certainly(t, taskOf(t, strings.Join(words, " ")), rivalOf(t, "s", s.wording)); got != "" {
				t.Fatalf("%q was read as %q with %q", words, s.wording, got)
			}
		}
	}
}

func TestASearchThatIsCutShortIsNotCertain(t *testing.T) {
	task := taskOf(t, "Move "+strings.Repeat("the ", 2400)+"3 4")
	if _, doubt := task.Readings(skill.Wording{Text: `Move "…" "…"`}, rivalOf(t, "s", "Move <sum> <count>").Script.Inputs); !doubt {
		t.Error("the reader went through all of it")
	}
}

func TestWordsInAPasswordsPlaceAreKnownForOne(t *testing.T) {
	rival := rivalOf(t, "s", "Unlock <order> with <note>")
	rival.Script.Steps = []skill.Step{{Action: skill.Fill, Target: &skill.Target{Role: "textbox", Name: "Password"}, Value: "{{slot:2}}"}}
	for text, want := range map[string][]string{
		"Unlock north door with hunter2!": {"hunter2", "hunter2!"},
		`Unlock 5 with "two words"`:       {"two words"},
		"Unlock 5 with my spare key":      nil,
		"Lock 5 with hunter2":             nil,
	} {
		if got := taskOf(t, text).UnquotedPasswords(rival.Wording, rival.Script); !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestAFormGetsOnlyTheValuesThatHaveOnePlace(t *testing.T) {
	for wording, tasks := range map[string]map[string]string{
		"Refund order <order> as <reason>": {
			"Refund the order 2210, it came late":  "2210|Late",
			"Refund order 2210 and 2211 as Late":   "|Late",
			"Refund order 2210-2215 as Late":       "|Late",
			`It was lost in transit: pay back "7"`: "7|Lost in transit",
			"Refund something":                     "|",
		},
		"Note <note> on <order>": {
			"Note the customer called on 5":  "the customer called|5",
			"Note call back on 5, thanks":    "call back|5",
			`Write "call back" down for "5"`: "call back|5",
		},
		"Note <note>":            {"Note call back.": "call back"},
		"Move <sum> to <count>":  {"Shift 3": "|"},
		"Book <sum> until <day>": {"Reserve till 2027-03-04 for 5": "5|2027-03-04"},
	} {
		rival := rivalOf(t, "s", wording)
		for text, want := range tasks {
			if got := strings.Join(taskOf(t, text).Spot([]skill.Wording{rival.Wording}, rival.Script), "|"); got != want {
				t.Errorf("%q for %q: got %q, want %q", text, wording, got, want)
			}
		}
	}
}

func TestOtherWordsBecomeAWordingIfEachValueHasOnePlace(t *testing.T) {
	inputs := rivalOf(t, "s", "Refund order <order> as <reason>").Script.Inputs
	inputs = append(inputs, skill.Input{Name: "note", Type: skill.TextInput})
	for text, want := range map[string]string{
		"Refund the order 2210, it came late":   "Refund the order {{input:order}}, it came {{input:reason}}",
		`Late again: pay back "2210"`:           "{{input:reason}} again: pay back {{input:order}}",
		`Pay back 2210 (late), noting "sorry"`:  "Pay back {{input:order}} ({{input:reason}}), noting {{input:note}}",
		"Pay back 2210":                         "",
		"Pay back 2211, it came late":           "",
		"Pay back 2210, 2210 came late":         "",
		"Pay back 2210-2215, they came late":    "",
		`Pay back 2210, it came late, "really"`: "",
		"2210 late":                             "",
	} {
		got := ""
		if wording, ok := taskOf(t, text).AsWording(inputs, []string{"2210", "Late", "sorry"}); ok {
			got = wording.Named(inputs)
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
