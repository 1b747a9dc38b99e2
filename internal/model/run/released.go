package run

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"rote/internal/model/say"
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
	`(?:^|\. )(\S+) (?:has no skill|has a skill|has no saved|did not answer in time|could not be reached|is a private or)`,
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
	`[A-Z]+ /\S* ([\w./-]+)(?: is accepted| to be sent|, as it did)`,
	`(?:could not do the task|deprecated a skill): (.+)`,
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

// FromProse is a sentence that was stored without its quotations, as the obstacle of an imported skill is.
func FromProse(sentence string) say.Text { return say.Stored(sentence, SaidIn(sentence)) }

func causeInProse(message string) string {
	cause, _, _ := strings.Cut(message, " Teach the task again")
	return cause
}

var answeredWrite = regexp.MustCompile(`^(\S+) (.*) was answered (\d+)\.$`)

// writesInEvents lists the writes of a run that was stored without a ledger, each with its last answer.
func writesInEvents(events []Event) (writes []Write) {
	for _, event := range events {
		write, found := event.write()
		sending := event.Kind == EventWriting && event.Name == Sending
		same := slices.IndexFunc(writes, func(w Write) bool { return w.Step == write.Step && w.Method == write.Method && w.URL == write.URL })
		switch {
		case same < 0 && sending:
			writes = append(writes, write)
		case same >= 0 && found:
			writes[same] = write
		}
	}
	return writes
}

// write returns the write that the event is about, if it is about one that was let out.
func (e Event) write() (Write, bool) {
	if e.Write != nil {
		return *e.Write, true
	}
	if e.Step == nil || e.Quotes != nil {
		return Write{}, false
	}
	if e.Kind == EventWriting && e.Name == Sending {
		method, address, _ := strings.Cut(e.Text, " ")
		return Write{Step: *e.Step, Method: method, URL: address}, true
	}
	match := answeredWrite.FindStringSubmatch(e.Text)
	if e.Kind != EventWrite || match == nil {
		return Write{}, false
	}
	status, err := strconv.Atoi(match[3])
	return Write{Step: *e.Step, Method: match[1], URL: match[2], Status: status}, err == nil
}

var reasonCode = regexp.MustCompile(`\([a-z_]+\)`)

// SpellReasons spells out a reason's code, which version 1 kept in brackets in a skill's history.
func SpellReasons(text string) string {
	return reasonCode.ReplaceAllStringFunc(text, func(code string) string {
		if title, known := reasonTitles[Reason(strings.Trim(code, "()"))]; known {
			return "(" + strings.ToLower(title) + ")"
		}
		return code
	})
}
