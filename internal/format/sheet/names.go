package sheet

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"rote/internal/model/batch"
)

// How surely a cell is a column's name.
const (
	partlyNamed  = 1
	commonName   = 2
	expectedName = 3
)

var (
	camelHump = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)
	// qualifiers leave a name's meaning as it is: "Order no." is the order.
	qualifiers  = strings.Fields("id no nr num number nummer ref reference code name address the of value")
	commonNames = strings.Fields("id name email mail phone customer client user username account order invoice ticket item product sku code number reference " +
		"title description note comment reason status type date amount price total quantity qty city country company url value key firstname lastname surname")
	// A number, a date, a code with digits, or an address.
	dataPattern = regexp.MustCompile(`^[^\pL]*\pN[^\pL]*$|^\S*\pN{3}\S*$|^\pL{1,4}-\pN+$|^\S+@\S+\.\S+$|^https?://|^[^\pL]*\pN[^\pL]*\pL{1,3}[^\pL]*$`)
)

func looksLikeData(cell string) bool { return dataPattern.MatchString(cell) }

var digits = regexp.MustCompile(`\pN+`)

// sameButForNumbers reports whether two cells could be values of one series, as Room 9 and Room 10 are.
func sameButForNumbers(a, b string) bool {
	return digits.ReplaceAllString(a, "0") == digits.ReplaceAllString(b, "0")
}

// words takes a name apart, without case, accents or plurals.
func words(name string) []string {
	name = strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(camelHump.ReplaceAllString(name, "$1 $2")))
	all := strings.FieldsFunc(name, func(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark) })
	for i, word := range all {
		if len(word) > 3 && !strings.HasSuffix(word, "ss") && !strings.HasSuffix(word, "us") {
			all[i] = strings.TrimSuffix(word, "s")
		}
	}
	return all
}

// How alike two names are.
const (
	overlapping = 1 + iota
	contained
	equivalent
	same
)

func likeness(a, b []string) int {
	essence := func(all []string) []string {
		return slices.DeleteFunc(slices.Clone(all), func(word string) bool { return slices.Contains(qualifiers, word) })
	}
	within := func(part, whole []string) bool {
		return !slices.ContainsFunc(part, func(word string) bool { return !slices.Contains(whole, word) })
	}
	coreA, coreB := essence(a), essence(b)
	switch {
	case len(a) == 0 || len(b) == 0:
		return 0
	case strings.Join(a, "") == strings.Join(b, ""):
		return same
	case onlyNumbers(coreA) || onlyNumbers(coreB):
		return 0
	case len(coreA) > 0 && strings.Join(coreA, "") == strings.Join(coreB, ""):
		return equivalent
	case within(a, b) || within(b, a):
		return contained
	case slices.ContainsFunc(coreA, func(word string) bool { return slices.Contains(coreB, word) }):
		return overlapping
	}
	return 0
}

// onlyNumbers reports whether a name says nothing but a number. The value "No. 1" does not name the slot "Value 1".
func onlyNumbers(core []string) bool {
	return len(core) > 0 && !strings.ContainsFunc(strings.Join(core, ""), unicode.IsLetter)
}

// A vocabulary is the words of each name that a column is expected to have.
type vocabulary [][]string

func newVocabulary(names []string) (v vocabulary) {
	for _, name := range names {
		v = append(v, words(name))
	}
	return v
}

func (v vocabulary) likeness(cell []string) (best int) {
	for _, name := range v {
		best = max(best, likeness(name, cell))
	}
	return best
}

func (v vocabulary) score(cell string) int {
	if len(cell) > 100 {
		return 0
	}
	all := words(cell)
	switch like := v.likeness(all); {
	case like >= equivalent:
		return expectedName
	case slices.Contains(commonNames, strings.Join(all, "")):
		return commonName
	case like > 0 || slices.ContainsFunc(all, func(word string) bool { return slices.Contains(commonNames, word) }):
		return partlyNamed
	}
	return 0
}

// total is how surely a row names columns. A word in passing counts only in a row of one cell.
func (v vocabulary) total(r record) (sum int) {
	for _, cell := range r.cells {
		if score := v.score(cell); score > partlyNamed || len(r.cells) == 1 {
			sum += score
		}
	}
	return sum
}

// MatchColumns picks a column, counted from 1, for each wanted value, given the names that it goes by.
// It gives 0 where no column fits, or two fit equally well.
func MatchColumns(l batch.Layout, wanted [][]string) []int {
	chosen := make([]int, len(wanted))
	if len(l.Columns) == len(wanted) && (l.Header == 0 || len(wanted) == 1) {
		for i := range chosen {
			chosen[i] = i + 1
		}
		return chosen
	}
	torn := make([]bool, len(wanted))
	for _, level := range []int{same, equivalent, contained} {
		for i, names := range wanted {
			if chosen[i] != 0 || torn[i] || l.Header == 0 {
				continue
			}
			fitting := columnsLike(l, newVocabulary(names), level, chosen)
			if torn[i] = len(fitting) > 1; len(fitting) == 1 {
				chosen[i] = fitting[0]
			}
		}
	}
	return chosen
}

func columnsLike(l batch.Layout, names vocabulary, level int, taken []int) (fitting []int) {
	for i, column := range l.Columns {
		if slices.Contains(taken, i+1) || names.likeness(words(column)) != level {
			continue
		}
		fitting = append(fitting, i+1)
		if twin := slices.Index(l.Columns, column+" (2)"); twin >= 0 && !slices.Contains(taken, twin+1) {
			fitting = append(fitting, twin+1)
		}
	}
	return fitting
}
