package tracker

import (
	"slices"
	"strings"
	"unicode"

	"github.com/tidwall/gjson"

	"rote/internal/platform/secret"
)

const (
	// maxRevealed is how many of a conversation's secrets are looked for in all of its events.
	maxRevealed = 50
	// A shorter secret would be found everywhere, and a longer one is a document that nobody repeats.
	shortestRevealed, longestRevealed = 3, 1000
)

// Fields that hold the names of an assistant's parts, which stay even where a password is the same word.
var namingFields = []string{"name", "entity", "flow_id", "step_id", "op", "path"}

// Revealed adds to a conversation's known secrets those that some events and a snapshot give away, by a slot's or a
// field's name, by a sentence, or by answering a question. earlier has the events just before these, if there are any.
func (s *Scrubber) Revealed(known []string, earlier, entries []Entry, snapshot *Snapshot) []string {
	revealed := revealedSet(slices.Clone(known))
	visit := func(key string, value gjson.Result) (string, bool) {
		for _, found := range s.secretsIn(key, value) {
			if len(revealed) < maxRevealed && !showsByItself(found) {
				revealed.add(found)
			}
		}
		return "", false
	}
	answers := s.secretAnswers(earlier, entries)
	for i, e := range entries {
		for _, value := range slices.DeleteFunc(s.secretsSetBy(e), showsByItself) {
			revealed.add(value)
		}
		// A plain word may as well be "cancel". If it was the password, its slot follows.
		isSecretAnswer := answers[i] && strings.ContainsFunc(strings.TrimRight(e.Text, ".!? "), isNoLetter)
		if isSecretAnswer && !showsByItself(e.Text) {
			revealed.add(strings.TrimSpace(e.Text))
		}
		rewrite(gjson.Parse(e.JSON), visit)
	}
	if snapshot != nil {
		rewrite(gjson.Parse(snapshot.JSON), visit)
	}
	return revealed
}

// showsByItself reports whether a secret is masked wherever it stands, as a card's number is, so that it need not be kept.
func showsByItself(value string) bool { return secret.Scrub(value) == secret.Hidden }

func isNoLetter(r rune) bool { return !unicode.IsLetter(r) }

// revealedSet has secrets from the oldest on. When it is full, the oldest makes room.
type revealedSet []string

func (r *revealedSet) add(value string) {
	if len(value) < shortestRevealed || len(value) > longestRevealed || strings.Contains(value, secret.Hidden) || slices.Contains(*r, value) {
		return
	}
	*r = append((*r)[max(0, len(*r)+1-maxRevealed):], value)
}

// secretsIn lists the secrets that one field of an event has.
func (s *Scrubber) secretsIn(key string, value gjson.Result) []string {
	switch {
	case value.IsObject():
		if inner := value.Get("value"); inner.Exists() && inner.Type != gjson.JSON && s.isSecret(valueName(value), inner) {
			return []string{inner.String()}
		}
	case value.IsArray(), slices.Contains(structuralFields, key):
	case s.isSecret(key, value):
		return []string{value.String()}
	case value.Type == gjson.String && s.Text(value.Str) != value.Str:
		return secret.CredentialsIn(value.Str)
	}
	return nil
}

// valueName returns the name of a slot, an entity or a command.
func valueName(object gjson.Result) string {
	for _, field := range nameFields {
		if name := object.Get(field).Str; name != "" {
			return name
		}
	}
	return ""
}

// Hider masks known secrets in events, in any spelling.
type Hider struct{ masker secret.Masker }

// NewHider returns a Hider for what Revealed found.
func NewHider(secrets []string) *Hider {
	hider := &Hider{}
	for _, value := range secrets {
		hider.masker.Add(value, secret.Hidden)
	}
	return hider
}

// Entry returns the event without the secrets.
func (h *Hider) Entry(e Entry) Entry {
	if h.masker.Mask(e.JSON) == e.JSON {
		return e
	}
	return e.rewritten(hidingWith(h.masker.Mask))
}

// JSON returns a document without the secrets. It must be valid JSON, or empty.
func (h *Hider) JSON(document string) string {
	return rewrite(gjson.Parse(document), hidingWith(h.masker.Mask))
}

// hidingWith passes the texts of an event through mask, and leaves its structure alone.
func hidingWith(mask func(string) string) replacer {
	var hide replacer
	hide = func(key string, found gjson.Result) (string, bool) {
		switch {
		case slices.Contains(structuralFields, key), slices.Contains(namingFields, key):
			return "", false
		case found.Type == gjson.Number:
			return hiddenJSON, key == "value" && mask(found.Raw) == secret.Hidden
		case found.Type != gjson.String:
			return "", false
		}
		if patch, isPatch := patchIn(key, found); isPatch {
			return rewrittenPatch(patch, hide)
		}
		masked := mask(found.Str)
		return quote(masked), masked != found.Str
	}
	return hide
}
