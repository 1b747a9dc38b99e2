package run

import (
	"regexp"
	"slices"
	"strings"
)

// Version 1 stored its sentences as prose alone. This file is the only code that reads a sentence back.
// Its patterns describe the sentences of that version, so they do not change when a message does.

// afterSelector is what may follow a selector, which stands in a sentence without quotation marks.
const afterSelector = `(?: (?:in the |on the page |in place of |in step |is |has no |holds |shows |stayed |never stood |cannot take |did not |does not |` +
	`no longer |to (?:be|appear|hold|show|stand|switch|take) ?|as “|and (?:accept|dismiss) its |→ )|, (?:so Rote|which is|waiting up|[\d.]+ px)|\.? Check the |\.?$)`

// unquoted finds the foreign text that has no quotation marks around it, in each pattern's first group.
var unquoted = compileAll(
	`(https?://\S*[^\s.,])`,
	`(?:^|\s)(/\S*[^\s.,])`,
	`(?:^|\s)([\pL\d-]+(?:\.[\pL\d-]+)*(?:\.\pL[\pL\d-]+(?::\d+)?|:\d+))`,
	`(?:^|\. )(\S+) (?:has no skill|has a skill|has no saved|did not answer in time|could not be reached)`,
	`(?:may not visit|” for) (\S+)\.`,
	`is only for (.*), and this page`,
	`"((?:[^"\\]|\\.)*)"`,
	`^(.+?) (?:made a correction:|approved the |skipped (?:a|the) |took over|said that the |typed “|stopped the run|did not approve )`,
	`[Tt]he element (.+?)`+afterSelector,
	`Go to (\S+)`,
	`It offers: (.*?)\.(?: Teach the task again\.| Check the value\.|$)`,
	`rejects the value in “.*?”\. (.+)`,
	`^a table of \d+ rows \((.*)\)$`,
	`(?:when it was taught|got no answer|could not be reached) \((.*)\)[.,] `,
	`[A-Z]+ /\S* \((.*?)\)`,
	`(?:could not do the task|deprecated a skill|with these values|No skill was made|one-time code): (.+)`,
	`^The target (.+)`,
)

func compileAll(patterns ...string) []*regexp.Regexp {
	var compiled []*regexp.Regexp
	for _, pattern := range patterns {
		compiled = append(compiled, regexp.MustCompile("(?s)"+pattern))
	}
	return compiled
}

// dialogAdvice has Rote's own words in quotation marks.
const dialogAdvice = ` Give the step "dialog": "accept" or "dismiss".`

// SaidIn returns what people, sites and models said in one of Rote's sentences that was stored as prose alone.
func SaidIn(sentence string) []string {
	sentence = strings.ReplaceAll(sentence, dialogAdvice, "")
	said := quotations(sentence)
	for _, pattern := range unquoted {
		for _, match := range pattern.FindAllStringSubmatch(sentence, -1) {
			said = append(said, match[1])
		}
	}
	return distinct(said)
}

// quotations returns what stands between “ and ”. If the quoted text has marks of its own that do not pair up, it returns all from the first mark to the last.
func quotations(sentence string) []string {
	first, last := strings.Index(sentence, "“"), strings.LastIndex(sentence, "”")
	if first < 0 || last < first {
		return nil
	}
	whole := []string{sentence[first+len("“") : last]}
	var found []string
	depth, start := 0, 0
	for i, r := range sentence {
		switch {
		case r == '“' && depth == 0:
			depth, start = 1, i+len("“")
		case r == '“':
			depth++
		case r == '”' && depth == 0:
			return whole
		case r == '”' && depth == 1:
			depth, found = 0, append(found, sentence[start:i])
		case r == '”':
			depth--
		}
	}
	if depth > 0 {
		return whole
	}
	return found
}

func saidInAll(sentences ...string) []string {
	var said []string
	for _, sentence := range sentences {
		said = append(said, SaidIn(sentence)...)
	}
	return said
}

// saidInMessage is SaidIn for a failure's message. A model's server words its own errors.
func saidInMessage(reason Reason, message string) []string {
	if reason == ModelFailed {
		return []string{message}
	}
	return SaidIn(message)
}

func (e Event) saidInProse() []string {
	said := saidInAll(e.Details...)
	switch {
	case e.Kind == EventModel && strings.HasPrefix(e.Text, "The model chose: "):
		return said
	case e.Kind == EventModel:
		return append(said, e.Text)
	}
	return append(said, SaidIn(e.Text)...)
}

func (f *Failure) saidInProse() []string {
	said := slices.Concat(saidInMessage(f.Reason, f.Message), saidInAll(f.Awaited...))
	for _, candidate := range f.Candidates {
		said = append(said, SaidIn(candidate.Words)...)
	}
	return said
}
