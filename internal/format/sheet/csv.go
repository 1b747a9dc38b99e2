package sheet

import (
	"regexp"
	"strings"

	"rote/internal/model/batch"
	"rote/internal/platform/fault"
)

var notATable = regexp.MustCompile(`(?i)^\s*(?:(<(?:!doctype|html|table|\?xml)\b)|\[?\s*\{\s*"[^"\n]*"\s*:)`)

func readCSV(data []byte, options Options) (table Table, err error) {
	text, encoding, err := decode(data, options.Encoding)
	if err != nil {
		return table, err
	}
	if strings.Trim(text, ",;|\t\n ") == "" {
		return table, errEmpty
	}
	if found := notATable.FindStringSubmatch(text); found != nil && options.Separator != batch.NoSeparator {
		kind := map[bool]string{true: "a web page or XML", false: "JSON"}[found[1] != ""]
		return table, fault.Invalid("file", "is %s, not CSV; open it in a spreadsheet, and save it as .xlsx or CSV UTF-8", kind)
	}
	names := newVocabulary(options.Expected)
	if options.Separator != batch.NoSeparator {
		text = unwrapped(text, names)
	}
	text, separator, err := separatorOf(text, options.Separator, names)
	if err != nil {
		return table, err
	}
	records, err := readRecords(text, separator)
	if err != nil {
		return table, err
	}
	table, err = source{records: records, unended: !strings.HasSuffix(text, "\n")}.table(options.Header, names)
	table.Encoding, table.Separator = encoding, separator
	return table, err
}
