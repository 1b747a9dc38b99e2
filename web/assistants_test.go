package web

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"rote/internal/model/run"
)

// submitAssistantFile posts a form with one file, from the page that the form is on.
func (s *site) submitAssistantFile(page, action, name, content string) reply {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	check(form.WriteField("csrf", s.get(page).find(`name="csrf" value="(\w+)"`)))
	must(io.WriteString(must(form.CreateFormFile("file", name)), content))
	check(form.Close())
	return s.do(http.MethodPost, action, body.String(), "Content-Type", form.FormDataContentType())
}

func projectZip(domain string) string {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	must(io.WriteString(must(archive.Create("bot/domain.yml")), domain))
	check(archive.Close())
	return packed.String()
}

func TestAnAssistantFromCreationToDeletion(t *testing.T) {
	s := newSite(t).signedIn()
	s.get("/assistants").is(200, "No assistants yet")
	page := s.submit("/assistants", "/assistants", url.Values{"name": {"Help <desk>"}}).is(303).header.Get("Location")
	s.submit("/assistants", "/assistants", url.Values{"name": {"help <DESK>"}}).is(422, "already another assistant", "help &lt;DESK&gt;")

	s.submitAssistantFile(page, page+"/files", "bot.zip", "not a zip").is(422, "The file is not a zip.")
	s.submitAssistantFile(page, page+"/files", "bot.zip", projectZip("intents: []\n")).leadsTo(page)
	s.submitAssistantFile(page, page+"/files", "bot.zip", projectZip("intents: [<b>]\npassword: plumtree\n")).leadsTo(page)
	s.get(page).is(200, "0 added, 1 modified", "domain.yml")
	s.get(page+"?q=nowhere").is(200, "Nothing matches")
	s.get(page+"/file?path=domain.yml").is(200, "What changed", "hl-added", "&lt;b&gt;").lacks("plumtree", "<b>")

	s.submit(page, page+"/logs", url.Values{"content": {" "}}).is(422, "choose one, or paste")
	log := s.submit(page, page+"/logs", url.Values{"content": {"INFO token=oaktree1\nInvalidDomain: no"}}).is(303).header.Get("Location")
	s.get(log).is(200, "Explain this failure", "Go to line 2", "domain.yml").lacks("oaktree1")
	s.get(log+"/download").is(200, "InvalidDomain: no")

	s.submit(page, page+"/server", url.Values{"url": {"rasa"}, "auth": {"token"}, "credential": {"figtree"}}).is(422, "Address must be").lacks("figtree")
	s.submit(page, page+"/server", url.Values{"url": {"https://rasa.test"}, "auth": {"token"}, "credential": {"figtree"}}).leadsTo(page + "/settings")
	s.submit(page, page+"/rename", url.Values{"name": {"desk"}}).leadsTo(page + "/settings")
	s.submit(page, page+"/masking", url.Values{"mask_contacts": {"true"}}).leadsTo(page + "/settings")
	s.api(http.MethodGet, page, "").is(200, `"name":"desk"`, `"mask_contacts":true`, `"server_auth":"token"`, `"files":1,"logs":1`).lacks("figtree")

	s.submit(page, page+"/delete", url.Values{"confirm": {"other"}}).is(422, "must be the assistant")
	s.submit(page, page+"/delete", url.Values{"confirm": {"desk"}}).leadsTo("/assistants")
	s.get(log).is(404)
}

func TestAConversationsPages(t *testing.T) {
	s := newSite(t).signedIn()
	s.get("/conversations").is(200, "No conversations yet")
	var lines strings.Builder
	for turn := 1; turn <= 150; turn++ {
		fmt.Fprintf(&lines, `{"sender_id": "s", "event": "user", "text": "<i>turn %d."}`+"\n"+`{"sender_id": "s", "event": "slot", "name": "n", "value": "v%d"}`+"\n", turn, turn)
	}
	const form = "/conversations/import"
	s.submit(form, form, url.Values{"content": {`{"events": [`}}).is(422, "cut short", "{&#34;events&#34;: [")
	page := s.submitAssistantFile(form, form, "events.jsonl", lines.String()).is(303).header.Get("Location")

	s.get(page).is(200, "300 new events", "1–200 of 300", "&lt;i&gt;turn 100.", "State at the end", "“v150”").lacks("turn 101.", "<i>turn")
	s.get(page+"?at=203").is(200, "201–300 of 300", "State after event 203", "“v101”")
	s.get(page+"/state?at=4", "HX-Request", "true").is(200, "“v2”").lacks("<main")
	s.get(page+"?q=v120").is(200, "1 of 1 matching event", "State after event 240")
	s.get(page+"?at=301").is(404, "There is no event 301")
	s.get("/conversations?q=v120").is(200, "at=240")

	exported := s.get(page + "/download").is(200).body
	s.api(http.MethodPost, "/trackers", exported).is(200, `"events":300,"added":0`)
	s.submit(page, page+"/delete", url.Values{}).leadsTo("/conversations")
	s.get(page).is(404)
}

func TestARunIsATracker(t *testing.T) {
	s := newSite(t)
	r := s.addRun(shop, `Read order "1042"`)
	r.Outputs = map[string]run.Output{"total": {Text: "12.50"}}
	s.addEvents(r, run.Event{Kind: run.EventUser}, run.Event{Kind: run.EventAction, Name: "click"}, run.Event{Kind: run.EventSlot, Name: "total"})
	s.endRun(r, run.Succeeded)
	context := "/trackers/" + r.ID + "/context"
	s.api(http.MethodGet, context, "").is(200, `"USER":{"text":"Read order \"1042\""}`, `"slots":{"total":"12.50"}`, `"latest_action":"click"`, `"event":"ended"`)
	s.api(http.MethodGet, context+"?at=1", "").is(200, `"slots":{}`, `"latest_action":null`)
	s.api(http.MethodGet, "/trackers/none/context", "").is(404, "no such tracker")
}
