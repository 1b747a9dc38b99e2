package rasa_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"rote/internal/format/rasa"
)

func TestLayoutKeepsOnlyTheProject(t *testing.T) {
	paths := strings.Fields(`bot/domain.yml bot/actions/models/user.py bot/models/notes.txt bot/models/20260101.tar.gz bot/.rasa/cache/x.json
		bot/py310/pyvenv.cfg bot/py310/bin/activate bot/conda/conda-meta/history bot/conda/lib/os.py bot/env/prod.yml bot/certs/server.key`)
	layout := rasa.LayoutOf(paths)
	var kept []string
	for _, path := range slices.DeleteFunc(paths, layout.Skips) {
		kept = append(kept, layout.Path(path))
	}
	if got := strings.Join(kept, " "); got != "domain.yml actions/models/user.py env/prod.yml" {
		t.Error(got)
	}
	if got := rasa.LayoutOf([]string{"data/nlu.yml"}).Path("data/nlu.yml"); got != "data/nlu.yml" {
		t.Errorf("a project's own folder was dropped: %s", got)
	}
}

func TestFilesForSecretsAreMaskedMoreFreely(t *testing.T) {
	for _, c := range [][3]string{
		{".env", "PORT=5005\nCRM=\"a8f3kq92\"\nURL=http://db\n", "PORT=5005\nCRM=\"••••••\"\nURL=http://db\n"},
		{"credentials.yml", "telegram:\n  verify: \"my-bot\"\n  url: x\n", "telegram:\n  verify: \"••••••\"\n  url: x\n"},
		{"domain.yml", "verify: my-bot\n", "verify: my-bot\n"},
	} {
		if got := rasa.Scrub(c[0], c[1]); got != c[2] {
			t.Errorf("%s became %q", c[0], got)
		}
	}
}

func TestNamedIn(t *testing.T) {
	paths := []string{"domain.yml", "old/domain.yml", "config.yml", "data/nlu.yml", "data/my rules.yml", "actions/db.py", "utils.py", "tests/stories.yml"}
	for log, want := range map[string]string{
		"Failed to read '/home/pat/bot/domain.yml'.":                   "domain.yml",
		`in "C:\bot\data\nlu.yml", line 4`:                             "data/nlu.yml",
		"see ./old/domain.yml:3 and stories.yml":                       "old/domain.yml tests/stories.yml",
		"The file 'data/my rules.yml' is invalid":                      "data/my rules.yml",
		"No module named 'actions.db'":                                 "actions/db.py",
		`File "/opt/lib/python3.10/site-packages/rasa/utils.py", line`: "",
		"myconfig.yml": "",
	} {
		if got := strings.Join(slices.Sorted(maps.Keys(rasa.NamedIn(log, paths))), " "); got != want {
			t.Errorf("%s names %q, want %q", log, got, want)
		}
	}
}

func TestLogs(t *testing.T) {
	if got := rasa.CleanLog("\x1b[94mINFO\x1b[0m start\r\nEpochs: 10%|# |\rEpochs: 100%|##|\n"); got != "INFO start\nEpochs: 100%|##|\n" {
		t.Errorf("cleaned to %q", got)
	}
	for log, want := range map[string]int{
		"INFO fine\nUserWarning: unused\n0 errors, 3 passed\n":             0,
		"ERROR rasa.validator - first\nERROR second\n":                     1,
		"ERROR x\nTraceback (most recent\nKeyError: 'a'\nRasaException: b": 4,
		"=== 2 failed, 3 passed ===":                                       1,
	} {
		if _, line := rasa.Problem(log); line != want {
			t.Errorf("%q: line %d, want %d", log, line, want)
		}
	}
	if got := rasa.Shorten("first\n"+strings.Repeat("middle\n", 100)+"last\n", 28); got != "first\n[… 98 lines left out …]\nmiddle\nmiddle\nlast\n" {
		t.Errorf("shortened to %q", got)
	}
}
