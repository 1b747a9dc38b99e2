package copilot

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"slices"

	"rote/db"
	"rote/internal/format/tracker"
	"rote/internal/model/chat"
	"rote/internal/platform/clip"
	"rote/internal/platform/fault"
)

// subject is a run or a conversation with its events. The zero value is none.
type subject struct {
	chat.Subject
	log tracker.Log
	// task is the beginning of a run's.
	task string
}

// loadSubject takes the id of a run or of a conversation, or none.
func (c *Copilot) loadSubject(ctx context.Context, id string) (s subject, err error) {
	if id == "" {
		return s, nil
	}
	if s.log, err = c.options.Assistants.Tracker(ctx, id); err != nil {
		return s, err
	}
	if !s.log.IsRun {
		s.Subject = chat.Subject{TrackerID: id, Label: "Conversation " + clip.Runes(oneLine(s.log.SenderID), 24)}
		return s, nil
	}
	// A run hides the secrets that it was given. A page may have shown it others.
	for i, entry := range s.log.Entries {
		s.log.Entries[i] = entry.Scrubbed()
	}
	found, err := c.store.Runs.Get(ctx, id)
	s.task = clip.Runes(mask(oneLine(found.Task)), 60)
	s.Subject = chat.Subject{RunID: id, Label: "Run: " + s.task}
	return s, err
}

func idOf(about chat.Subject) string { return cmp.Or(about.RunID, about.TrackerID) }

// SubjectPath is the page of what a chat is about.
func SubjectPath(about chat.Subject) string {
	if about.RunID != "" {
		return "/runs/" + url.PathEscape(about.RunID)
	}
	return "/conversations/" + url.PathEscape(about.TrackerID)
}

// turnTo makes a chat be about a subject. A chat with no assistant takes the conversation's.
func (s subject) turnTo(ctx context.Context, q *db.Queries, chat *chat.Chat) error {
	if id := idOf(s.Subject); id == "" || id == idOf(chat.About) {
		return nil
	}
	for i := range chat.Draft.Attachments {
		chat.Draft.Attachments[i].Position = nil
	}
	chat.About, chat.AssistantID = s.Subject, cmp.Or(chat.AssistantID, s.log.AssistantID)
	return q.Chats.Tie(ctx, chat.ID, db.ChatTie{RunID: s.RunID, TrackerID: s.TrackerID})
}

// Selection is the events that a person ticked on a run or a conversation.
type Selection struct {
	// ChatID is empty for a new chat.
	ChatID string
	// TrackerID is a run's or a conversation's.
	TrackerID string
	// Events are places in the tracker, from 1. With none, the chat is about the whole of it.
	Events []int
	Text   string
}

// Attach puts ticked events into a chat's message box. Nothing is sent yet.
func (c *Copilot) Attach(ctx context.Context, selection Selection) (current chat.Chat, err error) {
	if selection.TrackerID == "" {
		return current, fault.Invalid("tracker", "is missing; name a run or a conversation")
	}
	about, err := c.loadSubject(ctx, selection.TrackerID)
	if err != nil {
		return current, err
	}
	picked, err := about.log.Pick(selection.Events)
	if err != nil {
		return current, err
	}
	return c.changeChat(ctx, selection.ChatID, "", func(q *db.Queries, current *chat.Chat) error {
		if err := about.turnTo(ctx, q, current); err != nil {
			return err
		}
		draft := &current.Draft
		draft.Text = cmp.Or(clip.Runes(mask(selection.Text), MaxTextLength), draft.Text)
		for _, entry := range picked {
			attachment := eventAttachment(entry)
			attachment.Key, attachment.Position = fmt.Sprint(selection.TrackerID, "-", entry.Seq), &entry.Seq
			attachment.Link = eventPath(about.Subject, entry.Seq)
			if !slices.ContainsFunc(draft.Attachments, func(a chat.Attachment) bool { return a.Key == attachment.Key }) {
				draft.Attachments = append(draft.Attachments, attachment)
			}
			if len(draft.Attachments) > MaxAttachments {
				return fault.Invalid("event", "is ticked more than %d times; tick fewer, or none to ask about the whole", MaxAttachments)
			}
		}
		return nil
	})
}

func eventPath(about chat.Subject, seq int) string {
	if about.RunID != "" {
		return fmt.Sprintf("%s#event-%d", SubjectPath(about), seq)
	}
	return fmt.Sprintf("%s?at=%d#e%[2]d", SubjectPath(about), seq)
}

// changeChat edits a chat under its lock and moves it to the top of its list. With no id, it makes the chat first.
func (c *Copilot) changeChat(ctx context.Context, id, assistantID string, edit func(*db.Queries, *chat.Chat) error) (current chat.Chat, err error) {
	err = c.store.Tx(ctx, func(q *db.Queries) error {
		if id == "" {
			id = db.NewID()
			if err := q.Chats.Add(ctx, ownerOf(ctx), chat.Chat{ID: id, AssistantID: assistantID}); err != nil {
				return err
			}
		}
		if current, err = q.Chats.Lock(ctx, ownerOf(ctx), id); err != nil {
			return err
		}
		if err := edit(q, &current); err != nil {
			return err
		}
		return q.Chats.Save(ctx, current, true)
	})
	return current, err
}
