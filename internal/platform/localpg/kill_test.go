package localpg

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
)

const ownerDirVariable = "LOCALPG_TEST_OWNER_DIR"

func TestMain(m *testing.M) {
	if dir := os.Getenv(ownerDirVariable); dir != "" {
		if err := actAsOwner(dir); err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
		return
	}
	os.Exit(m.Run())
}

// actAsOwner stands in for Rote: it starts Postgres, prints its URL, and drains until its input closes.
func actAsOwner(dir string) error {
	signal.Notify(make(chan os.Signal, 1), os.Interrupt)
	s, err := Start(context.Background(), Options{Dir: dir, Disposable: true})
	if err != nil {
		return err
	}
	fmt.Println(s.URL())
	_, _ = io.Copy(io.Discard, os.Stdin)
	return s.Stop()
}

// owner is a separate process that runs actAsOwner, in a process group of its own like a shell's job.
type owner struct {
	*exec.Cmd
	input  io.Closer
	output *bufio.Reader
}

func startOwner(t *testing.T, dir string) owner {
	t.Helper()
	self, err := os.Executable()
	must(t, err)
	cmd := exec.CommandContext(t.Context(), self)
	cmd.Env = append(os.Environ(), ownerDirVariable+"="+dir)
	cmd.Stderr = os.Stderr
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	input, err := cmd.StdinPipe()
	must(t, err)
	output, err := cmd.StdoutPipe()
	must(t, err)
	must(t, cmd.Start())
	return owner{cmd, input, bufio.NewReader(output)}
}

func (o owner) url(t *testing.T) string {
	t.Helper()
	line, err := o.output.ReadString('\n')
	must(t, err)
	return strings.TrimSpace(line)
}

func (o owner) kill(t *testing.T) {
	t.Helper()
	must(t, o.Process.Kill())
	_ = o.Wait()
}

func TestOwnerIsSignalled(t *testing.T) {
	t.Parallel()
	dir := clusterDir(t)

	t.Run("SIGKILL during initdb does not wedge the folder", func(t *testing.T) {
		o := startOwner(t, dir)
		eventually(t, "initdb is under way", func() bool {
			return exists(filepath.Join(dir+".draft", "PG_VERSION")) || exists(dir)
		})
		o.kill(t)
		saveNote(t, startServer(t, Options{Dir: dir}).URL())
	})

	t.Run("SIGKILL stops Postgres", func(t *testing.T) {
		o := startOwner(t, dir)
		expectNote(t, o.url(t))
		pid := runningPid(t, dir)
		o.kill(t)
		eventually(t, "Postgres is gone", func() bool { return syscall.Kill(pid, 0) != nil })
		if exists(filepath.Join(dir, pidFileName)) {
			t.Error("Postgres did not shut down cleanly")
		}
	})

	t.Run("a start straight after SIGKILL has the last write", func(t *testing.T) {
		o := startOwner(t, dir)
		expect(t, o.url(t), "INSERT INTO notes VALUES ('last') RETURNING note", "last")
		o.kill(t)
		expect(t, startServer(t, Options{Dir: dir}).URL(), "DELETE FROM notes WHERE note = 'last' RETURNING note", "last")
	})

	t.Run("a Postgres with no supervisor is replaced", func(t *testing.T) {
		o := startOwner(t, dir)
		o.url(t)
		orphan := runningPid(t, dir)
		group, err := syscall.Getpgid(orphan)
		must(t, err)
		// Freezing the group and waking only Postgres leaves it as unwatched as killing its supervisor would.
		must(t, syscall.Kill(-group, syscall.SIGSTOP))
		defer func() { _ = syscall.Kill(-group, syscall.SIGKILL) }()
		must(t, syscall.Kill(orphan, syscall.SIGCONT))
		// A child that it has only just forked is still in the group.
		_ = exec.Command("pkill", "-CONT", "-P", strconv.Itoa(orphan)).Run()
		o.kill(t)
		expectNote(t, startServer(t, Options{Dir: dir}).URL())
		if runningPid(t, dir) == orphan {
			t.Error("the old Postgres is still serving")
		}
	})

	t.Run("Ctrl-C leaves Postgres up while the owner drains", func(t *testing.T) {
		o := startOwner(t, dir)
		url := o.url(t)
		pid := runningPid(t, dir)
		must(t, syscall.Kill(-o.Process.Pid, syscall.SIGINT))
		expect(t, url, "SELECT 'up' FROM pg_sleep(0.2)", "up")
		if runningPid(t, dir) != pid {
			t.Error("Postgres was restarted")
		}
		must(t, o.input.Close())
		must(t, o.Wait())
	})
}
