package skill

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// tagging is a studied script that types a tag and saves it, after some changes to it and to its last effect.
func tagging(changes ...func(*Script, *Effect)) Script {
	saves := &Effect{
		Edition: Edition, Address: &Path{Pattern: "/tags/*"}, SettlesMS: 40,
		Writes: []Write{{
			Method: "POST", Path: Path{Pattern: "/tags"}, Class: ClassWrite,
			Contract: &Contract{Terms: []Term{input("tag", "{{slot:1}}"), fixed("verb", "add")}},
			Answer:   &Answer{Redirected: true, Indicators: []Indicator{{Field: "state", Holds: HoldsWord, Value: "done"}}},
		}},
		Signs: &Signs{All: []Sign{{Kind: Says, Text: "Added # tag to " + recordPart, Place: 1}, {Kind: ShowsValue, Text: "{{slot:1}}"}}},
	}
	script := Script{Start: "https://shop.test/", Steps: []Step{
		{Action: Fill, Value: "{{slot:1}}", Target: &Target{Name: "Tag"}, Effect: &Effect{Edition: Edition}},
		{Action: Click, Target: &Target{Name: "Add"}, Effect: saves},
	}}
	for _, change := range changes {
		change(&script, saves)
	}
	return script
}

func saying(phrase string) func(*Script, *Effect) {
	return func(_ *Script, e *Effect) { e.Signs.All[0].Text = phrase }
}

func sending(terms ...Term) func(*Script, *Effect) {
	return func(_ *Script, e *Effect) { e.Writes[0].Contract.Terms = terms }
}

func sendingTo(pattern string) func(*Script, *Effect) {
	return func(_ *Script, e *Effect) { e.Writes[0].Path.Pattern = pattern }
}

func notShowingTheValue(_ *Script, e *Effect) { e.Signs.All = e.Signs.All[:1] }

func unstudied(_ *Script, e *Effect) { e.Edition, e.Writes[0].Contract = 0, nil }

func TestWhatMakesARevision(t *testing.T) {
	tag, verb := input("tag", "{{slot:1}}"), fixed("verb", "add")
	for name, c := range map[string]struct {
		change func(*Script, *Effect)
		want   Aspect
	}{
		"nothing":               {func(*Script, *Effect) {}, ""},
		"places and timings":    {func(_ *Script, e *Effect) { e.Signs.All[0].Place, e.Signs.Varying, e.SettlesMS = 2, []uint32{3}, 90 }, ""},
		"the host's bare name":  {func(s *Script, _ *Effect) { s.Start = "https://shop.test" }, ""},
		"a plural":              {saying("Added # tags to " + recordPart), ""},
		"a value for a count":   {saying("Added {{slot:1}} tag to " + recordPart), ""},
		"a record spelled out":  {saying("Added # tag to Al Li"), ""},
		"a value that is a row": {func(_ *Script, e *Effect) { e.Signs.All[1].Kind = RowAdded }, ""},
		"a page's own content": {func(_ *Script, e *Effect) {
			e.Signs.All = append(e.Signs.All, Sign{Kind: Says, Text: "Tip", Optional: true})
		}, ""},
		"a value in the path": {sendingTo("/*"), ""},
		"a record's own box":  {sending(tag, verb, Term{Field: "vip", Origin: OriginRecord, Source: InControl}), ""},
		"housekeeping": {func(_ *Script, e *Effect) {
			e.Writes = append(e.Writes, Write{Method: "POST", Class: ClassHousekeeping})
		}, ""},
		"no contract yet":         {unstudied, ""},
		"a box that was not used": {func(_ *Script, e *Effect) { *e = Effect{Edition: Edition, Untried: true} }, ""},
		"a popup that writes": {func(s *Script, _ *Effect) {
			s.Steps = slices.Insert(s.Steps, 0, Step{Action: Click, Effect: &Effect{Edition: Edition, Popup: true, Writes: []Write{{Method: "POST"}}}})
		}, ""},

		"the start address":   {func(s *Script, _ *Effect) { s.Start += "test" }, OtherStart},
		"the sign-in":         {func(s *Script, _ *Effect) { s.SignIn = "clerk" }, OtherSignIn},
		"the write's path":    {sendingTo("/v2/tags"), OtherWrite},
		"a second write":      {func(_ *Script, e *Effect) { e.Writes = append(e.Writes, Write{Method: "PUT"}) }, OtherWrite},
		"an unstudied write":  {func(s *Script, e *Effect) { unstudied(s, e); e.Writes[0].Method = "PUT" }, OtherWrite},
		"the write's site":    {func(_ *Script, e *Effect) { e.Writes[0].Site = "other.test" }, OtherContract},
		"a fixed value":       {sending(tag, fixed("verb", "drop")), OtherContract},
		"an input's field":    {sending(input("label", "{{slot:1}}"), verb), OtherContract},
		"another input":       {sending(input("tag", "{{slot:2}}"), verb), OtherContract},
		"a new token":         {sending(tag, verb, Term{Field: "csrf", Origin: OriginGenerated}), OtherContract},
		"the message":         {saying("Queued # tag for " + recordPart), OtherConfirmation},
		"a count of none":     {saying("Added 0 tag to " + recordPart), OtherConfirmation},
		"a further message":   {func(_ *Script, e *Effect) { e.Signs.All = append(e.Signs.All, Sign{Kind: Says, Text: "Pending"}) }, OtherConfirmation},
		"the value not shown": {notShowingTheValue, OtherConfirmation},
		"where it leads":      {func(_ *Script, e *Effect) { e.Address.Pattern = "/queue" }, OtherConfirmation},
		"no redirect":         {func(_ *Script, e *Effect) { e.Writes[0].Answer.Redirected = false }, OtherConfirmation},
		"the answer's word":   {func(_ *Script, e *Effect) { e.Writes[0].Answer.Indicators[0].Value = "queued" }, OtherConfirmation},
		"a question":          {func(_ *Script, e *Effect) { e.Asks = "Sure?" }, OtherConfirmation},
	} {
		stored, fresh := tagging(), tagging(c.change)
		var want []Aspect
		if c.want != "" {
			want = append(want, c.want)
		}
		if got := Changes(stored, fresh, []string{"red"}); !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
		before, after := stored.Steps[1], fresh.Steps[len(fresh.Steps)-1]
		shown := len(RequestChanges(before, after))+len(ConfirmationChanges(before, after)) > 0
		if c.want != "" && c.want != OtherStart && c.want != OtherSignIn && !shown {
			t.Errorf("%s: a diff would not show it", name)
		}
	}
}

func TestAValueThatIsTooShortToFindIsNoOtherConfirmation(t *testing.T) {
	if got := Changes(tagging(), tagging(notShowingTheValue), []string{"7"}); got != nil {
		t.Errorf("taught again with a short value: %v", got)
	}
	if got := Changes(tagging(notShowingTheValue), tagging(), []string{"red"}); got != nil {
		t.Errorf("taught again with a long one: %v", got)
	}
}

func TestAnEffectOfTheFirstReleaseChangesOnlyWithItsWriteOrAllItsNotices(t *testing.T) {
	released := tagging(unstudied, func(_ *Script, e *Effect) {
		e.Signs, e.Writes[0].Answer, e.Notices = nil, nil, []string{"Welcome", "Added # tag to Kim"}
	})
	for want, fresh := range map[Aspect]Script{"": tagging(), OtherWrite: tagging(sendingTo("/v2/tags")), OtherConfirmation: tagging(saying("Filed"))} {
		got := Changes(released, fresh, []string{"red"})
		if want == "" && got != nil || want != "" && !slices.Equal(got, []Aspect{want}) {
			t.Errorf("got %v, want %q", got, want)
		}
	}
}

func TestRefreshingForgetsNothing(t *testing.T) {
	stored := tagging().Steps
	slower := tagging(func(_ *Script, e *Effect) { e.SettlesMS = 90 }).Steps
	logged := tagging(func(s *Script, _ *Effect) { s.Steps[0].Effect, s.Steps[1].Effect = nil, nil }).Steps
	for name, c := range map[string]struct{ fresh, want []Step }{
		"a fresher effect": {slower, slower},
		"an action log":    {logged, stored},
		"no contract":      {tagging(unstudied).Steps, stored},
	} {
		if diff := cmp.Diff(c.want, Refreshed(stored, c.fresh)); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestANewConfirmationKeepsTheContractOfTheSameWrite(t *testing.T) {
	former := *tagging().Steps[1].Effect
	unredirected := func(_ *Script, e *Effect) { e.Writes[0].Answer.Redirected = false }
	got := tagging(unstudied, saying("Filed"), unredirected).Steps[1].Effect.WithContractsOf(former)
	if diff := cmp.Diff(*tagging(saying("Filed"), unredirected).Steps[1].Effect, got); diff != "" {
		t.Error(diff)
	}
	if other := tagging(unstudied, sendingTo("/v2/tags")).Steps[1].Effect.WithContractsOf(former); other.Writes[0].HasContract() {
		t.Error("another write took the contract")
	}
}
