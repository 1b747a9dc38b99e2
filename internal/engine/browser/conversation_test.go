package browser

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"rote/internal/engine/observed"
	"rote/internal/format/payload"
)

func TestWhichMessageAnswersAWrite(t *testing.T) {
	// A line is a write (W), another outgoing message (>), or an incoming one (<). An answer that is in doubt ends in a question mark.
	for _, c := range []struct {
		name  string
		lines []string
		want  []string
	}{
		{"the next one", []string{`W {"a":"x"}`, `< {"ok":false}`, `< {"other":1}`}, []string{"ok=false"}},
		{"a word", []string{`W add x`, `< ok`}, []string{"ok"}},
		{"no bare ping", []string{`W {"a":"x"}`, `< 2`, `< {}`, `< h`}, []string{""}},
		{"in order", []string{`W {"a":"x"}`, `W {"a":"y"}`, `< {"n":"one"}`, `< {"n":"two"}`}, []string{"n=one", "n=two"}},
		{"by id", []string{`W {"id":1}`, `W {"id":2}`, `< {"to":2}`, `< {"to":1}`}, []string{"to=1", "to=2"}},
		{"in doubt without its id", []string{`W {"id":1}`, `< {"news":"x"}`}, []string{"news=x?"}},
		{"its id after news", []string{`W {"id":1}`, `< {"news":"x"}`, `< {"id":1,"ok":false}`}, []string{"id=1 ok=false"}},
		{"by the number in a prefix", []string{`W 427["add"]`, `< 42["news"]`, `< 437[false]`}, []string{"prefix=437 []=false"}},
		{"the most ids", []string{`W ["4","9","add"]`, `< ["4",null,"diff"]`, `< ["4","9","no"]`}, []string{"[]=4 []=9 []=no"}},
		{"a heartbeat in doubt", []string{`< {"beat":1}`, `W {"a":"x"}`, `< {"beat":2}`}, []string{"beat=2?"}},
		{"after a heartbeat", []string{`< {"beat":1}`, `W {"a":"x"}`, `< {"beat":2}`, `< {"ok":true}`}, []string{"ok=true"}},
		{"no pong", []string{`> ping`, `< pong`, `W {"a":"x"}`, `> ping`, `< pong`}, []string{""}},
		{"what every message gets", []string{`> join`, `< {"ok":true}`, `W {"a":"x"}`, `< {"ok":true}`}, []string{"ok=true"}},
		{"not for what needs none", []string{`> {"x":"a"}`, `W {"typing":true}`, `W {"a":"x"}`, `> {"x":"b"}`, `< {"ok":true}`}, []string{"", "ok=true"}},
	} {
		if got := answersOfWrites(c.lines); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func answersOfWrites(lines []string) []string {
	var (
		talk    conversation
		writes  []*exchange
		answers []string
	)
	for _, line := range lines {
		way, text, _ := strings.Cut(line, " ")
		reading := payload.Message(text)
		if way != "<" {
			request := &loggedRequest{}
			request.Body, request.Permit = reading.Pairs, observed.Pass
			e := newExchange(request)
			if way == "W" {
				request.Permit, writes, answers = observed.Write, append(writes, e), append(answers, "")
			}
			talk.sent(e)
			continue
		}
		answered, doubt := talk.received(answerFrom("", reading))
		if i := slices.Index(writes, answered); i >= 0 {
			answers[i] = cmp.Or(pairs(answered.answer.Fields), answered.answer.Text)
			if doubt > 0 {
				answers[i] += "?"
			}
		}
	}
	return answers
}
