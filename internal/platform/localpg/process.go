package localpg

import (
	_ "embed" // for the supervisor script
	"fmt"
	"os"
	"path/filepath"
)

//go:embed supervisor.sh
var supervisorScript string

// process is one of Postgres's programs, running under supervisor.sh.
type process struct {
	// lifeline is the write end of the supervisor's standard input. Closing it stops the program, and the kernel
	// closes it when Rote dies. Pdeathsig could not do this: it is Linux's alone, and follows a thread.
	lifeline *os.File
	output   *output
	exited   chan struct{}
	err      error // set before exited is closed
}

// supervise starts a program that inherits the busy lock.
func (c *cluster) supervise(busy *os.File, program string, args []string) (*process, error) {
	watched, lifeline, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer watched.Close()
	p := &process{lifeline: lifeline, output: &output{log: c.log}, exited: make(chan struct{})}

	shellArgs := append([]string{"-c", supervisorScript, "rote-supervisor", filepath.Join(c.binaries.dir, program)}, args...)
	cmd := c.account.detachedCommand("/bin/sh", shellArgs...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = watched, p.output, p.output
	cmd.ExtraFiles = []*os.File{busy}
	if err := cmd.Start(); err != nil {
		lifeline.Close()
		return nil, fmt.Errorf("start %s: %w", program, err)
	}
	go func() {
		if err := cmd.Wait(); err != nil {
			p.err = fmt.Errorf("%s: %w\n%s", program, err, p.output.tail())
		}
		close(p.exited)
	}()
	return p, nil
}

// stop ends the program if it is still running, and returns how it ended.
func (p *process) stop() error {
	p.lifeline.Close()
	<-p.exited
	return p.err
}
