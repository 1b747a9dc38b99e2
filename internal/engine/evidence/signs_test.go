package evidence

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"rote/internal/engine/observed"
	"rote/internal/model/skill"
)

func TestSigns(t *testing.T) {
	const done = "done"
	script := func(value string, before []observed.Text, after ...[]observed.Text) scene {
		return scene{value: value, answer: "{}", before: before, after: slices.Concat(after...)}
	}
	posted := func(value, lands string, fields []observed.ShownField, after ...observed.Text) scene {
		return scene{value: value, lands: lands, fields: typedField, fieldsAfter: fields, after: after}
	}
	saved, list := texts(notice("Saved")), rows("Kim", "Open", "Lee", "Open")
	var fullPage, article []observed.Text
	for i := range 10 {
		fullPage = append(fullPage, observed.Text{Text: "Member " + strconv.Itoa(i), Kind: observed.RowText, Row: i + 1, Place: 10})
		article = append(article, observed.Text{Text: "Paragraph " + strings.Repeat("x", i+1), Place: 20})
	}
	boxed := func(words string, rest ...observed.Text) []observed.Text {
		return append(texts(observed.Text{Text: words, Kind: observed.BoxText, Place: 4}), rest...)
	}
	// large has a menu, as an application's page does.
	large := func(own ...observed.Text) []observed.Text {
		return append(slices.Repeat(texts(observed.Text{Text: "Menu", Kind: observed.ControlText, Place: 30}), 40), own...)
	}
	otherArticle := slices.Repeat(texts(observed.Text{Text: "Other words", Place: 21}), 9)
	settings := func(value string, after ...observed.Text) scene {
		return scene{value: value, fields: []observed.ShownField{{Key: 1, Filled: true, Preset: true, Edited: true}}, fieldsAfter: keptField, after: after}
	}
	for name, c := range map[string]struct {
		taught, now scene
		want        string
	}{
		"a toast without its row":       {script("Kim", nil, saved, rows("Kim", "New")), script("Lee", nil, saved), "effect_missing"},
		"a row that was there already":  {script("Kim", nil, saved, rows("Kim", "New")), script("Lee", rows("Lee", "New"), saved, rows("Lee", "New")), "effect_missing"},
		"a row on another page":         {script("Kim", nil, saved, rows("Kim", "New")), script("Lee", fullPage, saved, fullPage), done},
		"a toast is not the row":        {script("Kim", nil, texts(notice("Kim saved")), rows("Kim", "New")), script("Lee", nil, texts(notice("Lee saved"))), "effect_missing"},
		"a row that stays":              {script("Kim", list, saved, list[2:]), script("Lee", list, saved, list), "effect_missing"},
		"the last row goes":             {script("Kim", list, list[2:]), script("Lee", list[2:], texts(plain("Nothing here"))), done},
		"the last row went in teaching": {script("Kim", list[:2], texts(plain("Nothing here"))), script("Lee", list, list[:2]), done},
		"a row that keeps its state":    {script("Kim", list, saved, rows("Kim", "Shut", "Lee", "Open")), script("Lee", list, saved, list), "effect_missing"},
		"a row that leaves its list":    {script("Kim", list, saved, rows("Kim", "Shut", "Lee", "Open")), script("Lee", list, saved, list[:2]), done},
		"an alert beside the toast":     {script("Kim", nil, saved), script("Lee", nil, saved, texts(alarm("Zeile 2 fehlt"))), "write_refused"},
		"a second toast":                {script("Kim", nil, saved), script("Lee", nil, saved, texts(notice("同期できません"))), "effect_missing"},
		"a tip beside the toast":        {script("Kim", nil, saved), script("Lee", nil, saved, texts(plain("Try the app"))), done},
		"furniture that is drawn late":  {script("Kim", texts(plain("Start here")), texts(plain("Start here")), rows("Kim", "New")), script("Lee", nil, texts(plain("Start here")), rows("Lee", "New")), done},
		"new words beside furniture":    {script("Kim", texts(plain("Start here")), texts(plain("Start here")), rows("Kim", "New")), script("Lee", texts(plain("Start here")), texts(plain("Start here"), plain("Voll")), rows("Lee", "New")), "effect_missing"},
		"a count that stays":            {script("Kim", texts(plain("Basket (2)")), texts(plain("Basket (3)"))), script("Lee", texts(plain("Basket (7)")), texts(plain("Basket (7)"))), "effect_missing"},
		"a count that moves":            {script("Kim", texts(plain("Basket (2)")), texts(plain("Basket (3)"))), script("Lee", texts(plain("Basket (7)")), texts(plain("Basket (8)"))), done},

		"no redirect":                    {posted("Kim", "/list", nil, plain("Kim")), posted("Lee", "", nil, plain("Lee")), "write_refused"},
		"the form back with new words":   {posted("Kim", "/list", nil, plain("Stored")), posted("Lee", "/new", emptyField, plain("Voll")), "write_refused"},
		"a reworded confirmation":        {posted("Kim", "/list", nil, plain("Stored")), posted("Lee", "/list", nil, plain("All stored")), "effect_missing"},
		"new words under the same title": {posted("Kim", "/list", nil, plain("All members")), posted("Lee", "/list", nil, plain("All members"), observed.Text{Text: "Voll", Place: 8}), "effect_missing"},
		"another word in the address":    {posted("Kim", "/list?stand=gut", nil), posted("Lee", "/list?stand=voll", nil), "write_refused"},
		"another id in the address":      {posted("Kim", "/list?id=4", nil), posted("Lee", "/list?id=9", nil), done},
		"a line beside the status":       {posted("Kim", "/list", nil, notice("Sent"), plain("Payment: approved")), posted("Lee", "/list", nil, notice("Sent"), plain("Payment: declined")), "effect_missing"},
		"other news beside the status":   {posted("Kim", "/list", nil, notice("Sent"), plain("Open until six")), posted("Lee", "/list", nil, notice("Sent"), plain("Closed on Sundays")), done},
		"captions on a large page":       {posted("Kim", "/p/4", nil, large(plain("Plain text"))...), posted("Lee", "/p/9", nil, large(boxed("2 lines")...)...), done},
		"a sentence on a large page":     {posted("Kim", "/list", nil, large(plain("Stored."))...), posted("Lee", "/list", nil, large(plain("Voll."))...), "effect_missing"},
		"a remark on the record's page":  {posted("Kim", "/p/4", nil, large(plain("Kim"))...), posted("Lee", "/p/9", nil, large(boxed("It has odd letters.", plain("Lee"))...)...), done},
		"a box on a full page":           {posted("Kim", "/p/4", nil, boxed("It is stored.", article...)...), posted("Lee", "/p/9", nil, boxed("It is stored.", otherArticle...)...), done},
		"another box on a full page":     {posted("Kim", "/p/4", nil, boxed("It is stored.", article...)...), posted("Lee", "/p/9", nil, boxed("It is held.", article...)...), "effect_missing"},
		"a box where there was none":     {posted("Kim", "/p/4", nil, article...), posted("Lee", "/p/9", nil, boxed("It is held.", article...)...), "effect_missing"},

		"teaching gets its form back": {posted("Kim", "", emptyField, plain("Der Name ist vergeben")), scene{}, "untaught write_refused"},
		"settings come back":          {settings("Kim", plain("Gespeichert")), settings("Lee", plain("Gespeichert")), done},
		"a form for the next entry":   {posted("Kim", "", emptyField, notice("Added")), posted("Lee", "", emptyField, notice("Added")), done},
	} {
		if got := verdictOn(t, c.taught, c.now); got != c.want {
			t.Errorf("%s: %s, want %s", name, got, c.want)
		}
	}
}

func TestAnEffectWithoutSignsIsCheckedByAnyOneOfItsTexts(t *testing.T) {
	for name, c := range map[string]struct {
		notices, shows, warnings []string
		after                    []observed.Text
		want                     string
	}{
		"a notice that has no role":  {[]string{"{{slot:1}} saved"}, nil, nil, texts(plain("Lee saved")), "done"},
		"a notice in several pieces": {[]string{"Issue # created."}, nil, nil, texts(plain("Issue"), plain("#12"), plain("created.")), "done"},
		"one of the texts":           {nil, []string{"Oslo", "{{slot:1}}"}, nil, texts(plain("Lee"), plain("Lyon")), "done"},
		"none of the texts":          {nil, []string{"Oslo", "{{slot:1}}"}, nil, texts(plain("Lyon")), "effect_missing"},
		"a warning that was taught":  {[]string{"Saved"}, nil, []string{"No mail was sent"}, texts(notice("Saved"), alarm("No mail was sent")), "done"},
		"an alert that was not":      {[]string{"Saved"}, nil, nil, texts(notice("Saved"), alarm("No mail was sent")), "write_refused"},
		"a count of none":            {[]string{"# rows saved"}, nil, nil, texts(notice("0 rows saved")), "effect_missing"},
	} {
		effect, _ := scene{value: "Kim", answer: "{}"}.teach(t)
		stored := &skill.Effect{Writes: effect.Writes, Changes: true, Notices: c.notices, Shows: c.shows, Warnings: c.warnings}
		stored.Writes[0].Answer = nil
		if got := outcome(scene{value: "Lee", answer: "{}", after: c.after}.replay(stored)); got != c.want {
			t.Errorf("%s: %s, want %s", name, got, c.want)
		}
	}
}
