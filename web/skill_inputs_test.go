package web

import (
	"bytes"
	"mime/multipart"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"rote/db"
	"rote/db/dbtest"
	"rote/internal/access/auth"
)

// typedLibrary has a skill with an input of every type, an output that a later step types, and a contract that names an input.
const typedLibrary = `{"format": "rote.library", "version": 1, "skills": [{"host": "` + shop + `", "start": "http://` + shop + `/new?o={{slot:1|query}}",
	"task": "Book \"…\" for \"…\"", "wordings": ["For {{input:sum}} book {{input:order}}"],
	"inputs": [
		{"name": "order", "label": "Order", "type": "code", "shape": "9", "required": true, "example": "2210", "description": "As on the invoice."},
		{"name": "sum", "label": "Sum", "type": "number", "required": true},
		{"name": "due", "label": "Due", "type": "date"},
		{"name": "mail", "label": "Mail", "type": "email"},
		{"name": "reason", "label": "Reason", "type": "choice", "options": ["Late", "Lost"], "default": "Late"},
		{"name": "size", "label": "Size", "type": "choice", "options": ["S", "L"], "binding": true},
		{"name": "note", "label": "Note", "type": "text"},
		{"name": "rush", "label": "Rush", "type": "boolean", "required": true},
		{"name": "scan", "label": "Scan", "type": "file"},
		{"output": "ticket", "label": "Ticket", "type": "text", "required": true}],
	"steps": [
		{"action": "read", "target": {"css": "#ticket"}, "as": "ticket"},
		{"action": "fill", "target": {"css": "#sum"}, "value": "{{slot:2}}"},
		{"action": "fill", "target": {"css": "#due"}, "value": "{{slot:3}}"},
		{"action": "fill", "target": {"css": "#mail"}, "value": "{{slot:4}}"},
		{"action": "select", "target": {"css": "#reason"}, "value": "{{slot:5}}"},
		{"action": "select", "target": {"css": "#size"}, "value": "{{slot:6}}"},
		{"action": "fill", "target": {"role": "textbox", "name": "Note", "hints": {"tag": "textarea"}}, "value": "{{slot:7}}"},
		{"action": "fill", "target": {"css": "#rush"}, "value": "{{slot:8}}"},
		{"action": "upload", "target": {"css": "#scan"}, "file": "{{slot:9}}"},
		{"action": "fill", "target": {"css": "#ref"}, "value": "{{slot:10}}"},
		{"action": "click", "target": {"role": "button", "name": "Book", "within": [{"kind": "row", "keys": [{"text": "{{slot:1}}"}]}], "hints": {"tag": "button"}},
			"effect": {"edition": 1, "notices": ["Booked {{slot:1}}"], "writes": [{"method": "POST", "path": {"pattern": "/book"},
				"contract": {"terms": [{"field": "sum[{{slot:1}}]", "origin": "input", "value": "{{slot:2}}"}]}}]}}]}]}`

func (s *site) typedSkill() string {
	return s.api("POST", "/skills/import", typedLibrary).is(200).id()
}

const payLog = `[{"tool": "BrowserType", "input": {"selector": "#payee", "text": "Alba"}}, {"tool": "BrowserType", "input": {"selector": "#sum", "text": "30"}},
	{"tool": "BrowserType", "input": {"selector": "#memo", "text": "net 30 days"}}, {"tool": "BrowserClickIndex", "clicked_role": "button", "clicked_name": "Pay"}]`

var numberedValue = regexp.MustCompile(`(?i)\bvalue \d|\{\{slot:|‹an input›|‹a second input›|&#34;…&#34;`)

func TestNoPageOfASkillCallsAnInputByItsNumber(t *testing.T) {
	s := newSite(t).signedIn()
	id := s.typedSkill()
	page := "/skills/" + id
	s.record(`Pay "Alba" the sum "30"`, payLog)
	s.editor(id).press("save", "input1-label", "Total").leadsTo(page)
	batch := s.api("POST", "/batches?name=rows.csv&skill="+s.record(`Refund order "1042"`, reasonLog), "Order\n7\n").id()
	run := s.submit(page, page+"/runs", url.Values{"inputs.order": {"7"}, "inputs.sum": {"5"}, "inputs.rush": {"false"}}).is(303).header.Get("Location")

	shown := []reply{s.editor(id).press("remove 1").reply, s.editor(id).press("preview", "step2-value", "{{input:sum}}", "input2-label", "By").reply}
	for _, path := range []string{
		"/", "/skills", page, page + "/edit", page + "/steps/10/requests/0", page + "/rasa-action", run, "/runs", "/hosts/" + shop,
		"/batches", "/batches/new", "/batches/new?skill=" + id, "/batches/" + batch, "/settings/audit",
	} {
		shown = append(shown, s.get(path).is(200))
	}
	hiddenField := regexp.MustCompile(`<input type="hidden"[^>]*>`)
	for _, got := range shown {
		body := hiddenField.ReplaceAllString(got.body, "")
		if at := numberedValue.FindStringIndex(body); at != nil {
			t.Errorf("%s shows …%s…", got.asked, body[max(at[0]-80, 0):min(at[1]+40, len(body))])
		}
	}
	s.get(page).is(200, "For <span class=\"chip\">‹Total›</span> book", "sum[‹Order›]", "Step 11 finds the “Book” button by it", "Part of the start address",
		"Step 1 reads it", "Step 10 types it into the element #ref", "Only one of: S, L", "named sum: number")
}

func TestTheRunFormHasAControlForEachTypeAndKeepsWhatWasTyped(t *testing.T) {
	s := newSite(t).signedIn()
	page := "/skills/" + s.typedSkill()
	s.get(page).is(200, `enctype="multipart/form-data"`, `type="date"`, `type="email"`, `inputmode="decimal"`, `type="file"`, `<textarea rows="3"`,
		`<option value="Late" selected`, `name="other.reason"`, "For example, 2210", "As on the invoice.", "Optional").lacks(`name="other.size"`, `name="inputs."`)

	form := url.Values{
		"inputs.order": {"7"}, "inputs.sum": {"a lot"}, "inputs.note": {"one\r\ntwo"}, "inputs.rush": {"false", "true"},
		"inputs.reason": {"{{other}}"}, "other.reason": {"Broken"}, "inputs.size": {"L"},
	}
	s.submit(page, page+"/runs", form).is(422, `id="run-form-inputs--sum-note" class="field-error"`, "Sum must be a number", `value="a lot"`, "one\ntwo",
		`value="true" checked`, `<option value="{{other}}" selected`, `value="Broken"`, `<option value="L" selected`)
	form.Set("inputs.sum", "12.50")
	form.Set("inputs.size", "XL")
	s.submit(page, page+"/runs", form).is(422, "Size must be one of: S, L")
	form.Set("inputs.size", "")

	var body bytes.Buffer
	parts := multipart.NewWriter(&body)
	form.Set("csrf", s.get(page).find(`name="csrf" value="(\w+)"`))
	for name, values := range form {
		for _, value := range values {
			check(parts.WriteField(name, value))
		}
	}
	must(must(parts.CreateFormFile("inputs.scan", "bill.pdf")).Write([]byte("%PDF")))
	check(parts.Close())
	s.do("POST", page+"/runs", body.String(), "Content-Type", parts.FormDataContentType()).is(303)

	call := must(s.DB.Runs.Get(dbtest.Context(t), must(s.DB.Runs.List(dbtest.Context(t), db.RunFilter{Limit: 1})).Items[0].ID)).Call
	if want := []string{"7", "12.50", "", "", "Broken", "", "one\ntwo", "true", "bill.pdf"}; !slices.Equal(call.Values(), want) || !slices.Equal(call.Files, []string{"bill.pdf"}) {
		t.Errorf("the run has the values %q and the files %q", call.Values(), call.Files)
	}
}

func TestABuilderEditsAndAddsInputs(t *testing.T) {
	s := newSite(t).as("ada", auth.Builder)
	id := s.record(`Refund order "1042"`, reasonLog)
	page := "/skills/" + id
	s.editor(id).is(200, "Refund order {{input:order}}", `value="{{input:order}}"`)

	draft := s.editor(id).press("add-input")
	draft.is(200, "New input").lacks("field-error")
	draft.press("remove-input 1").lacks("New input")
	draft.press("save", "input1-label", "Order").is(422, "Name is that of another input")
	draft = draft.press("preview", "input1-label", "Reason", "input1-type", "choice", "input1-options", "Late\r\nLost", "input1-default", "Late")
	draft.is(200, "which no step uses; write {{input:reason}} in a step", `<option value="{{input:reason}}">Reason</option>`)
	draft = draft.press("preview", "step1-value", "", "insert-step1-value", "{{input:reason}}", "input0-name", "number", "input0-label", "Order number")
	draft.is(200, "named reason: choice, optional, by default “Late”, with the options “Late”, “Lost”")
	draft.press("save").leadsTo(page)

	s.get(page).is(200, "‹Order number›", "Choice, optional", `name="inputs.number"`)
	s.findSkill(`Refund order "7"`).is(200, `"value":"7"`, `"value":"Late"`)
	s.editor(id).press("save", "input0-description", "From the invoice").leadsTo(page)
	s.get(page).is(200, "Saved as revision 3. The steps are the same", "From the invoice")
}

func TestAWordingWithBareBlanksIsRefusedWithTheNamesToWrite(t *testing.T) {
	s := newSite(t).signedIn()
	page := "/skills/" + s.record(`Pay "Alba" the sum "450"`, strings.ReplaceAll(payLog, `"30"`, `"450"`))
	s.submit(page, page+"/wordings", url.Values{"task": {`Send "5" to "Bo"`}}).is(422, "write {{input:payee}} and {{input:sum}} where each goes", "Send &#34;5&#34; to")
	s.submit(page, page+"/wordings", url.Values{"task": {"Send {{input:sum}} to "}, "insert-task": {"{{input:payee}}"}}).leadsTo(page)
	s.get(page).is(200, `Send <span class="chip">‹Sum›</span> to <span class="chip">‹Payee›</span>`)
}

func TestAValueThatMayBeThereByChanceIsAskedAbout(t *testing.T) {
	for meant, memo := range map[string]string{"true": "net 950 days", "false": "net 30 days"} {
		t.Run(memo, func(t *testing.T) {
			s := newSite(t).signedIn()
			page := "/skills/" + s.record(`Pay "Alba" the sum "30"`, payLog)
			const question = `Step 3 types “net <span class="chip">‹Sum›</span> days”. Is that the Sum, or always 30?`
			s.get("/").is(200, "Has a question", question)
			s.get(page).is(200, question, "It is the Sum", "Always 30")
			s.as("vi", auth.Viewer).get(page).is(200, question).lacks("Always 30")

			answer := url.Values{"rev": {"1"}, "name": {"sum"}, "meant": {meant}}
			s.submit(page, page+"/chance", answer).leadsTo(page)
			s.submit(page, page+"/chance", answer).is(409)
			s.get(page).lacks("or always 30?")
			s.get("/").lacks("Has a question")
			s.findSkill(`Pay "Bo" the sum "950"`).is(200, memo)
		})
	}
}

func TestABoxIsTickedAsAnInputSays(t *testing.T) {
	s := newSite(t).signedIn()
	id := s.record(`Refund order "1042"`, reasonLog)
	draft := s.editor(id).press("add", "add", "check").press("add-input").press("preview", "input1-label", "Rush", "input1-type", "boolean", "input1-required", "false")
	draft.is(200, `<option value="{{input:rush}}">As ‹Rush› says`)
	draft.press("save", "step3-name", "Express", "step3-role", "checkbox", "step3-checked", "{{input:rush}}", "confirm", "true").leadsTo("/skills/" + id)
	s.get("/skills/"+id).is(200, "Step 4 ticks or unticks the “Express” checkbox by it", "Leave it as it is")
	s.editor(id).is(200, `<option value="{{input:rush}}" selected`).lacks("Changed")
	s.editor(id).press("save", "step3-checked", "false", "confirm", "true").leadsTo("/skills/" + id)
	s.get("/skills/"+id).is(200, "Untick the “Express” checkbox").lacks(`name="inputs.rush"`)
}

func TestACorrectionCallsItsSlotsInputs(t *testing.T) {
	s := newSite(t).signedIn()
	page := "/corrections/" + s.api("POST", "/corrections", `{"host": "`+shop+`", "action_type": "click",
		"original_target": {"role": "link", "name": "Open {{slot:1}}"}, "corrected_target": {"role": "link", "name": "View {{slot:1}}"}}`).id()
	s.get(page).is(200, `View <span class="chip">‹an input›</span>`)
	s.get(page+"/edit").is(200, `value="View {{input:first}}"`).lacks("{{slot:")
	s.submit(page, page+"/edit", url.Values{
		"correction_type": {"target_change"}, "host": {shop}, "action_type": {"click"},
		"original_role": {"link"}, "original_name": {"Open {{input:first}}"}, "corrected_role": {"link"}, "corrected_name": {"Show {{input:first}}"},
	}).is(303)
	s.api("GET", page, "").is(200, "Open {{slot:1}}", "Show {{slot:1}}")
}
