package batch

// Separator is what stands between the cells of a row.
type Separator string

// The separators. A file of one column has None.
const (
	Comma       Separator = "comma"
	Semicolon   Separator = "semicolon"
	Tab         Separator = "tab"
	Bar         Separator = "bar"
	NoSeparator Separator = "none"
)

// Layout says how a file was read.
type Layout struct {
	// Encoding and Separator are those of a CSV.
	Encoding  string    `json:"encoding,omitempty"`
	Separator Separator `json:"separator,omitempty"`
	// Sheet is the name of a workbook's sheet.
	Sheet string `json:"sheet,omitempty"`
	// Dates is the order, such as yyyy-mm-dd, that was given to a workbook's dates that had none of their own.
	Dates string `json:"dates,omitempty"`
	// Header is the number of the row that names the columns, or 0 if none does.
	Header int `json:"header_row"`
	// TitleRows counts the rows above the table that were left out.
	TitleRows int `json:"title_rows"`
	// Columns are distinct, and none is empty.
	Columns []string `json:"columns"`
}

// IsWorkbook reports whether the file was an .xlsx, and not a CSV.
func (l Layout) IsWorkbook() bool { return l.Sheet != "" }
