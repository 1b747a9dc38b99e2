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
	// turnReach is how many events around a secret slot are searched for its value, where a conversation has too many secrets to look for everywhere.
	turnReach = 50
	// maxSlotSecrets is how many of a list's values are searched for.
	maxSlotSecrets = 10
)

// Fields that Rasa fills with ids and names of its own.
var structuralFields = []string{"event", "timestamp", "confidence", "message_id", "model_id", "assistant_id", "frame_id", "policy"}

// Fields that name the slot, the entity or the command whose value stands beside them.
var nameFields = []string{"name", "entity", "key"}

// Scrubber masks keys, tokens, passwords and card numbers in events. It is not safe for concurrent use.
type Scrubber struct {
	// Contacts has it mask e-mail addresses and phone numbers too.
	Contacts bool
	texts    map[string]string
	names    map[string]bool
}

// Scrubbed returns the event with its secrets masked.
func (e Entry) Scrubbed() Entry { return new(Scrubber).entry(e) }

// Entries masks a conversation's events in place. A password may show only by the slot that it goes into, so what one event
// reveals is masked in the others too.
func (s *Scrubber) Entries(entries []Entry) {
	s.EntriesWith(NewHider(s.Revealed(nil, nil, entries, nil)), nil, entries)
}

// EntriesWith is Entries for a caller that has a Hider for what the whole conversation has revealed.
// earlier has the events just before these, if there are any.
func (s *Scrubber) EntriesWith(hider *Hider, earlier, entries []Entry) {
	answers := s.secretAnswers(earlier, entries)
	for i, e := range entries {
		if answers[i] {
			e = e.hiding(e.Text)
		}
		entries[i] = hider.Entry(e)
	}
	leftOver := map[int][]string{}
	for i, e := range entries {
		if secrets := s.secretsSetBy(e); secrets != nil {
			leftOver[i] = secrets
		}
	}
	for at, secrets := range leftOver {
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

// secretAnswers marks the messages of one word that answer a question for a secret.
func (s *Scrubber) secretAnswers(earlier, entries []Entry) []bool {
	asking := false
	for _, e := range earlier {
		asking = s.asksForSecret(e, asking)
	}
	answers := make([]bool, len(entries))
	for i, e := range entries {
		isOneWord := e.Text != "" && !strings.HasPrefix(e.Text, "/") && !strings.Contains(strings.TrimSpace(e.Text), " ")
		answers[i] = asking && e.Kind == User && isOneWord
		asking = s.asksForSecret(e, asking)
	}
	return answers
}

// secretsSetBy lists the values that an event puts into a secret slot, but for those too short to look for elsewhere.
func (s *Scrubber) secretsSetBy(e Entry) (values []string) {
	if e.Kind != Slot || !s.namesSecret(e.Name) {
		return nil
	}
	for _, item := range e.get("value").Array() {
		if s.isSecret(e.Name, item) && len(item.String()) >= shortestRevealed && len(values) < maxSlotSecrets {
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
	return e.rewritten(hidingWith(func(text string) string { return strings.ReplaceAll(text, value, secret.Hidden) }))
}

func (e Entry) rewritten(replace replacer) Entry {
	object := rewrite(gjson.Parse(e.JSON), replace)
	if object == e.JSON {
		return e
	}
	changed := newEntry(object)
	changed.Seq, changed.Fingerprint = e.Seq, e.Fingerprint
	return changed
}

func (s *Scrubber) entry(e Entry) Entry { return e.rewritten(s.value) }

// JSON masks a document value by value. It must be valid JSON, or empty.
func (s *Scrubber) JSON(document string) string { return rewrite(gjson.Parse(document), s.value) }

func (s *Scrubber) value(key string, value gjson.Result) (string, bool) {
	switch {
	case value.IsObject():
		return s.namedValue(value)
	case value.Type != gjson.String && value.Type != gjson.Number, slices.Contains(structuralFields, key):
		return "", false
	case s.isSecret(key, value), s.Contacts && secret.NamesContact(key, value.String()), secret.IsCardNumber(key, digitsIn(value)):
		return hiddenJSON, true
	case value.Type == gjson.Number, keepsCardLikeID(key, value):
		return "", false
	}
	if patch, isPatch := patchIn(key, value); isPatch {
		return rewrittenPatch(patch, s.value)
	}
	if masked := s.Text(value.Str); masked != value.Str {
		return quote(masked), true
	}
	return "", false
}

// digitsIn spells a number as a text would, although Python may have written it with a fraction.
func digitsIn(value gjson.Result) string {
	return strings.TrimSuffix(strings.Trim(value.Raw, `"`), ".0")
}

// keepsCardLikeID reports whether only its name tells a number from a card's.
func keepsCardLikeID(name string, value gjson.Result) bool {
	return secret.IsCardNumber("", digitsIn(value)) && secret.IsIdentifier(name, digitsIn(value))
}

// patchIn returns the patch that a stack event has as a text, which must still be JSON after masking.
func patchIn(key string, value gjson.Result) (patch gjson.Result, isPatch bool) {
	if key != "update" {
		return patch, false
	}
	values, err := jsonValues([]byte(value.Str))
	if err != nil || len(values) != 1 || values[0][0] != '[' {
		return patch, false
	}
	return gjson.Parse(values[0]), true
}

func rewrittenPatch(patch gjson.Result, replace replacer) (string, bool) {
	rewritten := rewrite(patch, replace)
	return quote(rewritten), rewritten != rewrite(patch, keepValue)
}

func keepValue(string, gjson.Result) (string, bool) { return "", false }

// namedValue masks the value of a slot, an entity or a command that is named for a secret, and keeps one that is named for an id.
func (s *Scrubber) namedValue(object gjson.Result) (string, bool) {
	value := object.Get("value")
	if !value.Exists() {
		return "", false
	}
	for _, field := range nameFields {
		switch name := object.Get(field).Str; {
		case s.isSecret(name, value), s.Contacts && secret.NamesContact(name, value.String()):
			return s.withValue(object, hiddenJSON), true
		case keepsCardLikeID(name, value):
			return s.withValue(object, value.Raw), true
		}
	}
	return "", false
}

// withValue masks an object's other fields, and gives it a value.
func (s *Scrubber) withValue(object gjson.Result, value string) string {
	return rewrite(object, func(key string, inner gjson.Result) (string, bool) {
		if key == "value" {
			return value, true
		}
		if key == "" {
			return "", false
		}
		return s.value(key, inner)
	})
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
