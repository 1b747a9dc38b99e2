package web

import (
	"net/http"
	"net/url"
	"sync"
	"testing"

	"rote/internal/access/auth"
	"rote/internal/assist/assistants"
	"rote/internal/assist/copilot"
	"rote/internal/model/chat"
	"rote/internal/platform/llm/llmtest"
)

const applyForm = `action="([^"]+)/apply"`

func TestOnlyAClickAppliesACorrection(t *testing.T) {
	s := newChatSite(t, copilot.Settings{},
		toolCall("propose_correction", `{"step_number": 9, "wait_time": 2}`), toolCall("propose_correction", `{"reason": "Nothing"}`), toolCall("drop_tables", `{`),
		toolCall("propose_correction", `{"corrected_target": {"role": "button", "name": "Pay back"}, "reason": "It was <renamed>."}`), llmtest.Reply{Text: "Renamed."})
	failed := s.renamedRefund()
	bea := s.signedIn().as("bea", auth.Builder)
	chat := bea.chatForm("/chats/explain", url.Values{"run": {failed.ID}})
	for i, want := range []string{`{"role":"button","name":"Pay back"}`, "must be from 1 to 2", "would not change the step", "no such tool", "not applied until they click"} {
		holdsAll(t, s.model.Requests()[i].Last().Content, want)
	}
	proposal := bea.get(chat).is(http.StatusOK, "Correct step 2", "It was &lt;renamed&gt;.", "Pay back").lacks("Rote did not see").find(applyForm)
	s.api(get, "/skills/"+failed.Skill.ID, "").is(http.StatusOK, `"rev":1`).lacks("Pay back")
	s.submit("/chats", proposal+"/apply", url.Values{}).is(http.StatusNotFound)
	bea.submit(chat, proposal+"/runs", url.Values{}).is(http.StatusConflict)

	var clicks sync.WaitGroup
	for range 3 {
		clicks.Go(func() { bea.submit(chat, proposal+"/apply", url.Values{}).is(http.StatusSeeOther) })
	}
	clicks.Wait()
	bea.get(chat).is(http.StatusOK, "Applied", "revision 2", "Run it again")
	s.api(get, "/skills/"+failed.Skill.ID, "").is(http.StatusOK, `"rev":2`, "Pay back")
	s.api(get, "/corrections", "").is(http.StatusOK, `"person":"bea"`, `"source_count":1`)
	bea.submit(chat, proposal+"/dismiss", url.Values{}).is(http.StatusConflict, "applied")
}

func TestOnlyAnAdminAppliesADeprecation(t *testing.T) {
	var skillID string
	s := newScriptedChatSite(t, copilot.Settings{}, func(r llmtest.Request) llmtest.Reply {
		if r.Number%2 == 1 {
			return toolCall("propose_deprecation", `{"skill_id": "`+skillID+`", "reason": "The page is gone."}`)
		}
		return llmtest.Reply{}
	})
	skillID = s.renamedRefund().Skill.ID
	bea := s.signedIn().as("bea", auth.Builder)
	chat := bea.chatForm("/chats", url.Values{"content": {"Retire it"}})
	proposal := bea.get(chat).is(http.StatusOK, "needs the role admin").lacks("/apply", "not finished").find(`action="([^"]+)/dismiss"`)
	bea.submit(chat, proposal+"/apply", url.Values{}).is(http.StatusForbidden)
	s.api(get, "/skills/"+skillID, "").is(http.StatusOK, `"deprecated":false`)

	chat = s.chatForm("/chats", url.Values{"content": {"Retire it"}})
	s.submit(chat, s.get(chat).find(applyForm)+"/apply", url.Values{}).is(http.StatusSeeOther)
	s.api(get, "/skills/"+skillID, "").is(http.StatusOK, `"deprecated":true`, `"by":"ada"`)
}

func TestAFileChangeIsAPatchAndMindsLaterChanges(t *testing.T) {
	change := func(path, old, replacement string) llmtest.Reply {
		return toolCall("propose_file_change", `{"path": "`+path+`", "reason": "So.", "edits": [`+jsonText(chat.FileEdit{Old: old, New: replacement})+`]}`)
	}
	s := newChatSite(t, copilot.Settings{}, toolCall("read_file", `{"path": "./domain.yml", "from_line": 4}`), change("../x", "", "y"), change("domain.yml", "  - ", "x"),
		change("domain.yml", "responses:\n", "responses:\n  utter_where:\n    - text: Where?\n"), llmtest.Reply{Text: "Add it."},
		change("domain.yml", "responses:\n", addsAResponse), llmtest.Reply{Text: "Add it."})
	assistant, _ := s.signedIn().parcelAssistant()
	chat := s.chatForm("/chats/explain", url.Values{"assistant": {assistant.ID}, "content": {trainingLog}})
	for i, want := range []string{"Lines 4 to 5 of 5:\n```\n  utter_sorry:", "inside the assistant's folder", "is in the file 2 times"} {
		holdsAll(t, s.model.Requests()[i+1].Last().Content, want)
	}
	proposal := s.get(chat).is(http.StatusOK, "Change domain.yml").find(applyForm)
	s.get(proposal+"/patch").is(http.StatusOK, "--- a/domain.yml\n+++ b/domain.yml\n@@", "\n+  utter_where:\n").has("Content-Disposition", "attachment; filename=domain.yml.patch")

	const windows = "intents: []\r\nresponses:\r\n"
	s.changeFile(assistant.ID, assistants.FileEdit{Path: "domain.yml", Before: parcelDomain, After: windows})
	s.submit(chat, proposal+"/apply", url.Values{}).is(http.StatusConflict, "has changed since")

	chat = s.chatForm("/chats/explain", url.Values{"assistant": {assistant.ID}, "content": {trainingLog}})
	s.submit(chat, s.get(chat).find(applyForm)+"/apply", url.Values{}).is(http.StatusSeeOther)
	if got := must(s.Assistants.File(t.Context(), assistant.ID, "domain.yml")).Content; got != windows+"  utter_where:\r\n    - text: Where?\r\n" {
		t.Errorf("the file is now %q", got)
	}
}
