package chat

import (
	"time"
)

// Role says who wrote a message.
type Role string

// The writers of a chat.
const (
	RoleUser Role = "user"
	// RoleInternal is a request that Rote made for a person: to explain a failure.
	RoleInternal Role = "internal"
	RoleCopilot  Role = "copilot"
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

// Message is a question or an answer.
type Message struct {
	ID     string       `json:"id"`
	ChatID string       `json:"chat_id"`
	Role   Role         `json:"role"`
	Status AnswerStatus `json:"status"`
	// Flagged marks a message that broke policy, and its refusal. Neither ever reaches the model.
	Flagged bool `json:"flagged"`
	// Rating is 1, -1, or 0 for none.
	Rating int `json:"rating"`
	Body
	Proposals []Proposal `json:"proposals,omitempty"`
	CreatedAt time.Time  `json:"created_at"`
	// Process is the one that writes an answer.
	Process int32 `json:"-"`
}

// Body is the sealed part of a message. A question has only its first four fields.
type Body struct {
	Text  string  `json:"text"`
	Chips []Chip  `json:"attachments,omitempty"`
	About Subject `json:"about,omitzero"`
	// Gist has the errors in an internal request's logs, for the queries of later turns.
	Gist string `json:"gist,omitempty"`

	Category string `json:"category,omitempty"`
	Model    string `json:"model,omitempty"`
	// Sources are all that were retrieved, cited or not.
	Sources []Source `json:"sources,omitempty"`
	// Notes tell the person what the answer had to do without.
	Notes []Note `json:"notes,omitempty"`
	// Lookups says in words what the model's tools read.
	Lookups []string `json:"lookups,omitempty"`
	Usage   Usage    `json:"usage,omitzero"`
	// DrewOnDeleted marks an answer that may quote something which has been deleted since. It is never sent to a model again.
	DrewOnDeleted bool `json:"drew_on_deleted,omitempty"`
	// HasEvidence is set once there is a record of what the model saw.
	HasEvidence bool           `json:"has_evidence,omitempty"`
	Failure     *AnswerFailure `json:"failure,omitempty"`
}

// Chip stands for an attachment.
type Chip struct {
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

// Attachment is an event, a log or a file that came with a question, already masked.
type Attachment struct {
	Chip
	// Key tells the attachments of a draft apart.
	Key string `json:"key,omitempty"`
	// Content is the text of a log or a file, or an event's JSON.
	Content string `json:"content"`
	// Position is an event's place in the message's subject, if it was ticked there.
	Position *int `json:"position,omitempty"`
}

// Source is a retrieved document. Index counts from 1.
type Source struct {
	Index int    `json:"index"`
	Title string `json:"title"`
	URL   string `json:"url"`
}

// Note is a remark on an answer, with perhaps a page that mends it.
type Note struct {
	Text      string `json:"text"`
	Link      string `json:"link,omitempty"`
	LinkLabel string `json:"link_label,omitempty"`
}

// Usage is what one answer asked of the model, over all of its calls.
type Usage struct {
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

// Origin returns what an attachment was copied from, in a message with this subject. An event that came with no link is taken
// to be the subject's. What a person pasted or uploaded has no origin.
func (c Chip) Origin(about Subject) Origin {
	if page := originPage.FindStringSubmatch(c.Link); page != nil {
		return Origin{OriginKind(page[1]), page[2]}
	}
	if c.Type == AttachedEvent && !c.Deleted {
		return about.Origin()
	}
	return Origin{}
}

// Origins lists the origins of a question's subject and attachments. Some may be none.
func (b Body) Origins() []Origin {
	origins := []Origin{b.About.Origin()}
	for _, chip := range b.Chips {
		origins = append(origins, chip.Origin(b.About))
	}
	return origins
}
