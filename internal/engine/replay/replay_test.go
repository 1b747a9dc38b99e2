package replay

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"rote/internal/engine/listing"
	"rote/internal/engine/observed"
	"rote/internal/model/run"
	"rote/internal/model/skill"
)

func TestEveryActionHasAPerformer(t *testing.T) {
	for _, row := range skill.Actions() {
		if _, err := newPerformers(nil, nil).of(row.Action); err != nil {
			t.Error(err)
		}
	}
}

// The session has no page, so that any attempt to perform the step would panic.
func TestAnUnknownActionCannotRun(t *testing.T) {
	s, steps := &Session{fields: &fields{}}, []skill.Step{{Action: "juggle"}}
	for name, err := range map[string]error{"Begin": s.Begin(t.Context(), steps), "act": s.act(t.Context(), s.attempt(0, steps[0], nil))} {
		if err == nil || !strings.Contains(err.Error(), `"juggle" is not an action`) {
			t.Errorf("%s returned %v", name, err)
		}
	}
}

func TestRouteLeavesOutDetours(t *testing.T) {
	on := func(action skill.Action, name string) *taken {
		return &taken{step: skill.Step{Action: action, Target: &skill.Target{Role: "link", Name: name}, As: name, Effect: &skill.Effect{}}}
	}
	move := func(action skill.Action, from, to string) *taken {
		step := on(action, to)
		step.from, step.to = from, to
		return step
	}
	save := func(doubted bool) *taken {
		step := on(skill.Click, "Save")
		step.step.Effect.Writes, step.doubted = []skill.Write{{Method: "POST"}}, doubted
		return step
	}
	read := func(name string, items ...string) *taken {
		step := on(skill.Read, name)
		step.read = &readPart{list: listing.Of(observed.Reading{List: items != nil, Items: items}, false)}
		return step
	}
	inert := on(skill.Click, "Name")
	inert.inert = true
	for name, c := range map[string]struct {
		taken []*taken
		kept  []int
	}{
		"there and back":         {[]*taken{move(skill.Click, "a", "b"), move(skill.Back, "b", "a"), save(false)}, []int{2}},
		"a link before a jump":   {[]*taken{move(skill.Click, "a", "b"), move(skill.Navigate, "b", "c")}, []int{1}},
		"a value replaced":       {[]*taken{on(skill.Fill, "Name"), on(skill.Scroll, ""), on(skill.Check, "New"), on(skill.Fill, "Name")}, []int{1, 2, 3}},
		"a value that was saved": {[]*taken{on(skill.Fill, "Name"), save(false), on(skill.Fill, "Name")}, []int{0, 1, 2}},
		"a read done again":      {[]*taken{read("total"), read("tax"), read("total")}, []int{1, 2}},
		"a list read again":      {[]*taken{read("vans", "a"), read("vans", "a")}, []int{1}},
		"a list's next page":     {[]*taken{read("vans", "a"), read("vans", "b")}, []int{0, 1}},
		"a click on nothing":     {[]*taken{inert, save(false)}, []int{1}},
		"a click for the focus":  {[]*taken{inert, on(skill.Press, "")}, []int{0, 1}},
		"a refused write redone": {[]*taken{save(true), save(false)}, []int{1}},
		"two writes":             {[]*taken{save(false), save(false)}, []int{0, 1}},
	} {
		var kept []int
		for _, step := range (&history{taken: c.taken}).route() {
			kept = append(kept, slices.Index(c.taken, step))
		}
		if !slices.Equal(kept, c.kept) {
			t.Errorf("%s: kept %v, want %v", name, kept, c.kept)
		}
	}
}

func TestOnlyHarmlessControlsDismissAPopup(t *testing.T) {
	for _, c := range []struct {
		control, popup string
		rank           int
	}{
		{"No thanks", "Join our list", 1},
		{"Reject all", "We use cookies", 2},
		{"Accept", "We use cookies", 3},
		{"Accept", "Our terms have changed", 0},
		{"Close account", "Sorry to see you go", 0},
	} {
		if got := dismissRank(c.control, c.popup); got != c.rank {
			t.Errorf("%q on %q ranks %d, want %d", c.control, c.popup, got, c.rank)
		}
	}
}

func TestASecretMustBeSetAndStaysOnItsHosts(t *testing.T) {
	s := newSecrets(Options{Secrets: map[string]string{"pin": "4711"}, SecretHosts: []string{"shop.test"}})
	typing := func(name string) skill.Step {
		return skill.Step{Action: skill.Fill, Value: skill.Reference{Name: name}.String()}
	}
	for name, c := range map[string]struct {
		got  *run.Failure
		want run.Reason
	}{
		"set":                   {s.missing(typing("pin")), ""},
		"not set":               {s.missing(typing("key")), run.SecretMissing},
		"on its host":           {s.checkHost(typing("pin").Value, "https://shop.test/in"), ""},
		"on another":            {s.checkHost(typing("pin").Value, "https://else.test/in"), run.SecretNotAllowed},
		"plain text on another": {s.checkHost("Kim", "https://else.test/in"), ""},
	} {
		if cmp.Or(c.got, &run.Failure{}).Reason != c.want {
			t.Errorf("%s: %v, want %q", name, c.got, c.want)
		}
	}
}

func TestOnlyInvalidWritesAllowAFreshStart(t *testing.T) {
	for status, want := range map[int]bool{400: true, 422: true, 0: false, 200: false, 409: false, 500: false} {
		if got := new(ledger).changedNothing([]run.Write{{Status: status}}); got != want {
			t.Errorf("after %d: %v", status, got)
		}
	}
}

func TestAReplayLooksOnlyWhereACheckNeedsIt(t *testing.T) {
	for name, c := range map[string]struct {
		action        skill.Action
		learned       *skill.Effect
		element, page bool
	}{
		"a new step":        {skill.Fill, nil, true, true},
		"typing":            {skill.Fill, &skill.Effect{Changes: true}, false, false},
		"typing that saves": {skill.Fill, &skill.Effect{Writes: []skill.Write{{}}}, false, true},
		"ticking":           {skill.Check, &skill.Effect{}, true, false},
		"a click":           {skill.Click, &skill.Effect{}, false, true},
		"an answer":         {skill.Click, &skill.Effect{Asks: "Sure?"}, true, true},
	} {
		a := new(Session).attempt(0, skill.Step{Action: c.action}, nil)
		a.Learned = c.learned
		if needsElementBefore(a) != c.element || needsPageBefore(a) != c.page {
			t.Errorf("%s: the element is %v and the page %v", name, needsElementBefore(a), needsPageBefore(a))
		}
	}
}
