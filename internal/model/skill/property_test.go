package skill_test

import (
	"flag"
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"rote/internal/model/skill"
)

// TestMain sets rapid's defaults. -rapid.seed and -rapid.checks on the command line still win.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "1000", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

var (
	plainWords = strings.Fields("please the a an and then to can you plan export Order 5 -5 1,500 $ % é straße заказ 删除 请 thanks hi")
	oddPieces  = append(strings.Fields(`" ' “ ” „ « » ‘ ’ 「 」 ＂ . , ! = : … 。 ( ) http://Shop.test/A?b=1 {{secret:pw}} "x" İ ﬁ 을`), " ", " ", " ", "\n", "\u200b")
)

func TestSignatureIsStable(t *testing.T) {
	pieces := rapid.SliceOfN(rapid.OneOf(rapid.SampledFrom(plainWords), rapid.SampledFrom(oddPieces)), 1, 14)
	rapid.Check(t, func(t *rapid.T) {
		task, err := skill.ParseTask(strings.Join(pieces.Draw(t, "pieces"), ""))
		if err != nil {
			return
		}
		for _, text := range []string{task.Signature, task.Wording} {
			if again, _ := skill.ParseTask(text); again.Signature != task.Signature || len(again.Slots) != len(task.Slots) {
				t.Fatalf("%+v, read again from %q, is %+v", task, text, again)
			}
		}
	})
}

func TestSignatureIgnoresCaseSpacingAndValues(t *testing.T) {
	value, space := rapid.StringMatching(`[\pL\d .,'!{}]{0,12}`), rapid.SampledFrom([]string{" ", "  ", "\t", "\n", "\u00a0", "\u3000"})
	rapid.Check(t, func(t *rapid.T) {
		plain, varied := "do", "Do"
		for _, word := range rapid.SliceOfN(rapid.SampledFrom(append([]string{skill.Blank}, plainWords...)), 0, 10).Draw(t, "words") {
			plain += " " + word
			if word == skill.Blank {
				word = "“" + value.Draw(t, "value") + "”"
			} else if rapid.Bool().Draw(t, "upper") {
				word = strings.ToUpper(word)
			}
			varied += space.Draw(t, "space") + word
		}
		a, _ := skill.ParseTask(plain)
		if b, err := skill.ParseTask(varied); err != nil || a.Signature != b.Signature {
			t.Fatalf("%q and %q, %v", a.Signature, b.Signature, err)
		}
	})
}

func TestAnyTextIsATaskOrAFault(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		task, err := skill.ParseTask(rapid.String().Draw(t, "text"))
		if (err == nil) == (task.Signature == "") {
			t.Fatalf("%+v, %v", task, err)
		}
	})
}

func TestBlankingThenFillingGivesTheText(t *testing.T) {
	text := rapid.Map(rapid.SliceOfN(rapid.SampledFrom([]string{"a", "b", "1", " ", "{", "}", "{{", "}}", "slot:", "{{slot:1}}", "{{brace}}", "é"}), 0, 8),
		func(pieces []string) string { return strings.Join(pieces, "") })
	rapid.Check(t, func(t *rapid.T) {
		slots, typed := rapid.SliceOfN(text, 0, 3).Draw(t, "slots"), text.Draw(t, "typed")
		template := skill.NewBlanker(slots).Step(skill.Step{Action: skill.Fill, Value: typed}).Value
		if got := (skill.Values{Slots: slots}).Fill(template); got != typed {
			t.Fatalf("%q became %q, and then %q", typed, template, got)
		}
	})
}

func TestTrustFollowsTheTable(t *testing.T) {
	type move struct {
		to      string
		verdict skill.Verdict
	}
	table := map[string]map[bool]move{
		"probation":      {true: {"trusted", skill.Promoted}, false: {"quarantine", skill.Quarantined}},
		"trusted":        {true: {"trusted", skill.Counted}, false: {"trusted missed", skill.Kept}},
		"trusted missed": {true: {"trusted", skill.Counted}, false: {"probation", skill.Demoted}},
		"quarantine":     {true: {"quarantine", skill.NoVerdict}, false: {"quarantine", skill.NoVerdict}},
	}
	rapid.Check(t, func(t *rapid.T) {
		s, model, counts := skill.Skill{Rev: 1, State: skill.Probation}, "probation", map[bool]int{}
		for _, event := range rapid.SliceOfN(rapid.SampledFrom([]string{"ok", "fail", "late", "revise", "release"}), 0, 30).Draw(t, "events") {
			got, want := skill.NoVerdict, move{model, skill.NoVerdict}
			switch {
			case event == "late":
				got = s.Count(s.Rev-1, rapid.Bool().Draw(t, "ok"))
			case event == "revise":
				s.Revise()
				want.to, counts = "probation", map[bool]int{}
			case event == "release" && model == "quarantine":
				s.Release()
				want.to = "probation"
			case event != "release":
				if got, want = s.Count(s.Rev, event == "ok"), table[model][event == "ok"]; want.verdict != skill.NoVerdict {
					counts[event == "ok"]++
				}
			}
			if model = want.to; got != want.verdict || !strings.HasPrefix(model, string(s.State)) || s.Replays != counts[true] || s.Fails != counts[false] {
				t.Fatalf("after %s: %s and %+v, want %+v and %v", event, got, s, want, counts)
			}
		}
	})
}
