package skill

import (
	"slices"
	"strings"
)

// Whether these are in a signature depends on their neighbours, which a value may be.
var unsteadyWords = wordSet("a an the and then")

// SteadyWords lists the distinct words of a signature, in order. If a task can be read as a wording, the task's include all of the wording's.
func SteadyWords(signature string) []string {
	var all []string
	for token := range strings.FieldsSeq(strings.ToLower(signature)) {
		if runes := []rune(token); len(runes) == 1 && unspaced(runes[0]) {
			all = append(all, token)
		}
		all = append(all, strings.FieldsFunc(token, func(r rune) bool { return !joinsWord(r) })...)
	}
	slices.Sort(all)
	return slices.DeleteFunc(slices.Compact(all), func(word string) bool { return unsteadyWords[word] })
}
