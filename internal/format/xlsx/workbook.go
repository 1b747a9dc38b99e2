// Package xlsx reads the cells of a workbook as its sheets show them, and writes a workbook of text. It does no I/O.
//
// Excelize formats the numbers and does the writing. The parts of an uploaded file are streamed here, because
// excelize's reader builds whole parts in memory, ends a damaged sheet early with no error, and gives a formula
// that was never calculated as an empty cell.
package xlsx

import (
	"path"
	"slices"
	"strings"

	"rote/internal/format/filein"
	"rote/internal/platform/fault"
)

// MediaType is that of an .xlsx file.
const MediaType = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

// MaxUnpacked bounds the size of a workbook's parts together, without its pictures and the like.
const MaxUnpacked = 100 << 20

const maxParts = 2000

// Sheet is a sheet of cells.
type Sheet struct {
	Name   string
	Hidden bool
	part   filein.Entry
}

// Workbook is an opened file. It is for one goroutine.
type Workbook struct {
	// Sheets are in the order of their tabs.
	Sheets []Sheet

	parts   map[string]filein.Entry
	strings []string
	// formats has the number format of each style.
	formats  []numberFormat
	date1904 bool
	// stale is set if the program that wrote the file asks for its formulas to be calculated on opening.
	stale bool
}

// Open reads all but the sheets' cells. Its faults, and those of the workbook's methods, are about the field "file".
func Open(data []byte) (*Workbook, error) {
	if isCompoundFile(data) {
		return nil, refuseCompoundFile(data)
	}
	entries, err := filein.Zip(data, filein.Limits{Entries: maxParts, Unpacked: MaxUnpacked, Skip: isUnread})
	switch {
	case fault.Is(err, fault.KindTooLarge):
		return nil, tooLarge(err.Error())
	case err != nil:
		return nil, damaged(err.Error())
	}
	w := &Workbook{parts: map[string]filein.Entry{}}
	for _, entry := range entries {
		w.parts[strings.ToLower(entry.Path)] = entry
	}
	main, err := w.mainPart()
	if err != nil {
		return nil, err
	}
	links, err := w.linksFrom(main.Path)
	if err != nil {
		return nil, err
	}
	if err := w.readSheetList(main, links); err != nil {
		return nil, err
	}
	if err := w.readStrings(links); err != nil {
		return nil, err
	}
	return w, w.readFormats(links)
}

var unreadFolders = []string{"media", "drawings", "charts", "embeddings", "pivotcache", "externallinks", "model"}

// isUnread names the parts that can be large and hold no cell.
func isUnread(name string) bool {
	return slices.Contains(unreadFolders, strings.ToLower(path.Base(path.Dir(name))))
}

// A link leads from one part to another.
type link struct {
	id, kind string
	// target has no path if the file lacks it.
	target filein.Entry
}

// linksFrom returns the links of a part, or those of the whole file if the name is empty.
func (w *Workbook) linksFrom(name string) (links []link, err error) {
	folder, base := path.Split(name)
	part, found := w.parts[strings.ToLower(folder+"_rels/"+base+".rels")]
	if !found {
		return nil, nil
	}
	err = eachElement(part, func(e *element) error {
		if e.name != "Relationship" {
			return nil
		}
		if len(links) == maxParts {
			return tooLarge("it has too many parts")
		}
		target, absolute := strings.CutPrefix(e.attribute("Target"), "/")
		if !absolute {
			target = path.Join(folder, target)
		}
		links = append(links, link{e.attribute("Id"), path.Base(e.attribute("Type")), w.parts[strings.ToLower(target)]})
		return nil
	})
	return links, err
}

func linked(links []link, kind string) (filein.Entry, bool) {
	for _, l := range links {
		if l.kind == kind && l.target.Path != "" {
			return l.target, true
		}
	}
	return filein.Entry{}, false
}

func (w *Workbook) mainPart() (filein.Entry, error) {
	links, err := w.linksFrom("")
	if err != nil {
		return filein.Entry{}, err
	}
	main, found := linked(links, "officeDocument")
	if !found || !strings.HasSuffix(strings.ToLower(main.Path), ".xml") {
		return main, w.refuseOtherZip()
	}
	return main, nil
}

func (w *Workbook) readSheetList(main filein.Entry, links []link) error {
	err := eachElement(main, func(e *element) error {
		switch {
		case e.is("workbook", "workbookPr"):
			w.date1904 = w.date1904 || e.flag("date1904")
		case e.is("workbook", "calcPr"):
			w.stale = e.flag("fullCalcOnLoad")
		case e.is("sheets", "sheet"):
			return w.addSheet(e, links)
		}
		return nil
	})
	if err == nil && len(w.Sheets) == 0 {
		return w.refuseOtherZip()
	}
	return err
}

func (w *Workbook) addSheet(e *element, links []link) error {
	at := slices.IndexFunc(links, func(l link) bool { return l.id == e.attribute("id") })
	if at >= 0 && links[at].kind != "worksheet" {
		return nil // a chart has a tab too
	}
	name := unescape(e.attribute("name"))
	if at < 0 || links[at].target.Path == "" || name == "" {
		return damaged("a sheet is missing")
	}
	part := links[at].target
	if slices.ContainsFunc(w.Sheets, func(s Sheet) bool { return s.part.Path == part.Path || s.Name == name }) {
		return damaged("a sheet is listed twice")
	}
	state := e.attribute("state")
	w.Sheets = append(w.Sheets, Sheet{Name: name, Hidden: state == "hidden" || state == "veryHidden", part: part})
	return nil
}
