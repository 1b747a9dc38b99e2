package skill

import (
	"slices"
	"strings"
	"unicode"
)

// negates finds a negation that came or went, as a word or as the beginning of one: "Don't save", "Unfollow".
func negates(a, b string) bool {
	all := wordsOf(a + " " + b)
	return slices.ContainsFunc(wordDifference(a, b), func(word string) bool {
		return negations[word] || slices.ContainsFunc([]string{"un", "dis", "de"}, func(prefix string) bool {
			stem, found := strings.CutPrefix(word, prefix)
			return found && len(stem) > 2 && slices.Contains(all, stem)
		})
	})
}

// opposes finds a word in a box's label that may have turned it round, as in public and private.
func opposes(a, b string) bool {
	return slices.ContainsFunc(wordDifference(a, b), func(word string) bool {
		return contraries[word] || strings.HasPrefix(word, "un") || strings.HasPrefix(word, "dis") || strings.HasPrefix(word, "deact")
	})
}

// namesRival reports whether two labels name different ones of a set, as "Price in dollars" and "Price in cents" do.
func namesRival(a, b string) bool {
	parts := func(name string) []string {
		signs := strings.Map(func(r rune) rune {
			if unicode.Is(unicode.Sc, r) || r == '%' {
				return r
			}
			return -1
		}, name)
		return append(wordsOf(name), strings.Split(signs, "")...)
	}
	return slices.ContainsFunc(rivals, func(set wordList) bool {
		before, after := meaningsOf(parts(a), set), meaningsOf(parts(b), set)
		return len(before) > 0 && len(after) > 0 && !slices.Equal(before, after)
	})
}

// changesDeed reports whether the words that came or went make a control do more, less or something else: "Delete all" is not "Delete" reworded.
func changesDeed(taught, live string) bool {
	differing, gained := wordDifference(taught, live), wordsMissing(live, taught)
	if len(meaningsOf(differing, deeds)) > 0 || slices.Contains(differing, "new") || slices.Contains(meaningsOf(differing, plainWords), meansSend) {
		return true
	}
	// "Save and continue" only goes on, and "Save and print" does something more.
	return joinsTwo(live) && !joinsTwo(taught) && slices.ContainsFunc(gained, func(word string) bool { return !isPlain(word) && !conjunctions[word] })
}

func joinsTwo(name string) bool {
	return strings.Contains(name, " & ") || strings.Contains(name, " + ") || slices.ContainsFunc(wordsOf(name), func(word string) bool { return conjunctions[word] })
}

func isPlain(word string) bool {
	return fillers[word] || len(meaningsOf([]string{word}, plainWords)) > 0
}

// sameDeeds reports whether a wholly new name does what the taught one did, as far as the lists know the words of both.
func sameDeeds(taught, live string) bool {
	before, after := meaningsOf(wordsOf(taught), plainWords), meaningsOf(wordsOf(live), plainWords)
	came := func(meaning int) bool { return !slices.Contains(before, meaning) && slices.Contains(after, meaning) }
	went := func(meaning int) bool { return slices.Contains(before, meaning) && !slices.Contains(after, meaning) }
	switch {
	case went(meansCreate) && came(meansUpdate), went(meansUpdate) && came(meansCreate): // the same form may create or overwrite
		return false
	case went(meansOnward): // what only led on may now be final
		return false
	case came(meansSend) && slices.ContainsFunc(wordsOf(live), func(word string) bool { return !isPlain(word) }): // "Send" sends the form, and "Send invoice" sends something else
		return false
	case joinsTwo(taught) != joinsTwo(live):
		return false
	}
	return slices.Equal(meaningsOf(wordsOf(taught), deeds), meaningsOf(wordsOf(live), deeds))
}

// headsOtherWork reports whether a form's heading has gained a deed, as when "New supplier" has become "Remove supplier".
func headsOtherWork(taught, live string) bool {
	before := meaningsOf(wordsOf(taught), deeds)
	return slices.ContainsFunc(meaningsOf(wordsOf(live), deeds), func(deed int) bool { return !slices.Contains(before, deed) })
}

// addsNothingTo reports whether each word of a name is in a known text, or in one of the lists.
func addsNothingTo(known, name string) bool {
	return !slices.ContainsFunc(wordsMissing(name, known), func(word string) bool { return !isPlain(word) && deeds[word].meaning == 0 })
}

// sharesMeaning reports whether two names have the same listed words, synonyms aside: "Delete" and "Remove", "Save" and "Speichern".
func sharesMeaning(a, b string) bool {
	plain := meaningsOf(wordsOf(a), plainWords)
	hasListedWord := len(plain)+len(meaningsOf(wordsOf(a), deeds)) > 0
	return hasListedWord && slices.Equal(plain, meaningsOf(wordsOf(b), plainWords))
}

// onlySends reports whether a name says no more than that its form is sent.
func onlySends(name string) bool {
	meanings := meaningsOf(wordsOf(name), plainWords)
	return len(meanings) > 0 && slices.Max(meanings) <= meansOnward
}

// beginsAsTask reports whether a name has the verb that the task begins with.
func beginsAsTask(name, wording string) bool {
	words := wordsOf(wording)
	return len(words) > 0 && slices.Contains(wordsOf(name), words[0])
}

func numbersOf(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsDigit(r) })
}

func wordsOf(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsMark(r) })
}

func wordsMissing(from, in string) []string {
	present := wordsOf(in)
	return slices.DeleteFunc(wordsOf(from), func(word string) bool { return slices.Contains(present, word) })
}

func wordDifference(a, b string) []string { return append(wordsMissing(a, b), wordsMissing(b, a)...) }

// holdsWords reports whether one name has all the words of the other.
func holdsWords(a, b string) bool {
	return len(wordsOf(a)) > 0 && len(wordsOf(b)) > 0 && (len(wordsMissing(a, b)) == 0 || len(wordsMissing(b, a)) == 0)
}
