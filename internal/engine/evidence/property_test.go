package evidence

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"rote/internal/engine/observed"
)

// language has a site's words. Each format takes the value or two counts.
type language struct{ saved, unsaved, counted, open, shut, tip string }

var languages = []language{
	{"%s was saved.", "%s was not saved.", "%d of %d lines taken", "Open", "Closed", "Try our app"},
	{"%s wurde gespeichert.", "%s wurde nicht gespeichert.", "%d von %d Zeilen übernommen", "Offen", "Erledigt", "Neu: unsere App"},
	{"%sを保存しました。", "%sを保存しませんでした。", "%d件中%d件を取り込みました", "未対応", "完了", "アプリもあります"},
	{"%s kaydedildi.", "%s kaydedilemedi.", "%d / %d satır alındı", "Açık", "Kapalı", "Uygulamayı deneyin"},
}

// site is a generated page, with the signs that it gives and what one run finds on it.
type site struct {
	language
	// message is the kind of the text that confirms. row is what becomes of the input's row: "added", "gone", "changed" or nothing.
	message          observed.TextKind
	row              string
	counts, byScript bool
	flag             string

	value  string
	others []string
	lines  int
	// The rest are the changes.
	tidied, hasTip, answerGrows                                    bool
	saysOtherwise, saysNothing, namesAnother, rowAsBefore, alerted bool
	takenLess                                                      int
	flagFalse, listsErrors, notRedirected                          bool
}

func (s site) table(state string, withOwn bool) []observed.Text {
	var cells []string
	for _, other := range s.others {
		cells = append(cells, other, s.open)
	}
	if withOwn {
		cells = append(cells, s.shownValue(s.row == "added"), state)
	}
	return rows(cells...)
}

func (s site) shownValue(anew bool) string {
	if s.tidied && anew {
		return strings.ToLower(strings.NewReplacer(" ", "-", "'", "’").Replace(s.value))
	}
	return s.value
}

func (s site) scene() scene {
	c := scene{value: s.value, before: s.table(s.open, s.row == "gone" || s.row == "changed")}
	switch c.after = c.before; {
	case s.rowAsBefore:
	case s.row == "added":
		c.after = s.table(s.open, true)
	case s.row == "gone":
		c.after = s.table("", false)
	case s.row == "changed":
		c.after = s.table(s.shut, true)
	}
	c.after = append(s.words(), c.after...)
	switch {
	case s.byScript:
		c.answer = s.answer()
	case !s.notRedirected:
		c.lands = "/new"
	}
	return c
}

func (s site) words() []observed.Text {
	format, value := s.saved, s.shownValue(true)
	if s.saysOtherwise {
		format = s.unsaved
	}
	if s.namesAnother {
		value += " Junior"
	}
	var words []observed.Text
	if !s.saysNothing {
		words = append(words, observed.Text{Text: fmt.Sprintf(format, value), Kind: s.message, Place: 1})
	}
	if s.counts {
		words = append(words, observed.Text{Text: fmt.Sprintf(s.counted, s.lines-s.takenLess, s.lines), Kind: s.message, Place: 5})
	}
	if s.hasTip {
		words = append(words, observed.Text{Text: s.tip, Place: 6})
	}
	if s.alerted {
		words = append(words, observed.Text{Text: s.tip, Kind: observed.AlertText, Place: 7})
	}
	return words
}

func (s site) answer() string {
	more := ""
	if s.answerGrows {
		more += `,"trace":"7f3a","note":"` + s.tip + `"`
	}
	if s.listsErrors {
		more += `,"x":[{"y":"` + fmt.Sprintf(s.unsaved, "It") + `"}]`
	}
	return fmt.Sprintf(`{%q:%t,"id":%d%s}`, s.flag, !s.flagFalse, 1000+s.lines, more)
}

// siteChange is one thing that may differ in a replay. apply reports whether the site has anything to change so.
type siteChange struct {
	name     string
	harmless bool
	apply    func(*site) bool
}

var siteChanges = []siteChange{
	{"nothing", true, func(*site) bool { return true }},
	{"the value is tidied", true, func(s *site) bool { s.tidied = true; return true }},
	{"a tip appears", true, func(s *site) bool { s.hasTip = true; return true }},
	{"the answer has more fields", true, func(s *site) bool { s.answerGrows = true; return s.byScript }},
	{"the message is negated", false, func(s *site) bool { s.saysOtherwise = true; return true }},
	{"the message is gone", false, func(s *site) bool { s.saysNothing = true; return true }},
	{"the message names another", false, func(s *site) bool { s.namesAnother = true; return true }},
	{"the row is as before", false, func(s *site) bool { s.rowAsBefore = true; return s.row != "" }},
	{"an alert appears", false, func(s *site) bool { s.alerted = true; return true }},
	{"fewer lines are taken", false, func(s *site) bool { s.takenLess = 1; return s.counts }},
	{"no line is taken", false, func(s *site) bool { s.takenLess = s.lines; return s.counts }},
	{"the flag is false", false, func(s *site) bool { s.flagFalse = true; return s.byScript }},
	{"the answer lists errors", false, func(s *site) bool { s.listsErrors = true; return s.byScript }},
	{"there is no redirect", false, func(s *site) bool { s.notRedirected = true; return !s.byScript }},
}

func oneOf[T any](random *rand.Rand, all ...T) T { return all[random.IntN(len(all))] }

// withRecords gives a site another value, other rows and other counts.
func (s site) withRecords(random *rand.Rand) site {
	names := []string{"Ida Berg", "O'Neil", "Zoë Müller", "山田商店", "Desk 12", "a@b.example", "Åsa & Co", "Kim", "north.star"}
	random.Shuffle(len(names), func(i, k int) { names[i], names[k] = names[k], names[i] })
	s.value, s.others, s.lines = names[0], names[1:1+random.IntN(6)], 2+random.IntN(9)
	return s
}

func TestAChangeOfMeaningAlwaysFailsAndAHarmlessOneNever(t *testing.T) {
	tried := map[string]int{}
	for seed := range uint64(800) {
		random := rand.New(rand.NewPCG(seed, 1))
		taught := site{
			language: oneOf(random, languages...), message: oneOf(random, "", observed.NoticeText, observed.AlertText, observed.BoxText),
			row: oneOf(random, "", "added", "gone", "changed"), counts: oneOf(random, true, false), byScript: oneOf(random, true, false),
			flag: oneOf(random, "ok", "gespeichert", "成功"),
		}.withRecords(random)
		now, change := taught.withRecords(random), oneOf(random, siteChanges...)
		if !change.apply(&now) {
			continue
		}
		tried[change.name]++
		got := verdictOn(t, taught.scene(), now.scene())
		if strings.HasPrefix(got, "untaught") || (got == "done") != change.harmless {
			t.Errorf("seed %d, %s: %s\ntaught %v\nnow    %v", seed, change.name, got, taught.scene(), now.scene())
		}
	}
	if len(tried) != len(siteChanges) {
		t.Errorf("only these changes were tried: %v", tried)
	}
}
