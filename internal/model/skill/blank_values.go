package skill

import (
	"slices"
	"strings"

	"rote/internal/platform/secret"
)

// Among makes a template of a text that a page sent, with a reference for each named secret and a slot for each of some values.
func (b *Blanker) Among(text string, counts func(value string) bool) string {
	slots := slices.DeleteFunc(b.all(), func(slot int) bool { return !counts(b.slots[slot]) })
	return b.text(b.referToSecretsOutsideSlots(Inert(text)), slots)
}

// MayStore reports whether a template spells out no secret and nothing sensitive.
func (b *Blanker) MayStore(template string) bool {
	literal := LiteralPart(template)
	return !b.holdsSecret(literal) && secret.Detect(literal) == "" && secret.DetectInURL(literal) == ""
}

// IsPieceOfSecret reports whether a text is what is left of a secret that a page has sent with an unescaped ?, & or the like.
func (b *Blanker) IsPieceOfSecret(text string) bool {
	const shortest = 4
	return len(text) >= shortest && slices.ContainsFunc(b.masker.Values(), func(value string) bool {
		return value != text && strings.ContainsAny(value, "?&#;") && strings.Contains(value, text)
	})
}

// Masked returns a text with the run's secrets hidden.
func (b *Blanker) Masked(text string) string { return b.masker.Mask(text) }
