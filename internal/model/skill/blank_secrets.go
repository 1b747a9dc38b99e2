package skill

import (
	"maps"
	"net/url"
	"slices"
	"strings"
	"unicode"

	"rote/internal/platform/secret"
)

// neverByChance is the length from which a value is taken for a named secret even inside a word.
const neverByChance = 8

// Hiding makes the Blanker keep a run's secrets out of what it returns.
func (b *Blanker) Hiding(named map[string]string, masker *secret.Masker) *Blanker {
	b.named, b.masker = named, masker
	return b
}

func (b *Blanker) holdsSecret(text string) bool { return b.masker.Mask(text) != text }

// referToSecrets replaces the value of each named secret by its reference.
func (b *Blanker) referToSecrets(template string) string {
	return b.referTo(slices.Sorted(maps.Keys(b.named)), template)
}

// referToSecretsOutsideSlots comes before the slots are blanked, since a slot's value inside a secret would cut it in two.
func (b *Blanker) referToSecretsOutsideSlots(template string) string {
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(b.named)), func(name string) bool { return b.inSlot(b.named[name]) })
	return b.referTo(names, template)
}

func (b *Blanker) inSlot(text string) bool {
	return slices.ContainsFunc(b.slots, func(value string) bool { return strings.Contains(value, text) })
}

func (b *Blanker) referTo(names []string, template string) string {
	for _, name := range names {
		value, reference := b.named[name], Reference{Name: name}.String()
		if len(value) < neverByChance {
			template = replaceWhole(template, value, reference)
			continue
		}
		template = MapLiterals(template, func(literal string) string { return strings.ReplaceAll(literal, value, reference) })
	}
	return template
}

// referToSecretsInAddress also knows a named secret of which any characters are percent-encoded.
func (b *Blanker) referToSecretsInAddress(template string) string {
	return b.masker.Replace(b.referToSecrets(template), func(spelling, _ string) string {
		inPath, _ := url.PathUnescape(spelling) // what cannot be decoded equals no secret
		inQuery, _ := url.QueryUnescape(spelling)
		for _, name := range slices.Sorted(maps.Keys(b.named)) {
			if value := b.named[name]; value != "" && value != spelling && (value == inPath || value == inQuery) {
				return Reference{Name: name}.String()
			}
		}
		return spelling
	})
}

// hideEchoes masks the secrets in a target's text that neither a reference nor a slot can stand for.
func (b *Blanker) hideEchoes(p part, template string) string {
	return MapLiterals(template, func(literal string) string {
		return b.masker.Replace(literal, func(spelling, _ string) string {
			becomesSlot := p != partMarkup && b.inSlot(spelling)
			if becomesSlot || mayBeChance(spelling) {
				return spelling
			}
			return secret.Hidden
		})
	})
}

// mayBeChance reports whether a page may have a text without echoing anything, as it has "Password" where that is the password.
func mayBeChance(spelling string) bool {
	const longestWord = 15
	isWords := !strings.ContainsFunc(spelling, func(r rune) bool { return !unicode.IsLetter(r) && !strings.ContainsRune(" .…", r) })
	return len(spelling) < neverByChance || isWords && len(spelling) <= longestWord
}

// LosesTarget reports whether blanking has to mask a text that a described target needs in order to be found again.
func (b *Blanker) LosesTarget(target *Target) (loses bool) {
	Step{Target: target}.eachText(func(p part, text string) {
		referred := b.referToSecrets(Inert(text))
		loses = loses || b.hideEchoes(p, referred) != referred
	})
	return loses
}

var addressMarks = strings.NewReplacer("/", "%2F", "?", "%3F", "#", "%23", ";", "%3B")

// keepSecretsWhole escapes the marks inside each secret of an address, so that splitting the address splits no secret.
func (b *Blanker) keepSecretsWhole(address string) string {
	return b.masker.Replace(address, func(spelling, _ string) string { return addressMarks.Replace(spelling) })
}

// namedBySecret reports whether a field's name is a piece of a secret, as it is where a page sends one with an unescaped &.
func (b *Blanker) namedBySecret(field string) bool {
	return slices.ContainsFunc(b.masker.Values(), func(value string) bool {
		_, afterFirst, _ := strings.Cut(value, "&")
		pieces, _ := url.ParseQuery(afterFirst) // keeps the pairs that it can read, as for a request
		return pieces.Has(field)
	})
}
