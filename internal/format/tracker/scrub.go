package tracker

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"rote/internal/platform/secret"
)

const (
	hiddenJSON = `"` + secret.Hidden + `"`
	// maxRemembered bounds the texts whose masked form a Scrubber keeps. Events repeat the same few names.
	maxRemembered = 20_000
	// turnReach is how many events around a secret slot are searched for its value.
	turnReach = 50
	// maxSlotSecrets is how many of a list's values are searched for.
	maxSlotSecrets = 10
)

// Fields that Rasa fills with ids and names of its own.
var structuralFields = []string{"event", "timestamp", "confidence", "message_id", "model_id", "assistant_id", "frame_id", "policy"}

// Scrubber masks keys, tokens, passwords and card numbers in events. It is not safe for concurrent use.
type Scrubber struct {
	// Contacts has it mask e-mail addresses and phone numbers too.
	Contacts bool
	texts    map[string]string
	names    map[string]bool
}

// Scrubbed returns the event with its secrets masked.
func (e Entry) Scrubbed() Entry { return new(Scrubber).entry(e) }

// Entries masks a conversation's events in place. A password shows only by the slot that it goes into, so it is
// also masked in the messages around that slot. earlier has the events just before these, if there are any.
func (s *Scrubber) Entries(earlier, entries []Entry) {
	asking := false
	for _, e := range earlier {
		asking = s.asksForSecret(e, asking)
	}
	values := map[int][]string{}
	for i, e := range entries {
		if secrets := s.secretsSetBy(e); secrets != nil {
			values[i] = secrets
		} else if e.Kind == User && asking && e.Text != "" && !strings.HasPrefix(e.Text, "/") && !strings.Contains(strings.TrimSpace(e.Text), " ") {
			entries[i] = e.hiding(e.Text)
		}
		asking = s.asksForSecret(e, asking)
	}
	for at, secrets := range values {
		for i := max(0, at-turnReach); i < min(len(entries), at+turnReach); i++ {
			for _, value := range secrets {
				entries[i] = entries[i].hiding(value)
			}
		}
	}
	for i, e := range entries {
		entries[i] = s.entry(e)
	}
}

// Exposes reports whether new events put into a secret slot what earlier ones, which may be stored already, have in clear.
func (s *Scrubber) Exposes(earlier, entries []Entry) bool {
	for _, e := range entries {
		for _, value := range s.secretsSetBy(e) {
			if slices.ContainsFunc(earlier, func(old Entry) bool { return old.hiding(value).JSON != old.JSON }) {
				return true
			}
		}
	}
	return false
}

// secretsSetBy lists the values that an event puts into a secret slot, but for those too short to look for elsewhere.
func (s *Scrubber) secretsSetBy(e Entry) (values []string) {
	if e.Kind != Slot || !s.namesSecret(e.Name) {
		return nil
	}
	for _, item := range e.get("value").Array() {
		if s.isSecret(e.Name, item) && len(item.String()) >= 3 && len(values) < maxSlotSecrets {
			values = append(values, item.String())
		}
	}
	return values
}

// asksForSecret reports whether, after an event, the assistant is waiting for a secret.
func (s *Scrubber) asksForSecret(e Entry, asking bool) bool {
	switch {
	case e.Kind == Slot && e.Name == "requested_slot":
		return s.namesSecret(e.get("value").Str)
	case e.Kind == Action && strings.Contains(e.Name, "_ask_"):
		_, slot, _ := strings.Cut(e.Name, "_ask_")
		return s.namesSecret(slot)
	}
	return asking && e.Kind != User
}

// hiding masks a value wherever the event's texts have it.
func (e Entry) hiding(value string) Entry {
	if !strings.Contains(e.JSON, InJSON(value)) {
		return e
	}
	return e.rewritten(func(key string, found gjson.Result) (string, bool) {
		if key == "name" || slices.Contains(structuralFields, key) || found.Type != gjson.String && (key != "value" || found.Raw != value) {
			return "", false
		}
		return quote(strings.ReplaceAll(found.String(), value, secret.Hidden)), true
	})
}

func (e Entry) rewritten(replace replacer) Entry {
	object := rewrite(gjson.Parse(e.JSON), replace)
	if object == e.JSON {
		return e
	}
	changed := newEntry(object)
	changed.Seq = e.Seq
	return changed
}

func (s *Scrubber) entry(e Entry) Entry { return e.rewritten(s.value) }

// Snapshot returns a snapshot with its secrets masked.
func (s *Scrubber) Snapshot(snapshot *Snapshot) *Snapshot {
	if snapshot == nil {
		return nil
	}
	return &Snapshot{After: snapshot.After, JSON: rewrite(gjson.Parse(snapshot.JSON), s.value)}
}

func (s *Scrubber) value(key string, value gjson.Result) (string, bool) {
	switch {
	case value.IsObject():
		return s.namedValue(value)
	case value.Type != gjson.String && value.Type != gjson.Number, slices.Contains(structuralFields, key):
		return "", false
	case s.isSecret(key, value), s.Contacts && secret.NamesContact(key, value.String()), secret.IsCardNumber(strings.TrimSuffix(value.Raw, ".0")):
		return hiddenJSON, true
	case value.Type == gjson.Number:
		return "", false
	case key == "update":
		// A stack's patch must still be JSON afterwards.
		if values, err := jsonValues([]byte(value.Str)); err == nil && len(values) == 1 && values[0][0] == '[' {
			if patch := gjson.Parse(values[0]); rewrite(patch, s.value) != rewrite(patch, keepValue) {
				return quote(rewrite(patch, s.value)), true
			}
			return "", false
		}
	}
	if masked := s.Text(value.Str); masked != value.Str {
		return quote(masked), true
	}
	return "", false
}

func keepValue(string, gjson.Result) (string, bool) { return "", false }

// namedValue masks the value of a slot, an entity or a command that is named for a secret.
func (s *Scrubber) namedValue(object gjson.Result) (string, bool) {
	value := object.Get("value")
	if !value.Exists() {
		return "", false
	}
	for _, field := range []string{"name", "entity", "key"} {
		if name := object.Get(field).Str; s.isSecret(name, value) || s.Contacts && secret.NamesContact(name, value.String()) {
			return rewrite(object, func(key string, inner gjson.Result) (string, bool) {
				if key == "value" {
					return hiddenJSON, true
				}
				if key == "" {
					return "", false
				}
				return s.value(key, inner)
			}), true
		}
	}
	return "", false
}

func (s *Scrubber) isSecret(name string, value gjson.Result) bool {
	if value.IsArray() {
		return s.namesSecret(name) && slices.ContainsFunc(value.Array(), func(item gjson.Result) bool { return s.isSecret(name, item) })
	}
	return (value.Type == gjson.String || value.Type == gjson.Number) && s.namesSecret(name) && secret.IsLiteral(value.String())
}

func (s *Scrubber) namesSecret(name string) bool {
	return remembered(&s.names, name, secret.NamesSecret)
}

// Text masks one text.
func (s *Scrubber) Text(text string) string {
	return remembered(&s.texts, text, func(text string) string {
		if text = secret.Scrub(text); s.Contacts {
			return secret.ScrubContacts(text)
		}
		return text
	})
}

func remembered[T any](known *map[string]T, text string, compute func(string) T) T {
	result, ok := (*known)[text]
	if !ok {
		if *known == nil || len(*known) >= maxRemembered {
			*known = map[string]T{}
		}
		result = compute(text)
		(*known)[text] = result
	}
	return result
}
