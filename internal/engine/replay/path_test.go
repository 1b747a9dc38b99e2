package replay

import (
	"slices"
	"strings"
	"testing"

	"rote/internal/engine/observed"
	"rote/internal/model/say"
	"rote/internal/model/skill"
)

// walk builds a history by moving a tab about. Each step is known by its target's name.
type walk struct {
	history
	at string
}

func (w *walk) do(action skill.Action, role, name, to string) *taken {
	t := &taken{step: skill.Step{Action: action, Target: &skill.Target{Role: role, Name: name}, Effect: &skill.Effect{Navigates: to != ""}}, from: w.at}
	if to != "" {
		w.at = "https://shop.test/" + to
	}
	t.to = w.at
	w.add(t)
	return t
}

func (w *walk) link(to string)           { w.do(skill.Click, "link", to, to) }
func (w *walk) click(name string) *taken { return w.do(skill.Click, "button", name, "") }
func (w *walk) back(to string) *taken    { return w.do(skill.Back, "", "back", to) }
func (w *walk) forward(to string)        { w.do(skill.Forward, "", "forward", to) }
func (w *walk) open(to string) *taken    { return w.do(skill.Navigate, "", "open", to) }

func (w *walk) fill(name string) *taken {
	t := w.do(skill.Fill, "textbox", name, "")
	t.field = &entry{}
	return t
}

// save sends the form, and the site answers with a page that says something.
func (w *walk) save(says string) *taken {
	t := w.do(skill.Click, "button", "save", "answer")
	t.step.Effect.Writes = []skill.Write{{Method: "POST", Answer: &skill.Answer{}}}
	t.step.Effect.Signs = &skill.Signs{All: []skill.Sign{{Kind: skill.Says, Text: says}}}
	return t
}

// fail is a click on a button that leads to an error.
func (w *walk) fail(name, to string) *taken {
	t := w.do(skill.Click, "button", name, to)
	w.taken = w.taken[:len(w.taken)-1]
	w.addSlip(t)
	return t
}

func (t *taken) finds(found standing, steps ...*taken) {
	t.found = map[*taken]standing{}
	for _, step := range steps {
		t.found[step] = found
	}
}

func TestSlipsAndTheirWaysBack(t *testing.T) {
	for name, c := range map[string]struct {
		before       func(w *walk)
		route, doubt string
	}{
		"a refused submit":    {func(w *walk) { w.fill("a"); w.fail("save", "error"); w.back("form") }, "a", ""},
		"at the same address": {func(w *walk) { w.fill("a"); w.fail("save", "form"); w.back("form") }, "a", ""},
		"two slips": {func(w *walk) {
			w.fill("a")
			w.fail("save", "error")
			w.back("form")
			w.fill("b")
			w.link("help")
			w.back("form")
		}, "a b", ""},
		"back twice":          {func(w *walk) { w.link("x"); w.fill("a"); w.fail("save", "error"); w.back("x"); w.back("form") }, "", ""},
		"too far and forward": {func(w *walk) { w.link("x"); w.fill("a"); w.back("form"); w.forward("x") }, "x a", ""},
		"back, forward and back": {func(w *walk) {
			w.fill("a")
			w.fail("save", "error")
			w.back("form")
			w.forward("error")
			w.back("form")
		}, "a", ""},
		"a link back":            {func(w *walk) { w.fill("a"); w.fail("save", "error"); w.link("form") }, "a", ""},
		"a link back, then Back": {func(w *walk) { w.link("x"); w.link("form"); w.back("x") }, "x", ""},
		"a wrong button":         {func(w *walk) { w.fill("a"); w.do(skill.Click, "button", "list", "x"); w.back("form") }, "a", ""},
		"typing on a wrong page": {func(w *walk) { w.link("x"); w.fill("a"); w.back("form") }, "", ""},
		"a second way there":     {func(w *walk) { w.link("x"); w.back("form"); w.link("y"); w.link("x") }, "y x", ""},
		"the form is empty": {func(w *walk) {
			a, b := w.fill("a"), w.fill("b")
			w.fail("save", "error")
			w.open("form").finds(undone, a, b)
			w.fill("b")
		}, "b", ""},
		"the page is opened anew": {func(w *walk) { a := w.fill("a"); w.open("form").finds(undone, a); w.fill("b") }, "b", ""},
		"the site sends the form back": {func(w *walk) {
			w.fill("a")
			b := w.fill("b")
			w.fail("save", "again").finds(undone, b)
		}, "a", ""},
		"a menu has closed": {func(w *walk) {
			menu := w.click("menu")
			w.link("x")
			w.back("form").finds(undone, menu)
			w.click("menu")
		}, "menu", ""},
		"a dialog has closed": {func(w *walk) {
			opens, a := w.click("new"), w.fill("a")
			w.fail("save", "error")
			w.back("form").found = map[*taken]standing{opens: undone, a: unseen}
			w.click("new")
			w.fill("a")
		}, "new a", ""},
		"a refusal that was doubted": {func(w *walk) { w.fill("a"); w.save("No").doubted = true; w.back("form") }, "a", ""},
		"a refusal in an alert": {func(w *walk) {
			alert := observed.Snapshot{Texts: []observed.Text{{Text: "No", Kind: observed.AlertText}}}
			w.save("No").by = &attempt{Step: observed.Step{After: alert}}
			w.back("form")
		}, "", ""},
		"a link that a person removed": {func(w *walk) { w.link("x"); w.forget(0); w.back("form") }, "", ""},
		"a slip before an address":     {func(w *walk) { w.fail("go", "error"); w.open("x") }, "open", ""},

		"a write stays":               {func(w *walk) { w.save("Saved"); w.back("form") }, "save back", ""},
		"a read stays":                {func(w *walk) { w.link("x"); w.do(skill.Read, "", "total", ""); w.back("form") }, "x total back", ""},
		"a basket stays":              {func(w *walk) { w.link("x"); w.click("add"); w.back("form") }, "x add back", ""},
		"what a script may hold":      {func(w *walk) { w.link("x"); w.fill("a"); w.back("form").step.Effect.Navigates = false }, "x a back", ""},
		"a page that is loaded again": {func(w *walk) { w.save("Saved"); w.open("answer") }, "save open", ""},

		"no way back":              {func(w *walk) { w.fail("go", "error") }, "", "Go back to the page before it"},
		"a link that was removed":  {func(w *walk) { w.link("x"); w.forget(0) }, "", "Go back to the page before it"},
		"a field that is not seen": {func(w *walk) { a := w.fill("a"); w.link("x"); w.back("form").finds(unseen, a) }, "a", "The field of step 1"},
		"two answers to one form":  {func(w *walk) { w.save("No"); w.back("form") }, "save back", "Steps 1 and 3 send the same form"},
		"the first one removed":    {func(w *walk) { w.save("No"); w.back("form"); w.save("Saved"); w.forget(0); w.link("form") }, "save form", ""},
		"Back to a page left out": {func(w *walk) {
			w.link("x")
			w.link("form")
			w.do(skill.Read, "", "total", "")
			w.back("x")
		}, "total back", "Step 2 leads to a page"},
	} {
		w := &walk{at: "https://shop.test/form"}
		c.before(w)
		w.save("Saved")
		var names []string
		for _, step := range w.route() {
			names = append(names, step.step.Target.Name)
		}
		if want := strings.Fields(c.route + " save"); !slices.Equal(names, want) {
			t.Errorf("%s: the route is %v, want %v", name, names, want)
		}
		doubt := straighten(w.all()).doubt(func(s skill.Step) say.Text { return s.Words() }).String()
		if !strings.Contains(doubt, c.doubt) || c.doubt == "" && doubt != "" {
			t.Errorf("%s: the doubt is %q, want %q", name, doubt, c.doubt)
		}
	}
}

func TestOnlyAWriteThatWasSentAgainCanBeRemoved(t *testing.T) {
	w := &walk{at: "https://shop.test/form"}
	w.save("No")
	w.back("form")
	if w.forget(0) {
		t.Error("the only write was removed")
	}
	w.save("Saved")
	if w.forget(2) || !w.forget(0) {
		t.Errorf("%d steps are left", len(w.route()))
	}
}

func TestWhetherAPageStillShowsWhatAClickDid(t *testing.T) {
	showing := func(texts string) (page observed.Snapshot) {
		for text := range strings.FieldsSeq(texts) {
			page.Texts = append(page.Texts, observed.Text{Text: text})
		}
		page.Ready = true
		return page
	}
	for name, c := range map[string]struct {
		before, after, now string
		newDocument        bool
		want               standing
	}{
		"a menu that has closed":       {"Menu", "Menu Help", "Menu", false, undone},
		"a tab that is remembered":     {"Tabs", "Tabs Billing", "Tabs Billing", true, stands},
		"a second row that is gone":    {"Item", "Item Item", "Item", true, undone},
		"a banner that stays away":     {"Shop Sale", "Shop", "Shop", true, stands},
		"a banner that is back":        {"Shop Sale", "Shop", "Shop Sale", true, undone},
		"no words, on a new document":  {"Gift", "Gift", "Gift", true, undone},
		"no words, on the same as was": {"Gift", "Gift", "Gift", false, stands},
	} {
		click := &taken{step: skill.Step{Effect: &skill.Effect{}}, by: &attempt{Step: observed.Step{Before: showing(c.before), After: showing(c.after)}}}
		back := &taken{step: skill.Step{Effect: &skill.Effect{Navigates: c.newDocument}}, by: &attempt{Step: observed.Step{After: showing(c.now)}}}
		if got := standingByTexts(click, back); got != c.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}
