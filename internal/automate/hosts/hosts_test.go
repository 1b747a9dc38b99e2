package hosts_test

import (
	"context"
	"errors"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"

	"rote/db"
	"rote/db/dbtest"
	"rote/internal/automate/hosts"
	"rote/internal/automate/library"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
	"rote/internal/platform/localpg/pgtest"
	"rote/internal/platform/secret"
)

func TestMain(m *testing.M) { os.Exit(pgtest.Main(m)) }

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func TestForgetting(t *testing.T) {
	ctx, store := dbtest.Context(t), dbtest.New(t)
	skills := must(library.New(ctx, store, dbtest.Join(t, store)))
	stopping := io.EOF
	service := hosts.New(store, skills, hosts.NewVault(store, ""), nil, func(context.Context, string) error { return stopping })
	record := func(host, task, selector string) skill.Skill {
		log := []skill.LogEntry{{Tool: "BrowserType", Input: skill.LogInput{Selector: selector, Text: "madeup"}}}
		return must(skills.RecordLog(ctx, host, task, log, "agent")).Skill
	}
	record("shop.test", "Find", "#q")
	record("shop.test:81", "Sign in", "#pwd")
	inMemory := record("shop.test", "Sign in", "#pwd")
	check(service.SetSecret(ctx, "shop.test", "pw", hosts.SecretInput{Value: "madeup"}))
	notices := make(chan string, 3)
	dbtest.Join(t, store).Listen(db.ForgetChannel, "", func(payload string) { notices <- payload })

	if _, err := service.Forget(ctx, "shop.test"); !errors.Is(err, io.EOF) || must(service.Get(ctx, "shop.test")).Skills != 2 {
		t.Fatalf("nothing may go until the runs have stopped: %v", err)
	}
	stopping = nil
	for _, want := range []int{2, 0} {
		if removed := must(service.Forget(ctx, "https://Shop.test/")).Removed; removed != want {
			t.Fatalf("removed %d, want %d", removed, want)
		}
	}
	if notice := <-notices; notice != "shop.test "+inMemory.ID {
		t.Errorf("other processes were told %q", notice)
	}
	if _, err := service.Get(ctx, "shop.test"); !fault.Is(err, fault.KindNotFound) || len(must(store.Secrets.All(ctx, "shop.test"))) > 0 {
		t.Errorf("the host or its secret is left: %v", err)
	}
	if _, err := skills.Find(ctx, "shop.test:81", "Sign in"); err != nil {
		t.Errorf("another port is another host: %v", err)
	}
	if again := record("shop.test", "Sign in", "#pwd"); again.Rev != 1 || again.ID == inMemory.ID {
		t.Errorf("taught again, it is %+v", again)
	}
	first := must(service.List(ctx, "SHOP", "", 1))
	if last := must(service.List(ctx, "SHOP", first.Next, 1)); first.Items[0].Name != "shop.test" || last.Items[0].Name != "shop.test:81" || last.Next != "" {
		t.Errorf("the pages are %+v and %+v", first, last)
	}
}

func TestNamedSecrets(t *testing.T) {
	ctx, url, folder := dbtest.Context(t), pgtest.URL(t), t.TempDir()
	store := dbtest.Open(t, url, secret.NewKey())
	vault := hosts.NewVault(store, folder)
	service := hosts.New(store, nil, vault, nil, nil)
	t.Setenv("ROTE_SECRET_SHOP", "madeup variable")
	outside := filepath.Join(t.TempDir(), "outside")
	check(os.WriteFile(outside, []byte("madeup outside"), 0o600))
	check(os.Symlink(outside, filepath.Join(folder, "link")))
	check(os.WriteFile(filepath.Join(folder, "shop"), []byte("\ufeffmadeup file\r\n"), 0o600))
	check(os.WriteFile(filepath.Join(folder, "wide"), []byte("\xff\xfeo\x00a\x00k\x00\r\x00\n\x00"), 0o600))
	check(os.WriteFile(filepath.Join(folder, "unmarked"), []byte("m\x00a\x00d\x00e\x00u\x00p\x00\n\x00"), 0o600))
	check(service.SetSecret(ctx, "shop.test", "value", hosts.SecretInput{Value: "madeup replaced"}))
	for name, input := range map[string]hosts.SecretInput{
		"value": {Value: "madeup value"}, "variable": {Variable: "ROTE_SECRET_SHOP"}, "file": {File: filepath.Join(folder, "shop")},
		"wide": {File: "wide"}, "unmarked": {File: "unmarked"},
		"unset": {Variable: "ROTE_SECRET_UNSET"}, "missing": {File: "missing"}, "link": {File: "link"}, "deleted": {Value: "madeup"},
	} {
		check(service.SetSecret(ctx, "Shop.test", name, input))
	}
	check(service.DeleteSecret(ctx, "shop.test", "deleted"))
	check(service.SetIdentityProviders(ctx, "shop.test", []string{"https://ID.test/in", "id.test"}))

	values, typedOn, err := vault.For(ctx, "shop.test")
	want := map[string]string{"value": "madeup value", "variable": "madeup variable", "file": "madeup file", "wide": "oak"}
	if err != nil || !maps.Equal(values, want) || !slices.Equal(typedOn, []string{"shop.test", "id.test"}) {
		t.Errorf("%v on %v, %v", values, typedOn, err)
	}
	if values, _, _ := vault.For(ctx, "id.test"); len(values) > 0 {
		t.Errorf("another host has %v", values)
	}
	conn := must(pgx.Connect(ctx, url))
	defer conn.Close(ctx)
	var stored string
	check(conn.QueryRow(ctx, `SELECT string_agg(binding || encode(value, 'escape'), ' ') FROM host_secrets`).Scan(&stored))
	if strings.Contains(stored, "madeup") {
		t.Error("a value is stored in clear")
	}

	for _, input := range []hosts.SecretInput{{}, {Value: "a", File: "b"}, {Variable: "ROTE_KEY"}, {File: "../outside"}, {File: outside}} {
		if err := service.SetSecret(ctx, "shop.test", "bad", input); !fault.Is(err, fault.KindInvalid) {
			t.Errorf("%+v: %v", input, err)
		}
	}
	if err := service.DeleteSecret(ctx, "shop.test", "deleted"); !fault.Is(err, fault.KindNotFound) {
		t.Errorf("deleting twice: %v", err)
	}
}
