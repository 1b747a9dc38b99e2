//go:build real

package gitea

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"testing"
	"time"

	. "rote/internal/e2e/rig"
	"rote/internal/platform/localpg/pgtest"
)

const (
	owner    = "depot"
	password = "made-up-Passw0rd"
)

const settings = `RUN_USER = %[3]s
I_AM_BEING_UNSAFE_RUNNING_AS_ROOT = true
WORK_PATH = %[1]s
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = %[2]d
ROOT_URL = http://127.0.0.1:%[2]d/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
SQLITE_JOURNAL_MODE = WAL
[security]
INSTALL_LOCK = true
PASSWORD_HASH_ALGO = pbkdf2_v1
[cron.update_checker]
ENABLED = false
[log]
LEVEL = Error
`

func TestMain(m *testing.M) { os.Exit(pgtest.Main(m)) }

// server is a throwaway Gitea on loopback.
type server struct{ url, host string }

func startGitea(t *testing.T) server {
	folder := t.TempDir()
	listener := Must(net.Listen("tcp", "127.0.0.1:0"))
	port := listener.Addr().(*net.TCPAddr).Port
	listener.Close()
	config := filepath.Join(folder, "app.ini")
	if err := os.WriteFile(config, fmt.Appendf(nil, settings, folder, port, Must(user.Current()).Username), 0o600); err != nil {
		t.Fatal(err)
	}
	gitea := func(args ...string) *exec.Cmd {
		cmd := exec.CommandContext(t.Context(), "gitea", append([]string{"--config", config, "--work-path", folder}, args...)...)
		cmd.Env = append(os.Environ(), "HOME="+folder)
		return cmd
	}
	for _, args := range [][]string{
		{"migrate"},
		{"admin", "user", "create", "--admin", "--username", owner, "--password", password, "--email", owner + "@example.org", "--must-change-password=false"},
	} {
		if output, err := gitea(args...).CombinedOutput(); err != nil {
			t.Fatalf("gitea %s: %v\n%s", args[0], err, output)
		}
	}
	web, output := gitea("web"), &Buffer{}
	web.Stdout, web.Stderr = output, output
	if err := web.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = web.Wait() }) // the test's context has ended it
	g := server{url: fmt.Sprintf("http://127.0.0.1:%d", port), host: fmt.Sprintf("127.0.0.1:%d", port)}
	for range 600 {
		if response, err := http.Get(g.url + "/api/healthz"); err == nil {
			response.Body.Close()
			return g
		}
		time.Sleep(100 * time.Millisecond)
	}
	t.Fatalf("Gitea did not start:\n%s", output)
	return g
}

// api calls Gitea as its admin. It returns false for a 404.
func api[T any](t *testing.T, g server, method, path, body string) (reply T, found bool) {
	t.Helper()
	request := Must(http.NewRequest(method, g.url+"/api/v1"+path, bytes.NewReader([]byte(body))))
	request.SetBasicAuth(owner, password)
	request.Header.Set("Content-Type", "application/json")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	data := Must(io.ReadAll(response.Body))
	if response.StatusCode == http.StatusNotFound {
		return reply, false
	}
	if response.StatusCode/100 != 2 || json.Unmarshal(data, &reply) != nil {
		t.Fatalf("Gitea answered %s %s with %d: %s", method, path, response.StatusCode, data)
	}
	return reply, true
}

func get[T any](t *testing.T, g server, path string) T {
	t.Helper()
	reply, _ := api[T](t, g, http.MethodGet, path, "")
	return reply
}
