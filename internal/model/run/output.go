package run

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
)

// Output is what a read step found. In JSON it is a string, a list of strings for a list, or a list of objects for a table.
type Output struct {
	Text string
	// Items is set for a list.
	Items []string
	// Columns and Rows are set for a table. The columns' names are distinct.
	Columns []string
	Rows    [][]string
}

// MarshalJSON keeps a table's columns in the page's order.
func (o Output) MarshalJSON() ([]byte, error) {
	if o.Items != nil {
		return json.Marshal(o.Items)
	}
	if o.Columns == nil {
		return json.Marshal(o.Text)
	}
	rows := make([][]byte, len(o.Rows))
	for r, row := range o.Rows {
		var cells [][]byte
		for c := range min(len(row), len(o.Columns)) {
			name, _ := json.Marshal(o.Columns[c]) // strings always encode
			value, _ := json.Marshal(row[c])
			cells = append(cells, slices.Concat(name, []byte(":"), value))
		}
		rows[r] = slices.Concat([]byte("{"), bytes.Join(cells, []byte(",")), []byte("}"))
	}
	return slices.Concat([]byte("["), bytes.Join(rows, []byte(",")), []byte("]")), nil
}

// UnmarshalJSON reads what MarshalJSON wrote.
func (o *Output) UnmarshalJSON(data []byte) error {
	*o = Output{}
	if json.Unmarshal(data, &o.Text) == nil || json.Unmarshal(data, &o.Items) == nil {
		return nil
	}
	var rows []json.RawMessage
	if err := json.Unmarshal(data, &rows); err != nil {
		return err
	}
	o.Items, o.Columns = nil, []string{}
	for _, raw := range rows {
		var row []string
		decoder := json.NewDecoder(bytes.NewReader(raw))
		for isName := true; decoder.More(); {
			token, err := decoder.Token()
			if err != nil {
				return err
			}
			if text, ok := token.(string); ok {
				if !isName {
					row = append(row, text)
				} else if len(row) == len(o.Columns) { // the first row may be short of cells
					o.Columns = append(o.Columns, text)
				}
				isName = !isName
			}
		}
		o.Rows = append(o.Rows, row)
	}
	return nil
}

// Masked returns the output with each of its texts passed through mask.
func (o Output) Masked(mask func(string) string) Output {
	all := func(texts []string) []string {
		texts = slices.Clone(texts)
		for i := range texts {
			texts[i] = mask(texts[i])
		}
		return texts
	}
	masked := Output{Text: mask(o.Text), Items: all(o.Items), Columns: all(o.Columns)}
	for _, row := range o.Rows {
		masked.Rows = append(masked.Rows, all(row))
	}
	return masked
}

// PartialNote says that some outputs hold only part of their lists. It is empty if none does.
func PartialNote(partial []string) string {
	if len(partial) == 0 {
		return ""
	}
	return "The list goes on past what was read as “" + strings.Join(partial, "” and “") + "”."
}
