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
	routed := func(value, lands string, status int) scene {
		return scene{value: value, answer: "{}", lands: lands, status: status, after: rows(value, "New")}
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
	items := func(words ...string) (list []observed.Text) {
		for i, item := range words {
			list = append(list, observed.Text{Text: item, Kind: observed.RowText, Row: i + 1, Place: 30})
		}
		return list
	}
	titled := func(title string, above ...observed.Text) []observed.Text {
		return slices.Concat(above, texts(observed.Text{Text: title, Kind: observed.HeadingText, Place: 5}), article, article, article)
	}
	panel := append(texts(observed.Text{Text: "Shortcuts", Kind: observed.HeadingText, Place: 40}), large()[:4]...)
	created := func(after ...observed.Text) scene {
		return scene{value: "Ida", answer: "{}", status: 201, before: list, after: after}
	}
	otherArticle := slices.Repeat(texts(observed.Text{Text: "Other words", Place: 21}), 9)
	settings := func(value string, after ...observed.Text) scene {
		return scene{value: value, fields: []observed.ShownField{{Key: 1, Filled: true, Preset: true, Edited: true}}, fieldsAfter: keptField, after: after}
	}
	for name, c := range map[string]struct {
		taught, now scene
		want        string
	}{
		"a panel that is drawn late":     {script("Kim", list, list), script("Lee", list, list, panel), done},
		"a sentence beside such a panel": {script("Kim", list, list), script("Lee", list, list, panel, texts(plain("No room is left."))), "effect_missing"},
		"a caption with a few buttons":   {script("Kim", list, list), script("Lee", list, list, panel[:4]), "effect_missing"},
		"a caption after a 201":          {created(list...), created(slices.Concat(list, panel[:2])...), done},
		"a toast without its row":        {script("Kim", nil, saved, rows("Kim", "New")), script("Lee", nil, saved), "effect_missing"},
		"a row that was there already":   {script("Kim", nil, saved, rows("Kim", "New")), script("Lee", rows("Lee", "New"), saved, rows("Lee", "New")), "effect_missing"},
		"a row on another page":          {script("Kim", nil, saved, rows("Kim", "New")), script("Lee", fullPage, saved, fullPage), done},
		"a toast is not the row":         {script("Kim", nil, texts(notice("Kim saved")), rows("Kim", "New")), script("Lee", nil, texts(notice("Lee saved"))), "effect_missing"},
		"a row that stays":               {script("Kim", list, saved, list[2:]), script("Lee", list, saved, list), "effect_missing"},
		"the last row goes":              {script("Kim", list, list[2:]), script("Lee", list[2:], texts(plain("Nothing here"))), done},
		"the last row went in teaching":  {script("Kim", list[:2], texts(plain("Nothing here"))), script("Lee", list, list[:2]), done},
		"a row that keeps its state":     {script("Kim", list, saved, rows("Kim", "Shut", "Lee", "Open")), script("Lee", list, saved, list), "effect_missing"},
		"a row that leaves its list":     {script("Kim", list, saved, rows("Kim", "Shut", "Lee", "Open")), script("Lee", list, saved, list[:2]), done},
		"an alert beside the toast":      {script("Kim", nil, saved), script("Lee", nil, saved, texts(alarm("Zeile 2 fehlt"))), "write_refused"},
		"a second toast":                 {script("Kim", nil, saved), script("Lee", nil, saved, texts(notice("同期できません"))), "effect_missing"},
		"a tip beside the toast":         {script("Kim", nil, saved), script("Lee", nil, saved, texts(plain("Try the app"))), done},
		"furniture that is drawn late":   {script("Kim", texts(plain("Start here")), texts(plain("Start here")), rows("Kim", "New")), script("Lee", nil, texts(plain("Start here")), rows("Lee", "New")), done},
		"new words beside furniture":     {script("Kim", texts(plain("Start here")), texts(plain("Start here")), rows("Kim", "New")), script("Lee", texts(plain("Start here")), texts(plain("Start here"), plain("Voll")), rows("Lee", "New")), "effect_missing"},
		"an address that lags":           {routed("Kim", "/people/7", 201), routed("Lee", "", 201), done},
		"an address that stays":          {routed("Kim", "/people/7", 200), routed("Lee", "", 200), "effect_missing"},
		"a count that stays":             {script("Kim", texts(plain("Basket (2)")), texts(plain("Basket (3)"))), script("Lee", texts(plain("Basket (7)")), texts(plain("Basket (7)"))), "effect_missing"},
		"a count that moves":             {script("Kim", texts(plain("Basket (2)")), texts(plain("Basket (3)"))), script("Lee", texts(plain("Basket (7)")), texts(plain("Basket (8)"))), done},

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

		"a report that counts none":     {posted("Kim", "/report", nil, rows("Taken", "1", "Dropped", "0")...), posted("Lee", "/report", nil, rows("Taken", "0", "Dropped", "1")...), "effect_missing"},
		"a report that counts more":     {posted("Kim", "/report", nil, rows("Taken", "1", "Dropped", "0")...), posted("Lee", "/report", nil, rows("Taken", "12", "Dropped", "0")...), done},
		"a count in a list of records":  {posted("Kim", "/list", nil, rows("Ann", "1", "Kim", "0")...), posted("Lee", "/list", nil, rows("Ann", "0", "Lee", "0")...), done},
		"an umlaut that is spelled out": {script("Kim", nil, texts(plain("kim"))), script("Müller Süd", nil, texts(plain("mueller-sued"))), done},

		"a new row in another state":    {posted("Kim", "/list", nil, rows("Ann", "Entered", "Kim", "Entered")...), posted("Lee", "/list", nil, rows("Ann", "Entered", "Lee", "Rejected")...), "effect_missing"},
		"a new row with its own town":   {posted("Kim", "/list", nil, rows("Ann", "Oslo", "Kim", "Lyon")...), posted("Lee", "/list", nil, rows("Ann", "Oslo", "Lee", "Riga")...), done},
		"a report in a list":            {posted("Kim", "", nil, items("Checked", "Entered")...), posted("Lee", "", nil, items("Checked", "No room")...), "effect_missing"},
		"a report of counts in a list":  {script("Kim", nil, items("New: 1", "Left: 0")), script("Lee", nil, items("New: 0", "Left: 1")), "effect_missing"},
		"a report in a table":           {posted("Kim", "", nil, rows("Name", "Kim", "State", "Entered")...), posted("Lee", "", nil, rows("Name", "Lee", "State", "Rejected")...), "effect_missing"},
		"a list of names as the answer": {posted("Kim", "", nil, items("Ann", "Kim")...), posted("Lee", "", nil, items("Bo", "Cy", "Lee")...), done},
		"a sentence above the title":    {posted("Kim", "/p/4", nil, titled("Kim")...), posted("Lee", "/p/9", nil, titled("Lee", plain("Ann was quicker."))...), "effect_missing"},
		"no sentence above the title":   {posted("Kim", "/p/4", nil, titled("Kim", plain("It is stored."))...), posted("Lee", "/p/9", nil, titled("Lee")...), "effect_missing"},
		"the same sentence above it":    {posted("Kim", "/p/4", nil, titled("Kim", plain("It is stored."))...), posted("Lee", "/p/9", nil, titled("Lee", plain("It is stored."))...), done},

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
