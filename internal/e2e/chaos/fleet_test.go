//go:build real

package chaos

import (
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	. "rote/internal/e2e/rig"
	"rote/internal/platform/localpg"
	"rote/internal/platform/localpg/pgtest"
	"rote/internal/platform/secret"
)

// fleet is one Postgres, one server with no workers, and two workers, each a process that the test has started.
type fleet struct {
	Client
	t                *testing.T
	binary, database string
	settings         []string
	log              *os.File
	workers          [2]*exec.Cmd
}

func startFleet(t *testing.T) *fleet {
	folder := pgtest.DataDir(t)
	f := &fleet{t: t, binary: filepath.Join(folder, "rote"), database: filepath.Join(folder, "postgres"), log: Must(os.CreateTemp("", "rote-chaos-*.log"))}
	t.Cleanup(func() {
		if f.log.Close(); t.Failed() {
			t.Log("the processes' log is", f.log.Name())
		} else {
			os.Remove(f.log.Name())
		}
	})
	if output, err := exec.Command("go", "build", "-o", f.binary, "rote/cmd/rote").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	postgres := Must(localpg.Start(t.Context(), localpg.Options{Dir: f.database})) // durable, and started again when it dies
	t.Cleanup(func() { _ = postgres.Stop() })
	f.settings = []string{
		"PATH=" + os.Getenv("PATH"), "ROTE_CHROMIUM=" + os.Getenv("ROTE_CHROMIUM"), "ROTE_DATA=" + folder, "DATABASE_URL=" + postgres.URL(),
		"ROTE_KEY=" + secret.NewKey(), "ROTE_ADMIN_TOKEN=" + Token, "ROTE_ALLOW_HOSTS=127.0.0.1",
	}
	free := Must(net.Listen("tcp", "127.0.0.1:0"))
	free.Close()
	f.URL = "http://" + free.Addr().String()
	server := f.start("serve", "--workers=0", "--chromium=/no/such/program", "--listen="+free.Addr().String())
	for i := range f.workers {
		f.workers[i] = f.startWorker()
	}
	t.Cleanup(func() {
		for _, process := range append(f.workers[:], server) {
			if err := end(process, syscall.SIGTERM); err != nil {
				t.Logf("%s ended with %v", process.Args[1], err)
			}
		}
	})
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(100 * time.Millisecond) {
		if response, err := http.Get(f.URL + "/readyz"); err == nil {
			response.Body.Close()
			return f
		}
	}
	t.Fatal("the server did not start")
	return nil
}

func (f *fleet) start(args ...string) *exec.Cmd {
	process := exec.Command(f.binary, args...)
	process.Env, process.Stderr = f.settings, f.log
	if err := process.Start(); err != nil {
		f.t.Fatal(err)
	}
	return process
}

func (f *fleet) startWorker() *exec.Cmd { return f.start("worker", "--workers=3") }

func end(process *exec.Cmd, signal syscall.Signal) error {
	return errors.Join(process.Process.Signal(signal), process.Wait())
}

// replace ends a worker and starts another, as a supervisor would.
func (f *fleet) replace(worker int, signal syscall.Signal) {
	fmt.Fprintln(f.log, "worker ended:", signal, end(f.workers[worker], signal))
	f.workers[worker] = f.startWorker()
}

// revive replaces a worker that has exited, as one does that starts while Postgres is down.
func (f *fleet) revive() {
	for i, worker := range f.workers {
		if state, _ := exec.Command("ps", "-o", "stat=", "-p", strconv.Itoa(worker.Process.Pid)).Output(); strings.Contains(string(state), "Z") {
			f.replace(i, syscall.SIGKILL)
		}
	}
}

// killChromium kills a worker's children, each of which leads a group of helpers.
func (f *fleet) killChromium(worker int) bool {
	found := children(f.workers[worker].Process.Pid)
	for _, pid := range found {
		_ = syscall.Kill(-pid, syscall.SIGKILL) // it may have just ended
	}
	return len(found) > 0
}

// killPostgres kills the server and its backends at once, so that it must recover from its log.
func (f *fleet) killPostgres() bool {
	text, _ := os.ReadFile(filepath.Join(f.database, "postmaster.pid"))
	first, _, _ := strings.Cut(string(text), "\n")
	pid, _ := strconv.Atoi(first)
	if pid <= 1 || localpg.Running(f.database) == "" {
		return false
	}
	for _, pid := range append([]int{pid}, children(pid)...) {
		_ = syscall.Kill(pid, syscall.SIGKILL) // a backend may have just ended
	}
	return true
}

func children(parent int) (pids []int) {
	listed, _ := exec.Command("pgrep", "-P", strconv.Itoa(parent)).Output() // fails if there is none
	for _, field := range strings.Fields(string(listed)) {
		pids = append(pids, Must(strconv.Atoi(field)))
	}
	return pids
}
