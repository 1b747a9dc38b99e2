package listing

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Change is how a list differs from its last reading.
type Change int

// The ways in which a list may have changed.
const (
	// Same has the rows that it had, in any order.
	Same Change = iota
	// Grown has them and more, as after "Load more".
	Grown
	// Turned has other rows, as the next page does.
	Turned
	// Repeated has those of a page before the last, as a pager does that starts over.
	Repeated
)

// Pages gathers the readings of one list. Its zero value has none.
type Pages struct {
	// earlier has the pages before the present one, and seen has a fingerprint of each.
	earlier List
	seen    []string
	present List
	// joins are the lengths that the present page had before it grew.
	joins []int
	begun bool
}

// Compare says what a reading would be to the pages so far.
func (p *Pages) Compare(next List) Change {
	if !p.begun {
		return Turned
	}
	before, after := p.present.records(), next.records()
	switch {
	case before.fingerprint() == after.fingerprint(), onlyTimePassed(before.rows, after.rows):
		return Same
	case grew(before.rows, after.rows), before.kind == cardsText && strings.HasPrefix(after.text, before.text):
		return Grown
	case slices.Contains(p.seen, after.fingerprint()):
		return Repeated
	}
	return Turned
}

// Add takes in the next reading.
func (p *Pages) Add(next List) Change {
	change := p.Compare(next)
	switch {
	case change == Repeated:
		return change
	case change == Grown:
		p.joins = append(p.joins, p.present.records().Len())
	case change == Turned && p.begun:
		p.earlier, p.seen, p.joins = p.Whole(), append(p.seen, p.present.records().fingerprint()), nil
	}
	p.present, p.begun = next, true
	return change
}

// Whole returns all the rows so far.
func (p *Pages) Whole() List {
	present := p.present
	for _, join := range slices.Backward(p.joins) {
		if join < len(present.rows) {
			twice := overlap(present.rows[:join], present.rows[join:])
			present.rows = slices.Concat(present.rows[:join], present.rows[join+twice:])
		}
	}
	if len(p.seen) == 0 {
		return present
	}
	present.rows = present.rows[overlap(p.earlier.records().rows, present.rows):]
	return p.earlier.Plus(present)
}

func (l List) fingerprint() string {
	lines := []string{l.text}
	for _, r := range l.rows {
		lines = append(lines, r.identity+"\x00"+strings.Join(r.words, "\x00"))
	}
	slices.Sort(lines)
	return strings.Join(lines, "\n")
}

// keyColumn returns the first column that tells each row from the others and does not merely count them, or -1.
func keyColumn(rows []row) int {
	if len(rows) < 2 {
		return -1
	}
	for column := range rows[0].words {
		names, counts := map[string]bool{}, true
		for i, r := range rows {
			names[r.name(column)] = true
			counts = counts && strings.TrimSuffix(r.name(column), ".") == strconv.Itoa(i+1)
		}
		if len(names) == len(rows) && !counts {
			return column
		}
	}
	return -1
}

var figures = regexp.MustCompile(`\d+`)

// onlyTimePassed reports whether the same rows differ only in figures among words, as "5 seconds ago" does from "6 seconds ago".
func onlyTimePassed(before, after []row) bool {
	column := keyColumn(before)
	sameWords := func(a, b string) bool {
		return a == b || strings.Contains(a, " ") && figures.ReplaceAllString(a, "0") == figures.ReplaceAllString(b, "0")
	}
	return column >= 0 && slices.EqualFunc(before, after, func(a, b row) bool {
		return a.identity == b.identity && a.name(column) == b.name(column) && slices.EqualFunc(a.words, b.words, sameWords)
	})
}

// grew reports whether a longer list still has nearly all the rows that it had.
func grew(before, after []row) bool {
	column, names := keyColumn(before), map[string]int{}
	for _, r := range after {
		names[r.identity+r.name(column)]++
	}
	missing := 0
	for _, r := range before {
		name := r.identity + r.name(column)
		if names[name] == 0 {
			missing++
		} else {
			names[name]--
		}
	}
	return len(after) > len(before) && missing <= len(before)/10
}

// reference is a text such as "1042" or "PO-17", and neither a date nor an amount.
var reference = regexp.MustCompile(`^#?(?:\pL+[-_/ ]?)?\d+\pL*$`)

// overlap counts the rows at the start of a page that ended the page before. A row that is added meanwhile pushes one over the edge.
// Two records may also read the same, so one row counts only if it has an address or a reference that no other row before it has.
func overlap(before, after []row) int {
	for count := min(len(before), len(after)); count > 0; count-- {
		tail := before[len(before)-count:]
		if !slices.EqualFunc(tail, after[:count], row.equal) {
			continue
		}
		varied := slices.ContainsFunc(tail, func(r row) bool { return !r.equal(tail[0]) })
		if varied || count == 1 && identified(before) {
			return count
		}
	}
	return 0
}

// identified reports whether each row has an address or a leading reference of its own.
func identified(rows []row) bool {
	identities := map[string]bool{}
	for _, r := range rows {
		identities[r.identity] = true
	}
	if len(identities) == len(rows) && !identities[""] {
		return true
	}
	last := rows[len(rows)-1]
	lead := slices.IndexFunc(last.words, func(word string) bool { return word != "" && word != "true" && word != "false" })
	return lead >= 0 && reference.MatchString(last.words[lead]) && !slices.ContainsFunc(rows[:len(rows)-1], func(r row) bool { return r.name(lead) == last.words[lead] })
}
