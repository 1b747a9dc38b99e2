package e2e

import (
	"context"
	_ "embed"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	. "rote/internal/e2e/rig"
	"rote/web"
)

// axeCore is axe-core 4.14.1 as npm publishes it.
//
//go:embed testdata/axe-core/axe.min.js
var axeCore string

var (
	// notAScreen matches the routes of probes, streams, files and parts of pages. Every other route is visited.
	notAScreen = regexp.MustCompile(`^/(healthz|readyz|metrics|static|practice|api/)|/(stream|picture|download|export|results|patch|state|files/:file)$`)
	// forGuests matches the screens that are visited before anybody is signed in.
	forGuests = regexp.MustCompile(`^/(setup|sign-in|join)$`)

	// rawText is what a person should never have to read, except on the screens that explain it.
	rawText     = regexp.MustCompile(`\{\{slot:|‹value \d|%!\w|<nil>|map\[|\b0[0-9a-z]{25}\b`)
	explainsRaw = regexp.MustCompile(`^/(manual/|api-reference|skills/\w+($|/)|chats/.*/evidence|settings/webhooks/.*/deliveries)`)
)

func TestEveryScreenIsAccessibleAndQuiet(t *testing.T) {
	t.Parallel()
	rote := startWithACopilot(t)
	p := newInspector(t, rote.URL)
	p.inspects("/sign-in", http.StatusOK)
	p.inspects(strings.TrimPrefix(rote.App.SetupLink, rote.URL), http.StatusOK)
	p.becomesAdmin(rote.App.SetupLink)
	for _, empty := range []string{"/", "/runs", "/packs"} {
		p.inspects(empty, http.StatusOK)
	}

	install := furnish(t, rote, p.person)
	screens := slices.DeleteFunc(web.PagePaths(), func(route string) bool { return notAScreen.MatchString(route) || forGuests.MatchString(route) })
	for _, route := range screens {
		p.inspects(install.path(route), http.StatusOK)
	}
	for _, path := range install.otherStates {
		p.inspects(path, http.StatusOK)
	}
	p.inspects("/runs/missing", http.StatusNotFound)

	p.runs(`Refund order "1007"`, "ftp://shop.example.com")
	p.do("waiting for the refusal", chromedp.WaitVisible(`//*[@class="field-error"]`))
	p.judges("a refused form")

	p.opens("/settings/erasure")
	p.types("Value or sender id", "1003")
	p.presses("Search")
	p.sees("What holds this value")
	p.judges("/settings/erasure/preview")

	p.clicks(`//button[normalize-space()="Sign out"]`)
	p.sees("Forgot your password?")
	p.judges("/sign-in")
	p.inspects(install.invitation, http.StatusOK)
}

func TestTheInspectorFindsWhatItLooksFor(t *testing.T) {
	t.Parallel()
	site := NewSite(t, Pages{"/": HTML(`<style>@media (prefers-color-scheme: dark) { p { color: #eee } }</style>
		<main><h1>Faults</h1><input><p>Type {{slot:1}}</p><pre>` + strings.Repeat("wide ", 30) + `</pre></main><script>console.error("broken")</script>`)})
	p := newInspector(t, site.URL)
	p.opens("/")
	eventually(t, "the console's error", func() bool { return len(p.errors) > 0 })
	found := strings.Join(p.faults("/"), "\n")
	for _, want := range []string{"light: label", "dark: color-contrast", "wider than a phone", "{{slot:", "broken"} {
		if !strings.Contains(found, want) {
			t.Errorf("%q is not among the faults:\n%s", want, found)
		}
	}
}

// An inspector is a person who looks for faults in each screen.
type inspector struct {
	*person
	// errors are the console's, which include what the CSP refuses.
	errors chan string
}

func newInspector(t *testing.T, base string) inspector {
	p := inspector{newPerson(t, base), make(chan string, 1000)}
	console := chromedp.Console(p.ctx)
	go func() {
		for message, err := range console {
			// Chromium reports the status of an error page, or of a refused form, as an error of its own.
			meant := strings.HasSuffix(message.URL, "/missing") || strings.Contains(message.Text, "status of 422")
			if err == nil && (message.Type == chromedp.ConsoleError || message.IsException()) && !meant {
				p.errors <- message.String()
			}
		}
	}()
	return p
}

func (p inspector) inspects(path string, status int64) {
	p.t.Helper()
	response, err := chromedp.RunResponse(p.ctx, chromedp.Navigate(p.base+path))
	if err != nil {
		p.t.Fatalf("opening %s: %v", path, err)
	}
	if response.Status != status || response.MimeType != "text/html" {
		p.t.Errorf("%s answers %d with %s. Furnish what a new screen needs, or add the route to notAScreen.", path, response.Status, response.MimeType)
		return
	}
	if strings.HasSuffix(path, "/coach") {
		p.sees("Your move")
	}
	p.judges(path)
}

func (p inspector) judges(path string) {
	p.t.Helper()
	for _, fault := range p.faults(path) {
		p.t.Errorf("%s: %s", path, fault)
	}
}

// faults looks at the open page in light and in dark, and at a phone's width.
func (p inspector) faults(path string) []string {
	p.t.Helper()
	p.do("loading axe-core", chromedp.Evaluate[chromedp.Void](axeCore), chromedp.EmulateViewport(1280, 900))
	faults := p.violations("light", `{}`)
	if raw := rawText.FindString(p.text()); raw != "" && !explainsRaw.MatchString(path) {
		faults = append(faults, "it shows "+raw)
	}
	faults = append(faults, p.violations("dark", `{runOnly: ['color-contrast', 'link-in-text-block']}`)...)
	p.do("narrowing", chromedp.EmulateViewport(360, 740))
	if Must(chromedp.Run(p.ctx, chromedp.Evaluate[bool](`document.documentElement.scrollWidth > innerWidth`))) {
		faults = append(faults, "it is wider than a phone")
	}
	p.do("widening", chromedp.EmulateViewport(1280, 900))
	for len(p.errors) > 0 {
		faults = append(faults, "the console says "+<-p.errors)
	}
	return faults
}

// violations returns axe-core's serious and critical findings in a colour scheme.
func (p inspector) violations(scheme, options string) []string {
	p.t.Helper()
	p.do("going "+scheme, chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
		// With no transitions, no colour is measured on its way from one scheme to the other.
		_, err := chromedp.Call(ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{
			{Name: "prefers-color-scheme", Value: scheme}, {Name: "prefers-reduced-motion", Value: "reduce"},
		}})
		return err
	}))
	return Must(chromedp.Run(p.ctx, chromedp.Evaluate[[]string](`axe.run({preload: false, resultTypes: ['violations'], ...`+options+`}).then(all => all.violations
		.filter(found => found.impact === 'serious' || found.impact === 'critical')
		.map(found => '`+scheme+`: ' + found.id + ' at ' + found.nodes[0].html + ': ' + found.nodes[0].failureSummary))`, chromedp.EvalAwaitPromise)))
}
