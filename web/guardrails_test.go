package web

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"rote/internal/access/auth"
	"rote/internal/assist/copilot"
	"rote/internal/platform/llm/llmtest"
	"rote/internal/platform/secret"
	"rote/views/settingsview"
)

func TestACredentialIsRefusedInTextAndMaskedInBlocks(t *testing.T) {
	s := newChatSite(t, copilot.Settings{}, llmtest.Reply{Text: "Fine."})
	chat, key := s.newChat(), "sk-"+strings.Repeat("madeUp42", 5)
	for _, text := range []string{"the zebra key is " + key, "zebra password: madeUp42", "zebra rote_" + strings.Repeat("madeup42", 7), "my zebra password is madeUp42!"} {
		refused := s.say(chat, text).hears("not sent to the model").ends("done", copilot.CategoryViolation)
		s.api(post, refused.path+"/retry", "").is(http.StatusConflict)
	}
	s.calledModel(0)
	last := s.say(chat, "Is `password: ${DB_PASSWORD}` right?\n```\ntoken: "+key+"\n```", `{"type": "code", "text": "key = '`+key+`'"}`, `{"type": "log", "content": "Bearer `+key+`"}`,
		`{"type": "file", "file_path": ".env", "file_content": "DB=madeUp42madeUp42"}`, `{"type": "event", "event": "slot", "name": "password", "value": "madeUp42"}`).ends("done", `"copilot"`)
	sent := string(s.model.Requests()[0].Body)
	holdsAll(t, sent, "${DB_PASSWORD}", "key = '"+secret.Hidden)
	holdsNone(t, strings.ToLower(sent), "madeup42", "zebra", "not sent to the model")
	s.api(get, last.path+"/evidence", "").lacks("zebra")
	if kept := append(s.chatsHolding("madeUp42"), s.chatsHolding("madeup42")...); len(kept) > 0 {
		t.Errorf("the credential is kept in %v", kept)
	}
}

func TestRepeatedViolationsPauseAPersonUntilAnAdminLiftsIt(t *testing.T) {
	s := newChatSite(t, copilot.Settings{Moderation: true}, llmtest.Reply{Text: "Fine."})
	add := func(pattern, kind string) reply {
		return s.submit(settingsview.GuardrailsPath, settingsview.GuardrailsPath+"/patterns", url.Values{"pattern": {pattern}, "kind": {kind}})
	}
	bea := s.signedIn().as("bea", auth.Builder)
	add("Project Heron", "phrase").leadsTo(settingsview.GuardrailsPath)
	add("Project Heron", "phrase").is(http.StatusUnprocessableEntity, "listed already")
	add(`EMP-(\d`, "regexp").is(http.StatusUnprocessableEntity, "missing closing )", `value="EMP-(\d"`)
	add(`x*`, "regexp").is(http.StatusUnprocessableEntity, "every message")
	add(`EMP-\d{4}`, "regexp").leadsTo(settingsview.GuardrailsPath)

	chat := bea.chatForm("/chats", url.Values{"content": {"Of project\n  HERON?"}})
	bea.submit(chat, chat+"/messages", url.Values{"content": {llmtest.Outage}}).is(http.StatusUnprocessableEntity, "moderation failed", ">"+llmtest.Outage+"<")
	bea.chatForm(chat+"/messages", url.Values{"content": {"And this?"}, "pasted": {"emp-1234 logged in"}})
	bea.chatForm(chat+"/messages", url.Values{"content": {llmtest.Offence}})
	bea.submit(chat, chat+"/messages", url.Values{"content": {"Hello?"}}).is(http.StatusUnprocessableEntity, "Not sent", "Your chat is paused for 15 more min", ">Hello?<")
	s.calledModel(0)
	s.say(s.newChat(), "The project heronry is another's.").ends("done", `"copilot"`)

	lift := s.get(settingsview.GuardrailsPath).is(http.StatusOK, "bea").find(`action="([^"]+/lift)"`)
	bea.submit(chat, lift, url.Values{}).is(http.StatusForbidden)
	s.submit(settingsview.GuardrailsPath, lift, url.Values{}).leadsTo(settingsview.GuardrailsPath)
	s.submit(settingsview.GuardrailsPath, s.get(settingsview.GuardrailsPath).find(`action="([^"]+/delete)"`), url.Values{}).leadsTo(settingsview.GuardrailsPath)
	bea.chatForm(chat+"/messages", url.Values{"content": {"Project Heron, now?"}})
	if messages := s.model.Requests()[1].Messages; len(messages) != 2 {
		t.Errorf("refused messages came back as history: %+v", messages)
	}
}
