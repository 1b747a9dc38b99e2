package chat

import (
	"slices"
	"strings"
)

// Name gives a chat its title. after is what the title quotes, or none for a person's own words.
func (c *Chat) Name(title string, after Origin) { c.Title, c.NamedAfter = title, &after }

// HasOwnWords reports whether a person wrote something in a question, besides what they attached.
func (m Message) HasOwnWords() bool { return m.Role == RoleUser && m.Text != "" }

// Topic returns the label and the origin of a question's subject, or else of its first attachment.
func (b Body) Topic() (label string, origin Origin) {
	if b.About.Label == "" && len(b.Chips) > 0 {
		return b.Chips[0].Label, b.Chips[0].Origin(b.About)
	}
	return b.About.Label, b.About.Origin()
}

// namesake returns what a chat's title quotes, or none. The first release did not store that, so the title of one of
// its chats is compared with the topic of the first question.
func (c *Chat) namesake(messages []Message) Origin {
	if c.NamedAfter != nil {
		return *c.NamedAfter
	}
	first := slices.IndexFunc(messages, func(m Message) bool { return !m.Flagged })
	if first < 0 || messages[first].HasOwnWords() {
		return Origin{}
	}
	label, origin := messages[first].Topic()
	quoted := strings.TrimSuffix(strings.TrimPrefix(c.Title, "Why it failed: "), "…")
	if !strings.Contains(label, quoted) {
		return Origin{}
	}
	return origin
}
