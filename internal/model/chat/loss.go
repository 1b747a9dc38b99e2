package chat

import (
	"slices"
)

// accountRemoved replaces an answer that no model wrote, which is nothing but a copy of what its question was about.
const accountRemoved = "*This answer only repeated what has been deleted, so it was removed.*"

// Loss takes the copies out of each part of a chat once some of its origins have been deleted.
type Loss struct {
	Deleted []Origin
	// Marked is set if a deletion has marked the chat, perhaps for an origin that only its evidence holds.
	Marked bool
	// inHistory is set from the first answer that loses a copy. Those that follow have read that answer.
	inHistory bool
}

// HasAny reports whether any of the origins has been deleted.
func (l *Loss) HasAny(origins ...Origin) bool {
	return slices.ContainsFunc(origins, func(origin Origin) bool { return slices.Contains(l.Deleted, origin) })
}

// ClearHead clears a chat's title, subject and draft.
func (l *Loss) ClearHead(c *Chat, messages []Message) {
	if origin := c.namesake(messages); l.HasAny(origin) {
		c.Name("About a deleted "+string(origin.Kind), Origin{})
	}
	l.clearAttachments(c.Draft.Attachments, c.About)
	l.clearSubject(&c.About)
}

// ClearQuestion clears a question and its attachments.
func (l *Loss) ClearQuestion(question *Message, attachments []Attachment) {
	l.clearAttachments(attachments, question.About)
	// The caller's earlier copy keeps its links, by which the answers are cleared.
	question.Chips = slices.Clone(question.Chips)
	for i, chip := range question.Chips {
		question.Chips[i] = l.leftOf(chip, question.About)
	}
	l.clearSubject(&question.About)
	question.Gist = ""
}

// ClearAccount clears an answer that has no evidence, and reports whether that changed it.
func (l *Loss) ClearAccount(answer *Message, question Message) bool {
	if answer.Model != "" || answer.Flagged || !l.HasAny(question.Origins()...) {
		return false
	}
	answer.Text, answer.Sources = accountRemoved, nil
	return true
}

// ClearAnswer clears an answer and its evidence, and reports whether that changed them. It takes a chat's answers in their
// order, each with the deleted ones among its evidence's origins.
func (l *Loss) ClearAnswer(answer *Message, question Message, e *Evidence, deleted []Origin) bool {
	// Evidence that names no origins may hold anything that its chat drew on.
	mayHoldCopies := e.Origins == nil && (l.Marked || len(l.Deleted) > 0)
	lostCopies := mayHoldCopies || len(deleted) > 0 || l.HasAny(question.Origins()...)
	l.Deleted = slices.Concat(l.Deleted, deleted)
	l.inHistory = l.inHistory || lostCopies
	switch {
	case lostCopies, e.Removed: // an answer that was cleared while it was written has stored its body again
		answer.Lookups = nil
		l.clearAttachments(e.Attachments, question.About)
		// All of the context goes, since that is one text in which the copies are mixed with the rest.
		*e = Evidence{Documents: e.Documents, System: e.System, History: e.History, Attachments: e.Attachments, Origins: []Origin{}, Removed: true}
	case !l.inHistory:
		return false
	}
	answer.DrewOnDeleted = true
	return true
}

func (l *Loss) clearSubject(about *Subject) {
	if origin := about.Origin(); l.HasAny(origin) {
		*about = Subject{Label: "a deleted " + string(origin.Kind), Deleted: true}
	}
}

func (l *Loss) clearAttachments(attachments []Attachment, about Subject) {
	for i, attachment := range attachments {
		if chip := l.leftOf(attachment.Chip, about); chip.Deleted {
			attachments[i] = Attachment{Chip: chip}
		}
	}
}

func (l *Loss) leftOf(chip Chip, about Subject) Chip {
	// An answer that is being written may store its evidence after its question has been cleared.
	wasSubjects := about.Deleted && chip.Type == AttachedEvent && chip.Link == ""
	if wasSubjects || l.HasAny(chip.Origin(about)) {
		return Chip{Type: chip.Type, Label: "Deleted " + chip.Type, Deleted: true}
	}
	return chip
}
