package db

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"rote/internal/format/tracker"
)

// ChatRole says who wrote a message.
type ChatRole string

// The writers of a chat.
const (
	ChatUser ChatRole = "user"
	// ChatInternal is a request that Rote made for a person: to explain a failure.
	ChatInternal ChatRole = "internal"
	ChatCopilot  ChatRole = "copilot"
)

// AnswerStatus is where an answer stands. A question is always done.
type AnswerStatus string

// The statuses of an answer.
const (
	Answering     AnswerStatus = "answering"
	AnswerDone    AnswerStatus = "done"
	AnswerStopped AnswerStatus = "stopped"
	AnswerFailed  AnswerStatus = "failed"
)

// ChatMessage is a question or an answer.
type ChatMessage struct {
	ID     string       `json:"id"`
	ChatID string       `json:"chat_id"`
	Role   ChatRole     `json:"role"`
	Status AnswerStatus `json:"status"`
	// Flagged marks a message that broke policy, and its refusal. Neither ever reaches the model.
	Flagged bool `json:"flagged"`
	// Rating is 1, -1, or 0 for none.
	Rating int `json:"rating"`
	ChatBody
	Proposals []Proposal `json:"proposals,omitempty"`
	CreatedAt time.Time  `json:"created_at"`
	// Process is the one that writes an answer.
	Process int32 `json:"-"`
}

// ChatBody is the sealed part of a message. A question has only its first four fields.
type ChatBody struct {
	Text  string      `json:"text"`
	Chips []ChatChip  `json:"attachments,omitempty"`
	About ChatSubject `json:"about,omitzero"`
	// Gist has the errors in an internal request's logs, for the queries of later turns.
	Gist string `json:"gist,omitempty"`

	Category string `json:"category,omitempty"`
	Model    string `json:"model,omitempty"`
	// Sources are all that were retrieved, cited or not.
	Sources []ChatSource `json:"sources,omitempty"`
	// Notes tell the person what the answer had to do without.
	Notes []ChatNote `json:"notes,omitempty"`
	// Lookups says in words what the model's tools read.
	Lookups []string  `json:"lookups,omitempty"`
	Usage   ChatUsage `json:"usage,omitzero"`
	// HasEvidence is set once there is a record of what the model saw.
	HasEvidence bool           `json:"has_evidence,omitempty"`
	Failure     *AnswerFailure `json:"failure,omitempty"`
}

// ChatChip stands for an attachment.
type ChatChip struct {
	// Type is event, log or file.
	Type  string `json:"type"`
	Label string `json:"label"`
	// Link is the page in Rote that the attachment came from, if any.
	Link string `json:"link,omitempty"`
	// Deleted is set, and nothing else is kept of the attachment, once what it was copied from has been deleted.
	Deleted bool `json:"deleted,omitempty"`
}

// The types of attachment.
const (
	AttachedEvent = "event"
	AttachedLog   = "log"
	AttachedFile  = "file"
)

// ChatAttachment is an event, a log or a file that came with a question, already masked.
type ChatAttachment struct {
	ChatChip
	// Key tells the attachments of a draft apart.
	Key string `json:"key,omitempty"`
	// Content is the text of a log or a file, or an event's JSON.
	Content string `json:"content"`
	// Position is an event's place in the message's subject, if it was ticked there.
	Position *int `json:"position,omitempty"`
}

// Entry returns the event that an attachment holds.
func (a ChatAttachment) Entry() (entry tracker.Entry) {
	_ = entry.UnmarshalJSON([]byte(a.Content)) // it takes any text
	return entry
}

// ChatSource is a retrieved document. Index counts from 1.
type ChatSource struct {
	Index int    `json:"index"`
	Title string `json:"title"`
	URL   string `json:"url"`
}

// ChatNote is a remark on an answer, with perhaps a page that mends it.
type ChatNote struct {
	Text      string `json:"text"`
	Link      string `json:"link,omitempty"`
	LinkLabel string `json:"link_label,omitempty"`
}

// ChatUsage is what one answer asked of the model, over all of its calls.
type ChatUsage struct {
	PromptTokens     int `json:"prompt_tokens"`
	CompletionTokens int `json:"completion_tokens"`
	ModelCalls       int `json:"model_calls"`
	// Estimated is set if the endpoint left out a count.
	Estimated bool    `json:"estimated,omitempty"`
	Cost      float64 `json:"cost,omitempty"`
}

// AnswerFailure says why an answer has no end.
type AnswerFailure struct {
	Kind   string `json:"kind"`
	Detail string `json:"detail"`
}

const selectChatMessages = `SELECT id, chat_id, role, status, flagged, rating, body, created_at, process FROM chat_messages`

func (q *Queries) scanChatMessage(row pgx.CollectableRow) (m ChatMessage, err error) {
	var sealed []byte
	if err = row.Scan(&m.ID, &m.ChatID, &m.Role, &m.Status, &m.Flagged, &m.Rating, &sealed, &m.CreatedAt, &m.Process); err == nil {
		err = q.openJSON("chat message "+m.ID, sealed, &m.ChatBody)
	}
	return m, err
}

// AddChatMessage appends a message to its chat.
func (q *Queries) AddChatMessage(ctx context.Context, m ChatMessage, attachments []ChatAttachment) error {
	body, err := q.sealJSON("chat message "+m.ID, m.ChatBody)
	if err != nil {
		return err
	}
	var attached []byte
	if len(attachments) > 0 {
		if attached, err = q.sealJSON("chat attachments "+m.ID, attachments); err != nil {
			return err
		}
	}
	return q.exec(ctx, `INSERT INTO chat_messages (id, chat_id, role, status, flagged, process, body, attachments) VALUES ($1, $2, $3, $4, $5, $6, $7, $8)`,
		m.ID, m.ChatID, m.Role, m.Status, m.Flagged, m.Process, body, attached)
}

// ChatMessages lists a chat's messages, oldest first and without their proposals.
func (q *Queries) ChatMessages(ctx context.Context, chatID string) ([]ChatMessage, error) {
	return collect(ctx, q, q.scanChatMessage, selectChatMessages+` WHERE chat_id = $1 ORDER BY place`, chatID)
}

// ChatMessage returns one of a chat's messages, without its proposals.
func (q *Queries) ChatMessage(ctx context.Context, chatID, id string) (ChatMessage, error) {
	return one(ctx, q, "message", q.scanChatMessage, selectChatMessages+` WHERE chat_id = $1 AND id = $2`, chatID, id)
}

// ChatAttachments returns what came with a question.
func (q *Queries) ChatAttachments(ctx context.Context, messageID string) (attachments []ChatAttachment, err error) {
	sealed, err := one(ctx, q, "message", pgx.RowTo[[]byte], `SELECT attachments FROM chat_messages WHERE id = $1`, messageID)
	if err == nil && sealed != nil {
		err = q.openJSON("chat attachments "+messageID, sealed, &attachments)
	}
	return attachments, err
}

// RateAnswer reports false if the chat has no such answer.
func (q *Queries) RateAnswer(ctx context.Context, chatID, id string, rating int) (bool, error) {
	return q.changed(ctx, `UPDATE chat_messages SET rating = $3 WHERE chat_id = $1 AND id = $2 AND role = 'copilot'`, chatID, id, rating)
}
