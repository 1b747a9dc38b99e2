package db

import (
	"slices"
	"strings"
)

// FailureTitle begins the title of a chat that opens on a failure. The name of the run or the log follows.
const FailureTitle = "Why it failed: "

// chatLoss says what is left of each part of a chat once some of its origins have been deleted.
type chatLoss struct {
	deleted []ChatOrigin
	// marked is set if a deletion has marked the chat, perhaps for an origin that only its evidence holds.
	marked bool
}

func (l chatLoss) hasAny(origins ...ChatOrigin) bool {
	return slices.ContainsFunc(origins, func(origin ChatOrigin) bool { return slices.Contains(l.deleted, origin) })
}

func (l chatLoss) fromSubject(about ChatSubject) ChatSubject {
	if origin := about.Origin(); l.hasAny(origin) {
		return ChatSubject{Label: "a deleted " + string(origin.Kind), Deleted: true}
	}
	return about
}

func (l chatLoss) fromChip(chip ChatChip, about ChatSubject) ChatChip {
	// An answer that is being written may store its evidence after its question has been cleared.
	wasSubjects := about.Deleted && chip.Type == AttachedEvent && chip.Link == ""
	if wasSubjects || l.hasAny(chip.Origin(about)) {
		return ChatChip{Type: chip.Type, Label: "Deleted " + chip.Type, Deleted: true}
	}
	return chip
}

func (l chatLoss) fromAttachments(attachments []ChatAttachment, about ChatSubject) []ChatAttachment {
	left := slices.Clone(attachments)
	for i, attachment := range left {
		if chip := l.fromChip(attachment.ChatChip, about); chip.Deleted {
			left[i] = ChatAttachment{ChatChip: chip}
		}
	}
	return left
}

func (l chatLoss) fromQuestion(body ChatBody) ChatBody {
	body.Chips = slices.Clone(body.Chips)
	for i, chip := range body.Chips {
		body.Chips[i] = l.fromChip(chip, body.About)
	}
	body.About, body.Gist = l.fromSubject(body.About), ""
	return body
}

// fromEvidence takes out all of the context, since that is one text in which the copies are mixed with the rest.
func (l chatLoss) fromEvidence(e ChatEvidence, about ChatSubject) ChatEvidence {
	return ChatEvidence{
		Documents: e.Documents, System: e.System, History: e.History, Attachments: l.fromAttachments(e.Attachments, about),
		Origins: []ChatOrigin{}, Removed: true,
	}
}

func (l chatLoss) fromHead(stored storedChat) Chat {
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
func (l chatLoss) namesake(chat storedChat) OriginKind {
	at := slices.IndexFunc(chat.messages, func(m ChatMessage) bool { return !m.Flagged })
	if at < 0 {
		return ""
	}
	first := chat.messages[at]
	if first.Role == ChatUser && first.Text != "" {
		return ""
	}
	label, origin := first.About.Label, first.About.Origin()
	if label == "" && len(first.Chips) > 0 {
		label, origin = first.Chips[0].Label, first.Chips[0].Origin(first.About)
	}
	quoted := strings.TrimSuffix(strings.TrimPrefix(chat.Title, FailureTitle), "…")
	if l.hasAny(origin) && strings.Contains(label, quoted) {
		return origin.Kind
	}
	return ""
}
