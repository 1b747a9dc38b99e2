package sheet

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"rote/internal/format/xlsx"
	"rote/internal/platform/fault"
)

// chooseSheet finds a sheet by its name, or else by its number. With neither, it takes the only visible one that
// holds data. It never guesses between two, since the wrong month's rows would run as well as the right one's.
func chooseSheet(workbook *xlsx.Workbook, wanted string, names vocabulary) (xlsx.Sheet, error) {
	if strings.TrimSpace(wanted) != "" {
		return sheetCalled(workbook.Sheets, wanted)
	}
	filled, err := filledSheets(workbook)
	visible := slices.DeleteFunc(slices.Clone(filled), func(s xlsx.Sheet) bool { return s.Hidden })
	switch {
	case err != nil:
		return xlsx.Sheet{}, err
	case len(filled) == 0:
		return xlsx.Sheet{}, errEmpty
	case len(visible) == 0:
		return xlsx.Sheet{}, fault.Invalid("sheet", "must be chosen: only hidden sheets hold anything. They are %s", sheetNames(filled))
	case len(visible) == 1:
		return visible[0], nil
	}
	if table, found := onlyTableAmongNotes(workbook, visible, names); found {
		return table, nil
	}
	return xlsx.Sheet{}, fault.Invalid("sheet", "must be chosen: the workbook has %s", sheetNames(filled))
}

// onlyTableAmongNotes finds the sheet that has an expected column, if all the others are a few lines of prose.
func onlyTableAmongNotes(workbook *xlsx.Workbook, sheets []xlsx.Sheet, names vocabulary) (table xlsx.Sheet, found bool) {
	isExpected := func(cell string) bool { return names.score(cell) >= expectedName }
	for _, sheet := range sheets {
		grid, err := workbook.Read(sheet, xlsx.Options{MaxRows: headRows, MaxColumns: MaxColumns})
		head := sourceOf(grid).records
		named := slices.ContainsFunc(head, func(r record) bool { return slices.ContainsFunc(r.cells, isExpected) })
		switch {
		case named && !found:
			table, found = sheet, true
		case named, err != nil, slices.ContainsFunc(head, func(r record) bool { return !isProse(r) }):
			return table, false
		}
	}
	return table, found
}

func isProse(r record) bool {
	const fewestWords = 3
	filled := slices.DeleteFunc(slices.Clone(r.cells), func(cell string) bool { return cell == "" })
	return len(filled) == 1 && len(strings.Fields(filled[0])) >= fewestWords
}

func sheetCalled(sheets []xlsx.Sheet, wanted string) (xlsx.Sheet, error) {
	at := slices.IndexFunc(sheets, func(s xlsx.Sheet) bool { return s.Name == wanted })
	if at < 0 {
		at = slices.IndexFunc(sheets, func(s xlsx.Sheet) bool { return folded(s.Name) == folded(wanted) })
	}
	if at >= 0 {
		return sheets[at], nil
	}
	// The number is that of a tab, and a hidden sheet has none.
	tabs := slices.DeleteFunc(slices.Clone(sheets), func(s xlsx.Sheet) bool { return s.Hidden })
	if number, err := strconv.Atoi(wanted); err == nil && number >= 1 && number <= len(tabs) {
		return tabs[number-1], nil
	}
	return xlsx.Sheet{}, fault.Invalid("sheet", "is %.40q, but the workbook has %s", wanted, sheetNames(sheets))
}

func folded(name string) string { return strings.ToLower(strings.TrimSpace(name)) }

func filledSheets(workbook *xlsx.Workbook) (filled []xlsx.Sheet, err error) {
	for _, sheet := range workbook.Sheets {
		empty, err := workbook.IsEmpty(sheet)
		if err != nil {
			return nil, err
		}
		if !empty {
			filled = append(filled, sheet)
		}
	}
	return filled, nil
}

// Sheets lists the sheets of a file that hold anything, for a person to choose from. It has none unless the file is a sound workbook.
func Sheets(data []byte) []xlsx.Sheet {
	if len(data) > MaxBytes || !xlsx.Is(data) {
		return nil
	}
	workbook, err := xlsx.Open(data)
	if err != nil {
		return nil
	}
	filled, _ := filledSheets(workbook) // Read gives the cause
	return filled
}

func sheetNames(sheets []xlsx.Sheet) string {
	const most = 30
	var names []string
	for _, sheet := range sheets[:min(len(sheets), most)] {
		name := fmt.Sprintf("%.40q", sheet.Name)
		if sheet.Hidden {
			name += " (hidden)"
		}
		names = append(names, name)
	}
	if len(sheets) > most {
		names = append(names, fmt.Sprintf("%d more", len(sheets)-most))
	}
	return strings.Join(names, ", ")
}
