package copilot

import (
	"context"
	"slices"
	"strings"

	"rote/db"
	"rote/internal/assist/door"
	"rote/internal/model/chat"
	"rote/internal/platform/fault"
)

var (
	errNotLast     = fault.New(fault.KindConflict, "Only a chat's last answer can be tried again, and this chat has a newer one.")
	errNothingLeft = fault.New(fault.KindConflict, "What this message asked about has been deleted, so it cannot be answered again.")
)

// ThreadMessage is a question, or the one of its answers that stands.
type ThreadMessage struct {
	chat.Message
	// OtherTries are the other answers to the same question, oldest first.
	OtherTries []chat.Message `json:"other_tries,omitempty"`
	// FailedTry is the newest of them, if it came after the answer that stands.
	FailedTry *chat.Message `json:"-"`
}

// newestTry is the message itself, unless a later try has failed.
func (m ThreadMessage) newestTry() chat.Message {
	if m.FailedTry != nil {
		return *m.FailedTry
	}
	return m.Message
}

// How much of an answer a try gave. The newest of those that gave most stands.
const (
	gaveNothing = iota
	gavePart
	gaveAnswer
)

func yieldOf(try chat.Message) int {
	switch {
	case try.Flagged:
		return gaveNothing
	case try.Status == chat.AnswerDone, try.Status == chat.Answering:
		return gaveAnswer
	case strings.TrimSpace(try.Text) == "":
		return gaveNothing
	case try.Status == chat.AnswerStopped:
		return gaveAnswer
	}
	return gavePart
}

// FellShort reports whether a try has ended with less than an answer, so that an earlier one may stand.
func FellShort(try chat.Message) bool { return yieldOf(try) < gaveAnswer }

// threadOf gives each question one answer. The tries at a question are the answers that follow it.
func threadOf(messages []chat.Message) []ThreadMessage {
	thread := []ThreadMessage{}
	for len(messages) > 0 {
		count, standing := 1, 0
		for messages[0].Role == chat.RoleCopilot && count < len(messages) && messages[count].Role == chat.RoleCopilot {
			if yieldOf(messages[count]) >= yieldOf(messages[standing]) {
				standing = count
			}
			count++
		}
		m := ThreadMessage{Message: messages[standing], OtherTries: slices.Concat(messages[:standing], messages[standing+1:count])}
		if standing < count-1 {
			m.FailedTry = &messages[count-1]
		}
		thread, messages = append(thread, m), messages[count:]
	}
	return thread
}

// standingMessages returns the questions, each with the answer that stands. A question whose newest try was refused is flagged.
func standingMessages(messages []chat.Message) (standing []chat.Message) {
	for i, m := range threadOf(messages) {
		if m.Role == chat.RoleCopilot && m.newestTry().Flagged {
			standing[i-1].Flagged = true
		}
		standing = append(standing, m.Message)
	}
	return standing
}

// Retry answers a chat's last question again, under the rules as they stand. The earlier tries are kept.
// answerID is the answer that stands, or the newest try.
func (c *Copilot) Retry(ctx context.Context, chatID, answerID string) (answer chat.Message, err error) {
	if err := c.checkPause(ctx); err != nil {
		return answer, err
	}
	thread, err := c.Get(ctx, chatID)
	if err != nil {
		return answer, err
	}
	question, err := questionToRetry(thread.Messages, answerID)
	if err != nil {
		return answer, err
	}
	refusal, err := c.screenAgain(ctx, question)
	if err != nil {
		return answer, err
	}
	t := &turn{}
	if t.assistant, err = c.loadAssistant(ctx, thread.AssistantID); err != nil {
		return answer, err
	}
	newest := thread.Messages[len(thread.Messages)-1].newestTry()
	// Of several presses at once, one finds the chat as it was read.
	prepare := func(_ *db.Queries, _ *chat.Chat, earlier []chat.Message) error {
		if earlier[len(earlier)-1].ID != newest.ID {
			return errNotLast
		}
		standing := standingMessages(earlier)
		t.messages = slices.Concat(standing[:len(standing)-2], []chat.Message{question})
		return nil
	}
	if refusal != "" {
		return c.refuse(ctx, chatID, "", refusal, prepare)
	}
	return c.begin(ctx, chatID, t, prepare)
}

// CanRetry reports whether the last question can be answered again.
func (t Thread) CanRetry() bool {
	return len(t.Messages) >= 2 && !hasNothingLeft(t.Messages[len(t.Messages)-2].Message)
}

func questionToRetry(thread []ThreadMessage, answerID string) (chat.Message, error) {
	if len(thread) < 2 {
		return chat.Message{}, errNotLast
	}
	question, answer := thread[len(thread)-2].Message, thread[len(thread)-1]
	switch {
	case answer.Status == chat.Answering:
		return question, errAnswering
	case answer.ID != answerID && answer.newestTry().ID != answerID:
		return question, errNotLast
	case question.Flagged:
		return question, fault.New(fault.KindConflict, "A refused message cannot be tried again. Reword it.")
	case hasNothingLeft(question):
		return question, errNothingLeft
	}
	return question, nil
}

// hasNothingLeft reports whether a question was only its attachments, and they have been deleted.
func hasNothingLeft(question chat.Message) bool {
	return !question.HasOwnWords() && !slices.ContainsFunc(question.Chips, func(chip chat.Chip) bool { return !chip.Deleted })
}

// screenAgain is screen for a stored question. A refusal is no violation, since the question kept to the rules when it was asked.
func (c *Copilot) screenAgain(ctx context.Context, question chat.Message) (refusal string, err error) {
	attachments, err := c.store.Chats.Attachments(ctx, question.ID)
	if err != nil {
		return "", err
	}
	topic := door.Topic{ChatID: question.ChatID}
	rules, err := c.options.Door.Rules(ctx, topic)
	if err != nil {
		return "", err
	}
	return c.screen(ctx, topic, rules, message{role: question.Role, text: question.Text, supplied: door.Supplied(question, attachments)})
}
