package skill_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"rote/internal/model/skill"
	"rote/internal/platform/fault"
)

func fill(selector, text string) skill.LogEntry {
	return skill.LogEntry{Tool: "BrowserType", Input: skill.LogInput{Selector: selector, Text: text}}
}

func click(selector string) skill.LogEntry {
	return skill.LogEntry{Tool: "BrowserClick", Input: skill.LogInput{Selector: selector}}
}

func button(name string) skill.LogEntry {
	return skill.LogEntry{Tool: "BrowserClickIndex", ClickedRole: "button", ClickedName: name}
}

func visit(address string) skill.LogEntry {
	return skill.LogEntry{Tool: "BrowserNavigate", Input: skill.LogInput{URL: address}}
}

type log = []skill.LogEntry

func distil(t *testing.T, task string, entries ...skill.LogEntry) skill.Draft {
	t.Helper()
	draft, err := skill.DistilLog(parse(t, task), entries)
	if err != nil {
		t.Fatal(err)
	}
	return draft
}

func TestDistillingALog(t *testing.T) {
	var entries log
	if err := json.Unmarshal([]byte(`[
		{"tool": "BrowserNavigate", "input": {"url": "http://a.test/wrong"}},
		{"tool": "BrowserScroll", "input": {"direction": "Down", "amount": 600.0}},
		{"tool": "BrowserNavigate", "input": {"url": "http://a.test/users#top"}},
		{"tool": "BrowserEvaluate", "ok": false}, {"tool": "BrowserListInteractives"}, {"tool": "ReportProgress"},
		{"tool": "BrowserBatch", "input": {"actions": [{"type": "type", "params": {"selector": "#q", "text": "Find"}}, {"type": "wait"}]}},
		{"tool": "BrowserClickIndex", "input": {"index": 3}, "clicked_role": "Button", "clicked_name": " Find\nusers"},
		{"tool": "BrowserClickByName", "input": {"role": "link", "name": "Find"}}]`), &entries); err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, step := range distil(t, `Open "Find"`, entries...).Steps {
		got = append(got, step.String())
	}
	want := []string{"Go to http://a.test/users", "Type “‹value 1›” into the element #q", "Click the “Find users” button", "Click the “‹value 1›” link"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestLogsThatMakeNoSkill(t *testing.T) {
	batch := skill.LogEntry{Tool: "BrowserBatch", Input: skill.LogInput{Actions: []skill.BatchAction{{Type: "wait"}, {Type: "click_index"}}}}
	for _, c := range []struct {
		field string
		log   log
	}{
		{"", nil},
		{"", log{visit("http://a.test"), {Tool: "BrowserScroll"}}},
		{"", slices.Repeat(log{button("Go")}, skill.MaxSteps+1)},
		{"[1].clicked_name", log{button("Go"), button(" ")}},
		{"[0].input.selector", log{fill("", "x")}},
		{"[0].input.url", log{visit("file:///notes")}},
		{"[0].input.actions[1].type", log{batch}},
		{"[0].tool", log{{Tool: "BrowserEvaluate"}, button("Go")}},
		{"[0].tool", log{{Tool: "BrowserFindAndClick"}, button("Go")}},
	} {
		if _, err := skill.DistilLog(parse(t, "Do it"), c.log); !fault.Is(err, fault.KindInvalid) || !strings.HasPrefix(err.Error(), "action_log"+c.field+": ") {
			t.Errorf("%s: %v", c.field, err)
		}
	}
}

func TestObstacles(t *testing.T) {
	for _, c := range []struct {
		task string
		log  log
		want string
	}{
		{`Move "ann" to "ann"`, log{fill("#a", "ann"), fill("#b", "ann")}, "‹A› and ‹Second value› were equal"},
		{`Delete "ann"`, log{button("Delete Joanna")}, "No step"},
		{`Delete "ann"`, log{fill("#q", "ann"), click("#row_ann .x")}, "The selector of step 2"},
		{`Delete "ann"`, log{fill("#q", "ann"), click("tr#ann .x")}, "The selector of step 2"},
		{`Delete "ann"`, log{fill("#q", "ann"), click(`[data-key="user:ann"]`)}, "The selector of step 2"},
		{`Delete "ann lee"`, log{fill("#q", "ann lee"), click(`a[href="/u/ann-lee"]`)}, "The selector of step 2"},
	} {
		if got := distil(t, c.task, c.log...).Obstacle; !strings.HasPrefix(got, c.want) || strings.Contains(got, " ann ") {
			t.Errorf("%v: %q", c.log, got)
		}
	}
}

func TestSlotsInSelectors(t *testing.T) {
	for css, want := range map[string]string{
		`[data-user='ann']`: `[data-user='o\'b']`, `a[href="/u/ann"]`: `a[href="/u/o\'b"]`, `:has-text("Delete ann")`: `:has-text("Delete o\'b")`, "#annual": "#annual",
	} {
		draft := distil(t, `Delete "ann"`, fill("#q", "ann"), click(css))
		if got := (skill.Values{Slots: []string{"o'b"}}).FillStep(draft.Steps[1]).Target.CSS; got != want || draft.Obstacle != "" {
			t.Errorf("%s: %s, %q", css, got, draft.Obstacle)
		}
	}
}

func TestSensitiveLiterals(t *testing.T) {
	for _, c := range []struct {
		task  string
		entry skill.LogEntry
		want  string
	}{
		{"Sign in", fill("#pwd", "madeup"), "Step 1"},
		{"Sign in", fill("#pwd", "{{secret:pw}}madeup"), "Step 1"},
		{"Pick", button("Call +44 20 7946 0958"), "Step 1"},
		{"Pick", click(`[title="ann@example.com"]`), "Step 1"},
		{"Open", visit("http://ann:madeup@a.test/"), "Step 1"},
		{"Open", visit("http://a.test/?api_key=madeup"), "Step 1"},
		{"Mail ann@example.com", button("Send"), "The task"},
		{"Sign in with password madeup", fill("#pwd", "{{secret:pw}}"), "The task"},
		{"Sign in", fill("#pwd", "{{secret:pw}}"), ""},
		{`Sign in with password "madeup"`, fill("#pwd", "madeup"), ""},
		{`Mail "ann@example.com"`, visit("http://a.test/?to=ann%40example.com"), ""},
		{"Open", visit("http://ann:{{secret:pw}}@a.test/?api_key={{secret:key}}"), ""},
	} {
		if got := distil(t, c.task, c.entry, button("Go")).Sensitive; !strings.HasPrefix(got, c.want) || (got == "") != (c.want == "") {
			t.Errorf("%s, %+v: %q", c.task, c.entry.Input, got)
		}
	}
}

func TestCheckValues(t *testing.T) {
	script := skill.Script{Start: "http://a.test/u/{{slot:1|segment}}", Steps: []skill.Step{{Action: skill.Fill, Value: "{{slot:2}}"}}}
	for _, c := range []struct {
		values, start string
		ok            bool
	}{
		{"ann|x", "", true}, {"ann|", "", true}, {"|x", "", false}, {"..|x", "", false}, {"ann", "", false},
		{"ann|x", "http://a.test/v2/ann", true}, {"ann|x", "http://a.test/u/bob", false},
	} {
		if err := script.CheckValues(strings.Split(c.values, "|"), c.start); (err == nil) != c.ok {
			t.Errorf("%+v: %v", c, err)
		}
	}
}

func TestSameness(t *testing.T) {
	named := func(name string) skill.Step {
		return skill.Step{Action: skill.Click, Target: &skill.Target{Name: name}}
	}
	for _, c := range []struct {
		a, b skill.Step
		same bool
	}{
		{named("Inbox (3)"), skill.Step{Action: skill.Click, Target: &skill.Target{Name: "Inbox", Hints: &skill.Hints{}}, Effect: &skill.Effect{}}, true},
		{skill.Step{Action: skill.Scroll, Amount: 300}, skill.Step{Action: skill.Scroll, Direction: "down", Amount: 500}, true},
		{skill.Step{Action: skill.Press, Key: "Return"}, skill.Step{Action: skill.Press, Key: "Enter"}, true},
		{skill.Step{Action: skill.Press, Key: "Shift+Enter"}, skill.Step{Action: skill.Press, Key: "Enter"}, false},
		{skill.Step{Action: skill.Check}, skill.Step{Action: skill.Check, Checked: new(false)}, false},
		{named("Order 3"), named("Order 4"), false},
		{named("{{slot:1}}"), named("ann"), false},
		{named("{{slot:1}}"), named("{{slot:2}}"), false},
	} {
		if essences := skill.Essences([]skill.Step{c.a, c.b}); (essences[0] == essences[1]) != c.same {
			t.Errorf("%q: want same to be %v", essences, c.same)
		}
	}
}
