package copilot

import (
	"fmt"
	"html"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"rote/internal/format/markdown"
	"rote/internal/model/chat"
)

func said(role chat.Role, text string) chat.Message {
	return newMessage("chat", role, chat.Body{Text: text})
}

func TestTheQueryIsTheLastMessagesWithoutTheFlagged(t *testing.T) {
	flagged, request := said(chat.RoleUser, "refused"), said(chat.RoleInternal, "Why?")
	flagged.Flagged, request.Gist = true, "KeyError"
	messages := []chat.Message{said(chat.RoleUser, "too old"), request, said(chat.RoleCopilot, "A key."), flagged, said(chat.RoleUser, "Which?")}
	want := []string{"User: Why?\nLogs: KeyError", "Assistant: A key.", "User: Which?"}
	if got := queryOf(messages, "", 3); !slices.Equal(got, want) {
		t.Errorf("the query is %q", got)
	}
	for _, unanswerable := range [][]chat.Message{nil, messages[:3], messages[:4]} {
		if checkMessages(unanswerable) == nil {
			t.Errorf("%d messages passed as a question", len(unanswerable))
		}
	}
}

func TestErrorLinesFindTheCause(t *testing.T) {
	for log, want := range map[string]string{
		"Traceback (most recent call last):\n  File \"errors.py\", line 3, in run\n    go()\nKeyError: 'size'\n":    "KeyError: 'size'",
		"2026-01-05 10:00:01 ERROR    rasa.cli  - No domain\n2026-01-05 10:00:02 INFO     rasa.cli  - Bye\n":        "No domain",
		"UserWarning: old\nYamlSyntaxException: Failed to read\n  in \"domain.yml\", line 7, column 3\n\nSee docs.": "YamlSyntaxException: Failed to read|  in \"domain.yml\", line 7, column 3",
		"one\ntwo\nthree\n": "two|three",
	} {
		if got := strings.Join(errorLines(log, 2), "|"); got != want {
			t.Errorf("%q gives %q, want %q", log, got, want)
		}
	}
}

func TestALongLogKeepsItsErrorAndItsEnd(t *testing.T) {
	noise := strings.Repeat("Epoch finished with a lower loss\n", 5000)
	got := logExcerpt(noise+"ValueError: no such intent\n"+noise+"exit status 1\n", 800)
	if !strings.Contains(got, "ValueError") || !strings.HasSuffix(got, "exit status 1\n") || !strings.Contains(got, "left out") || tokensIn(got) > 800 {
		t.Errorf("the excerpt has %d tokens:\n%s", tokensIn(got), got)
	}
}

func TestPiecesNeverPassTheirRoom(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		room, used := rapid.IntRange(0, 3000).Draw(t, "room"), 0
		var pieces []*piece
		for i := range rapid.IntRange(1, 6).Draw(t, "pieces") {
			text := strings.Repeat(rapid.SampledFrom([]string{"word ", "error here\n", "表", "\n"}).Draw(t, "unit"), rapid.IntRange(0, 1500).Draw(t, "length"))
			pieces = append(pieces, &piece{noun: "log", Name: fmt.Sprint(i), Text: text, worth: i, shorten: []func(string, int) string{nil, ends, logExcerpt}[i%3]})
		}
		fit(pieces, room)
		for _, p := range keptOf(pieces) {
			used += tokensIn(p.Text) + pieceOverhead
		}
		lost := slices.ContainsFunc(pieces, func(p *piece) bool { return !p.kept || p.shortened })
		if told := omissions(pieces, nil); used > room || lost != (told != "") {
			t.Fatalf("%d tokens in a room of %d, and the person is told %q", used, room, told)
		}
	})
}

func TestQuotedTextIsNeverMarkup(t *testing.T) {
	for _, text := range []string{"# *a* _b_ `c` ~~d~~", "- [x](y) ![z](w)", "> <i> &amp; a|b", `back\slash snake_case`} {
		shown := html.UnescapeString(strings.TrimSpace(markdown.HTML(literal(text), markdown.Options{})))
		if shown != "<p>"+text+"</p>" {
			t.Errorf("%q is shown as %s", text, shown)
		}
	}
}
