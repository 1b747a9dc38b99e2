package browser

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"
)

const launchTimeout = 30 * time.Second

// The headless shell comes first: a context costs a quarter of the memory that it does in the full browser.
var executables = []string{
	"chromium-headless-shell", "chrome-headless-shell", "chromium", "chromium-browser", "google-chrome", "google-chrome-stable",
	"/Applications/Chromium.app/Contents/MacOS/Chromium", "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
}

var launchFlags = []string{
	"--headless", "--remote-debugging-pipe", "--site-per-process", "--no-first-run", "--no-default-browser-check", "--no-startup-window",
	// Nothing leaves but through a run's own proxy.
	"--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic", "--disable-breakpad",
	"--disable-extensions", "--disable-default-apps", "--no-pings", "--dns-prefetch-disable", "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
	// A page that failed to load may have been a write.
	"--disable-auto-reload",
	"--disable-gpu", "--disable-dev-shm-usage", "--mute-audio", "--hide-scrollbars", "--password-store=basic", "--use-mock-keychain",
	// Every tab is worked on as if it were in front, from its first moment.
	"--disable-background-timer-throttling", "--disable-backgrounding-occluded-windows", "--disable-renderer-backgrounding",
	"--disable-ipc-flooding-protection", "--disable-hang-monitor", "--allow-pre-commit-input", "--disable-smooth-scrolling", "--disable-popup-blocking",
	// Each of these makes a navigation build a new frame or process, or hold input back.
	"--disable-features=" + strings.Join([]string{
		"BackForwardCache", "RenderDocument", "ProactivelySwapBrowsingInstance", "SpareRendererForSitePerProcess", "PaintHolding",
		"Translate", "MediaRouter", "OptimizationHints", "HttpsUpgrades", "AutofillServerCommunication",
	}, ","),
}

// Executable finds Chromium: the given path or name, or else the first that is installed.
func Executable(given string) (string, error) {
	if given != "" {
		path, err := exec.LookPath(given)
		if err != nil {
			return "", fmt.Errorf("ROTE_CHROMIUM: %w", err)
		}
		return path, nil
	}
	for _, name := range executables {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", errors.New("found no Chromium; install it (on Debian: apt-get install chromium-headless-shell), or set ROTE_CHROMIUM")
}

// process is one running Chromium. It exits when its pipe closes, so it never outlives Rote.
type process struct {
	root   session
	pid    int
	folder string
	exited chan struct{}

	mu       sync.Mutex
	contexts map[cdp.BrowserContextID]*Page
	sessions map[target.SessionID]*Page
}

func launch(ctx context.Context, options Options) (*process, error) {
	executable, err := Executable(options.Executable)
	if err != nil {
		return nil, err
	}
	folder, err := newProfileFolder()
	if err != nil {
		return nil, err
	}
	flags := append(append([]string{"--user-data-dir=" + filepath.Join(folder, "profile")}, launchFlags...), options.Flags...)
	if os.Geteuid() == 0 {
		flags = append(flags, "--no-sandbox") // Chromium does not start as root with it
	}
	cmd := exec.Command(executable, flags...)
	cmd.Env = harmlessEnvironment()
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} // a terminal's Ctrl-C is for Rote, which lets runs finish first
	output := &startupOutput{}
	cmd.Stderr, cmd.WaitDelay = output, time.Second
	transport, err := startOnPipes(cmd)
	if err != nil {
		return nil, errors.Join(fmt.Errorf("starting Chromium: %w", err), os.RemoveAll(folder))
	}
	p := &process{
		root: session{conn: newConn(transport)}, pid: cmd.Process.Pid, folder: folder, exited: make(chan struct{}),
		contexts: map[cdp.BrowserContextID]*Page{}, sessions: map[target.SessionID]*Page{},
	}
	p.root.conn.onEvent = p.route
	go p.root.conn.read()
	go func() {
		defer close(p.exited)
		_ = cmd.Wait()
		_ = syscall.Kill(-p.pid, syscall.SIGKILL) // its helpers
		_ = transport.Close()
		_ = os.RemoveAll(folder)
	}()
	ctx, cancel := context.WithTimeout(ctx, launchTimeout)
	defer cancel()
	if _, err := call(ctx, p.root, target.SetAutoAttach, autoAttach("page", "shared_worker", "service_worker")); err != nil {
		p.stop()
		return nil, fmt.Errorf("starting Chromium (%s): %w: %s", executable, err, output)
	}
	return p, nil
}

func startOnPipes(cmd *exec.Cmd) (chromedp.Transport, error) {
	theirInput, ourOutput, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer theirInput.Close()
	ourInput, theirOutput, err := os.Pipe()
	if err != nil {
		return nil, errors.Join(err, ourOutput.Close())
	}
	defer theirOutput.Close()
	transport := chromedp.NewPipeConn(ourInput, ourOutput)
	cmd.ExtraFiles = []*os.File{theirInput, theirOutput}
	if err := cmd.Start(); err != nil {
		return nil, errors.Join(err, transport.Close())
	}
	return transport, nil
}

// autoAttach pauses each new target of these types, so that nothing it sends escapes observation.
func autoAttach(types ...string) target.SetAutoAttachParams {
	params := target.SetAutoAttachParams{AutoAttach: true, WaitForDebuggerOnStart: true, Flatten: new(true)}
	for _, name := range types {
		params.Filter = append(params.Filter, target.FilterEntry{Type: name})
	}
	return params
}

func (p *process) alive() bool {
	select {
	case <-p.root.conn.lost:
		return false
	default:
		return true
	}
}

func (p *process) stop() {
	_ = p.root.conn.transport.Close()
	select {
	case <-p.exited:
	case <-time.After(3 * time.Second):
		_ = syscall.Kill(-p.pid, syscall.SIGKILL)
		<-p.exited
	}
}
