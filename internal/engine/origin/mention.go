package origin

import (
	"regexp"
	"slices"
	"strings"

	"rote/internal/model/notation"
	"rote/internal/model/skill"
)

// delimiter sets the pieces of a title apart, as in "Job #33 (New): Lamp flickers".
var delimiter = regexp.MustCompile(`\s[-–—|·•/>»]\s|[:,;]\s|[()\[\]“”"«»]`)

// Mentioned returns the parts of a text that a task also has, and that may therefore be its values. They are spelled as in the text.
// A whole text, or a piece that is set apart, counts in any letter case. Other words count only if they stand out.
func Mentioned(task, text string) []string {
	task = withoutFirstWord(task)
	var found []string
	for _, piece := range slices.Concat([]string{text}, delimiter.Split(text, -1)) {
		piece = strings.TrimSpace(piece)
		if saysSomething(piece) && says(task, piece) && !isPartOfAny(piece, found) {
			found = append(found, piece)
		}
	}
	for _, phrase := range SharedNames(task, text) {
		if !slices.Contains(found, phrase) {
			found = append(found, phrase)
		}
	}
	return slices.DeleteFunc(found, func(value string) bool { return len(value) > skill.MaxSlotLength })
}

// withoutFirstWord leaves out what is the task's verb in most languages. A capital does not make a name of it.
func withoutFirstWord(task string) string {
	if words := wordsOf(task); len(words) > 1 && !hasDigit(words[0].text) && strings.HasPrefix(task[words[0].to:], " ") {
		return task[words[0].to:]
	}
	return task
}

func saysSomething(text string) bool {
	return slices.ContainsFunc(wordsOf(text), func(w word) bool { return !w.joins() || len(w.text) == len(text) && standsOut(text) })
}

func isPartOfAny(part string, texts []string) bool {
	return slices.ContainsFunc(texts, func(text string) bool { return skill.ContainsWhole(text, part) })
}

// SharedNames returns the names, codes and numbers that a text and a task spell alike.
func SharedNames(task, text string) (found []string) {
	const mostWords = 40
	task = withoutFirstWord(task)
	words := wordsOf(text)
	for i := 0; i < len(words); i++ {
		end := i
		for end < min(len(words), i+mostWords) && skill.ContainsWhole(task, text[words[i].from:words[end].to]) {
			end++
		}
		if end > i {
			found = append(found, namesIn(text[words[i].from:words[end-1].to])...)
			i = end - 1
		}
	}
	return found
}

// namesIn returns a phrase from its first word that stands out, and by itself each number or code in it.
func namesIn(phrase string) (names []string) {
	fields := strings.Fields(phrase)
	first := slices.IndexFunc(fields, standsOut)
	if first < 0 {
		return nil
	}
	for len(fields) > first && (word{text: fields[len(fields)-1]}).joins() {
		fields = fields[:len(fields)-1]
	}
	for _, name := range slices.Concat([]string{strings.Join(fields[first:], " ")}, slices.DeleteFunc(fields, func(f string) bool { return !hasDigit(f) })) {
		if name = strings.Trim(name, "#()[],:;"); name != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// Dates returns the dates that a task spells out.
func Dates(task string) (dates []string) {
	const mostFields = 5
	fields := strings.Fields(task)
	for i := 0; i < len(fields); i++ {
		for end := i + 1; end <= min(len(fields), i+mostFields); end++ {
			if text := strings.Trim(strings.Join(fields[i:end], " "), ".,;!?()"); isDate(text) && !(word{text: fields[i]}).joins() {
				dates, i = append(dates, text), end-1
				break
			}
		}
	}
	return dates
}

// isDate leaves out plain digits, which are more often an order's number.
func isDate(text string) bool {
	return len(notation.Dates(text)) > 0 && strings.Trim(text, "0123456789") != ""
}

// Respelled returns the date of a task that a text is another spelling of, or "".
func Respelled(task, text string) string {
	for _, date := range Dates(task) {
		if slices.ContainsFunc(notation.Dates(text), func(d notation.Date) bool { return slices.ContainsFunc(notation.Dates(date), d.Same) }) {
			return date
		}
	}
	return ""
}
