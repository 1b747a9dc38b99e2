package e2e

import (
	"context"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	. "rote/internal/e2e/rig"
	"rote/internal/engine/browser"
)

// person uses Rote's pages in a Chromium of their own, through none of Rote's browser code.
type person struct {
	t    *testing.T
	ctx  context.Context
	base string
}

func newPerson(t *testing.T, base string) *person {
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(Must(browser.Executable(os.Getenv("ROTE_CHROMIUM")))),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), chromedp.WindowSize(1280, 900))
	ctx, stopBrowser := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, closeTab := chromedp.NewContext(ctx)
	if err := chromedp.Do(ctx); err != nil {
		t.Fatal(err)
	}
	console, complaints := chromedp.Console(ctx), &Buffer{}
	go func() {
		for message, err := range console {
			if text := fmt.Sprint(message); err == nil && (strings.Contains(text, "Content Security Policy") || strings.Contains(text, "Uncaught")) {
				fmt.Fprintln(complaints, text)
			}
		}
	}()
	t.Cleanup(func() {
		closeTab()
		stopBrowser()
		if complaints.String() != "" {
			t.Errorf("the pages complained:\n%s", complaints)
		}
	})
	return &person{t: t, ctx: ctx, base: base}
}

func (p *person) do(what string, actions ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, time.Minute)
	defer cancel()
	if err := chromedp.Do(ctx, actions...); err != nil {
		p.t.Fatalf("%s: %v\nThe page says:\n%s", what, err, p.text())
	}
}

func (p *person) text() string {
	ctx, cancel := context.WithTimeout(p.ctx, 5*time.Second)
	defer cancel()
	text, _ := chromedp.Run(ctx, chromedp.Evaluate[string](`document.readyState === 'complete' ? document.body.innerText : ''`)) // between pages there is none
	return strings.Join(strings.Fields(text), " ")
}

func (p *person) opens(path string) {
	p.t.Helper()
	p.do("opening "+path, chromedp.Navigate(p.base+path))
}

func (p *person) types(label, text string) {
	p.t.Helper()
	field := fmt.Sprintf(`//*[@aria-label=%[1]q or @id=//label[normalize-space()=%[1]q]/@for]`, label)
	// A live page may draw itself again at any time. It keeps the field and its focus, but not the id by which chromedp knows a node.
	focus := fmt.Sprintf(`(() => {
		const field = document.evaluate(%q, document, null, XPathResult.FIRST_ORDERED_NODE_TYPE).singleNodeValue;
		field?.focus();
		return field !== null && document.activeElement === field && (field.value = '') === '';
	})()`, field)
	eventually(p.t, "the field "+label+" takes the focus", func() bool {
		focused, _ := chromedp.Run(p.ctx, chromedp.Evaluate[bool](focus)) // between pages there is none
		return focused
	})
	p.do("typing into "+label, chromedp.KeyEvent(text))
}

// follows opens a link of a live page. That page may draw itself again between finding the link and pressing it, which loses a click.
func (p *person) follows(selector string) {
	p.t.Helper()
	var path string
	eventually(p.t, "the link "+selector, func() bool {
		path, _ = chromedp.Run(p.ctx, chromedp.Evaluate[string](fmt.Sprintf(`document.querySelector(%q)?.getAttribute('href') ?? ''`, selector))) // between pages there is none
		return path != ""
	})
	p.opens(path)
}

func (p *person) presses(name string) {
	p.t.Helper()
	p.clicks(fmt.Sprintf(`(//main//*[self::button or self::a][normalize-space()=%s])[1]`, xpathText(name)))
}

func xpathText(text string) string {
	if strings.Contains(text, `"`) {
		return "'" + text + "'"
	}
	return `"` + text + `"`
}

func (p *person) clicks(xpath string) {
	p.t.Helper()
	p.do("clicking "+xpath, chromedp.Click(xpath))
}

// sees waits until the page shows all of the texts.
func (p *person) sees(texts ...string) {
	p.t.Helper()
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(50 * time.Millisecond) {
		page, missing := p.text(), ""
		for _, text := range texts {
			if !strings.Contains(page, text) {
				missing = text
			}
		}
		if missing == "" {
			return
		}
		if time.Now().After(deadline) {
			p.t.Fatalf("the page never showed %q. It says:\n%s", missing, page)
		}
	}
}

// becomesAdmin follows the set-up link.
func (p *person) becomesAdmin(link string) {
	p.t.Helper()
	p.opens(strings.TrimPrefix(link, p.base))
	p.types("User name", "admin")
	p.types("Password", adminPassword)
	p.presses("Make admin")
	p.sees("Sign out")
}

const adminPassword = "a made-up password"

// runs asks for a task on the home page.
func (p *person) runs(task, address string) {
	p.t.Helper()
	p.opens("/")
	p.types("Task", task)
	if address != "" {
		p.types("Address", address)
	}
	p.presses("Run")
}

func (p *person) shows(text string) bool { return strings.Contains(p.text(), text) }
