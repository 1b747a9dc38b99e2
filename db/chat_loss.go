package db

import (
	"slices"
	"strings"

	"rote/internal/model/chat"
)

// chatLoss says what is left of each part of a chat once some of its origins have been deleted.
type chatLoss struct {
	deleted []chat.Origin
	// marked is set if a deletion has marked the chat, perhaps for an origin that only its evidence holds.
	marked bool
	// inHistory is set from the first answer that loses a copy. Those that follow have read that answer.
	inHistory bool
}

func (l chatLoss) hasAny(origins ...chat.Origin) bool {
	return slices.ContainsFunc(origins, func(origin chat.Origin) bool { return slices.Contains(l.deleted, origin) })
}

func (l chatLoss) fromSubject(about chat.Subject) chat.Subject {
	if origin := about.Origin(); l.hasAny(origin) {
		return chat.Subject{Label: "a deleted " + string(origin.Kind), Deleted: true}
	}
	return about
}

func (l chatLoss) fromChip(chip chat.Chip, about chat.Subject) chat.Chip {
	// An answer that is being written may store its evidence after its question has been cleared.
	wasSubjects := about.Deleted && chip.Type == chat.AttachedEvent && chip.Link == ""
	if wasSubjects || l.hasAny(chip.Origin(about)) {
		return chat.Chip{Type: chip.Type, Label: "Deleted " + chip.Type, Deleted: true}
	}
	return chip
}

func (l chatLoss) fromAttachments(attachments []chat.Attachment, about chat.Subject) []chat.Attachment {
	left := slices.Clone(attachments)
	for i, attachment := range left {
		if chip := l.fromChip(attachment.Chip, about); chip.Deleted {
			left[i] = chat.Attachment{Chip: chip}
		}
	}
	return left
}

func (l chatLoss) fromQuestion(body chat.Body) chat.Body {
	body.Chips = slices.Clone(body.Chips)
	for i, chip := range body.Chips {
		body.Chips[i] = l.fromChip(chip, body.About)
	}
	body.About, body.Gist = l.fromSubject(body.About), ""
	return body
}

// fromEvidence takes out all of the context, since that is one text in which the copies are mixed with the rest.
func (l chatLoss) fromEvidence(e chat.Evidence, about chat.Subject) chat.Evidence {
	return chat.Evidence{
		Documents: e.Documents, System: e.System, History: e.History, Attachments: l.fromAttachments(e.Attachments, about),
		Origins: []chat.Origin{}, Removed: true,
	}
}

func (l chatLoss) fromHead(stored storedChat) chat.Chat {
	chat := stored.Chat
	if kind := l.namesake(stored); kind != "" {
		chat.Title = "About a deleted " + string(kind)
	}
	chat.Draft.Attachments = l.fromAttachments(chat.Draft.Attachments, chat.About)
	chat.About = l.fromSubject(chat.About)
	return chat
}

// namesake returns the kind of the deleted origin after which Rote named a chat, or "". It does so only where the first
// question has no words of a person's.
func (l chatLoss) namesake(c storedChat) chat.OriginKind {
	at := slices.IndexFunc(c.messages, func(m chat.Message) bool { return !m.Flagged })
	if at < 0 {
		return ""
	}
	first := c.messages[at]
	if first.Role == chat.RoleUser && first.Text != "" {
		return ""
	}
	label, origin := first.About.Label, first.About.Origin()
	if label == "" && len(first.Chips) > 0 {
		label, origin = first.Chips[0].Label, first.Chips[0].Origin(first.About)
	}
	quoted := strings.TrimSuffix(strings.TrimPrefix(c.Title, chat.FailureTitle), "…")
	if l.hasAny(origin) && strings.Contains(label, quoted) {
		return origin.Kind
	}
	return ""
}
