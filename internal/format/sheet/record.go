package sheet

import (
	"encoding/csv"
	"errors"
	"iter"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"rote/internal/model/batch"
	"rote/internal/platform/fault"
)

// headRows is how far down a file the header may be.
const headRows = 30

var (
	errEmpty       = fault.Invalid("file", "is empty")
	errTooManyRows = fault.Invalid("file", "has more than 10,000 rows; split it")
)

// codeFence surrounds a table that was copied from a chat.
var codeFence = regexp.MustCompile("^```\\w*$")

// rule is the line under the header of a table in Markdown, or from a database's shell.
var rule = regexp.MustCompile(`^[\s|+:,;-]*---[\s|+:,;-]*$`)

// A record is a row of the file that is not empty, whether title, header or data.
type record struct {
	number int
	// cells end with the last that is not empty. fields counts the empty ones after it too.
	cells  []string
	fields int
	// misquoted is set if a quotation mark may have joined cells or rows.
	misquoted bool
	// hidden and joined are as in xlsx.Row.
	hidden, joined bool
}

func eachRecord(text string, separator batch.Separator) iter.Seq[record] {
	return func(yield func(record) bool) {
		reader := newReader(text, separator)
		reader.LazyQuotes = true // 5" disk is a fine value
		for joined, from := 0, 0; ; {
			fields, err := reader.Read()
			if err != nil {
				return // a lazy reader fails only at the end
			}
			raw := text[from:reader.InputOffset()]
			from += len(raw)
			line, _ := reader.FieldPos(0)
			r, breaks := record{number: line - joined, fields: len(fields)}, 0
			for i, field := range fields {
				breaks += strings.Count(field, "\n")
				if fields[i] = tidy(field); fields[i] != "" {
					r.cells = fields[:i+1]
				}
			}
			if joined += breaks; strings.Contains(raw, `"`) {
				r.misquoted = misquoted(raw, separator, breaks > 0)
			}
			if len(r.cells) == 1 && codeFence.MatchString(r.cells[0]) || r.number <= headRows && rule.MatchString(raw) {
				continue
			}
			if (len(r.cells) > 0 || r.misquoted) && !yield(r) {
				return
			}
		}
	}
}

func newReader(text string, separator batch.Separator) *csv.Reader {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.TrimLeadingSpace = marks[separator], -1, separator != batch.Tab
	return reader
}

func misquoted(raw string, separator batch.Separator, spansLines bool) bool {
	_, err := newReader(raw, separator).Read()
	return errors.Is(err, csv.ErrQuote) || err != nil && spansLines
}

func readRecords(text string, separator batch.Separator) (records []record, err error) {
	for r := range eachRecord(text, separator) {
		switch {
		case r.misquoted:
			return nil, fault.Invalid("file", `has a quotation mark in row %d that is not closed at the end of its cell. Inside a quoted cell, write "" for one`, r.number)
		case len(r.cells) > MaxColumns:
			return nil, fault.Invalid("file", "has more than %d columns in row %d; keep those that the skill needs", MaxColumns, r.number)
		case len(records) > MaxRows+headRows:
			return nil, errTooManyRows
		}
		r.cells = slices.Clone(r.cells) // lets go of the empty fields after them
		records = append(records, r)
	}
	if len(records) == 0 {
		return nil, errEmpty
	}
	return records, nil
}

// trim drops what cannot be seen around a value.
func trim(cell string) string {
	return strings.TrimFunc(cell, func(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) })
}

// tidy trims a cell of a CSV, and undoes the two ways to keep a spreadsheet from interpreting it.
func tidy(cell string) string {
	cell = trim(cell)
	if inner, ok := strings.CutPrefix(cell, `="`); ok && inner != "" && strings.Index(inner, `"`) == len(inner)-1 {
		return inner[:len(inner)-1]
	}
	return rearm(cell)
}

// commonest returns the measure that most records have, the larger of two that tie, and how many have it.
func commonest(records []record, measure func(record) int) (value, count int) {
	counts := map[int]int{}
	for _, r := range records {
		m := measure(r)
		if counts[m]++; counts[m] > count || counts[m] == count && m > value {
			value, count = m, counts[m]
		}
	}
	return value, count
}
