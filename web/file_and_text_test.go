package web

import (
	"bytes"
	"io"
	"mime/multipart"
	"net/http"
	"net/url"
	"testing"
)

// submitFilesAndText posts a form with pasted text and some files, from the page that the form is on.
func (s *site) submitFilesAndText(page, action, text string, files ...string) reply {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	check(form.WriteField("csrf", s.get(page).find(`name="csrf" value="(\w+)"`)))
	check(form.WriteField("content", text))
	for _, content := range files {
		must(io.WriteString(must(form.CreateFormFile("file", "chosen.txt")), content))
	}
	check(form.Close())
	return s.do(http.MethodPost, action, body.String(), "Content-Type", form.FormDataContentType())
}

func TestConversationsComeFromAFileAndPastedTextTogether(t *testing.T) {
	s := newSite(t).signedIn()
	const form = "/conversations/import"
	says := func(sender, text string) string {
		return `{"sender_id": "` + sender + `", "event": "user", "text": "` + text + `"}`
	}
	s.submitFilesAndText(form, form, `{"events": [`, says("filed", "Hi")).is(422, "The pasted text", "cut short", "Choose the file again", "{&#34;events&#34;: [")
	s.submitFilesAndText(form, form, says("pasted", "Hi"), `{"events": [`).is(422, "cut short", "&#34;pasted&#34;").lacks("The pasted text")
	s.get("/conversations").is(200, "No conversations yet")

	s.submitFilesAndText(form, form, says("pasted", "Hi"), says("filed", "Hi")).is(303)
	s.get("/conversations").is(200, "Imported 2 conversations", "filed", "pasted")
	page := s.submitFilesAndText(form, form, says("both", "Second words"), says("both", "First words")).is(303).header.Get("Location")
	s.get(page).is(200, "Imported 1 conversation,", "First words", "Second words")
}

func TestLogsComeFromAFileAndPastedTextTogether(t *testing.T) {
	s := newSite(t).signedIn()
	page := s.submit("/assistants", "/assistants", url.Values{"name": {"desk"}}).is(303).header.Get("Location") + "/logs"
	s.submitFilesAndText(page, page, "ERROR from the box", " ").is(422, "log is empty", "ERROR from the box")
	s.submitFilesAndText(page, page, "\x1b[0m", "ERROR from the file").is(422, "The pasted text", "log is empty")
	s.get(page).is(200).lacks("chosen.txt", "Pasted log")
	s.submitFilesAndText(page, page, "ERROR from the box", "ERROR from the file").leadsTo(page)
	s.get(page).is(200, "2 logs are added", "chosen.txt", "Pasted log")
}

func TestAFormForOneFileRefusesTwo(t *testing.T) {
	s := newSite(t).signedIn()
	assistant := s.submit("/assistants", "/assistants", url.Values{"name": {"desk"}}).is(303).header.Get("Location")
	for _, action := range []string{"/conversations/import", "/skills/import", "/packs/preview", assistant + "/logs", assistant + "/files"} {
		s.submitFilesAndText(assistant, action, "", "one", "two").is(422, "one file at a time")
	}
}
