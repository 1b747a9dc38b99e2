// Package origin decides where the texts in an agent's steps come from: its task, the page, or nowhere that a replay could
// follow. It does no I/O.
package origin

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"rote/internal/model/notation"
	"rote/internal/model/skill"
)

var wordPattern = regexp.MustCompile(`\d+(?:[.,:/-]\d+)+|[\pL\pN\pM]+`)

// word is a word or a number, with its place in a text.
type word struct {
	text     string
	from, to int
}

func wordsOf(text string) []word {
	var words []word
	for _, at := range wordPattern.FindAllStringIndex(text, -1) {
		words = append(words, word{text[at[0]:at[1]], at[0], at[1]})
	}
	return words
}

// joiningWords only hold a sentence together, so nobody has to say where they come from.
var joiningWords = strings.Fields("a an and are as at by for from in is it its of on or re the this to was with your")

func (w word) joins() bool { return slices.Contains(joiningWords, strings.ToLower(w.text)) }

func hasDigit(text string) bool { return strings.ContainsFunc(text, unicode.IsDigit) }

// standsOut reports whether a text is more likely a name or a number than plain words.
func standsOut(text string) bool {
	return hasDigit(text) || strings.ContainsFunc(text, unicode.IsUpper) || strings.Contains(text, "@")
}

// says reports whether a text has a phrase as a whole, in any letter case and with any kind of quotes.
func says(text, phrase string) bool {
	plain := func(s string) string { return strings.ToLower(strings.Join(strings.Fields(notation.Plain(s)), " ")) }
	return skill.ContainsWhole(plain(text), plain(phrase))
}

// sameStem reports whether two words differ at most by an ending, as "close" and "Closed" do.
func sameStem(a, b string) bool {
	const shortestStem, longestEnding = 4, 3
	x, y := []rune(strings.ToLower(a)), []rune(strings.ToLower(b))
	shared := 0
	for shared < min(len(x), len(y)) && x[shared] == y[shared] {
		shared++
	}
	return slices.Equal(x, y) || !hasDigit(a) && shared >= max(shortestStem, min(len(x), len(y))-1, max(len(x), len(y))-longestEnding)
}

// speaksOf reports whether two texts share a word that means something.
func speaksOf(text, other string) bool {
	others := wordsOf(other)
	return slices.ContainsFunc(wordsOf(text), func(w word) bool {
		return !w.joins() && slices.ContainsFunc(others, func(o word) bool { return sameStem(w.text, o.text) })
	})
}

var amount = regexp.MustCompile(`(?i)\d|\b(?:one|two|three|four|five|six|seven|eight|nine|ten|zero|once|twice|another|more|less|fewer|increase|decrease|` +
	`max|maximum|min|minimum|full|half)\b`)

// GivesAmount reports whether a task says how much, in figures or in words.
func GivesAmount(task string) bool { return amount.MatchString(task) }
