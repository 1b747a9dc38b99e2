package e2e

import (
	"bytes"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"os"
	"strings"
	"testing"

	"rote/internal/admin/backup"
	"rote/internal/admin/metrics"
	"rote/internal/app"
	. "rote/internal/e2e/rig"
	"rote/internal/model/run"
	"rote/internal/platform/localpg/pgtest"
	"rote/internal/platform/secret"
)

func TestARestoredBackupSignsInAndReplaysWithANamedSecret(t *testing.T) {
	t.Parallel()
	const passphrase = "a made-up passphrase"
	old, site := Start(t), NewSite(t, page(form(field("Part", "part")+`<label>Word <input id=word name=word type=password></label><button>Save</button>`)))
	p := newPerson(t, old.URL)
	p.becomesAdmin(old.App.SetupLink)
	setSecret(t, old, site.Host, "word", "stored-hawthorn")
	old.Succeed(t, run.Request{Task: `Add part "bolt"`, URL: site.URL, Steps: Steps(Fill("#part", "bolt"), Fill("#word", "{{secret:word}}"), Click("button"))})
	site.Change(nil)

	// This run is under way in the backup, and writes afterwards.
	underWay := sitAt(t, old, run.Request{Task: `Add part "nut"`, URL: site.URL, Coach: true}, run.NeedsReview)
	var file bytes.Buffer
	Must(app.Backup(t.Context(), old.Config, &file, passphrase))
	underWay.says(run.RunOn).ends(run.Succeeded)

	// The new install has been started once, and so has a key of its own.
	config := old.Config
	config.Key, config.Data, config.DatabaseURL, config.Log = "", t.TempDir(), pgtest.URL(t), slog.New(slog.DiscardHandler)
	if err := Must(app.Start(t.Context(), config)).Close(); err != nil {
		t.Fatal(err)
	}
	unusedKey := Must(os.ReadFile(config.KeyPath()))
	reader := Must(backup.Open(&file, func() (string, error) { return passphrase, nil }))
	for _, another := range []app.Config{{Key: secret.NewKey(), DatabaseURL: config.DatabaseURL}, {Data: config.Data, DatabaseURL: pgtest.URL(t)}} {
		if _, err := app.Restore(t.Context(), another, reader); !errors.Is(err, backup.ErrWrongKey) {
			t.Fatalf("with a key that may belong to another database: %v", err)
		}
	}
	if done := Must(app.Restore(t.Context(), config, reader)); !bytes.Equal(Must(os.ReadFile(done.OldKeyFile)), unusedKey) {
		t.Error("the unused install's key was lost")
	}

	restored := Start(t, func(c *app.Config) {
		c.Key, c.Data, c.DatabaseURL, c.Metrics = "", config.Data, config.DatabaseURL, metrics.Settings{Listen: "127.0.0.1:0", Token: Token}
	})
	p.base = strings.Replace(restored.URL, "127.0.0.1", "localhost", 1) // where the browser has no cookie
	p.opens("/")
	p.types("User name", "admin")
	p.types("Password", adminPassword)
	p.presses("Sign in")
	p.sees("Add part")
	p.runs(`Add part "cog"`, site.URL)
	p.sees("Succeeded", "0 model calls")
	if r := Call[run.Run](t, restored.Client, http.MethodGet, "/runs/"+underWay.run.ID, nil); r.Status != run.Interrupted || !r.MayHaveWritten() {
		t.Errorf("the run that was under way: %+v", r)
	}
	wantWrites(t, site, "/save part=nut&word=stored-hawthorn", "/save part=cog&word=stored-hawthorn")

	scrape := Must(http.NewRequest(http.MethodGet, restored.App.MetricsURL, nil))
	scrape.Header.Set("Authorization", "Bearer "+Token)
	answer, err := http.DefaultClient.Do(scrape)
	if err != nil {
		t.Fatal(err)
	}
	defer answer.Body.Close()
	wantText(t, string(Must(io.ReadAll(answer.Body))), `rote_runs_total{status="succeeded",via="demonstration"} 1`, `rote_runs_total{status="succeeded",via="replay"} 1`)
}
