package evidence

import (
	"testing"

	"rote/internal/engine/observed"
	"rote/internal/model/skill"
)

func TestADownloadIsOfTheTaughtKind(t *testing.T) {
	const pdf, csv, png = "%PDF-1.7 figures", "name,town\nKim,Oslo\nLee,Lyon\n", "\x89PNG\r\n\x1a\n...."
	for name, c := range map[string]struct{ taught, file, now, want string }{
		"the same kind":            {pdf, "bill.pdf", "%PDF-1.4 others", "done"},
		"a table with one column":  {csv, "all.csv", "name\nKim\nLee\nAnn\nBo\nCy\n", "done"},
		"only the headers":         {csv, "all.csv", "name,town\n", "done"},
		"a message for a table":    {csv, "all.csv", "Die Sitzung ist abgelaufen.", "effect_missing"},
		"a text for a text":        {"Dear Kim,\nhere it is", "letter.txt", "Hello", "done"},
		"a table in Latin-1":       {csv, "all.csv", "name;town\nZo\xeb;K\xf6ln\n", "done"},
		"a page":                   {pdf, "bill", "<!doctype html><h1>Anmelden</h1>", "effect_missing"},
		"a piece of a page":        {csv, "all", "<form><input type=password></form>", "effect_missing"},
		"an error as data":         {csv, "all.csv", `{"error":"expired"}`, "effect_missing"},
		"nothing":                  {csv, "all.csv", "\ufeff\n", "effect_missing"},
		"another kind":             {pdf, "bill.png", png, "effect_missing"},
		"one that the input names": {pdf, "Lee.png", png, "done"},
		"nothing, with none known": {"", "all.csv", "", "effect_missing"},
	} {
		j := judgeFor("Lee")
		step := click(j, &skill.Effect{Downloads: true, FileKind: fileKind([]byte(c.taught)), FileColumns: columnsOf([]byte(c.taught))})
		if got := outcome(j.checkDownloads(step, []observed.Download{{Name: c.file, Ended: true, Head: []byte(c.now)}})); got != c.want {
			t.Errorf("%s: %s, want %s", name, got, c.want)
		}
	}
}
