package search

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"rote/db"
	"rote/internal/platform/clip"
)

const (
	maxMessages = 20
	// A long message is read at its start, where the question is, and at its end, where a log has its error.
	messageStart, messageEnd = 2000, 3000
	// termsOfMessage is how many of a message's words count: its rarest.
	termsOfMessage = 24
	// Each message counts for this share of the one after it.
	olderShare = 0.5
	maxGuesses = 3
	// A word that stands in for one of the query, and a word of asking, count for these shares of a word.
	relatedShare = 0.7
	fillerShare  = 0.1
)

// A concept is a word of the query, and the words that may stand in for it.
type concept []weighedTerm

type weighedTerm struct {
	lexeme string
	weight float32
}

// messageTexts returns the parts of the messages that are searched for, newest first.
func messageTexts(messages []string) (texts []string) {
	for _, text := range slices.Backward(messages[max(len(messages)-maxMessages, 0):]) {
		text = strings.TrimPrefix(strings.TrimPrefix(text, "User:"), "Assistant:")
		if len(text) > messageStart+messageEnd {
			text = clip.Unmarked(text, messageStart) + "\n" + text[len(text)-messageEnd:]
		}
		texts = append(texts, strings.TrimSpace(strings.ToValidUTF8(text, "")))
	}
	return texts
}

// concepts weighs the terms of messages, which come newest first.
func (c collection) concepts(messages [][]db.Term, related thesaurus) (query []concept) {
	weights, share := map[string]float32{}, float32(1)
	var newest float32
	for age, terms := range messages {
		own := c.weigh(terms, related, age == 0)
		var mass float32
		for _, term := range own {
			mass += term.weight * c.rarity(term.lexeme)
		}
		if age == 0 {
			// A message such as "Why?" leaves the older ones the weight of one fairly rare word.
			newest = max(mass, float32(math.Log1p(float64(c.sections())))/2)
		}
		// However long an older message is, it weighs no more than its share of the newest.
		scale := share * newest / max(mass, newest, 1e-6)
		for _, term := range own {
			weights[term.lexeme] = max(weights[term.lexeme], scale*term.weight)
		}
		share *= olderShare
	}
	for _, lexeme := range slices.Sorted(maps.Keys(weights)) {
		rarity := c.rarity(lexeme)
		idea := concept{{lexeme, weights[lexeme] * rarity}}
		for _, other := range related[lexeme].others {
			// A rare word that stands in for a common one says no more than the common one did.
			if own := c.rarity(other); own > 0 && weights[other] < weights[lexeme] {
				idea = append(idea, weighedTerm{other, relatedShare * weights[lexeme] * min(own, cmp.Or(rarity, own))})
			}
		}
		query = append(query, idea)
	}
	return query
}

// weigh returns the terms that say most about one message. With guess, a word that no document has is taken for a near one.
func (c collection) weigh(terms []db.Term, related thesaurus, guess bool) (weighed []weighedTerm) {
	guesses := 0
	for n, term := range terms {
		if n > 0 && terms[n-1].Lexeme == term.Lexeme {
			continue
		}
		count := 1
		for n+count < len(terms) && terms[n+count].Lexeme == term.Lexeme {
			count++
		}
		next := weighedTerm{term.Lexeme, 1 + float32(math.Log(float64(count)))/4}
		entry, listed := related[term.Lexeme]
		if entry.filler {
			next.weight *= fillerShare
		}
		if !listed && c.rarity(term.Lexeme) == 0 {
			if guesses++; !guess || guesses > maxGuesses {
				continue
			}
			if next = (weighedTerm{c.nearest(term.Lexeme), relatedShare}); next.lexeme == "" {
				continue
			}
		}
		weighed = append(weighed, next)
	}
	slices.SortStableFunc(weighed, func(a, b weighedTerm) int {
		return cmp.Compare(b.weight*c.rarity(b.lexeme), a.weight*c.rarity(a.lexeme))
	})
	return weighed[:min(len(weighed), termsOfMessage)]
}

// nearest returns the commonest term that a word begins or misspells by one letter, or "".
func (c collection) nearest(word string) (found string) {
	letters, most := utf8.RuneCountInString(word), -1
	if letters < 4 || strings.ContainsAny(word, "0123456789") {
		return ""
	}
	for _, shelf := range c {
		for lexeme, p := range shelf.terms {
			near := lexeme[0] == word[0] && (strings.HasPrefix(lexeme, word) || letters > 4 && oneSlipApart(word, lexeme))
			if near && (len(p.sections) > most || len(p.sections) == most && lexeme < found) {
				found, most = lexeme, len(p.sections)
			}
		}
	}
	return found
}

// oneSlipApart reports whether a letter was added, dropped, changed, or swapped with the next.
func oneSlipApart(one, other string) bool {
	a, b := []rune(one), []rune(other)
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return len(a) <= 1 && len(b) <= 1 || len(a) == 2 && len(b) == 2 && a[0] == b[1] && a[1] == b[0]
}
