package web

import (
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"rote/db/dbtest"
	"rote/internal/access/auth"
	"rote/internal/assist/assistants"
	"rote/internal/assist/copilot"
	"rote/internal/model/assistant"
	"rote/internal/model/chat"
	"rote/internal/model/host"
	"rote/internal/platform/llm/llmtest"
	"rote/internal/platform/secret"
)

func (s *site) maskContacts(assistantID string) {
	check(s.Assistants.Update(s.t.Context(), assistantID, assistants.Change{MaskContacts: new(true)}))
}

func (s *site) forbid(phrase string) { check(s.Copilot.AddPattern(s.t.Context(), phrase, false)) }

// sentFrom joins the bodies of the model's requests, from the one with this number on.
func (s *chatSite) sentFrom(number int) (bodies string) {
	for _, request := range s.model.Requests()[number-1:] {
		bodies += string(request.Body)
	}
	return bodies
}

func TestContactsAreMaskedInAllThatIsSentAfterTheSwitch(t *testing.T) {
	s := newChatSite(t, copilot.Settings{}, llmtest.Reply{Text: "Write to answer@mail.example."}, llmtest.Reply{Text: "Again to answer@mail.example."},
		toolCall("read_earlier_attachments", "{}"), toolCall("read_file", `{"path": "team.md"}`), llmtest.Reply{Text: "So."})
	assistant, _ := s.parcelAssistant()
	s.changeFile(assistant.ID, assistants.FileEdit{Path: "team.md", After: "Owner: project@mail.example\n"})
	blocks := []string{
		`{"type": "log", "content": "ERROR unreachable log@mail.example"}`, `{"type": "file", "file_path": "to name@mail.example", "file_content": "file@mail.example"}`,
		`{"type": "code", "text": "send('code@mail.example')"}`, `{"type": "event", "event": "user", "text": "event@mail.example or\n+49 30 1234567"}`,
		`{"type": "event", "event": "slot", "name": "phone", "value": "5550109999"}`,
	}
	first := s.say(s.newChat(), "Why not question@mail.example?", blocks...).ends("done")
	holdsAll(t, s.sentFrom(1), "log@mail.example", "5550109999")

	s.maskContacts(assistant.ID)
	again := s.openAnswer(post, first.path+"/retry", "").ends("done")
	next := s.say(first.chat(), "And now?", blocks...).ends("done")
	explained := s.openAnswer(post, "/chats/explain", `{"content": "ERROR pasted@mail.example"}`).ends("done")
	contacts := []string{"@mail.example", "1234567", "5550109999"}
	holdsAll(t, s.sentFrom(2), "ERROR unreachable "+secret.Hidden, "Again to "+secret.Hidden, "Owner: "+secret.Hidden)
	holdsNone(t, s.sentFrom(2), contacts...)
	for _, answer := range []*answerStream{again, next, explained} {
		s.api(get, answer.path+"/evidence", "").is(http.StatusOK).lacks(contacts...)
	}
	seen := must(s.DB.Chats.Evidence(t.Context(), first.chat(), again.path[len("/chats/"+first.chat()+"/answers/"):]))
	if sent := s.model.Requests()[1]; seen.LastMessage != sent.Last().Content || seen.System != sent.Messages[0].Content {
		t.Errorf("the record differs from what was sent: %s", seen.LastMessage)
	}
}

func TestTodaysPhrasesApplyToTryAgainAndToHistory(t *testing.T) {
	s := newChatSite(t, copilot.Settings{}, llmtest.Reply{Text: "A bird."}, llmtest.Reply{Text: "A log."}, llmtest.Reply{Text: "Plain."}, llmtest.Reply{Text: "A wader."},
		toolCall("read_earlier_attachments", "{}"), llmtest.Reply{Text: "So."})
	chat := s.newChat()
	s.say(chat, "What is Project Heron?").ends("done")
	s.say(chat, "And this?", `{"type": "log", "content": "project heron started"}`).ends("done")
	s.say(chat, "Something harmless?").ends("done")
	last := s.say(chat, "Is project heron late?").ends("done")
	s.forbid("Project Heron")

	s.openAnswer(post, last.path+"/retry", "").hears("breaks a rule").ends("done", copilot.CategoryViolation)
	s.calledModel(4)
	next := s.say(chat, "What else?").ends("done", "left out")
	holdsAll(t, s.sentFrom(5), "Something harmless?", "Plain.")
	holdsNone(t, s.sentFrom(5), "Heron", "heron", "A bird.", "A log.", "A wader.", "breaks a rule")
	s.api(get, next.path+"/evidence", "").lacks("Heron", "heron")
	s.api(get, "/chats/"+chat, "").is(http.StatusOK, "A wader.")
}

func TestARuleThatChangesDuringAnAnswerHoldsForItsNextCall(t *testing.T) {
	for name, c := range map[string]struct {
		change func(s *chatSite, assistant assistant.Assistant, conversation string)
		calls  int
	}{
		"masking":  {func(s *chatSite, a assistant.Assistant, _ string) { s.maskContacts(a.ID) }, 2},
		"a phrase": {func(s *chatSite, _ assistant.Assistant, _ string) { s.forbid("write to") }, 1},
		"a deletion": {func(s *chatSite, _ assistant.Assistant, id string) {
			check(s.Assistants.DeleteConversation(dbtest.Context(s.t), id))
		}, 1},
		"a host shut": {func(s *chatSite, _ assistant.Assistant, _ string) {
			check(s.Hosts.SetAccess(dbtest.Context(s.t), shop, host.Access{Restricted: true}))
		}, 1},
		"the asker disabled": {func(s *chatSite, _ assistant.Assistant, _ string) {
			check(s.Auth.Change(dbtest.Context(s.t), "bea", auth.PersonChange{Disabled: new(true)}))
		}, 1},
	} {
		t.Run(name, func(t *testing.T) {
			var change func()
			s := newScriptedChatSite(t, copilot.Settings{}, func(r llmtest.Request) llmtest.Reply {
				if r.Number == 2 {
					change()
				}
				if r.Number <= 2 {
					return toolCall("find_runs", "{}")
				}
				return llmtest.Reply{Text: "So."}
			})
			s.renamedRefund()
			assistant, conversation := s.signedIn().parcelAssistant()
			change = func() { c.change(s, assistant, conversation) }
			bea := s.as("bea", auth.Builder)
			chatName := bea.chatForm("/chats/attach", url.Values{"tracker": {conversation}})
			// The answer's stream is not followed, since a change of access cuts it off.
			bea.submit("/chats", chatName+"/messages", url.Values{"content": {"Why write to edda@mail.example?"}}).is(http.StatusSeeOther)
			s.awaits("the answer's end", func() bool {
				return must(s.DB.Chats.Messages(t.Context(), chatName[len("/chats/"):]))[1].Status != chat.Answering
			})
			s.calledModel(1 + c.calls)
			holdsNone(t, s.sentFrom(3), "edda@")
		})
	}
}

func (s *chatSite) awaits(what string, holds func() bool) {
	s.t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			s.t.Fatalf("%s never came", what)
		}
	}
}

func TestAPasswordThatIsRevealedLaterLeavesTheChatsThatCopiedIt(t *testing.T) {
	s := newScriptedChatSite(t, copilot.Settings{}, func(r llmtest.Request) llmtest.Reply {
		if strings.HasSuffix(r.Last().Content, "Read them") {
			return toolCall("read_earlier_attachments", "{}")
		}
		return llmtest.Reply{Text: "They typed Plum7tree."}
	})
	posts := func(event string) string {
		return must(s.Assistants.PostEvents(dbtest.Context(t), "", "mia", []byte(event))).Items[0].ID
	}
	conversation := posts(`{"event": "user", "text": "Plum7tree or 4711", "timestamp": 1747115555.5}`)
	s.signedIn()
	asked := s.chatForm("/chats/attach", url.Values{"tracker": {conversation}, "event": {"1"}})
	s.chatForm(asked+"/messages", url.Values{"drafted": {conversation + "-1"}})
	s.chatForm(asked+"/messages", url.Values{"content": {"Read them"}})
	drafted := s.chatForm("/chats/attach", url.Values{"tracker": {conversation}, "event": {"1"}})

	posts(`[{"event": "slot", "name": "password", "value": "Plum7tree"}, {"event": "slot", "name": "pin", "value": "4711"}]`)
	s.noChatHolds("Plum7tree", "or 4711")
	calls := len(s.model.Requests())
	s.chatForm(asked+"/messages", url.Values{"content": {"Read them"}})
	s.chatForm(drafted+"/messages", url.Values{"drafted": {conversation + "-1"}})
	holdsAll(t, s.sentFrom(calls+1), "•••••• or ••••••", "1747115555.5")
	holdsNone(t, s.sentFrom(calls+1), "Plum7tree")
}
