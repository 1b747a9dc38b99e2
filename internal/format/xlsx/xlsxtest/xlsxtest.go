// Package xlsxtest spells out workbooks for tests, so that they can hold what any program writes, and what none should.
package xlsxtest

import (
	"archive/zip"
	"bytes"
	"fmt"
	"html"
	"io"
	"strings"
)

// Sheet is one sheet of a workbook.
type Sheet struct {
	Name string
	// State is "hidden" for a hidden sheet.
	State string
	// Rows and Merges are the XML of its rows, and areas such as A1:B2.
	Rows   string
	Merges []string
}

// Workbook is the content of a file.
type Workbook struct {
	Sheets []Sheet
	// Settings is XML for the workbook's own part, and Strings that of the shared strings.
	Settings, Strings string
	// Formats are those of the styles from 1. Each is a code, or an int for a built-in one.
	Formats []any
}

// Rows returns the XML of a table of text, whose rows end with a line break and whose cells are separated by "|".
func Rows(table string) string {
	var rows strings.Builder
	for line := range strings.SplitSeq(table, "\n") {
		rows.WriteString("<row>")
		for cell := range strings.SplitSeq(line, "|") {
			fmt.Fprintf(&rows, `<c t="inlineStr"><is><t>%s</t></is></c>`, html.EscapeString(cell))
		}
		rows.WriteString("</row>")
	}
	return rows.String()
}

// Of returns a file with these sheets.
func Of(sheets ...Sheet) []byte { return Workbook{Sheets: sheets}.File() }

// File returns the workbook as an .xlsx.
func (w Workbook) File() []byte { return Zip(w.Parts()) }

// Parts returns the content of each part by its path.
func (w Workbook) Parts() map[string]string {
	parts := map[string]string{
		"_rels/.rels":          "<Relationships>" + link("officeDocument", "officeDocument", "xl/workbook.xml") + "</Relationships>",
		"xl/sharedStrings.xml": "<sst>" + w.Strings + "</sst>",
		"xl/styles.xml":        w.styles(),
	}
	list, links := "", link("strings", "sharedStrings", "sharedStrings.xml")+link("styles", "styles", "/xl/styles.xml")
	for i, sheet := range w.Sheets {
		id, merges := fmt.Sprint("sheet", i+1), ""
		list += fmt.Sprintf(`<sheet name="%s" state="%s" r:id="%s"/>`, html.EscapeString(sheet.Name), sheet.State, id)
		links += link(id, "worksheet", "worksheets/"+id+".xml")
		for _, area := range sheet.Merges {
			merges += `<mergeCell ref="` + area + `"/>`
		}
		parts["xl/worksheets/"+id+".xml"] = "<worksheet><sheetData>" + sheet.Rows + "</sheetData><mergeCells>" + merges + "</mergeCells></worksheet>"
	}
	parts["xl/workbook.xml"] = `<workbook xmlns:r="` + relationships + `"><sheets>` + list + "</sheets>" + w.Settings + "</workbook>"
	parts["xl/_rels/workbook.xml.rels"] = "<Relationships>" + links + "</Relationships>"
	return parts
}

const relationships = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"

func link(id, kind, target string) string {
	return fmt.Sprintf(`<Relationship Id="%s" Type="%s/%s" Target="%s"/>`, id, relationships, kind, target)
}

func (w Workbook) styles() string {
	const firstCustomID = 164
	codes, styles := "", `<xf numFmtId="0"/>`
	for i, format := range w.Formats {
		if code, custom := format.(string); custom {
			format = firstCustomID + i
			codes += fmt.Sprintf(`<numFmt numFmtId="%d" formatCode="%s"/>`, format, html.EscapeString(code))
		}
		styles += fmt.Sprintf(`<xf numFmtId="%d"/>`, format)
	}
	return "<styleSheet><numFmts>" + codes + "</numFmts><cellXfs>" + styles + "</cellXfs></styleSheet>"
}

// Zip packs files, given by their paths.
func Zip(parts map[string]string) []byte {
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for name, content := range parts {
		part, _ := archive.Create(name) // a buffer takes everything
		_, _ = io.WriteString(part, content)
	}
	_ = archive.Close()
	return file.Bytes()
}
