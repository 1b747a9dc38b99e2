package door

import (
	"context"
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"rote/internal/format/rasa"
	"rote/internal/format/tracker"
	"rote/internal/model/chat"
)

// Topic says whose rules apply to a text: a chat's, and those of assistants that it is about to draw on. Any may be empty.
type Topic struct {
	ChatID       string
	AssistantIDs []string
}

// Rules is what may go to a model at one moment. It is not safe for concurrent use.
//
// The door applies the rules itself to all that it sends. A caller needs them only for what it stores, and before it cuts
// or quotes a text, which could leave a part of a secret that no rule recognises.
type Rules struct {
	scrubber *tracker.Scrubber
	patterns []*regexp.Regexp
}

// Rules returns the rules as they stand.
func (d *Door) Rules(ctx context.Context, topic Topic) (Rules, error) {
	contacts, err := d.store.Chats.MasksContacts(ctx, topic.ChatID, topic.AssistantIDs)
	if err != nil {
		return Rules{}, err
	}
	patterns, err := d.store.Guardrails.Patterns(ctx)
	return newRules(contacts, patterns), err
}

func newRules(contacts bool, patterns []chat.GuardrailPattern) Rules {
	rules := Rules{scrubber: &tracker.Scrubber{Contacts: contacts}}
	for _, pattern := range patterns {
		if expression, err := CompilePattern(pattern); err == nil { // each was checked when it was added
			rules.patterns = append(rules.patterns, expression)
		}
	}
	return rules
}

func (r Rules) equal(other Rules) bool {
	samePattern := func(a, b *regexp.Regexp) bool { return a.String() == b.String() }
	return r.scrubber.Contacts == other.scrubber.Contacts && slices.EqualFunc(r.patterns, other.patterns, samePattern)
}

// Refuses reports whether any of the texts holds one of the admin's patterns.
func (r Rules) Refuses(texts ...string) bool {
	if len(r.patterns) == 0 {
		return false
	}
	return slices.ContainsFunc(texts, func(text string) bool {
		text = asRead(text)
		return slices.ContainsFunc(r.patterns, func(pattern *regexp.Regexp) bool { return pattern.MatchString(text) })
	})
}

// Mask hides credentials and card numbers, and contacts if an assistant says so.
func (r Rules) Mask(text string) string { return r.scrubber.Text(text) }

// maskJSON masks a document value by value, so that it is still JSON afterwards.
func (r Rules) maskJSON(text string) string {
	if !json.Valid([]byte(text)) {
		return r.Mask(text)
	}
	return r.scrubber.JSON(text)
}

// MaskAttachments returns attachments masked, each in the way of its type, and without those that have been deleted.
// Events are masked together, since a password shows only by the slot that it goes into.
func (r Rules) MaskAttachments(attachments []chat.Attachment) []chat.Attachment {
	masked := slices.DeleteFunc(slices.Clone(attachments), func(a chat.Attachment) bool { return a.Deleted })
	var events []*chat.Attachment
	var entries []tracker.Entry
	for i := range masked {
		a := &masked[i]
		switch a.Type {
		case chat.AttachedEvent:
			events, entries = append(events, a), append(entries, tracker.EntryOf(*a))
			continue
		case chat.AttachedFile:
			a.Content = rasa.Scrub(strings.ReplaceAll(a.Label, `\`, "/"), a.Content)
		}
		a.Label, a.Content = r.Mask(a.Label), r.Mask(a.Content)
	}
	r.scrubber.Entries(entries)
	for i, event := range events {
		event.Label, event.Content = entries[i].Label(), entries[i].JSON
	}
	return masked
}

// Supplied lists what a person wrote, pasted or uploaded in a stored question, which is what the admin's patterns are about.
func Supplied(question chat.Message, attachments []chat.Attachment) (texts []string) {
	if question.Role == chat.RoleUser {
		texts = append(texts, question.Text)
	}
	for _, a := range attachments {
		switch {
		case a.Link != "", a.Deleted:
		case a.Type == chat.AttachedEvent:
			texts = append(texts, a.Content, tracker.EntryOf(a).Text)
		default:
			texts = append(texts, a.Label, a.Content)
		}
	}
	return texts
}
