package manual

import (
	"context"
	"encoding/json"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	. "rote/internal/e2e/rig"
	"rote/internal/platform/localpg/pgtest"
	"rote/internal/practice"
)

// prelude stops a command that would keep running as soon as it says that it has started. It must then exit with 0.
const prelude = `
rote() {
	case $1 in serve | worker) ;; *) command rote "$@"; return ;; esac
	rm -f started && mkfifo started
	"$(type -P rote)" "$@" >started &
	{ read -r line && echo "$line" && kill $! && cat; } <started
	wait $!
}
`

// fixedAddress would send a request to some other program than the test's Rote.
var fixedAddress = regexp.MustCompile(`(?m)curl [^{\n]*(?:https?://|localhost|127\.0\.0\.1)`)

// shell is a reader's terminal for one page: a folder, and the variables that the manual asks for.
type shell struct {
	folder    string
	variables []string
}

func newShell(t *testing.T, rote *Rote) *shell {
	folder := t.TempDir()
	return &shell{folder, []string{
		"PATH=" + filepath.Dir(program) + ":" + os.Getenv("PATH"), "HOME=" + folder, "ROTE_CHROMIUM=" + os.Getenv("ROTE_CHROMIUM"),
		"ROTE_URL=" + rote.URL, "ROTE_TOKEN=" + Token,
		"ROTE_DATA=" + folder + "/data", "DATABASE_URL=" + rote.Config.DatabaseURL, "ROTE_KEY=" + rote.Config.Key, "ROTE_LISTEN=127.0.0.1:0",
	}}
}

// run fails unless every command succeeds. It returns standard output and standard error.
func (s *shell) run(t *testing.T, script string) (out, said string) {
	t.Helper()
	if fixedAddress.MatchString(script) {
		t.Fatalf("a request must go to $ROTE_URL:\n%s", script)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
	defer cancel()
	bash, stderr := exec.CommandContext(ctx, "bash", "-euo", "pipefail", "-c", prelude+script), &Buffer{}
	bash.Dir, bash.Env, bash.Stderr, bash.WaitDelay = s.folder, s.variables, stderr, time.Second
	stdout, err := bash.Output()
	if err != nil {
		t.Fatalf("%s\nended with %v:\n%s%s", script, err, stdout, stderr)
	}
	return string(stdout), stderr.String()
}

func (s *shell) try(t *testing.T, b block) {
	if b.reply != "" {
		out, _ := s.run(t, b.code)
		s.checkReply(t, out, b.reply)
		return
	}
	e := examples[b.place]
	if e.isEmpty() {
		t.Fatal("examples does not say how to treat this block")
	}
	if e.notRun != "" {
		if output, err := exec.Command("bash", "-n", "-c", b.code).CombinedOutput(); err != nil {
			t.Errorf("the block does not parse: %s", output)
		}
		t.Log("only parsed:", e.notRun)
		return
	}
	if e.database != "" {
		s = &shell{s.folder, append(slices.Clone(s.variables), e.database+"="+pgtest.URL(t))}
	}
	out, said := s.run(t, e.before+"\n"+b.code+e.after)
	for _, want := range e.prints {
		if !strings.Contains(out+said, want) {
			t.Errorf("%sdid not print %q:\n%s%s", b.code, want, out, said)
		}
	}
}

func TestTheManualRuns(t *testing.T) {
	rote := Start(t)
	for _, p := range pages() {
		s := newShell(t, rote)
		for _, b := range p.blocks() {
			if b.language == "sh" {
				t.Run(b.place, func(t *testing.T) { s.try(t, b) })
			}
		}
	}
	var refunded []int
	for _, order := range rote.App.Practice.Orders() {
		if order.Status == practice.StatusRefunded {
			refunded = append(refunded, order.ID)
		}
	}
	if !slices.Equal(refunded, refundedByExamples) {
		t.Errorf("the practice site refunded %v, want %v", refunded, refundedByExamples)
	}
	t.Run("every route exists", func(t *testing.T) { checkRoutes(t, rote) })
}

// checkRoutes holds each `GET /path` in the manual to the OpenAPI document, whatever either calls its parameters.
func checkRoutes(t *testing.T, rote *Rote) {
	parameter := regexp.MustCompile(`\{\w+\}`)
	routes := map[string]bool{"GET /healthz": true, "GET /readyz": true, "GET /metrics": true, "GET /mcp": true}
	described := Call[struct {
		Paths map[string]map[string]json.RawMessage
	}](t, rote.Client, http.MethodGet, "/openapi.json", nil)
	for path, methods := range described.Paths {
		for method := range methods {
			routes[strings.ToUpper(method)+" "+parameter.ReplaceAllString(strings.TrimPrefix(path, "/api/v1"), "{}")] = true
		}
	}
	for _, p := range pages() {
		for _, use := range regexp.MustCompile("`(GET|POST|PUT|PATCH|DELETE) (?:/api/v1)?(/[^`? ]*)").FindAllStringSubmatch(p.text, -1) {
			if !routes[use[1]+" "+parameter.ReplaceAllString(use[2], "{}")] {
				t.Errorf("%s has %s %s, which the API lacks", p.name, use[1], use[2])
			}
		}
	}
}
