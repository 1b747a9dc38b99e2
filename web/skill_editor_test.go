package web

import (
	"bytes"
	"html"
	"mime/multipart"
	"net/http"
	"net/url"
	"os"
	"regexp"
	"strings"
	"testing"

	"rote/db/dbtest"
	"rote/internal/access/auth"
)

const reasonLog = `[{"tool": "BrowserType", "input": {"selector": "#order", "text": "1042"}}, {"tool": "BrowserType", "input": {"selector": "#reason", "text": "Damaged"}},
	{"tool": "BrowserClickIndex", "clicked_role": "button", "clicked_name": "Refund"}]`

// editorTab is a skill's editor as a browser without scripts has it open.
type editorTab struct {
	reply
	site *site
	path string
}

func (s *site) editor(id string) editorTab {
	path := "/skills/" + id + "/edit"
	return editorTab{s.get(path).is(200), s, path}
}

var editorControls = []*regexp.Regexp{
	regexp.MustCompile(`<input type="hidden" name="([^"]+)" value="([^"]*)"`),
	regexp.MustCompile(`<textarea [^>]*name="([^"]+)"[^>]*>([^<]*)<`),
	regexp.MustCompile(`<select [^>]*name="([^"]+)"[^>]*>(?:<option value="[^"]*">[^<]*</option>)*<option value="([^"]*)" selected`),
}

// press sends the form by one of its buttons, after setting some fields, given as names and values in turn.
func (e editorTab) press(button string, fields ...string) editorTab {
	form := url.Values{"do": {button}}
	for _, control := range editorControls {
		for _, match := range control.FindAllStringSubmatch(e.body, -1) {
			form.Set(match[1], html.UnescapeString(match[2]))
		}
	}
	for _, match := range regexp.MustCompile(`<input type="text" value="([^"]*)" id="[^"]+" name="([^"]+)"`).FindAllStringSubmatch(e.body, -1) {
		form.Set(match[2], html.UnescapeString(match[1]))
	}
	for i := 0; i < len(fields); i += 2 {
		form.Set(fields[i], fields[i+1])
	}
	e.reply = e.site.post(e.path, form)
	return e
}

func (s *site) findSkill(task string) reply {
	return s.api("POST", "/skills/find", `{"host": "`+shop+`", "task": "`+strings.ReplaceAll(task, `"`, `\"`)+`"}`)
}

func TestADraftIsSavedAsOneRevision(t *testing.T) {
	s := newSite(t).as("ada", auth.Builder)
	id := s.record(`Refund order "1042"`, reasonLog)
	page := "/skills/" + id
	s.editor(id).press("save").leadsTo(page)
	s.get(page).is(200, "Nothing was changed.", "Run over a spreadsheet", "/api/v1/skills/"+id+"/runs").lacks("Revision 2")

	draft := s.editor(id).press("up 1", "step1-value", "Late <again>").press("add", "add", "expect")
	draft.is(200, "Type “Late &lt;again&gt;”").lacks("field-error")
	draft.press("save", "step2-wait", "soon").is(422, "Extra wait must be a number from 0 to 120", `value="soon"`, `value="Late &lt;again&gt;"`)
	draft.press("save").is(422, "Text to wait for must be")
	draft.press("save", "step3-text", "Refunded", "step2-wait", "1,5", "step2-x", "-4", "step2-name", "Pay back").leadsTo(page)
	s.get(page).is(200, "Saved as revision 2", "Click the “Pay back” button, 4 px left and 0 px down from its centre, waiting up to 1.5 s longer")
	s.findSkill(`Refund order "7"`).is(200, `"rev":2`, `"value":"Late <again>"},{"action":"fill","target":{"css":"#order"},"value":"7"}`, `"text":"Refunded"`)
}

func TestRemovingTheLastStepNeedsConfirming(t *testing.T) {
	s := newSite(t).as("ada", auth.Builder)
	id := s.record(`Refund order "1042"`, reasonLog)
	s.editor(id).press("remove 0").is(200, "Task has ‹Order›, which no step uses", "Put back")
	s.editor(id).press("remove 0").press("restore 0").is(200, "The steps are the same")
	draft := s.editor(id).press("remove 2").press("save")
	draft.is(422, "was the last that acted")
	draft.press("save", "confirm", "true").leadsTo("/skills/" + id)
	s.findSkill(`Refund order "7"`).is(200, `"rev":2`).lacks("click")
}

func TestALiteralBecomesASlotAndARollbackUndoesIt(t *testing.T) {
	s := newSite(t).as("ada", auth.Builder)
	id := s.record(`Refund order "1042"`, reasonLog)
	page := "/skills/" + id
	s.submit(page, page+"/wordings", url.Values{"task": {`Pay back "1" as damaged`}}).leadsTo(page)
	draft := s.editor(id).press("slot 1 value")
	draft.is(200, "Refund order {{input:order}} with &#34;Damaged&#34;", "will stop finding it")
	draft.press("save").leadsTo(page)
	s.findSkill(`Refund order "7" with "Late"`).is(200, `"value":"Late"`)
	s.findSkill(`Pay back "7" as "Late"`).is(200, `"value":"Late"`)
	s.findSkill(`Refund order "7"`).is(404)

	s.submit(page, page+"/rollback", url.Values{"rev": {"1"}, "to": {"1"}}).is(409)
	s.submit(page, page+"/rollback", url.Values{"rev": {"2"}, "to": {"1"}}).leadsTo(page)
	s.findSkill(`Pay back "7" as damaged`).is(200, `"rev":3`, `"state":"probation"`, `"value":"Damaged"`)
	s.findSkill(`Refund order "7" with "Late"`).is(404)
	s.api("POST", page+"/rollback", `{"rev": 3, "to": 2}`).is(200, `"rev":4`)
	s.findSkill(`Refund order "7" with "Late"`).is(200)
}

func TestAPasswordBecomesASecretOrASlotUnseen(t *testing.T) {
	s := newSite(t).as("ada", auth.Builder)
	const log = `[{"tool": "BrowserType", "input": {"selector": "#password", "text": "quincetree"}}]`
	id := s.record("Sign in with password quincetree", log)
	s.editor(id).lacks("quincetree")
	s.editor(id).press("preview", "step0-name", "Comment").is(200, "was meant for a password-like field").lacks("quincetree")
	s.editor(id).press("save", "step0-secret", "main").leadsTo("/skills/" + id)
	s.api("GET", "/skills/"+id, "").is(200, `"persisted":true`, `"value":"{{secret:main}}"`).lacks("quincetree")
	if secrets := must(s.DB.Secrets.Open(dbtest.Context(t), shop)); len(secrets) != 1 || secrets[0].Value != "quincetree" {
		t.Errorf("the host has %v", secrets)
	}

	id = s.record("Unlock", log)
	s.editor(id).press("slot 0 value").press("save").leadsTo("/skills/" + id)
	s.findSkill(`Unlock with "pear"`).is(200, `"persisted":true`, `"value":"pear"`)
}

func TestTheSecondOfTwoEditorsKeepsTheirDraft(t *testing.T) {
	s := newSite(t)
	id := s.record(`Refund order "1042"`, reasonLog)
	first, second := s.as("ada", auth.Builder).editor(id), s.as("bo", auth.Builder).editor(id)
	first.press("save", "step1-value", "Lost").leadsTo("/skills/" + id)
	second = second.press("save", "step1-value", "Late")
	second.is(409, "ada saved revision 2 while you were editing", "“Lost”", `value="Late"`)
	second.press("save").is(409)
	s.findSkill(`Refund order "7"`).is(200, `"value":"Lost"`)
	second.press("save", "over", "2").leadsTo("/skills/" + id)
	s.findSkill(`Refund order "7"`).is(200, `"rev":3`, `"value":"Late"`)
}

func TestEditingByAPI(t *testing.T) {
	s := newSite(t)
	path := "/skills/" + s.record(`Refund order "1042"`, reasonLog)
	s.record(`Cancel order "1042"`, refundLog)
	s.api("POST", path+"/replays", `{"rev": 1, "ok": true}`)
	const change = `{"rev": 1, "steps": [{"from": 0}, {"from": 1, "secret": "why"}, {"from": 2}, {"action": "click", "target": {"role": "button", "name": "OK"}}]}`
	s.api("POST", path+"/revisions?preview=true", change).is(200, `"rev":1`, `{"change":"added","text":"Click the “OK” button"}`)
	s.api("POST", path+"/revisions", `{"rev": 1, "task": "Cancel order \"…\""}`).is(422, "already finds another skill")
	s.api("POST", path+"/revisions", `{"rev": 1, "start": "http://other.test/"}`).is(422, `"field":"start"`)
	s.api("POST", path+"/revisions", `{"rev": 1, "steps": [{"from": 0}, {"from": 1, "value": "ann@shop.test"}, {"from": 2}]}`).is(422, `"field":"confirm"`, "would be lost")
	s.api("POST", path+"/revisions", `{"rev": 1, "task": "Pay back \"…\""}`).is(200, `"rev":1`, `"state":"trusted"`, `"revises":false`)
	s.api("POST", path+"/revisions", change).is(200, `"rev":2`, `"state":"probation"`)
	s.api("POST", path+"/revisions", change).is(409, "revision 2")
	s.api("GET", path+"/revisions", "").is(200, `"origin":"edit"`).lacks("Damaged")

	s.api("DELETE", path+"/wordings?task="+url.QueryEscape(`pay back "1"`), "").is(200, `"task":"Refund order`)
	s.findSkill(`Pay back "7"`).is(404)
	s.api("DELETE", path+"/wordings?task="+url.QueryEscape(`Refund order "1"`), "").is(409, "only wording")
	s.api("DELETE", path+"/wordings?task="+url.QueryEscape(`Cancel order "1"`), "").is(404)
	s.findSkill(`Refund order "7"`).is(200)
}

func TestFindReturnsTheCorrectionsThatMatch(t *testing.T) {
	s := newSite(t)
	s.record(`Refund order "1042"`, reasonLog)
	for _, name := range []string{"Refund", "Archive"} {
		s.api("POST", "/corrections", `{"host": "`+shop+`", "action_type": "click", "original_target": {"role": "button", "name": "`+name+`"},
			"corrected_target": {"role": "button", "name": "`+name+` now"}}`).is(201)
	}
	s.findSkill(`Refund order "7"`).is(200, `"corrections":[{"step":2`, "Refund now").lacks("Archive")
}

func skillSample(name string) string {
	return string(must(os.ReadFile("../internal/format/skillfile/testdata/" + name + ".json")))
}

func (s *site) previewSkills(content string) reply {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	check(form.WriteField("csrf", s.get("/skills/import").find(`name="csrf" value="(\w+)"`)))
	must(must(form.CreateFormFile("file", "<flow>.json")).Write([]byte(content)))
	check(form.Close())
	return s.do(http.MethodPost, "/skills/import", body.String(), "Content-Type", form.FormDataContentType())
}

func TestImportShowsAPreviewFirst(t *testing.T) {
	s := newSite(t).as("ada", auth.Builder)
	s.previewSkills(strings.Replace(skillSample("recording"), "waitForElement", "waitForExpression", 1)).
		is(422, "Nothing was imported", "&lt;flow&gt;.json", "Step 9, type: waitForExpression", "(line 13)")
	preview := s.previewSkills(skillSample("library")).is(200, "1 skill to add", "needs the secret pin")
	s.get("/hosts").is(200, "No hosts yet")
	imported := s.submit("/skills/import", "/skills/import", url.Values{"content": {preview.find(`name="content" value="([^"]+)"`)}}).is(303)
	s.get(imported.header.Get("Location")).is(200, "Imported 1 skill", "Probation", "Pay back", "Wait for approval")
	s.previewSkills(s.get("/skills/export?host=shop.test").has("Content-Disposition", "attachment; filename=rote-skills.json").body).is(200, "Already here")
}

func TestTheEditorChangesGestures(t *testing.T) {
	s := newSite(t).as("ada", auth.Builder)
	id := s.record(`Refund order "1042"`, reasonLog)
	draft := s.editor(id).press("add", "add", "drag", "step2-clicks", "right", "step1-optional", "true")
	draft.press("save", "step3-name", "Refund").is(422, "Drop it on is empty")
	draft.press("save", "step3-name", "Refund", "step3-to_name", "Paid", "step3-to_role", "area").leadsTo("/skills/" + id)
	s.findSkill(`Refund order "7"`).is(200, `"optional":true`, `"button":"right"`, `"to":{"role":"area","name":"Paid"}`)
}
