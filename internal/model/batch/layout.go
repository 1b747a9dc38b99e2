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
	Encoding  string    `json:"encoding"`
	Separator Separator `json:"separator"`
	// Header is the number of the row that names the columns, or 0 if none does.
	Header int `json:"header_row"`
	// TitleRows counts the rows above the table that were left out.
	TitleRows int `json:"title_rows"`
	// Columns are distinct, and none is empty.
	Columns []string `json:"columns"`
}
