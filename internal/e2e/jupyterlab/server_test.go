//go:build real

package jupyterlab

import (
	"io/fs"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	. "rote/internal/e2e/rig"
	"rote/internal/platform/localpg/pgtest"
)

const password = "made-up-Passw0rd"

// offline keeps JupyterLab from asking for news and updates.
const offline = `{"@jupyterlab/apputils-extension:notification": {"fetchNews": "false", "checkForUpdates": false}}`

func TestMain(m *testing.M) { os.Exit(pgtest.Main(m)) }

// server is a throwaway JupyterLab on loopback, which serves the folder root.
type server struct{ url, host, root string }

// files has the text of each file, by its path.
type files map[string]string

func startJupyterLab(t *testing.T, content files) server {
	home, root := t.TempDir(), t.TempDir()
	content.write(t, root)
	files{"settings/overrides.json": offline}.write(t, home)
	listener := Must(net.Listen("tcp", "127.0.0.1:0"))
	host, port := listener.Addr().String(), listener.Addr().(*net.TCPAddr).Port
	listener.Close()

	lab, output := exec.CommandContext(t.Context(), "jupyter-lab",
		"--no-browser", "--allow-root", "--ip=127.0.0.1", "--port="+strconv.Itoa(port), "--ServerApp.port_retries=0",
		"--ServerApp.root_dir="+root, "--ServerApp.terminals_enabled=False", "--IdentityProvider.token="+password,
		"--FileContentsManager.delete_to_trash=False", "--LabApp.extension_manager=readonly",
		"--LabApp.app_settings_dir="+filepath.Join(home, "settings"), "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
	), &Buffer{}
	lab.Env = append(os.Environ(), "HOME="+home)
	lab.Stdout, lab.Stderr = output, output
	if err := lab.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = lab.Wait() }) // the test's context has ended it
	for range 1200 {
		if response, err := http.Get("http://" + host + "/login"); err == nil {
			response.Body.Close()
			return server{url: "http://" + host, host: host, root: root}
		}
		time.Sleep(100 * time.Millisecond)
	}
	t.Fatalf("JupyterLab did not start:\n%s", output)
	return server{}
}

func (f files) write(t *testing.T, root string) {
	for name, text := range f {
		path := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

// stored returns what is on the disk, without the checkpoints that JupyterLab keeps by itself.
func (s server) stored(t *testing.T) files {
	found, root := files{}, os.DirFS(s.root)
	err := fs.WalkDir(root, ".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.Name() == ".ipynb_checkpoints":
			return fs.SkipDir
		case !entry.IsDir():
			found[path] = string(Must(fs.ReadFile(root, path)))
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return found
}
