package assistants_test

import (
	"fmt"
	"strings"
	"testing"

	"rote/db"
	"rote/db/dbtest"
	"rote/internal/assist/assistants"
)

func (f fixture) modified(log string) string {
	var names []string
	for _, file := range must(f.ModifiedFiles(dbtest.Context(f.t), f.bot.ID, log)) {
		names = append(names, file.Path+":"+string(file.Change))
	}
	return strings.Join(names, " ")
}

func TestModifiedFiles(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), dbtest.Context(t)
	const log = "YamlSyntaxException in /home/pat/bot/domain.yml"
	first := must(f.UploadProject(ctx, "bot", zipped("bot/domain.yml", "intents:\n", "bot/a.py", "a\n", "bot/b.py", "b\n", "bot/.env", "TOKEN=one1", "bot/models/m.tar.gz", "m")))
	same(t, fmt.Sprint(first.Files, first.Skipped, must(f.Get(ctx, f.bot.ID)).Rasa), "4 1 true")
	same(t, f.modified(log), "domain.yml:")

	second := zipped("domain.yml", "intents: [\n", "a.py", "a\r\n", "c.py", "c\n", ".env", "TOKEN=two2")
	for range 2 {
		must(f.UploadProject(ctx, "BOT", second))
		same(t, f.modified(log), "domain.yml:modified .env:modified b.py:removed c.py:added")
	}
	same(t, must(f.File(ctx, f.bot.ID, "domain.yml")).Previous, "intents:\n")
	same(t, must(f.File(ctx, f.bot.ID, ".env")).Content, "TOKEN=••••••")
	same(t, len(must(f.Files(ctx, f.bot.ID))), 4)

	must(f.UploadProject(ctx, "bot", zipped("domain.yml", "intents: [\n", "a.py", "a2\n", "c.py", "c\n", ".env", "TOKEN=two2")))
	same(t, f.modified(log), "a.py:modified")
}

func TestAProposedChangeLastsUntilTheNextUpload(t *testing.T) {
	t.Parallel()
	f, ctx, project := newFixture(t), dbtest.Context(t), zipped("domain.yml", "a\n")
	must(f.UploadProject(ctx, "bot", project))
	edit := assistants.FileEdit{Path: "domain.yml", Before: "a\n", After: "b\n"}
	check(f.changeFile(edit))
	fails(t, f.changeFile(edit), "has changed since")
	check(f.changeFile(assistants.FileEdit{Path: "data/new.yml", After: "c\n"}))
	same(t, f.modified(""), "data/new.yml:added domain.yml:modified")
	same(t, edit.Patch(), "--- a/domain.yml\n+++ b/domain.yml\n@@ -1 +1 @@\n-a\n+b\n")
	fails(t, f.changeFile(assistants.FileEdit{Path: "domain.yml", Before: "a\n", After: "d\n"}), "has changed since")
	fails(t, f.changeFile(assistants.FileEdit{Path: "../domain.yml", After: "d\n"}), "inside the project")

	must(f.UploadProject(ctx, "bot", project))
	same(t, f.modified(""), "")
	same(t, must(f.Files(ctx, f.bot.ID))[0].Content, "a\n")
}

func TestARefusedZipChangesNothing(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), dbtest.Context(t)
	var many []string
	for i := range assistants.MaxZipEntries + 1 {
		many = append(many, fmt.Sprint(i), "")
	}
	for words, zip := range map[string][]byte{
		"not a zip": []byte("intents:"), "leaves the zip": zipped("a.yml", "a", "../b.yml", "b"),
		"no text files": zipped("venv/a.py", "a", "logo.png", "b"), "more than 20000 files": zipped(many...),
	} {
		_, err := f.UploadProject(ctx, "other", zip)
		fails(t, err, words)
	}
	same(t, len(must(f.List(ctx))), 1)
}

func (f fixture) changeFile(edit assistants.FileEdit) error {
	ctx := dbtest.Context(f.t)
	return f.store.Tx(ctx, func(q *db.Queries) error { return assistants.ChangeFileIn(ctx, q, f.bot.ID, edit) })
}
