package tracker

import "rote/internal/model/chat"

// InChat masks the secrets in a chat's title and in the attachments of its unsent message.
func (h *Hider) InChat(c *chat.Chat) {
	h.inTexts(&c.Title)
	h.InAttachments(c.Draft.Attachments)
}

// InMessage masks the secrets in a question or an answer. A person's own words stay, since a password may be any common word.
func (h *Hider) InMessage(m *chat.Message) {
	if m.Role != chat.RoleUser {
		h.inTexts(&m.Text, &m.Gist)
	}
	for i := range m.Chips {
		h.inTexts(&m.Chips[i].Label)
	}
	for i := range m.Lookups {
		h.inTexts(&m.Lookups[i])
	}
}

// InAttachments masks the secrets in attachments. An event keeps its structure.
func (h *Hider) InAttachments(attachments []chat.Attachment) {
	for i := range attachments {
		a := &attachments[i]
		h.inTexts(&a.Label)
		if a.Type == chat.AttachedEvent && !a.Deleted {
			a.Content = h.Entry(EntryOf(*a)).JSON
		} else {
			h.inTexts(&a.Content)
		}
	}
}

// InEvidence masks the secrets in the record of what a model saw.
func (h *Hider) InEvidence(e *chat.Evidence) {
	h.inTexts(&e.LastMessage)
	h.InAttachments(e.Attachments)
	for i := range e.History {
		h.inTexts(&e.History[i].Content)
	}
	for i := range e.Tools {
		h.inTexts(&e.Tools[i].Arguments, &e.Tools[i].Result)
	}
	for i := range e.Query {
		h.inTexts(&e.Query[i])
	}
}

func (h *Hider) inTexts(texts ...*string) {
	for _, text := range texts {
		*text = h.masker.Mask(*text)
	}
}
