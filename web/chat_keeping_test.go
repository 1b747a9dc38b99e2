package web

import (
	"encoding/json"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"rote/db"
	"rote/db/dbtest"
	"rote/internal/access/auth"
	"rote/internal/assist/copilot"
	"rote/internal/model/chat"
	"rote/internal/model/host"
	"rote/internal/platform/llm/llmtest"
)

func TestAChatIsItsOwnersToRenameRateSearchExportAndDelete(t *testing.T) {
	s := newChatSite(t, copilot.Settings{}, llmtest.Reply{Text: "The Straße is closed [1]."})
	admin := s.signedIn()
	bea := s.as("bea", auth.Builder)
	chat := bea.chatForm("/chats", url.Values{"content": {"What is probation?"}})
	bea.chatForm("/chats", url.Values{"content": {"Another matter"}})
	answer := bea.get(chat).find(`href="([^"]+)/evidence"`)

	for _, path := range []string{chat, chat + "/export", answer + "/evidence"} {
		admin.get(path).is(http.StatusNotFound)
	}
	for _, path := range []string{chat + "/rename", chat + "/delete", chat + "/messages", answer + "/stop", answer + "/retry", answer + "/rating"} {
		admin.submit("/chats", path, url.Values{"title": {"x"}, "content": {"x"}, "rating": {"1"}}).is(http.StatusNotFound)
	}
	admin.get(answer + "/stream").lacks("Straße")
	admin.get("/chats").lacks("probation")
	s.api(get, chat, "").is(http.StatusNotFound)

	bea.get(answer+"/evidence").is(http.StatusOK, "You are the copilot", "What is probation?")
	bea.submit(chat, chat+"/rename", url.Values{"title": {" "}}).is(http.StatusUnprocessableEntity, "Title is missing")
	bea.submit(chat, chat+"/rename", url.Values{"title": {"Trust"}}).leadsTo(chat)
	bea.submit(chat, answer+"/rating", url.Values{"rating": {"-1"}}, "HX-Request", "true").is(http.StatusOK, `aria-pressed="true" aria-label="Not helpful"`)
	bea.get("/chats?q=STRASSE+probat").is(http.StatusOK, "Trust").lacks("Another matter")
	bea.get("/chats?q=nowhere").is(http.StatusOK, "Nothing matches")
	bea.get(chat+"/export").is(http.StatusOK, "# Trust", "> What is probation?", "The Straße is closed [1].", "<"+s.url+"/manual/")
	bea.get(chat+"/export?format=json").is(http.StatusOK, `"rating": -1`, `"prompt_tokens": 321`)
	bea.submit(chat, chat+"/delete", url.Values{}).leadsTo("/chats")
	bea.get(chat).is(http.StatusNotFound)
}

func TestChatsArePagedByLastUse(t *testing.T) {
	s := newSite(t)
	ids := []string{s.newChat(), s.newChat(), s.newChat()}
	s.say(ids[0], "Again").ends("done")
	first := s.api(get, "/chats?limit=2", "").is(http.StatusOK, `{"items":[{"id":"`+ids[0], ids[2]).lacks(ids[1])
	s.api(get, "/chats?limit=2&after="+first.find(`"next":"(\w+)"`), "").is(http.StatusOK, ids[1], `"next":""`).lacks(ids[0])
}

// chatsHolding lists the chats that have a text anywhere but in the system prompt. JSON inside a text is escaped twice.
func (s *site) chatsHolding(value string) (ids []string) {
	escaped := func(text string) string { return strings.Trim(string(must(json.Marshal(text))), `"`) }
	check(s.DB.Erasure.EachStored(dbtest.Context(s.t), func(stored db.Stored) {
		if evidence, ok := stored.Value.(*chat.Evidence); ok {
			evidence.System = ""
		}
		text := string(must(json.Marshal(stored.Value)))
		holds := strings.Contains(text, escaped(value)) || strings.Contains(text, escaped(escaped(value)))
		if stored.Holder == db.HolderChat && holds && !slices.Contains(ids, stored.Key) {
			ids = append(ids, stored.Key)
		}
	}))
	return ids
}

func TestAChatGoesWithWhatItCopied(t *testing.T) {
	var runID, skillID string
	s := newScriptedChatSite(t, copilot.Settings{}, func(r llmtest.Request) llmtest.Reply {
		switch last := r.Last().Content; {
		case strings.HasSuffix(last, "Read the run"):
			return toolCall("get_run", `{"run_id": "`+runID+`"}`)
		case strings.HasSuffix(last, "Read the skill"):
			return toolCall("get_skill", `{"skill_id": "`+skillID+`"}`)
		}
		return llmtest.Reply{Text: "I see."}
	})
	failed := s.renamedRefund()
	runID, skillID = failed.ID, failed.Skill.ID
	_, conversation := s.signedIn().parcelAssistant()
	bea := s.as("bea", auth.Builder)
	drafted := bea.chatForm("/chats/attach", url.Values{"run": {runID}, "event": {"2"}})
	bea.chatForm("/chats", url.Values{"content": {"Read the run"}})
	bea.chatForm("/chats", url.Values{"content": {"Read the skill"}})
	bea.chatForm(bea.chatForm("/chats/attach", url.Values{"tracker": {conversation}})+"/messages", url.Values{"content": {"Why?"}})
	pasted := s.say(s.newChat(), "Who?", `{"type": "event", "event": "slot", "name": "who", "value": "Jo \"Ace\" O\\Neil"}`).ends("done").chat()
	found := func(value string, want int) {
		t.Helper()
		if got := s.chatsHolding(value); len(got) != want {
			t.Errorf("%d chats hold %q, want %d", len(got), value, want)
		}
	}
	found("7731", 2)
	found("#refund", 2)
	found("ZX-900", 1)
	found("You are the copilot", 0)

	check(s.Hosts.SetAccess(dbtest.Context(t), shop, host.Access{Restricted: true}))
	bea.get(drafted).is(http.StatusNotFound)
	bea.get("/chats").is(http.StatusOK, "Why?").lacks("Read the", "7731")
	bea.chatForm("/chats", url.Values{"content": {"Read the run"}})
	bea.chatForm("/chats", url.Values{"content": {"Read the skill"}})
	found("#refund", 2)

	s.api(del, "/hosts/"+shop, "").is(http.StatusOK)
	check(s.Assistants.DeleteConversation(dbtest.Context(t), conversation))
	for _, value := range []string{"7731", "#refund", "ZX-900", "mia-77"} {
		found(value, 0)
	}
	if got := s.chatsHolding(`Jo "Ace" O\Neil`); !slices.Equal(got, []string{pasted}) {
		t.Errorf("the value is found in %v", got)
	}
}

func TestErasingAChatEndsItsAnswer(t *testing.T) {
	s := newChatSite(t, copilot.Settings{}, llmtest.Reply{Text: "Order 7731", Hold: make(chan struct{})})
	answer := s.openAnswer(post, "/chats/explain", `{"run_id": "`+s.renamedRefund().ID+`"}`).hears("7731")
	s.api(del, "/hosts/"+shop, "").is(http.StatusOK)
	answer.ends("error", "erased")
	if left := s.chatsHolding("7731"); len(left) > 0 {
		t.Errorf("%v still hold the value", left)
	}
}
