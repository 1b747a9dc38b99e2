package copilot

import (
	"cmp"
	"context"
	"slices"
	"time"

	"rote/db"
	"rote/internal/assist/door"
	"rote/internal/model/assistant"
	"rote/internal/model/chat"
	"rote/internal/platform/clip"
	"rote/internal/platform/fault"
)

// maxMessages bounds a chat, whose page and whose every turn read all of it.
const maxMessages = 500

var (
	errAnswering = fault.New(fault.KindConflict, "The copilot is still answering in this chat. Wait for it, or stop it.")
	errFull      = fault.New(fault.KindConflict, "This chat has reached its limit of %d messages. Start a new one.", maxMessages)
)

// Question is a person's message.
type Question struct {
	// ChatID is empty for a new chat, about the assistant with AssistantID if that is set.
	ChatID, AssistantID string
	Blocks              []Block
	// TrackerID turns the chat to a run or a conversation, for this message and the later ones.
	TrackerID string
	// Drafted has the keys of the draft's attachments that go with the message.
	Drafted []string
}

// Ask stores a question and begins its answer, which goes on after ctx ends. Follow reads it.
// A question that breaks policy gets a refusal as its answer.
func (c *Copilot) Ask(ctx context.Context, question Question) (answer chat.Message, err error) {
	if err := c.checkPause(ctx); err != nil {
		return answer, err
	}
	current := chat.Chat{AssistantID: question.AssistantID}
	if question.ChatID != "" {
		if current, err = c.chat(ctx, question.ChatID); err != nil {
			return answer, err
		}
	}
	about, err := c.loadSubject(ctx, cmp.Or(question.TrackerID, idOf(current.About)))
	if fault.Is(err, fault.KindNotFound) && question.TrackerID != "" {
		err = fault.Invalid("tracker_id", "names no conversation or run")
	}
	if err != nil {
		return answer, err
	}
	assistant, err := c.loadAssistant(ctx, cmp.Or(current.AssistantID, about.log.AssistantID))
	if err != nil {
		return answer, err
	}
	m, err := readBlocks(question.Blocks)
	if err != nil {
		return answer, err
	}
	drafted := slices.DeleteFunc(current.Draft.Attachments, func(a chat.Attachment) bool {
		return a.Deleted || !slices.Contains(question.Drafted, a.Key)
	})
	m.attachments = append(drafted, m.attachments...)
	return c.send(ctx, question.ChatID, m, &turn{subject: about, assistant: assistant})
}

// loadAssistant returns the zero value for no id.
func (c *Copilot) loadAssistant(ctx context.Context, id string) (assistant.Assistant, error) {
	if id == "" {
		return assistant.Assistant{}, nil
	}
	return c.options.Assistants.Get(ctx, id)
}

func (c *Copilot) send(ctx context.Context, chatID string, m message, t *turn) (answer chat.Message, err error) {
	if err := m.check(); err != nil {
		return answer, err
	}
	topic := door.Topic{ChatID: chatID, AssistantIDs: []string{t.assistant.ID, t.subject.log.AssistantID}}
	rules, err := c.options.Door.Rules(ctx, topic)
	if err != nil {
		return answer, err
	}
	refusal, err := c.screen(ctx, topic, rules, m)
	if err != nil {
		return answer, err
	}
	if refusal != "" {
		if refusal, err = c.countViolation(ctx, refusal); err != nil {
			return answer, err
		}
		// The masked words are kept for their writer to see, and none of the attachments. A draft keeps its own.
		return c.refuse(ctx, chatID, t.assistant.ID, refusal, func(q *db.Queries, current *chat.Chat, _ []chat.Message) error {
			question := newMessage(current.ID, m.role, chat.Body{Text: m.text})
			question.Flagged = true
			return q.Chats.AddMessage(ctx, question, nil)
		})
	}
	m.attachments = rules.MaskAttachments(m.attachments)
	return c.begin(ctx, chatID, t, func(q *db.Queries, current *chat.Chat, earlier []chat.Message) error {
		if err := t.subject.turnTo(ctx, q, current); err != nil {
			return err
		}
		current.Draft = chat.Draft{}
		question := newMessage(current.ID, m.role, chat.Body{Text: m.text, Chips: m.chips(), About: t.subject.Subject})
		if m.role == chat.RoleInternal {
			question.Gist = gistOf(m.attachments)
		}
		if current.Title == "" {
			current.Name(titleOf(question, t.subject))
		}
		t.messages = append(standingMessages(earlier), question)
		return q.Chats.AddMessage(ctx, question, m.attachments)
	})
}

type chatEdit func(q *db.Queries, chat *chat.Chat, earlier []chat.Message) error

// refuse commits a refusal as a new answer, together with what prepare stores.
func (c *Copilot) refuse(ctx context.Context, chatID, assistantID, refusal string, prepare chatEdit) (answer chat.Message, err error) {
	err = c.betweenAnswers(ctx, chatID, assistantID, func(q *db.Queries, current *chat.Chat, earlier []chat.Message) error {
		if err := prepare(q, current, earlier); err != nil {
			return err
		}
		answer = newMessage(current.ID, chat.RoleCopilot, chat.Body{Text: refusal, Category: CategoryViolation})
		answer.Flagged = true
		return q.Chats.AddMessage(ctx, answer, nil)
	})
	return answer, err
}

// begin commits a new answer together with what prepare stores, and sets it going.
func (c *Copilot) begin(ctx context.Context, chatID string, t *turn, prepare chatEdit) (answer chat.Message, err error) {
	t.copilot, t.options, t.store = c, c.options, c.store
	err = c.betweenAnswers(ctx, chatID, t.assistant.ID, func(q *db.Queries, current *chat.Chat, earlier []chat.Message) (err error) {
		if err := prepare(q, current, earlier); err != nil {
			return err
		}
		answer = newMessage(current.ID, chat.RoleCopilot, chat.Body{Category: CategoryNoModel})
		answer.Status, answer.Process = chat.Answering, c.options.Process.ID
		if c.HasModel() {
			answer.Category, answer.Model = CategoryCopilot, c.options.Door.ModelName()
		}
		if t.answer, err = c.enlist(ctx, answer); err != nil {
			return err
		}
		return q.Chats.AddMessage(ctx, answer, nil)
	})
	if err == nil {
		go c.compose(t)
	} else if t.answer != nil {
		c.release(t.answer)
	}
	return answer, err
}

// betweenAnswers is changeChat for a chat in which nothing is being written, and that has room for another answer.
func (c *Copilot) betweenAnswers(ctx context.Context, chatID, assistantID string, edit chatEdit) error {
	var unended string
	attempt := func(q *db.Queries, current *chat.Chat) error {
		earlier, err := q.Chats.Messages(ctx, current.ID)
		if err != nil {
			return err
		}
		if last := len(earlier) - 1; last >= 0 && earlier[last].Status == chat.Answering {
			unended = earlier[last].ID
			return errAnswering
		}
		if len(earlier) >= maxMessages {
			return errFull
		}
		return edit(q, current, earlier)
	}
	_, err := c.changeChat(ctx, chatID, assistantID, attempt)
	if unended == "" {
		return err
	}
	// Its process may have died.
	if answer, _, err := c.snapshot(ctx, chatID, unended); err != nil || answer.Status == chat.Answering {
		return cmp.Or(err, errAnswering)
	}
	_, err = c.changeChat(ctx, chatID, assistantID, attempt)
	return err
}

func newMessage(chatID string, role chat.Role, body chat.Body) chat.Message {
	return chat.Message{ID: db.NewID(), ChatID: chatID, Role: role, Status: chat.AnswerDone, Body: body, CreatedAt: time.Now()}
}

// titleOf returns the title that a first question gives its chat, and what that title quotes.
func titleOf(question chat.Message, about subject) (string, chat.Origin) {
	if question.HasOwnWords() {
		return clip.Runes(oneLine(question.Text), autoTitleLength), chat.Origin{}
	}
	title, origin := question.Topic()
	if question.Role == chat.RoleInternal {
		title = "Why it failed: " + cmp.Or(about.task, title)
	}
	return clip.Runes(title, autoTitleLength), origin
}
