package sheet

import (
	"regexp"
	"strings"

	"rote/internal/format/xlsx"
)

var (
	roundedNumber = regexp.MustCompile(`^-?\d(?:[.,]\d+)?E\+\d{2,3}$`)
	unshownNumber = regexp.MustCompile(`^#{4,}$`)
)

// Damage says how a spreadsheet has spoiled a cell, as a clause that follows its name, or returns "".
func Damage(cell string) string {
	switch {
	case roundedNumber.MatchString(cell):
		return "is a long number that a spreadsheet has rounded; format the column as text and enter it again"
	case xlsx.IsError(cell):
		return "is a spreadsheet's error, not a value"
	case cell == xlsx.NotCalculated:
		return "is a formula whose result is not in the file; open the file in a spreadsheet, recalculate it and save it"
	case unshownNumber.MatchString(cell):
		return "is a number or a date that its cell cannot show; check the cell's value and format"
	case strings.ContainsRune(cell, '\uFFFD'):
		return "has a character that could not be read; save the file as CSV UTF-8"
	}
	return ""
}
