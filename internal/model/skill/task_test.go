package skill_test

import (
	"slices"
	"strings"
	"testing"

	"rote/internal/model/skill"
	"rote/internal/platform/fault"
)

func parse(t *testing.T, text string) skill.Task {
	t.Helper()
	task, err := skill.ParseTask(text)
	if err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	return task
}

func TestSlots(t *testing.T) {
	longest := strings.Repeat("é", skill.MaxSlotLength)
	for text, want := range map[string][]string{
		`Move "a" to 'b' and “c”`:                 {"a", "b", "c"},
		`Suche „rote Hüte“ und »Mützen«`:          {"rote Hüte", "Mützen"},
		`Cherche « l'été »`:                       {"l'été"},
		`「赤い靴」を検索`:                                {"赤い靴"},
		`ユーザー"太郎"を削除`:                             {"太郎"},
		`'신발'을 검색`:                                {"신발"},
		`Find 'O'Brien' in Ann's list`:            {"O'Brien"},
		`Post “say "hi"”`:                         {`say "hi"`},
		`Order a 27" screen for "Ann"`:            {"Ann"},
		`Clear it with ""`:                        {""},
		`Post "` + longest + `"`:                  {longest},
		`Post "` + longest + `x"`:                 nil,
		`Don't touch the users' or admins' files`: nil,
		`Sign in with "{{secret:pw}}"`:            nil,
		`Find "unclosed`:                          nil,
	} {
		task := parse(t, text)
		if !slices.Equal(task.Slots, want) {
			t.Errorf("%s: slots %q", text, task.Slots)
		}
		if again := parse(t, skill.Phrase(task.Wording, task.Slots)); !slices.Equal(again.Slots, want) || again.Signature != task.Signature {
			t.Errorf("%s: phrased again, it is %+v", text, again)
		}
	}
}

func TestRefusedTasks(t *testing.T) {
	for _, text := range []string{"", " \n", "?!…", "Could you please?", "\u200b", "a\x00", "a\xff", strings.Repeat("a", skill.MaxTaskLength+1)} {
		if _, err := skill.ParseTask(text); !fault.Is(err, fault.KindInvalid) {
			t.Errorf("%.20q: %v", text, err)
		}
	}
}

func TestSameSignatures(t *testing.T) {
	for _, wordings := range [][]string{
		{"Create invoice", "Create an invoice.", "Hi, could you kindly create the invoice? Thanks so much!", "I'd like to create an invoice, please"},
		{"Pay and leave", "Pay, then leave", "Pay; and then leave"},
		{"Straße löschen", "Bitte STRASSE lo\u0308schen!"},
		{"Borrar pedido", "¡Borrar pedido, por favor!"},
		{"Удали счёт", "Пожалуйста, удали счёт"},
		{"导出订单5然后退出", "请导出 订单 ５，然后退出。谢谢！"},
		{"احذف الطلب", "\u200fاحذف الطلب؟"},
		{"Add 20% or 5€ if n>=3", "Add 20\u00a0% or 5 € if n >= 3"},
		{"Open https://shop.test", "open HTTPS://Shop.Test/."},
	} {
		for _, other := range wordings[1:] {
			if a, b := parse(t, wordings[0]).Signature, parse(t, other).Signature; a != b {
				t.Errorf("%q is not %q", b, a)
			}
		}
	}
}

func TestDifferentSignatures(t *testing.T) {
	long := strings.Repeat("x", skill.MaxSlotLength)
	for _, pair := range [][2]string{
		{"Add an A record", "Add a record"}, {"Delete the A record", "Delete the record"}, {"Delete A records", "Delete records"},
		{"Move A to B", "Move to B"}, {"Pay .5", "Pay 5"}, {"Book 9:30", "Book 9 30"}, {"Add +3", "Add 3"}, {"Show n != 0", "Show n = 0"},
		{"Send thanks", "Send"}, {"Delete .env", "Delete env"}, {"请假", "假"}, {"Ouvre où", "Ouvre ou"}, {"Sell 5m²", "Sell 5m2"},
		{"Do not publish", "Do publish"}, {"React with 👍", "React with 👎"}, {"Open http://a.test/A", "Open http://a.test/a"},
		{"Open http://a.test/?n=1", "Open http://a.test/?n=2"}, {"Use {{secret:A}}", "Use {{secret:a}}"}, {`Tag "a" "b"`, `Tag "a"`},
		{`Post "` + long + `a"`, `Post "` + long + `A"`},
	} {
		if a := parse(t, pair[0]).Signature; a == parse(t, pair[1]).Signature {
			t.Errorf("%q are both %q", pair, a)
		}
	}
}
