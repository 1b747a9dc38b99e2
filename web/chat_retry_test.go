package web

import (
	"encoding/json"
	"net/http"
	"net/url"
	"sync"
	"testing"

	"rote/internal/assist/copilot"
	"rote/internal/platform/llm/llmtest"
)

func TestTryAgainKeepsTheEarlierAnswerWithItsPatch(t *testing.T) {
	s := newChatSite(t, copilot.Settings{}, toolCall("propose_file_change", `{"path": "new.yml", "edits": [{"old_text": "", "new_text": "a: 1\n"}]}`),
		llmtest.Reply{Text: "First thought."}, llmtest.Reply{Text: "Half a tho", Cut: true}, llmtest.Reply{Text: "Second thought."}, llmtest.Reply{Text: "So."})
	assistant, _ := s.signedIn().parcelAssistant()
	chat := s.chatForm("/chats", url.Values{"assistant": {assistant.ID}, "content": {"Why?"}})
	proposal, retry := s.get(chat).find(applyForm), s.get(chat).find(`action="([^"]+/retry)"`)
	s.submit(chat, proposal+"/apply", url.Values{}).is(http.StatusSeeOther)

	s.chatForm(retry, url.Values{})
	s.get(chat).is(http.StatusOK, "First thought.", "Applied", "The earlier answer stands", "broke off")
	s.chatForm(s.get(chat).find(`action="([^"]+/retry)"`), url.Values{})
	s.get(chat).is(http.StatusOK, "Second thought.", "First thought.", "Applied").lacks("The earlier answer stands")
	s.get(proposal+"/patch").is(http.StatusOK, "+a: 1")
	s.get(chat+"/export").is(http.StatusOK, "## Copilot\n\nSecond thought.", "### Another try\n\nFirst thought.", "Proposed (applied)")

	s.chatForm(chat+"/messages", url.Values{"content": {"And?"}})
	holdsAll(t, s.sentFrom(5), "Second thought.")
	holdsNone(t, s.sentFrom(5), "First thought.", "Half a tho")
}

func TestATryThatIsStoppedWithNothingLeavesTheEarlierAnswerStanding(t *testing.T) {
	s := newScriptedChatSite(t, copilot.Settings{}, func(r llmtest.Request) llmtest.Reply {
		if r.Number == 2 {
			return llmtest.Reply{Hold: make(chan struct{})}
		}
		return llmtest.Reply{Text: "Because."}
	})
	first := s.say(s.newChat(), "Why?").ends("done")
	again := s.openAnswer(post, first.path+"/retry", "")
	var presses sync.WaitGroup
	for range 3 {
		presses.Go(func() { s.api(post, first.path+"/retry", "").is(http.StatusConflict) })
	}
	presses.Wait()
	s.awaits("the second call", func() bool { return len(s.model.Requests()) == 2 })
	s.api(post, again.path+"/stop", "").is(http.StatusOK)

	var thread struct {
		Messages []struct {
			Text       string
			OtherTries []struct{ Status string } `json:"other_tries"`
		}
	}
	check(json.Unmarshal([]byte(s.api(get, "/chats/"+first.chat(), "").body), &thread))
	if got := jsonText(thread.Messages[1:]); got != `[{"Text":"Because.","other_tries":[{"Status":"stopped"}]}]` {
		t.Errorf("the answers are %s", got)
	}
	s.say(first.chat(), "And?").ends("done")
	holdsAll(t, s.sentFrom(3), "Because.")
}
