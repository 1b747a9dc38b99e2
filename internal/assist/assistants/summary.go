package assistants

import (
	"context"
	"slices"
	"strings"
	"time"

	"rote/db"
	"rote/internal/format/tracker"
	"rote/internal/model/assistant"
	"rote/internal/platform/clip"
)

const maxOpeningLength = 200

// appendEvents stores events after those that a conversation has, and brings its summary up to date.
// ending has the last few of those that it has.
func appendEvents(ctx context.Context, q *db.Queries, c assistant.Conversation, ending []tracker.Entry, events []tracker.Entry) (assistant.Conversation, error) {
	// One misunderstanding shows in several events of its turn, and counts once.
	counted := false
	for _, e := range ending {
		counted = c.Events > 0 && (e.IsFallback() || counted && e.Kind != tracker.User)
	}
	var latest time.Time
	for i, e := range events {
		c.Events++
		events[i].Seq = c.Events
		note(&c, e)
		if counted = counted && e.Kind != tracker.User; !counted && e.IsFallback() {
			c.Fallbacks, counted = c.Fallbacks+1, true
		}
		if e.Time().After(latest) {
			latest = e.Time()
		}
	}
	if latest.IsZero() && (len(events) > 0 || c.ActiveAt.IsZero()) {
		latest = time.Now()
	}
	if latest.After(c.ActiveAt) {
		c.ActiveAt = latest
	}
	c.Intents, c.Actions, c.Flows = distinct(c.Intents), distinct(c.Actions), distinct(c.Flows)
	if err := q.Conversations.Save(ctx, c); err != nil {
		return c, err
	}
	return c, q.Conversations.AddEvents(ctx, c.ID, events)
}

func note(c *assistant.Conversation, e tracker.Entry) {
	switch e.Kind {
	case tracker.User:
		c.Messages, c.Intents = c.Messages+1, append(c.Intents, e.Name)
		// A button's payload opens the list's row only until the user writes something.
		if text := strings.TrimSpace(e.Text); text != "" && (c.Opening == "" || c.Opening[0] == '/' && text[0] != '/') {
			c.Opening = clip.Bytes(text, maxOpeningLength)
		}
	case tracker.Bot:
		c.Messages++
	case tracker.Action:
		c.Actions = append(c.Actions, e.Name)
	}
	c.Flows = append(c.Flows, e.Flows()...)
}

func distinct(names []string) []string {
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return name == "" })
}

// emptied is a conversation whose events are about to be stored anew.
func emptied(c assistant.Conversation) assistant.Conversation {
	c.Events, c.Messages, c.Fallbacks, c.Opening, c.Intents, c.Actions, c.Flows = 0, 0, 0, "", nil, nil, nil
	return c
}
