package contract

import (
	"net/url"
	"slices"
	"strconv"
	"strings"

	"rote/internal/engine/observed"
	"rote/internal/model/skill"
)

// Turns are the times that Rote went to another page of a list by itself. A write from there may name that page where the taught one named its own.
type Turns []observed.Turn

// Undone returns what a field might have held if no page had been turned. "" stands for a field that would not have been sent.
// It returns nothing for a field that does not name the page.
func (turns Turns) Undone(field skill.Pair) (values []string) {
	for _, turn := range turns {
		from, badFrom := url.Parse(turn.From)
		to, badTo := url.Parse(turn.To)
		values = append(values, formerCounts(turn, field)...)
		if badFrom != nil || badTo != nil || turn.From == turn.To {
			continue
		}
		values = slices.Concat(values, formerNumbers(from, to, field), formerAddresses(from, to, field.Value), formerQueries(from, to, field.Value))
	}
	return values
}

// formerCounts is for a field that the pager sends too, and that has gone on by as many pages or rows as were passed.
func formerCounts(turn observed.Turn, field skill.Pair) []string {
	count, err := strconv.Atoi(field.Value)
	if err != nil || turn.Pages == 0 || !slices.Contains(turn.Counters, field.Name) {
		return nil
	}
	return []string{strconv.Itoa(count - turn.Pages), strconv.Itoa(count - turn.Pages*turn.Rows)}
}

// formerNumbers is for a field that repeats a part of the query which the turn changed, such as page=2.
func formerNumbers(from, to *url.URL, field skill.Pair) []string {
	name := strings.TrimPrefix(field.Name, "?")
	before, after := from.Query().Get(name), to.Query().Get(name)
	switch {
	case after != field.Value || after == before:
		return nil
	case before != "":
		return []string{before}
	case isInteger(after): // the first page's address often leaves its number out
		return []string{"", "0", "1"}
	}
	return []string{""}
}

// formerAddresses is for a value that is the address of the page that was turned to, such as where to return after the write.
func formerAddresses(from, to *url.URL, value string) []string {
	sent, err := to.Parse(value)
	if err != nil || !strings.Contains(value, "/") || sent.Host != to.Host || sent.Path != to.Path || sent.Query().Encode() != to.Query().Encode() {
		return nil
	}
	return []string{from.RequestURI(), from.Scheme + "://" + from.Host + from.RequestURI()}
}

// formerQueries is for a value that is the whole query of that page.
func formerQueries(from, to *url.URL, value string) []string {
	sent, err := url.ParseQuery(value)
	if err != nil || !strings.Contains(value, "=") || sent.Encode() != to.Query().Encode() {
		return nil
	}
	return []string{from.RawQuery}
}
