package assistants

import (
	"context"
	"encoding/hex"
	"regexp"
	"strings"

	"rote/db"
	"rote/internal/format/tracker"
	"rote/internal/model/assistant"
	"rote/internal/model/paging"
	"rote/internal/platform/secret"
)

var barePhoneNumber = regexp.MustCompile(`^\d{10,15}$`)

// shownSender masks a sender id that is a secret or, if asked, a contact. Part of its key then tells it from others.
func shownSender(senderID string, key []byte, maskContacts bool) string {
	isContact := barePhoneNumber.MatchString(senderID) || secret.ScrubContacts(senderID) != senderID
	if maskContacts && isContact || secret.HoldsCredential(senderID) {
		return secret.Hidden + strings.ToUpper(hex.EncodeToString(key[:3]))
	}
	return senderID
}

// maskStoredContacts masks e-mail addresses and phone numbers in all of an assistant's conversations and logs.
func maskStoredContacts(ctx context.Context, q *db.Queries, assistantID string) error {
	ids, err := q.Conversations.IDs(ctx, assistantID)
	scrubber := &tracker.Scrubber{Contacts: true}
	for i := 0; i < len(ids) && err == nil; i++ {
		err = maskConversation(ctx, q, ids[i], scrubber)
	}
	for filter, more := (db.AssistantLogFilter{AssistantID: assistantID, WithContent: true, Limit: 10}), true; more && err == nil; {
		var page paging.Page[assistant.Log]
		page, err = q.AssistantLogs.List(ctx, filter)
		for i := 0; i < len(page.Items) && err == nil; i++ {
			err = q.AssistantLogs.Save(ctx, withContent(page.Items[i], secret.ScrubContacts(page.Items[i].Content)))
		}
		filter.After, more = page.Next, page.Next != ""
	}
	return err
}

func maskConversation(ctx context.Context, q *db.Queries, id string, scrubber *tracker.Scrubber) error {
	conversation, err := q.Conversations.Get(ctx, id)
	if err != nil {
		return err
	}
	events, err := q.Conversations.TakeEvents(ctx, id)
	if err != nil {
		return err
	}
	scrubber.Entries(events)
	conversation.SenderID = shownSender(conversation.SenderID, conversation.SenderKey, true)
	conversation.SnapshotJSON = scrubber.JSON(conversation.SnapshotJSON)
	_, err = appendEvents(ctx, q, emptied(conversation), nil, events)
	return err
}
