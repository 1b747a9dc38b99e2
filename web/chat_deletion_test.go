package web

import (
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"rote/db"
	"rote/db/dbtest"
	"rote/internal/access/auth"
	"rote/internal/assist/copilot"
	"rote/internal/model/chat"
	"rote/internal/platform/llm/llmtest"
)

func (s *site) noChatHolds(values ...string) {
	s.t.Helper()
	for _, value := range values {
		if left := s.chatsHolding(value); len(left) > 0 {
			s.t.Errorf("%d chats still hold %q", len(left), value)
		}
	}
}

// newReadingSite's model calls a tool for a question that ends in "Use", the tool's name and its arguments.
func newReadingSite(t *testing.T) *chatSite {
	return newScriptedChatSite(t, copilot.Settings{}, func(r llmtest.Request) llmtest.Reply {
		if _, call, asked := strings.Cut(r.Last().Content, "question\nUse "); asked {
			name, arguments, _ := strings.Cut(call, " ")
			return toolCall(name, arguments)
		}
		return llmtest.Reply{Text: "I see."}
	})
}

func TestADeletedConversationLeavesItsChatsWithoutItsCopies(t *testing.T) {
	s := newReadingSite(t)
	assistant, conversation := s.signedIn().parcelAssistant()
	bea := s.as("bea", auth.Builder)
	chat := bea.chatForm("/chats", url.Values{"content": {"Before all that"}})
	untouched := bea.get(chat).find(`href="([^"]+/evidence)"`)
	bea.chatForm("/chats/attach", url.Values{"chat": {chat[len("/chats/"):]}, "tracker": {conversation}, "event": {"1"}})
	bea.chatForm(chat+"/messages", url.Values{"content": {"Why so?"}, "drafted": {conversation + "-1"}, "pasted": {"my own line"}})
	wordless := bea.chatForm("/chats/attach", url.Values{"tracker": {conversation}, "event": {"2"}})
	bea.chatForm(wordless+"/messages", url.Values{"drafted": {conversation + "-2"}})
	drafted := bea.chatForm("/chats/attach", url.Values{"tracker": {conversation}, "event": {"1"}, "text": {"Half a question"}})
	s.openAnswer(post, "/chats/"+s.newChat()+"/messages", `{"tracker_id": "`+conversation+`", "content": [{"type": "event", "event": "slot", "name": "id", "value": "ZX-900"}]}`).ends("done")

	check(s.Assistants.DeleteConversation(dbtest.Context(t), conversation))
	s.noChatHolds("my parcel is late", "ZX-900", "mia-77", "parcel_id")
	bea.get(chat).is(http.StatusOK, "Why so?", "I see.", "Deleted event", "Pasted log", "a deleted conversation").lacks("/conversations/" + conversation)
	bea.get(drafted).is(http.StatusOK, "Half a question", "Deleted event")
	bea.get(untouched).is(http.StatusOK, "# The builder").lacks("has been deleted")
	cleared := bea.get(wordless).lacks("Try again").find(`href="([^"]+)/evidence"`)
	bea.submit(wordless, cleared+"/retry", url.Values{}).is(http.StatusConflict, "deleted")
	bea.get(cleared+"/evidence").is(http.StatusOK, "has been deleted").lacks("The last line weighs most")

	calls := len(s.model.Requests())
	bea.chatForm(bea.get(chat).find(`action="([^"]+/retry)"`), url.Values{})
	bea.chatForm(chat+"/messages", url.Values{"content": {"Use read_earlier_attachments {}"}})
	holdsAll(t, s.sentFrom(calls+1), "my own line")
	holdsNone(t, s.sentFrom(calls+1), "my parcel is late", "ZX-900")
	s.get("/assistants/"+assistant.ID+"/settings").is(http.StatusOK, "4 chats about it", "2 owners")
}

func TestARetiredRunLeavesItsChatsWithoutItsCopies(t *testing.T) {
	s := newReadingSite(t)
	failed := s.renamedRefund()
	explained := s.openAnswer(post, "/chats/explain", `{"run_id": "`+failed.ID+`"}`).ends("done")
	s.say(explained.chat(), "Use read_earlier_attachments {}").ends("done")
	read := s.say(s.newChat(), `Use get_run {"run_id": "`+failed.ID+`"}`).ends("done")
	s.say(s.newChat(), "Use find_runs {}").ends("done")

	must(s.DB.RetireRuns(dbtest.Context(t), time.Now().Add(time.Hour), 10))
	s.noChatHolds("7731", "matches #refund")
	s.api(get, "/chats/"+explained.chat(), "").is(http.StatusOK, "I see.", `"deleted":true`)
	s.api(get, read.path+"/evidence", "").is(http.StatusOK, `"removed":true`)
	s.say(explained.chat(), "And now?").ends("done")

	s.api(del, "/hosts/"+shop, "").is(http.StatusOK)
	s.api(get, "/chats", "").is(http.StatusOK, `"items":[]`)
}

func TestADeletedLogOrFileIsNotKeptOrSentAgain(t *testing.T) {
	s := newReadingSite(t)
	assistant, _ := s.parcelAssistant()
	log := must(s.Assistants.UploadLog(t.Context(), assistant.Name, "nightly.log", []byte(trainingLog)))
	explained := s.openAnswer(post, "/chats/explain", `{"log_id": "`+log.ID+`"}`).ends("done")
	continued := s.openAnswer(post, "/chats/explain", `{"log_id": "`+log.ID+`"}`).ends("done")
	s.say(continued.chat(), "Where?").ends("done")
	asked := s.say(s.newChat(), "What is wrong?").ends("done")

	check(s.Assistants.DeleteLog(dbtest.Context(t), log.ID))
	s.noChatHolds("InvalidDomain", "nightly")
	s.api(post, explained.path+"/retry", "").is(http.StatusConflict, "deleted")
	s.openAnswer(post, asked.path+"/retry", "").ends("done")
	holdsAll(t, s.sentFrom(5), "track_parcel")
	holdsNone(t, s.sentFrom(5), "InvalidDomain")

	check(s.DB.AssistantFiles.Delete(dbtest.Context(t), assistant.ID, "domain.yml"))
	s.noChatHolds("track_parcel")
	s.api(get, "/chats/"+asked.chat(), "").is(http.StatusOK, "What is wrong?", "I see.")
}

func TestARunThatIsDeletedDuringAnAnswerIsNotKeptWithIt(t *testing.T) {
	hold := make(chan struct{})
	s := newChatSite(t, copilot.Settings{}, llmtest.Reply{Text: "Well", Hold: hold})
	answer := s.openAnswer(post, "/chats/explain", `{"run_id": "`+s.renamedRefund().ID+`"}`).hears("Well")
	must(s.DB.RetireRuns(dbtest.Context(t), time.Now().Add(time.Hour), 10))
	close(hold)
	answer.ends("done")
	s.noChatHolds("7731")
}

func TestAChatFromTheFirstReleaseLosesItsCopiesToo(t *testing.T) {
	s := newReadingSite(t)
	assistant, _ := s.parcelAssistant()
	log := must(s.Assistants.UploadLog(t.Context(), assistant.Name, "nightly.log", []byte(trainingLog)))
	// That release did not record what an answer drew on, and kept its copy of a log that was deleted.
	stored := func(question chat.Message, attachments []chat.Attachment, prompt string) string {
		chatName := s.newChat()
		question.ID, question.ChatID, question.Status = db.NewID(), chatName, chat.AnswerDone
		answer := chat.Message{ID: db.NewID(), ChatID: chatName, Role: chat.RoleCopilot, Status: chat.Answering}
		check(s.DB.Chats.AddMessage(t.Context(), question, attachments))
		check(s.DB.Chats.AddMessage(t.Context(), answer, nil))
		answer.Status, answer.Text, answer.HasEvidence = chat.AnswerDone, "An old answer.", true
		must(s.DB.Chats.SaveAnswer(t.Context(), answer, &chat.Evidence{LastMessage: prompt, Attachments: attachments}))
		return "/chats/" + chatName + "/answers/" + answer.ID
	}
	chip := chat.Chip{Type: "log", Label: "old.log", Link: "/assistants/" + assistant.ID + "/logs/" + db.NewID()}
	orphan := stored(chat.Message{Role: chat.RoleInternal, Body: chat.Body{Chips: []chat.Chip{chip}, Gist: "KeyError"}},
		[]chat.Attachment{{Chip: chip, Content: "KeyError"}}, "KeyError")
	asked := stored(chat.Message{Role: chat.RoleUser, Body: chat.Body{Text: "Why?"}}, nil, trainingLog)

	s.api(post, orphan+"/retry", "").is(http.StatusConflict, "deleted")
	s.noChatHolds("KeyError")
	s.api(get, asked+"/evidence", "").is(http.StatusOK, "InvalidDomain")
	check(s.Assistants.DeleteLog(dbtest.Context(t), log.ID))
	s.noChatHolds("InvalidDomain")
	s.openAnswer(get, asked, "").hears("An old answer.")
}

func TestAnAnswerThatQuotedADeletedLogIsNotSentAgain(t *testing.T) {
	s := newChatSite(t, copilot.Settings{}, llmtest.Reply{Text: "It says InvalidDomain."}, llmtest.Reply{Text: "As I said, InvalidDomain."}, llmtest.Reply{Text: "Train it anew."})
	assistant, conversation := s.parcelAssistant()
	log := must(s.Assistants.UploadLog(t.Context(), assistant.Name, "nightly.log", []byte(trainingLog)))
	explained := s.openAnswer(post, "/chats/explain", `{"log_id": "`+log.ID+`"}`).ends("done")
	for _, name := range []string{"a.log", "b.log", "c.log"} { // the second answer knows the log only through the first
		must(s.Assistants.UploadLog(t.Context(), assistant.Name, name, []byte("All is well.")))
	}
	s.say(explained.chat(), "Which error was it?").ends("done")

	check(s.Assistants.DeleteLog(dbtest.Context(t), log.ID))
	s.say(explained.chat(), "And now?").ends("done", "2 earlier answers")
	check(s.Assistants.DeleteConversation(dbtest.Context(t), conversation))
	check(s.Assistants.DeleteLog(dbtest.Context(t), must(s.Assistants.UploadLog(dbtest.Context(t), assistant.Name, "unread.log", []byte("Unread."))).ID))
	s.say(explained.chat(), "And then?").ends("done")
	holdsAll(t, s.sentFrom(3), "Which error was it?", "Train it anew.")
	holdsNone(t, s.sentFrom(3), "InvalidDomain")
	s.api(get, "/chats/"+explained.chat(), "").is(http.StatusOK, "It says InvalidDomain.")
}

func TestAnAnswerWithNoModelGoesWithWhatItRepeated(t *testing.T) {
	s := newSite(t)
	assistant, conversation := s.parcelAssistant()
	log := must(s.Assistants.UploadLog(t.Context(), assistant.Name, "nightly.log", []byte(trainingLog)))
	explained := s.openAnswer(post, "/chats/explain", `{"log_id": "`+log.ID+`"}`).hears("InvalidDomain").ends("done")
	s.say(explained.chat(), "Which zeppelin?").ends("done")
	s.openAnswer(post, "/chats/"+s.newChat()+"/messages", `{"tracker_id": "`+conversation+`", "content": [{"type": "text", "text": "Why?"}]}`).hears("my parcel is late").ends("done")

	check(s.Assistants.DeleteLog(dbtest.Context(t), log.ID))
	check(s.Assistants.DeleteConversation(dbtest.Context(t), conversation))
	s.noChatHolds("InvalidDomain", "nightly", "my parcel is late")
	s.api(get, "/chats/"+explained.chat(), "").is(http.StatusOK, "has been deleted", "Depots")
	s.openAnswer(get, explained.path, "", "Last-Event-ID", "5000").ends("done")
}

func TestOnlyATitleThatRoteGaveGoesWithItsLog(t *testing.T) {
	s := newReadingSite(t)
	assistant, _ := s.parcelAssistant()
	log := must(s.Assistants.UploadLog(t.Context(), assistant.Name, "nightly.log", []byte(trainingLog)))
	named := "/chats/" + s.openAnswer(post, "/chats/explain", `{"log_id": "`+log.ID+`"}`).ends("done").chat()
	renamed := "/chats/" + s.openAnswer(post, "/chats/explain", `{"log_id": "`+log.ID+`"}`).ends("done").chat()
	s.api(http.MethodPatch, renamed, `{"title": "nightly"}`).is(http.StatusOK)
	s.api(get, named, "").is(http.StatusOK, "Why it failed: nightly.log")
	s.api(http.MethodPatch, named, `{"title": "Why it failed: nightly.log"}`).is(http.StatusOK)

	check(s.Assistants.DeleteLog(dbtest.Context(t), log.ID))
	s.api(get, named, "").is(http.StatusOK, "About a deleted log")
	s.api(get, renamed, "").is(http.StatusOK, "nightly")
}
