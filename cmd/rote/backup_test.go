package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"rote/internal/app"
	"rote/internal/platform/localpg/pgtest"
	"rote/internal/platform/secret"
)

func withoutSettings(t *testing.T) {
	for _, setting := range os.Environ() {
		if name, _, _ := strings.Cut(setting, "="); name == "DATABASE_URL" || strings.HasPrefix(name, "OPENAI_") || strings.HasPrefix(name, "ROTE_") && name != "ROTE_CHROMIUM" {
			t.Setenv(name, "")
		}
	}
}

// ends runs a command line, which must end with a status and say some things.
func ends(t *testing.T, status int, stdin, line string, says ...string) result {
	t.Helper()
	got := rote(t.Context(), stdin, strings.Fields(line)...)
	for _, text := range says {
		if got.status != status || !strings.Contains(got.out+got.err, text) {
			t.Fatalf("rote %s: want status %d and %q, got %d:\n%.2000s%s", line, status, text, got.status, got.out, got.err)
		}
	}
	return got
}

func wantEmpty(t *testing.T, folder string) {
	t.Helper()
	if written, _ := os.ReadDir(folder); len(written) > 0 {
		t.Fatalf("%v was written", written)
	}
}

func TestBackupAndRestore(t *testing.T) {
	withoutSettings(t)
	data, files, target := t.TempDir(), t.TempDir(), pgtest.DataDir(t)
	from, to, file := " --data "+data+" --database-url "+pgtest.URL(t), " --data "+target, filepath.Join(files, "rote.backup")
	ends(t, exitFailed, "", "backup --no-key "+file+to, "there is no database")
	ends(t, exitOK, "", "admin link ada --make-admin"+from, "password of ada")
	ends(t, exitUsage, "", "backup "+file+from, passphraseVariable, "--no-key")
	ends(t, exitUsage, "", "backup "+file+from+" --passphrase-file "+writeFile(t, "short", "short\n"), "12 characters")
	ends(t, exitFailed, "", "backup --no-key "+file+from+" --key "+secret.NewKey(), "not the one that this database was made with")
	wantEmpty(t, files)

	// The same passphrase, as two editors save it and as two keyboards type it.
	ends(t, exitOK, "", "backup "+file+from+" --passphrase-file "+writeFile(t, "saved", "\uFEFFcafe\u0301 au lait, chaud\r\n"), "holds the sealing key")
	ends(t, exitUsage, "", "backup --no-key "+file+from, "replaces no file")
	keyless := ends(t, exitOK, "", "backup --no-key -"+from, "not encrypted").out
	ends(t, exitOK, keyless, "restore --check -"+from, "is whole")
	ends(t, exitUsage, "", "restore "+file+to, "a passphrase is needed")
	ends(t, exitFailed, keyless, "restore -"+to, "this backup holds none")
	ends(t, exitFailed, keyless, "restore -"+to+" --key "+secret.NewKey(), "ROTE_KEY: the sealing key is not the one")
	ends(t, exitFailed, keyless[:len(keyless)-50], "restore -"+to+" --key "+readKey(t, data), "cut short")
	wantEmpty(t, target)

	t.Setenv(passphraseVariable, "café au lait, chaud")
	ends(t, exitOK, "", "restore "+file+to, "Restored", "The sealing key is now in")
	ends(t, exitOK, "", "admin link"+to, "password of ada")
	if readKey(t, target) != readKey(t, data) {
		t.Error("the restored install has another key")
	}
}

func readKey(t *testing.T, data string) string {
	key, err := app.ReadKey(app.Config{Data: data})
	if err != nil {
		t.Fatal(err)
	}
	return key.Text
}

func TestALostKeyIsNotReplacedByANewOne(t *testing.T) {
	withoutSettings(t)
	data := t.TempDir()
	line := "admin link --data " + data + " --database-url " + pgtest.URL(t)
	ends(t, exitOK, "", line+" --key "+secret.NewKey(), "first admin")
	ends(t, exitFailed, "", line, "there is no sealing key", "put that key back")
	wantEmpty(t, data)
}
