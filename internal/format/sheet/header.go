package sheet

import (
	"slices"

	"rote/internal/platform/fault"
)

// listTitleRows is the most rows that are taken for a title above a single column.
const listTitleRows = 4

// findHeader returns the header, which is the zero record if there is none, and the index of the first row of data.
func findHeader(records []record, chosen int, names vocabulary) (header record, first int, err error) {
	at := -1
	switch width, _ := commonest(records, func(r record) int { return len(r.cells) }); {
	case chosen == NoHeader:
	case chosen != 0:
		if at = slices.IndexFunc(records, func(r record) bool { return r.number == chosen }); at < 0 {
			return header, 0, fault.Invalid("header", "is row %d, which is empty or not in the file", chosen)
		}
	case !slices.ContainsFunc(records, func(r record) bool { return len(r.cells) > 1 }):
		at, err = headerOfList(records, names)
	default:
		at, err = headerOfTable(records, width, names)
	}
	if at < 0 || err != nil {
		return header, 0, err
	}
	return records[at], at + 1, nil
}

// headerOfTable returns the index of the row that names the columns best, or -1. Only a title can stand above it:
// rows that are narrower than it, or that an empty row sets apart.
func headerOfTable(records []record, width int, names vocabulary) (int, error) {
	best, bestScore, widest := -1, 0, 0
	for i, r := range records[:min(len(records), headRows)] {
		score := names.total(r)
		wider, apart := len(r.cells) > widest, setApart(records, i)
		widest = max(widest, len(r.cells))
		if len(r.cells) < 2 || !looksLikeHeader(records[i:], score) {
			continue
		}
		// A narrow row gives way to a wide one that is no worse, since a title may have two cells.
		fuller := best >= 0 && wider && len(records[best].cells) < width && score >= bestScore
		if best < 0 && (wider || apart && score > 0) || fuller || (wider || apart) && score > bestScore && i+1 < len(records) {
			best, bestScore = i, score
		}
	}
	above := records[0]
	switch {
	case best > 0 && bestScore == 0 && width == 1 && !setApart(records, best):
		return headerOfList(records, names) // the wider row is a value with a remark beside it
	case best > 0 && bestScore == 0 && names.total(records[best-1]) >= commonName && !setApart(records, best):
		above = records[best-1]
	case best >= 0:
		return best, nil
	case len(above.cells) > 1 || looksLikeData(above.cells[0]):
		return -1, nil
	case above.fields >= width && names.total(above) >= commonName && !slices.ContainsFunc(records[1:2], isText):
		return 0, nil // only the first column has a name
	case width == 1:
		return headerOfList(records, names)
	}
	return -1, fault.Invalid("header", "is unclear: row %d has fewer cells than the rows below, so it may be a title or a header. "+
		"Give the header's row, or, if the file has one column whose values hold commas, choose none as the separator", above.number)
}

// looksLikeHeader judges the first of the records, given how well its cells name columns.
func looksLikeHeader(records []record, score int) bool {
	data := 0
	for column, cell := range records[0].cells {
		repeated := cell != "" && score == 0 && slices.ContainsFunc(records[1:min(len(records), headRows)], func(r record) bool {
			return column < len(r.cells) && sameButForNumbers(r.cells[column], cell) && !slices.Equal(r.cells, records[0].cells)
		})
		if repeated || looksLikeData(cell) {
			data++
		}
	}
	// A column may be named by a year or a date.
	return data == 0 || score >= expectedName && data*2 <= len(records[0].cells) && !looksLikeData(records[0].cells[0])
}

// setApart reports whether an empty row stands between a record and the one before it.
func setApart(records []record, i int) bool {
	return i > 0 && records[i].number > records[i-1].number+1
}

func beginsSeries(list []record) bool {
	return len(list) > 1 && digits.MatchString(list[0].cells[0]) && sameButForNumbers(list[0].cells[0], list[1].cells[0])
}

func isText(r record) bool { return !slices.ContainsFunc(r.cells, looksLikeData) }

// headerOfList finds the header of a single column, where a title, a header and a value all have one cell.
func headerOfList(records []record, names vocabulary) (int, error) {
	head := records[:min(len(records), headRows)]
	firstData := slices.IndexFunc(head, func(r record) bool { return !isText(r) })
	if firstData == 0 {
		return -1, nil
	}
	apart := func(i int) bool { return setApart(head, i) }
	// The first sure name is the header, unless one that is no worse follows it at once.
	for i, r := range head[:min(len(head), listTitleRows+1)] {
		score := names.total(r)
		if score >= commonName && (i+1 == len(head) || names.total(head[i+1]) < score) && (i < 2 || i < firstData || apart(i)) {
			return i, nil
		}
	}
	switch {
	case beginsSeries(head):
		return -1, nil
	case firstData == 1, firstData > 1 && firstData <= listTitleRows && apart(firstData-1):
		return firstData - 1, nil
	case firstData < 0 && names.total(head[0]) > 0 && (len(head) == 1 || names.total(head[1]) == 0 && !apart(1)):
		return 0, nil
	}
	return -1, fault.Invalid("header", "is unclear: the file has one column, and row %d may be a title, a header or a value. Give the header's row, or none", head[0].number)
}

// namesColumnsBelow reports whether the row under a sheet's header is the one that people see as such:
// the lower of two that merged cells join, or the visible one under a program's hidden names.
func namesColumnsBelow(header, next record, names vocabulary) bool {
	return isText(next) && (next.joined || header.hidden && !next.hidden && names.total(next) >= expectedName)
}
