package skill_test

import (
	"strings"
	"testing"

	"rote/internal/model/skill"
	"rote/internal/platform/secret"
)

func hiding(name, value string, slots ...string) *skill.Blanker {
	masker := &secret.Masker{}
	masker.Add(value, skill.Reference{Name: name}.String())
	return skill.NewBlanker(slots).Hiding(map[string]string{name: value}, masker)
}

func TestASecretIsOneSegmentOfAPath(t *testing.T) {
	const page = "http://a.test/"
	for value, spelled := range map[string]string{"made/up key": "made/up%20key", "made?up/key": "made?up/key", "made;up#key": "made;up#key", "madeup": "madeup"} {
		b, address := hiding("key", value), page+"keys/"+spelled+"/edit"
		path := b.Path(address, page)
		if path.Pattern != "/keys/*/edit" || !path.Matches(b.Fold(address), page) {
			t.Errorf("%s: %s", value, path.Pattern)
		}
		if got := b.URL(address); got != page+"keys/{{secret:key}}/edit" {
			t.Errorf("%s: %s", value, got)
		}
	}
	if stored := (skill.Path{Pattern: "/keys/*/*"}); !stored.Matches(hiding("key", "made1/up2").Fold(page+"keys/made1/up2"), page) {
		t.Error("a pattern with a segment for each part does not match")
	}
}

func TestASlotDoesNotCutASecretInTwo(t *testing.T) {
	if got := hiding("key", "acme/madeup", "acme").Step(skill.Step{Value: "acme acme/madeup"}).Value; got != "{{slot:1}} {{secret:key}}" {
		t.Error(got)
	}
	if got := hiding("user", "ann", "ask ann").Step(skill.Step{Value: "ask ann"}).Value; got != "{{slot:1}}" {
		t.Error(got)
	}
}

func TestATargetKeepsOnlyWhatMayBeASecretByChance(t *testing.T) {
	for _, c := range []struct{ value, name, want string }{
		{"password", "Password", "Password"},
		{"made/up/key", "Copy made/up/key", "Copy {{secret:key}}"},
		{"made/up/key", `Copy made\/up\/key`, "Copy " + secret.Hidden},
	} {
		b, target := hiding("key", c.value), &skill.Target{Name: c.name}
		if got := b.Target(skill.Step{}, target, false).Name; got != c.want || b.LosesTarget(target) != strings.Contains(got, secret.Hidden) {
			t.Errorf("%s: %s", c.name, got)
		}
	}
}

func TestBlankingText(t *testing.T) {
	for _, c := range []struct{ slots, typed, want string }{
		{"Bob", "Dear Bob, Bobby and JimBob", "Dear {{slot:1}}, Bobby and JimBob"},
		{"York|New York", "New York or York", "{{slot:2}} or {{slot:1}}"},
		{"5", "5 of 15, 5.50, 1,5 and 2026-5-1", "{{slot:1}} of 15, 5.50, 1,5 and 2026-5-1"},
		{"Иван", "Иван, Иванов", "{{slot:1}}, Иванов"},
		{"太郎", "太郎さん", "{{slot:1}}さん"},
		{"pw", "{{secret:pw}} pw", "{{secret:pw}} {{slot:1}}"},
		{"x", "{{slot:1}}", "{{brace}}slot:1}}"},
	} {
		if got := skill.NewBlanker(strings.Split(c.slots, "|")).Step(skill.Step{Value: c.typed}).Value; got != c.want {
			t.Errorf("%q: %q", c.typed, got)
		}
	}
}

func TestBlankingAndFillingAddresses(t *testing.T) {
	for _, c := range []struct{ taught, address, value, want string }{
		{"shop", "http://shop.test/shop/shops?shop=shop#shop", "a/b &c", "http://shop.test/a%2Fb%20&c/shops?shop=a%2Fb%20%26c"},
		{"red hat", "http://a.test/?q=big+red+hat&x=a+b", "é", "http://a.test/?q=big%20%C3%A9&x=a+b"},
		{"docs/a b", "http://a.test/docs/a%20b/edit", "x/y?", "http://a.test/x/y%3F/edit"},
		{"7", "http://a.test:7/#/orders/7", "8", "http://a.test:7/#/orders/8"},
	} {
		if got := (skill.Values{Slots: []string{c.value}}).FillURL(skill.NewBlanker([]string{c.taught}).URL(c.address)); got != c.want {
			t.Errorf("%s: %s", c.address, got)
		}
	}
}

func TestOnlyTheTeacherCanNameASecret(t *testing.T) {
	values := skill.Values{Slots: []string{"{{secret:pw}}"}, Secret: func(skill.Reference) string { return "made up" }}
	fromPage := skill.NewBlanker(nil).Target(skill.Step{}, &skill.Target{Name: "{{secret:pw}}"}, false).Name
	for template, want := range map[string]string{"{{secret:pw}}": "made up", "{{slot:1}}": "{{secret:pw}}", fromPage: "{{secret:pw}}"} {
		if got := values.Fill(template); got != want {
			t.Errorf("%s: %s", template, got)
		}
	}
	if got := values.FillURL("/?k={{secret:pw}}"); got != "/?k=made%20up" {
		t.Errorf("in an address: %s", got)
	}
}

func TestATypedValueNamesOnlyWhatItBroughtUp(t *testing.T) {
	b := hiding("user", "made-up-name", "Save")
	b.Done(b.Step(skill.Step{Action: skill.Fill, Value: "Save"}))
	for offered, want := range map[bool]string{true: "{{slot:1}}", false: "Save"} {
		target := &skill.Target{Name: "Save", Within: []skill.Scope{{Kind: skill.InRow, Keys: []skill.Key{{Text: "Save by made-up-name"}}}}}
		got := b.Target(skill.Step{Action: skill.Click}, target, offered)
		if got.Name != want || got.Within[0].Keys[0].Text != "{{slot:1}} by {{secret:user}}" || skill.HasSlot(target.Within[0].Keys[0].Text) {
			t.Errorf("offered %v: %s", offered, got)
		}
	}
}
