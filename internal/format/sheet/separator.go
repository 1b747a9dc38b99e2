package sheet

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"rote/internal/model/batch"
	"rote/internal/platform/fault"
)

// sampleRows is how many rows are looked at to find the separator.
const sampleRows = 200

var (
	marks = map[batch.Separator]rune{batch.Comma: ',', batch.Semicolon: ';', batch.Tab: '\t', batch.Bar: '|', batch.NoSeparator: '\x1f'}
	// separatorLine is how a file tells Excel.
	separatorLine = regexp.MustCompile(`^"?(?i:sep)=([,;\t|])"?[,;\t]*\n`)
)

// separatorOf returns the text without a line that names the separator, and the separator.
func separatorOf(text string, chosen batch.Separator, names vocabulary) (string, batch.Separator, error) {
	if _, known := marks[chosen]; chosen != "" && !known {
		return "", "", fault.Invalid("separator", "must be comma, semicolon, tab, bar or none")
	}
	if match := separatorLine.FindStringSubmatch(text); match != nil {
		text = text[len(match[0]):]
		for separator, mark := range marks {
			if string(mark) == match[1] {
				chosen = cmp.Or(chosen, separator)
			}
		}
	}
	if chosen != "" {
		return text, chosen, nil
	}
	best, rival, most := batch.NoSeparator, batch.NoSeparator, 0
	for _, separator := range []batch.Separator{batch.Tab, batch.Semicolon, batch.Comma, batch.Bar} {
		if fit := fitOf(text, separator, names); fit > most {
			best, rival, most = separator, batch.NoSeparator, fit
		} else if fit == most && fit > 0 && best != batch.Tab { // nobody types a tab into a cell
			rival = separator
		}
	}
	if rival != batch.NoSeparator {
		return "", "", fault.Invalid("separator", "is unclear: a %s and a %s would split the rows equally well. Choose one", best, rival)
	}
	return text, best, nil
}

// fitOf counts the rows that a separator splits alike, or returns 0 if it makes no table.
func fitOf(text string, separator batch.Separator, names vocabulary) int {
	var split []record
	seen, since, named := 0, 0, false
	for r := range eachRecord(text, separator) {
		if r.fields > 1 && !r.misquoted {
			// A header proves the separator, even where the rows leave their last cells out.
			named = named || len(split) == 0 && slices.ContainsFunc(r.cells, func(cell string) bool { return names.score(cell) >= expectedName })
			split = append(split, r)
		}
		if len(split) > 0 {
			since++
		}
		if seen++; seen == sampleRows {
			break
		}
	}
	_, alike := commonest(split, func(r record) int { return r.fields })
	if named || len(split) == seen || len(split) > 1 && len(split)*2 >= since {
		return alike + len(split)
	}
	return 0
}

// unwrapped undoes what a spreadsheet saves after it has opened a file with the wrong separator: each whole row in quotes.
// Only a header with an expected name among its parts tells that from one column whose values hold commas.
func unwrapped(text string, names vocabulary) string {
	if !strings.HasPrefix(text, `"`) {
		return text
	}
	var inner strings.Builder
	line := 1
	for r := range eachRecord(text, batch.NoSeparator) {
		if r.misquoted || len(r.cells) != 1 {
			return text
		}
		if inner.Len() == 0 {
			parts := strings.FieldsFunc(r.cells[0], func(c rune) bool { return c == ',' || c == ';' })
			if len(parts) < 2 || names.score(r.cells[0]) >= expectedName || !slices.ContainsFunc(parts, func(part string) bool { return names.score(part) >= expectedName }) {
				return text
			}
		}
		inner.WriteString(strings.Repeat("\n", r.number-line) + r.cells[0])
		line = r.number
	}
	return inner.String() + "\n"
}
