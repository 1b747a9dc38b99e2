package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"

	. "rote/internal/e2e/rig"
)

const paymentForm = `<h1>New payment</h1><p>Reference: <b id=ref>%s</b></p><form method=post action=/pay>
	<p><label>Payee <input name=payee></label><p><label>Sum <input name=sum></label>
	<p><label>Memo <input name=memo></label><p><label>Reference <input name=ref></label><p><button>Pay</button></form>`

// chooses points at an element from the coach's list.
func (p *person) chooses(role, name string) {
	p.t.Helper()
	p.sees("Your move")
	p.clicks(`//ul[@class="coach-elements"]//button[span[1]="` + role + `"][span[2]="` + name + `"]`)
}

func TestInputsAreNamedAndEnteredWhileTeaching(t *testing.T) {
	t.Parallel()
	rote := Start(t)
	var mu sync.Mutex
	var paid []url.Values
	site := NewSite(t, Pages{
		"/": func(w http.ResponseWriter, r *http.Request) {
			mu.Lock()
			defer mu.Unlock()
			HTML(fmt.Sprintf(paymentForm, fmt.Sprint("R-", 7001+len(paid))))(w, r)
		},
		"POST /pay": func(w http.ResponseWriter, r *http.Request) {
			mu.Lock()
			defer mu.Unlock()
			_ = r.ParseForm() // a bad form fails the comparison below
			paid = append(paid, r.PostForm)
			HTML(`<p role=status>Payment sent</p>`)(w, r)
		},
	})
	p := newInspector(t, rote.URL)
	p.becomesAdmin(rote.App.SetupLink)
	p.types("Task", `Pay "Alba" the sum 30`)
	p.types("Address", site.URL)
	p.presses("Teach by pointing")
	p.sees("Your move")
	p.clicks(`//summary[.="Name a value"]`)
	p.types("Value this time", "30")
	p.types("What it is", "Amount")
	p.moves("Add input", "Amount Code 30")

	p.chooses("textbox", "Payee")
	p.sees("Insert:")
	p.clicks(`//button[@name="offer"][bdi="Alba"]`)
	p.moves("Type", "Step 1 types it into the “Payee” field")
	for _, entry := range [][2]string{{"Sum", "30"}, {"Memo", "net 30 days"}} {
		p.chooses("textbox", entry[0])
		p.types("Type into "+entry[0], entry[1])
		p.moves("Type", "into the “"+entry[0]+"” field")
	}
	p.sees("Is that the Amount, or always 30?", "Your move")
	p.judges("the coach with a question")
	p.moves("Always 30")
	eventually(t, "the question to go", func() bool { return !p.shows("or always 30?") })

	p.sees("Your move")
	p.clicks(`//*[@id="tool-read"]`)
	p.chooses("text", "R-7001")
	p.types("Name of the output", "reference")
	p.moves("Read", "Read the")
	p.chooses("textbox", "Reference")
	p.sees("Insert:")
	p.clicks(`//button[@name="offer"][strong="Reference"]`)
	p.moves("Type", "into the “Reference” field")
	p.chooses("button", "Pay")
	p.sees("Click the “Pay” button")
	p.moves("Save skill", "Succeeded")

	p.follows(`a#skill`)
	p.sees("Pay ‹Payee› the sum ‹Amount›")
	p.types("Payee", "Bo")
	p.types("Amount", "950")
	p.presses("Run")
	p.sees("Succeeded", "Inputs Payee Bo Amount 950")
	mu.Lock()
	defer mu.Unlock()
	if len(paid) != 2 || paid[1].Encode() != "memo=net+30+days&payee=Bo&ref=R-7002&sum=950" {
		t.Errorf("the site got %v", paid)
	}
}

func TestTheEditorInsertsAnInputAndTheRunFormKeepsItsFile(t *testing.T) {
	t.Parallel()
	rote := Start(t)
	p := newInspector(t, rote.URL)
	p.becomesAdmin(rote.App.SetupLink)
	Call[struct{}](t, rote.Client, http.MethodPost, "/skills/import", json.RawMessage(`{"format": "rote.library", "version": 1, "skills": [{
		"host": "shop.test", "start": "http://shop.test/", "task": "File a bill of \"…\"",
		"inputs": [{"name": "sum", "label": "Sum", "type": "number", "required": true}, {"name": "scan", "label": "Scan", "type": "file"}],
		"steps": [{"action": "fill", "target": {"css": "#sum"}, "value": "{{slot:1}}"}, {"action": "fill", "target": {"css": "#memo"}, "value": "Total: "},
			{"action": "upload", "target": {"css": "#scan"}, "file": "{{slot:2}}"}]}]}`))
	p.opens("/skills")
	p.presses("File a bill of ‹Sum›")
	p.types("Sum", "lots")
	p.choosesFile("bill.pdf", []byte("%PDF"))
	p.presses("Run")
	p.sees("Sum must be a number")
	if kept := Must(chromedp.Run(p.ctx, chromedp.Evaluate[string](`document.querySelector('#run-form [type=file]').files[0]?.name ?? ''`))); kept != "bill.pdf" {
		t.Errorf("after a refusal, the form has the file %q", kept)
	}

	p.presses("Edit")
	p.clicks(`//summary[.="Change step 2"]`)
	p.types("Insert into Text to type of step 2", "S\r")
	p.presses("Preview")
	p.sees("Type “Total: ‹Sum›”")
}
