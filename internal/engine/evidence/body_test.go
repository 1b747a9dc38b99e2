package evidence

import (
	"fmt"
	"strings"
	"testing"
)

func TestAnAnswersBodyCounts(t *testing.T) {
	for name, c := range map[string]struct {
		taught, now, want string
		// exists is set if the page lists the record before the write.
		exists bool
	}{
		"the same flag":                  {`{"ok":true,"id":4}`, `{"ok":true,"id":90}`, "done", false},
		"a flag under any name":          {`{"erfolg":true}`, `{"erfolg":false}`, "write_refused", false},
		"a flag that was false":          {`{"fehler":false}`, `{"fehler":true}`, "write_refused", false},
		"a status word":                  {`{"stand":"gebucht"}`, `{"stand":"abgelehnt"}`, "write_refused", false},
		"a word that follows the input":  {`{"label":"kim"}`, `{"label":"lee"}`, "done", false},
		"a list of errors":               {`{"data":{"add":{"id":4}}}`, `{"data":{"add":{"id":5}},"probleme":[{"text":"Das Konto ist voll"}]}`, "write_refused", false},
		"a list that was empty":          {`{"done":true,"notes":[]}`, `{"done":true,"notes":["The name is taken"]}`, "write_refused", false},
		"an error that was null":         {`{"id":4,"why":null}`, `{"id":5,"why":"上限に達しました"}`, "write_refused", false},
		"no record":                      {`{"made":{"id":4,"name":"Kim"}}`, `{"made":null,"grund":"voll"}`, "write_refused", false},
		"words after silence":            {`{}`, `{"error":"quota"}`, "write_refused", false},
		"a count of none":                {`{"rows":1}`, `{"rows":0}`, "write_refused", false},
		"a code that was zero":           {`{"code":0}`, `{"code":4001}`, "write_refused", false},
		"a code that repeats the status": {`{"code":200}`, `{"code":500}`, "write_refused", false},
		"a plain word":                   {`OK`, `LOCKED`, "write_refused", false},
		"a page in place of data":        {`{"id":4}`, `<h1>Anmelden</h1>`, "write_refused", false},
		"another sentence":               {`{"text":"Kim is stored"}`, `{"text":"Lee is waiting"}`, "effect_missing", false},
		"the same sentence":              {`{"text":"Kim is stored"}`, `{"text":"Lee is stored"}`, "done", false},
		"fields that a new version adds": {`{"ok":true}`, `{"ok":true,"trace":"9f2c","tip":"Try the app","cached":false}`, "done", false},
		"a token and a time":             {`{"key":"qXzTw","at":"2031-03-04T09:00Z"}`, `{"key":"bbKLp","at":"2031-04-05T10:00Z"}`, "done", false},
		"ids as keys":                    {`{"17":{"ok":true}}`, `{"905":{"ok":true}}`, "done", false},
		"a record's own flags and words": {`{"id":4,"name":"Kim","vip":true,"tier":"gold"}`, `{"id":5,"name":"Lee","vip":false,"tier":"plain"}`, "done", true},
		"a record inside a report":       {`{"done":true,"who":{"name":"Kim","vip":true,"debts":0}}`, `{"done":true,"who":{"name":"Lee","vip":false,"debts":3}}`, "done", true},
		"a report around a record":       {`{"done":true,"who":{"name":"Kim","vip":true,"debts":0}}`, `{"done":false,"who":{"name":"Lee","vip":true,"debts":0}}`, "write_refused", true},
		"a report in place of a record":  {`{"id":4,"name":"Kim","vip":true}`, `{"grund":"gesperrt"}`, "write_refused", true},
		"a receipt":                      {`{"name":"Kim","stand":"gebucht"}`, `{"name":"Lee","stand":"gesperrt"}`, "write_refused", true},
		"a total deep in a long answer":  {`{"r":{"a":{"b":"","c":"","d":"","e":"","f":""},"more":{"left":1,"g":"","h":"","i":""}}}`, `{"r":{"more":{"left":0}}}`, "done", false},
		"other rows":                     {`{"all":[{"name":"Ann","vip":true}]}`, `{"all":[{"name":"Bo","vip":false},{"name":"Cy","vip":true}]}`, "done", false},
		"a word of several parts":        {`{"r":"saveDone"}`, `{"r":"saveFailed"}`, "effect_missing", false},
		"an abbreviation":                {`{"r":"I.O."}`, `{"r":"N.I.O."}`, "effect_missing", false},
		"a code of zeros":                {`{"rc":"0000"}`, `{"rc":"0000"}`, "done", false},
		"a code that had zeros":          {`{"rc":"S000"}`, `{"rc":"E102"}`, "write_refused", false},
		"somebody else's value":          {`{"name":"Kim","rev":2}`, `{"name":"Ann Roe","rev":3}`, "effect_missing", false},
		"a value that was made unique":   {`{"name":"Kim","rev":2}`, `{"name":"Lee (2)","rev":3}`, "done", false},
		"a lone sentence on a record":    {`{"text":"Es ist gesichert"}`, `{"text":"Es ist nicht gesichert"}`, "effect_missing", true},
		"teaching is refused":            {`{"ok":false}`, `{"ok":false}`, "untaught write_refused", false},
	} {
		taught, now := scene{value: "Kim", answer: c.taught, after: texts(notice("Saved"))}, scene{value: "Lee", answer: c.now, after: texts(notice("Saved"))}
		if c.exists {
			taught.before, now.before = rows("Kim", "Oslo", "Lee", "Lyon"), rows("Kim", "Oslo", "Lee", "Lyon")
			taught.after, now.after = append(taught.after, taught.before...), append(now.after, now.before...)
		}
		if got := verdictOn(t, taught, now); got != c.want {
			t.Errorf("%s: %s, want %s", name, got, c.want)
		}
	}
}

func TestAPageMayTakeBackWhatASmallRecordDenies(t *testing.T) {
	list := rows("Kim", "Oslo", "Lee", "Lyon")
	shown := append(texts(notice("Saved")), list...)
	effect, _ := scene{value: "Kim", before: list, after: shown, answer: `{"id":4,"name":"Kim","gesichert":true}`}.teach(t)
	for flag, doubted := range map[string]bool{"true": false, "false": true} {
		now := scene{value: "Lee", before: list, after: shown, answer: `{"id":5,"name":"Lee","gesichert":` + flag + `}`}
		j, step, _ := now.begin(effect)
		seen := &Observation{Activity: now.activity(), Watch: NewWatch(), Drawn: new(true)}
		if err := j.CheckActivity(step, seen); err != nil || seen.Watch.doubted != doubted {
			t.Errorf("with %s, it doubts: %t (%v)", flag, seen.Watch.doubted, err)
		}
	}
}

func TestAScriptsWriteThatIsSentOnToAPageIsRefused(t *testing.T) {
	effect, _ := scene{value: "Kim", answer: "{}"}.teach(t)
	now := scene{value: "Lee", answer: "<h1>Anmelden</h1>"}
	j, step, _ := now.begin(effect)
	seen := &Observation{Activity: now.activity(), Watch: NewWatch(), Drawn: new(true)}
	seen.Activity.Requests[0].Redirected = true
	if err := j.CheckActivity(step, seen); err == nil || !strings.Contains(err.Error(), "on to another page") {
		t.Errorf("got %v", err)
	}
}

func TestARefusalHoldsTheAnswersWords(t *testing.T) {
	effect, _ := scene{value: "Kim", answer: `{"ok":true}`}.teach(t)
	err := scene{value: "Lee", answer: `{"ok":false,"why":"The plan is full"}`}.replay(effect)
	if err == nil || !strings.Contains(err.Error(), "why: The plan is full") {
		t.Errorf("got %v", err)
	}
}

func TestNoRecordsValueIsLearned(t *testing.T) {
	list := rows("Kim", "Oslo", "Lee", "Lyon")
	effect, _ := scene{value: "Kim", before: list, after: append(texts(notice("Kim of Oslo was paid")), list...), answer: `{"name":"Kim","town":"Oslo","tier":"gold"}`}.teach(t)
	stored := fmt.Sprint(*effect.Signs, *effect.Writes[0].Answer, effect.Notices, effect.Shows)
	if strings.Contains(stored, "Oslo") || strings.Contains(stored, "gold") || !strings.Contains(stored, "was paid") {
		t.Errorf("it stores %s", stored)
	}
}
