package e2e

import (
	"bufio"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	. "rote/internal/e2e/rig"
	"rote/internal/platform/localpg/pgtest"
	"rote/internal/practice"
)

// served is the built command, serving on its own embedded Postgres.
type served struct {
	cmd       *exec.Cmd
	setupLink string
}

func serve(t *testing.T, binary, data, listen string, wantLink bool) served {
	t.Helper()
	s, log := served{cmd: exec.Command(binary, "serve", "--data", data, "--listen", listen)}, &Buffer{}
	s.cmd.Env = slices.DeleteFunc(os.Environ(), func(entry string) bool {
		return strings.HasPrefix(entry, "DATABASE_URL=") || strings.HasPrefix(entry, "ROTE_") && !strings.HasPrefix(entry, "ROTE_CHROMIUM")
	})
	s.cmd.Stderr, s.cmd.WaitDelay = log, time.Second
	lines := bufio.NewScanner(Must(s.cmd.StdoutPipe()))
	if err := s.cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = s.cmd.Process.Signal(os.Interrupt)
		_ = s.cmd.Wait()
	})
	for lines.Scan() {
		line := strings.TrimSpace(lines.Text())
		if s.setupLink = line; strings.Contains(line, "/setup?token=") || !wantLink && strings.HasPrefix(line, "Rote is serving") {
			return s
		}
	}
	t.Fatalf("rote serve ended:\n%s", log)
	return s
}

// processes maps each live process to its parent and its command line.
func processes() (parents map[int]int, commands map[int]string) {
	parents, commands = map[int]int{}, map[int]string{}
	for line := range strings.Lines(string(Must(exec.Command("ps", "-A", "-o", "pid=,ppid=,stat=,command=").Output()))) {
		if f := strings.Fields(line); len(f) > 3 && !strings.HasPrefix(f[2], "Z") {
			pid := Must(strconv.Atoi(f[0]))
			parents[pid], commands[pid] = Must(strconv.Atoi(f[1])), strings.Join(f[3:], " ")
		}
	}
	return parents, commands
}

// kill ends Rote without warning, and waits for all that it started to be gone too.
func (s served) kill(t *testing.T) {
	t.Helper()
	parents, commands := processes()
	var family []int
	var all strings.Builder
	for pid := range parents {
		for up := parents[pid]; up > 1; up = parents[up] {
			if up == s.cmd.Process.Pid {
				family = append(family, pid)
				all.WriteString(strings.ToLower(commands[pid]))
			}
		}
	}
	if !strings.Contains(all.String(), "postgres") || !strings.Contains(all.String(), "chrom") {
		t.Fatalf("Rote's processes lack Postgres or Chromium: %s", &all)
	}
	if err := s.cmd.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	eventually(t, "Rote's processes to end", func() bool {
		parents, _ = processes()
		return !slices.ContainsFunc(family, func(pid int) bool { return parents[pid] != 0 })
	})
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("waited in vain for %s", what)
		}
	}
}

func TestTeachReplayRestartDeprecateAndForget(t *testing.T) {
	t.Parallel()
	binary, data := filepath.Join(t.TempDir(), "rote"), pgtest.DataDir(t)
	if output, err := exec.Command("go", "build", "-o", binary, "rote/cmd/rote").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	free := Must(net.Listen("tcp", "127.0.0.1:0"))
	listen := free.Addr().String()
	free.Close()
	rote := serve(t, binary, data, listen, true)
	p := newPerson(t, "http://"+listen)
	refunded := func(order int) {
		t.Helper()
		p.opens(fmt.Sprintf("/practice/orders/%d", order))
		p.sees(string(practice.StatusRefunded))
	}

	p.becomesAdmin(rote.setupLink)
	p.do("signing out", chromedp.Click(`//button[normalize-space()="Sign out"]`))
	p.sees("Sign in")
	p.types("User name", "admin")
	p.types("Password", adminPassword)
	p.presses("Sign in")
	p.sees("Demonstrate a task")

	p.presses("Demonstrate a task")
	p.sees("Succeeded", "Now replay it with another order", "on probation")
	p.types("Task", `Refund order "1007"`)
	p.presses("Replay")
	p.sees(`"1007"`, "Succeeded", "0 model calls", "The skill is now trusted.")
	refunded(1007)
	p.opens("/skills")
	p.sees("Refund order", "Trusted")

	rote.kill(t)
	serve(t, binary, data, listen, false)
	p.runs(`please refund order "1011".`, "")
	p.sees("Succeeded", "0 model calls", "Replaying revision 1, which is trusted.")
	refunded(1011)

	p.do("opening the skill", chromedp.Navigate(p.base+"/skills"), chromedp.Click(`//td//a[starts-with(@href, "/skills/")]`))
	p.sees("2 replays")
	p.presses("Deprecate")
	p.sees("Deprecated", "Restore")
	p.runs(`Refund order "1012"`, practice.URL+"orders")
	p.sees("Failed", "deprecated", "teach it again")

	p.opens("/hosts/" + practice.Host)
	p.sees("1 skill", "4 runs")
	p.types("Confirmation", practice.Host)
	p.presses("Forget host")
	p.sees("No hosts")
	p.opens("/")
	p.sees("Demonstrate a task")
}
