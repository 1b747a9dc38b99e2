package web

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"rote/db"
	"rote/db/dbtest"
	"rote/internal/assist/assistants"
	"rote/internal/assist/copilot"
	modeldoor "rote/internal/assist/door"
	"rote/internal/assist/search"
	"rote/internal/model/assistant"
	"rote/internal/platform/llm"
	"rote/internal/platform/llm/llmtest"
	"rote/internal/platform/secret"
)

const (
	parcelTracker = `{"sender_id": "mia-77", "events": [{"event": "user", "text": "my parcel is late", "parse_data": {"intent": {"name": "nlu_fallback"}}},
		{"event": "slot", "name": "parcel_id", "value": "ZX-900"}, {"event": "action", "name": "utter_sorry"}, {"event": "bot", "text": "Sorry?"}]}`
	parcelDomain = "intents:\n  - track_parcel\nresponses:\n  utter_sorry:\n    - text: Sorry?\n"
	trainingLog  = "2026-01-05 10:00:01 INFO     rasa.model  - Loading\nInvalidDomain: The action 'utter_where' in domain.yml is not defined.\n"
)

func (s *site) importedChatSubject(file string) string {
	return must(s.Assistants.ImportTrackers(dbtest.Context(s.t), "", assistants.TrackerFile{Name: "t.json", Data: []byte(file)})).Items[0].ID
}

func (s *site) changeFile(assistantID string, edit assistants.FileEdit) {
	ctx := dbtest.Context(s.t)
	check(s.DB.Tx(ctx, func(q *db.Queries) error { return assistants.ChangeFileIn(ctx, q, assistantID, edit) }))
}

// parcelAssistant has a file, a document and a conversation, whose id it returns.
func (s *site) parcelAssistant() (assistant assistant.Assistant, conversation string) {
	conversation = s.importedChatSubject(parcelTracker)
	assistant = must(s.Assistants.Named(s.t.Context(), ""))
	s.changeFile(assistant.ID, assistants.FileEdit{Path: "domain.yml", After: parcelDomain})
	s.api(post, "/docs?name=depots.md", "# Depots\n\nA zeppelin carries each late parcel to its depot.").is(http.StatusOK)
	return assistant, conversation
}

func TestOnlyTheLastMessageCarriesContext(t *testing.T) {
	s := newChatSite(t, copilot.Settings{}, llmtest.Reply{Text: "By zeppelin [1], not [99] or `[2]`."})
	_, conversation := s.parcelAssistant()
	chat := s.newChat()
	first := s.openAnswer(post, "/chats/"+chat+"/messages", `{"tracker_id": "`+conversation+`", "content": [{"type": "text", "text": "Which zeppelin depot?"},
		{"type": "event", "event": "slot", "name": "colour", "value": "mauve"}, {"type": "log", "content": "`+"``` escape"+`"}]}`).ends("done", `"category":"copilot"`)
	holdsAll(t, first.data["references"], `{"items":[{"index":1,"title":"Depots","url":"/documents/`, `"}]}`)
	holdsAll(t, first.data["usage"], `"prompt_tokens":321,"completion_tokens":12`, `"cost":0.00441`)
	holdsAll(t, first.data["done"], "Add Rasa’s manual")
	s.say(chat, "And then?").ends("done")

	one, two := s.model.Requests()[0], s.model.Requests()[1]
	holdsAll(t, one.Last().Content, "my parcel is late", `"parcel_id":"ZX-900"`, "utter_sorry:", `[1] "Depots"`, "# Attached events", "mauve", "````\n``` escape\n````")
	want := fmt.Sprint([]llm.Message{one.Messages[0], {Role: llm.RoleUser, Content: "Which zeppelin depot?"}, {Role: llm.RoleAssistant, Content: first.text}})
	if got := fmt.Sprint(two.Messages[:len(two.Messages)-1]); got != want {
		t.Errorf("the second request begins %s", got)
	}
	holdsAll(t, two.Last().Content, "my parcel is late", "And then?", `"Depots"`)
	holdsNone(t, two.Last().Content, "# Attached", "mauve")
	s.api(get, first.path+"/evidence", "").is(http.StatusOK, `"system_message":"You are the copilot`, "A zeppelin carries", "mauve", `"query":["User: Which zeppelin depot?`)

	s.say(s.newChat(), "Anything?").ends("done")
	holdsAll(t, s.model.Requests()[2].Last().Content, "# conversation_history\n```json\n[]\n```", "# current_state\n```json\n{}\n```")
}

func TestAFailedTrainingHasItsOwnPromptAndStaysOutOfTheHistory(t *testing.T) {
	s := newChatSite(t, copilot.Settings{}, llmtest.Reply{Text: "Define it."}, toolCall("read_earlier_attachments", ""), llmtest.Reply{Text: "There."})
	s.parcelAssistant()
	explained := s.openAnswer(post, "/chats/explain", jsonText(copilot.Failure{Content: "\x1b[31m" + trainingLog + "password: larch-wood-9\n"})).ends("done")
	request := s.model.Requests()[0].Last().Content
	holdsAll(t, request, "# Logs", "InvalidDomain", "password: "+secret.Hidden, "# Modified files", "track_parcel", "**Fixes.** A numbered list", "**Test again.**")
	holdsNone(t, request, "conversation_history", "larch-wood", "\x1b")

	next := s.say(explained.chat(), "Where?").ends("done")
	later := s.model.Requests()[1].Messages
	if len(later) != 3 || later[1].Content != "Define it." {
		t.Errorf("the history is %+v", later[1:len(later)-1])
	}
	holdsAll(t, s.model.Requests()[2].Last().Content, "InvalidDomain")
	holdsAll(t, next.data["usage"], `"prompt_tokens":642`, `"model_calls":2`)
	s.api(get, next.path+"/evidence", "").is(http.StatusOK, `\nLogs: InvalidDomain: The action`, `"Assistant: Define it.","User: Where?"]`)
}

func TestAFailedSearchLeavesAnAnswerWithoutSources(t *testing.T) {
	s := newChatSite(t, copilot.Settings{}, llmtest.Reply{Text: "From memory [1]."})
	gone := dbtest.New(t)
	gone.Close()
	s.Search = search.New(search.Options{Log: s.Log, DB: gone, Assistants: s.Assistants, Door: modeldoor.New(gone, s.Model)})
	answer := s.elsewhere().say(s.newChat(), "What is probation?").ends("done", "The search of the documents failed")
	holdsAll(t, answer.data["references"], `{"items":[]}`)
	holdsAll(t, s.model.Requests()[0].Last().Content, "The search failed")
	holdsAll(t, s.log.String(), "the copilot's search failed")
}

func TestTheBudgetSparesTheQuestionAndSaysWhatItLeftOut(t *testing.T) {
	s := newChatSite(t, copilot.Settings{TokenBudget: 4500}, llmtest.Reply{Text: "So."})
	events := make([]string, 2000)
	for i := range events {
		events[i] = fmt.Sprintf(`{"event": "user", "text": "message number %d here"}`, i+1)
	}
	conversation := s.importedChatSubject("[" + strings.Join(events, ",") + "]")
	s.signedIn()
	chat := s.chatForm("/chats/attach", url.Values{"tracker": {conversation}, "event": {"700"}})
	s.chatForm(chat+"/messages", url.Values{"content": {"What now?"}, "drafted": {conversation + "-700"}})
	s.get(chat).is(http.StatusOK, "Left out to fit the token budget: ", " conversation turns")
	request := s.model.Requests()[0]
	holdsAll(t, request.Last().Content, "number 699 here", "number 701 here", "number 2000 here", "The state just after the last attached event", "hold them: [700]", "What now?")
	holdsNone(t, request.Last().Content, "number 1300 here")
	if tokens := len(request.Body) / 4; tokens > 4500 {
		t.Errorf("the request has about %d tokens", tokens)
	}

	long := strings.Repeat("a line of the log\n", 2000)
	s.say(s.newChat(), "And this?", `{"type": "log", "content": `+jsonText(long)+`}`).ends("done", "alone pass the budget")
	holdsAll(t, s.model.Requests()[1].Last().Content, long)
}

func TestWithNoModelTheEvidenceIsToldPlainly(t *testing.T) {
	s := newSite(t).signedIn()
	assistant, conversation := s.parcelAssistant()
	s.get(s.chatForm("/chats/explain", url.Values{"run": {s.renamedRefund().ID}})).
		is(http.StatusOK, "not from a model", "It stopped at step 2", "button “Pay back”", "Nothing was written", "Matching documents", `href="/manual/`).
		lacks("What the model saw", "tokens in")
	s.get(s.chatForm("/chats/explain", url.Values{"assistant": {assistant.Name}, "content": {trainingLog}})).
		is(http.StatusOK, "InvalidDomain: The action", "domain.yml: added").lacks("Loading")

	chat := s.chatForm("/chats/attach", url.Values{"tracker": {conversation}, "event": {"3", "1", "2", "1"}})
	s.get(chat).is(http.StatusOK, "user: my parcel is late", "slot: parcel_id", "Conversation mia-77")
	s.chatForm(chat+"/messages", url.Values{"content": {"zeppelin?"}, "drafted": {conversation + "-1", conversation + "-3"}})
	s.get(chat).is(http.StatusOK, "This is a fallback", "The action utter_sorry ran", "domain.yml, line 4", "A zeppelin carries").lacks("slot: parcel_id", `name="drafted"`)
	s.say(s.newChat(), "zeppelin", `{"type": "event", "event": "bot", "text": "![x](//a.test/p) *b* [1]"}`).hears(`!\[x\](//a.test/p) \*b\* \[1\]`).ends("done", "no_model")
}

func TestABadMessageIsRefusedByName(t *testing.T) {
	s := newSite(t).signedIn()
	chat := s.newChat()
	for body, want := range map[string]string{
		`{}`: "content: is empty",
		`{"content": [{"type": "text", "text": " "}]}`:                    "content: is empty",
		`{"content": [{"type": "video"}]}`:                                "content[0].type: must be",
		`{"content": [{"type": "text", "text": 5}]}`:                      "content[0].text",
		`{"content": ["why?"]}`:                                           "content[0]",
		textMessage("Why?", `{"type": "event", "name": "x"}`):             "content[1].event: must name",
		textMessage("Why?", `{"type": "file", "file_content": "x"}`):      "content[1].file_path: is missing",
		textMessage("Why?", `{"type": "log", "text": "x"}`):               "content[1].content: is missing",
		textMessage(strings.Repeat("é", copilot.MaxTextLength+1)):         "more than 20000 characters",
		`{"tracker_id": "x", "content": [{"type": "text", "text": "a"}]}`: "tracker_id: names no",
	} {
		s.api(post, "/chats/"+chat+"/messages", body).is(http.StatusUnprocessableEntity, want)
	}
	s.api(get, "/chats/"+chat, "").is(http.StatusOK, `"messages":[]`)
	s.api(post, "/chats?assistant=nobody", "").is(http.StatusNotFound, "nobody")
	s.api(post, "/chats/explain", `{"run_id": "a", "content": "b"}`).is(http.StatusUnprocessableEntity, "name one failure")
	s.api(post, "/chats/explain", `{"run_id": "`+s.addRun(shop, "Wait").ID+`"}`).is(http.StatusConflict, "not ended")
	s.submit("/chats", "/chats/attach", url.Values{"run": {s.renamedRefund().ID}, "event": {"9"}}).is(http.StatusUnprocessableEntity, "has 4 events")
	s.submit("/chats", "/chats", url.Values{"content": {"kept " + strings.Repeat("a ", copilot.MaxTextLength)}}).is(http.StatusUnprocessableEntity, "Message has more", ">kept a a")
}
