package web

import (
	"net/http"
	"net/url"
	"testing"

	"rote/internal/assist/copilot"
	"rote/internal/platform/llm/llmtest"
)

func (s *chatSite) calledModel(times int) {
	s.t.Helper()
	if got := len(s.model.Requests()); got != times {
		s.t.Errorf("the model was called %d times, want %d", got, times)
	}
}

func TestADroppedAnswerResumesInAnotherProcess(t *testing.T) {
	hold := make(chan struct{})
	s := newChatSite(t, copilot.Settings{}, llmtest.Reply{Text: "Größe zuerst", Hold: hold, Rest: ", dann Farbe."})
	chat := s.newChat()
	first := s.say(chat, "In what order?").hears("zuerst")
	check(first.hangUp())

	other := s.elsewhere()
	other.api(post, "/chats/"+chat+"/messages", textMessage("And?")).is(http.StatusConflict, "still answering")
	resumed := other.openAnswer(get, first.path, "").hears("Größe zuerst")
	resumed.heartbeats = 0
	resumed.until(func() bool { return resumed.heartbeats > 0 })
	close(hold)
	if resumed.ends("done"); resumed.text != "Größe zuerst, dann Farbe." || resumed.heartbeats == 0 {
		t.Errorf("resumed as %q, with %d heartbeats", resumed.text, resumed.heartbeats)
	}
	if rest := s.openAnswer(get, first.path, "", "Last-Event-ID", "14").ends("done").text; rest != ", dann Farbe." {
		t.Errorf("after the last event's id came %q", rest)
	}
	s.calledModel(1)
}

func TestAnAnswerStopsFromAnotherProcessAndIsTriedAgain(t *testing.T) {
	s := newChatSite(t, copilot.Settings{}, llmtest.Reply{Text: "Well, ", Hold: make(chan struct{})}, llmtest.Reply{Text: "Because."})
	first := s.say(s.newChat(), "Why?", `{"type": "log", "content": "the attached line"}`).hears("Well, ")
	s.elsewhere().api(post, first.path+"/stop", "").is(http.StatusOK, `"status":"stopped"`, `"text":"Well, "`)
	first.ends("error", `"kind":"stopped"`)

	s.openAnswer(post, first.path+"/retry", "").hears("Because.").ends("done")
	if one, two := s.model.Requests()[0], s.model.Requests()[1]; string(one.Body) != string(two.Body) {
		t.Errorf("the retry asked %q", two.Last().Content)
	}
	s.api(post, first.path+"/retry", "").is(http.StatusConflict, "last answer")
	s.api(get, "/chats/"+first.chat(), "").is(http.StatusOK, "Because.", `"other_tries":[{`, "Well, ")
}

func TestAnAnswerWhoseProcessEndsIsAFailure(t *testing.T) {
	for name, end := range map[string]func(*chatSite){
		"killed":    func(s *chatSite) { s.process.Close() },
		"shut down": func(s *chatSite) { s.Copilot.Close() },
	} {
		t.Run(name, func(t *testing.T) {
			s := newChatSite(t, copilot.Settings{}, llmtest.Reply{Text: "Half of it", Hold: make(chan struct{})}, llmtest.Reply{Text: "Whole."})
			doomed := s.elsewhere()
			begun := doomed.say(s.newChat(), "Why?").hears("Half of it")
			followed := s.openAnswer(get, begun.path, "").hears("Half of it")
			end(doomed)
			followed.ends("error", `"kind":"interrupted"`, "Try again")
			s.openAnswer(post, begun.path+"/retry", "").hears("Whole.").ends("done")
		})
	}
}

func TestAModelsFailureIsNeverASuccess(t *testing.T) {
	s := newScriptedChatSite(t, copilot.Settings{}, func(r llmtest.Request) llmtest.Reply {
		return []llmtest.Reply{
			{Text: "Half an ans", Cut: true}, {Status: http.StatusUnauthorized}, {Text: "On and", FinishReason: "length"}, {}, {Text: "Half an ans", Cut: true},
			toolCall("find_runs", "{}"),
		}[min(r.Number-1, 5)]
	})
	chat := s.newChat()
	for _, kind := range []string{"cut_stream", "auth", "length", "empty"} {
		s.say(chat, "Why?").ends("error", `"kind":"`+kind+`"`, `"detail":"`)
	}
	holdsNone(t, string(s.model.Requests()[3].Body), "Half an ans")
	s.signedIn().get(s.chatForm("/chats", url.Values{"content": {"Why?"}})).is(http.StatusOK, "Half an ans", "The answer is not finished", "broke off", "/retry")
	s.say(chat, "Why?").ends("error", "tool_limit")
}

func TestAModelWithoutToolsStillAnswers(t *testing.T) {
	s := newScriptedChatSite(t, copilot.Settings{}, func(r llmtest.Request) llmtest.Reply {
		if len(r.Tools) > 0 {
			return llmtest.Reply{Status: http.StatusBadRequest, Text: "this model does not support tools"}
		}
		return llmtest.Reply{Text: "Plain."}
	})
	s.say(s.newChat(), "Why?").hears("Plain.").ends("done", "cannot call tools")
}

func TestAnAnswersMarkdownIsSafe(t *testing.T) {
	s := newChatSite(t, copilot.Settings{}, llmtest.Reply{Text: "See [1](https://made.test/up) and [7].\n\n![x](https://far.test/a.png) [here](https://far.test/?q=data) " +
		"<script>alert(1)</script>\r\n\n```yaml\nname: x\n```"})
	s.signedIn().get(s.chatForm("/chats", url.Values{"content": {"What is <b>probation</b>?"}})).
		is(http.StatusOK, `class="citation" href="/manual/`, "and [7]", "&lt;script&gt;", "&lt;b&gt;probation", `class="hl-name"`, "data-copy-button", "321 tokens in, 12 out").
		lacks(`="https://far.test`, `="https://made.test`, "<script>alert")
}
