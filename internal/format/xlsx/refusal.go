package xlsx

import (
	"bytes"

	"rote/internal/format/filein"
	"rote/internal/platform/fault"
)

const saveAsXLSX = "open it in a spreadsheet, and save it as .xlsx or CSV"

// Is reports whether a file is for Open, which also explains the spreadsheets that it cannot read. A file's name plays no part.
func Is(data []byte) bool { return filein.IsZip(data) || isCompoundFile(data) }

// isCompoundFile recognises the container of Office before 2007, in which Office still keeps an encrypted file.
func isCompoundFile(data []byte) bool {
	return bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"))
}

// hasStream looks for a name in a compound file's directory, which spells it in UTF-16.
func hasStream(data []byte, name string) bool {
	var wide []byte
	for _, letter := range []byte(name) {
		wide = append(wide, letter, 0)
	}
	return bytes.Contains(data, wide)
}

func refuseCompoundFile(data []byte) error {
	if hasStream(data, "EncryptedPackage") {
		return fault.Invalid("file", "is protected by a password; open it in a spreadsheet, and save a copy as .xlsx with no password")
	}
	return fault.Invalid("file", "is in an old Office format such as .xls; %s", saveAsXLSX)
}

// otherZips tells the spreadsheets that are zips too, each by a part that it has.
var otherZips = []struct{ part, kind string }{
	{"meta-inf/manifest.xml", "an OpenDocument file such as .ods"},
	{"xl/workbook.bin", "a binary workbook (.xlsb)"},
	{"index/document.iwa", "a Numbers file"},
}

func (w *Workbook) refuseOtherZip() error {
	for _, other := range otherZips {
		if _, found := w.parts[other.part]; found {
			return fault.Invalid("file", "is %s; %s", other.kind, saveAsXLSX)
		}
	}
	return fault.Invalid("file", "is a zip or a document with no sheets; upload the .xlsx or CSV that has the rows")
}

func damaged(cause string) error {
	return fault.Invalid("file", "is a damaged workbook (%s); %s", cause, saveAsXLSX)
}

func tooLarge(cause string) error {
	return fault.Invalid("file", "is too large a workbook (%s); copy the rows to a new one", cause)
}
