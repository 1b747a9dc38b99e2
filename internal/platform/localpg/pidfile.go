package localpg

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
)

const pidFileName = "postmaster.pid"

// pidFile is what a running Postgres writes about itself, and what a killed one leaves behind.
type pidFile struct {
	pid    int
	socket socket
	ready  bool
}

// readPidFile returns the zero value if the file is missing or half written.
func readPidFile(dir string) pidFile {
	const pidLine, socketLine, statusLine = 0, 4, 7
	text, _ := os.ReadFile(filepath.Join(dir, pidFileName))
	lines := strings.Split(string(text), "\n")
	if len(lines) <= socketLine {
		return pidFile{}
	}
	pid, _ := strconv.Atoi(lines[pidLine])
	return pidFile{
		pid:    pid,
		socket: socket{dir: lines[socketLine], temporary: strings.HasPrefix(lines[socketLine], temporaryPrefix)},
		ready:  len(lines) > statusLine && strings.TrimSpace(lines[statusLine]) == "ready",
	}
}

// startedByRote tells Rote's servers from one that a person started on the folder, which Rote leaves alone.
func (c *cluster) startedByRote(file pidFile) bool {
	return file.pid > 0 && (file.socket.dir == c.dir || file.socket.temporary)
}

// interruptOrphan asks a Postgres that outlived both its Rote and its supervisor to shut down.
func (c *cluster) interruptOrphan() {
	// An answer on the socket shows that the process id has not passed to some other program.
	if file := readPidFile(c.dir); c.startedByRote(file) && file.socket.answers() {
		c.log.Warn("stopping a Postgres left by an earlier Rote", "pid", file.pid)
		_ = syscall.Kill(file.pid, syscall.SIGINT) // If this fails, the wait for it times out and says so.
	}
}

// clearStalePidFile removes the lock files of a killed Postgres. Postgres would do so itself, but not when the
// old process id is in use again, as is common after a container restarts. The caller holds the busy lock.
func (c *cluster) clearStalePidFile() error {
	file := readPidFile(c.dir)
	if !c.startedByRote(file) || file.socket.answers() {
		return nil
	}
	for _, path := range []string{c.socket.path() + ".lock", filepath.Join(c.dir, pidFileName)} {
		if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

// Running returns a connection string for the Postgres that another Rote runs on a folder, or "" if none answers.
func Running(dir string) string {
	if file := readPidFile(dir); file.ready && file.socket.answers() {
		return file.socket.url()
	}
	return ""
}
