package assistantview

import (
	"slices"
	"strconv"
	"strings"

	"rote/internal/assist/assistants"
	"rote/internal/format/tracker"
	"rote/internal/model/assistant"
	"rote/internal/platform/secret"
	"rote/views/ui"
)

// ConversationData is part of a conversation, and where it is looked at from.
type ConversationData struct {
	assistants.Viewpoint
	assistants.Window
	Assistant assistant.Assistant
}

// Conversation shows a conversation as a chat with its events.
func Conversation(d ConversationData) ui.Page {
	return ui.Page{Title: "Conversation · " + d.Assistant.Name, Section: ui.SectionConversations, Body: conversationPage(d)}
}

func (d ConversationData) first() int { return d.Events[0].Seq }
func (d ConversationData) last() int  { return d.Events[len(d.Events)-1].Seq }

func (d ConversationData) pathAt(seq int) string {
	return conversationPlace(d.Conversation.ID, "at", seq, d.Search)
}

func (d ConversationData) pathFrom(seq int) string {
	return conversationPlace(d.Conversation.ID, "from", seq, d.Search)
}

func (d ConversationData) statePath(seq int) string {
	return ConversationPath(d.Conversation.ID) + "/state?at=" + strconv.Itoa(seq)
}

func (d ConversationData) isFound(seq int) bool {
	_, found := slices.BinarySearch(d.Found, seq)
	return found
}

// neighbours returns the found events before and after the one that is shown, going round at the ends.
func (d ConversationData) neighbours() (previous, next int) {
	from := d.Event.Seq
	if from == 0 {
		from = d.first() - 1
	}
	at, found := slices.BinarySearch(d.Found, from)
	previous = d.Found[(at+len(d.Found)-1)%len(d.Found)]
	if found {
		at++
	}
	return previous, d.Found[at%len(d.Found)]
}

func (d ConversationData) foundWords() string {
	what := "fallback event"
	if d.Search != "" {
		what = "matching event"
	}
	if at, found := slices.BinarySearch(d.Found, d.Event.Seq); found {
		return ui.Number(at+1) + " of " + ui.Count(len(d.Found), what)
	}
	return ui.Count(len(d.Found), what)
}

// canPull is false for a masked sender id, which the server would not know.
func (d ConversationData) canPull() bool {
	return d.Assistant.ServerURL != "" && !strings.HasPrefix(d.Conversation.SenderID, secret.Hidden)
}

// conversationRole is how an event is drawn.
func conversationRole(e tracker.Entry) string {
	switch {
	case e.Kind == tracker.User, e.Kind == tracker.Bot:
		return string(e.Kind)
	case e.Kind == tracker.SessionStarted, e.Kind == tracker.Restart:
		return "session"
	case e.IsRoutine():
		return "routine"
	}
	return "event"
}

func conversationTime(e tracker.Entry, layout string) string {
	if e.Timestamp == 0 {
		return ""
	}
	return e.Time().UTC().Format(layout)
}
