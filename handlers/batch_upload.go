package handlers

import (
	"encoding/base64"
	"errors"
	"net/http"

	"github.com/labstack/echo/v4"

	"rote/db"
	"rote/internal/access/auth"
	"rote/internal/automate/batches"
	"rote/internal/format/sheet"
	"rote/internal/model/batch"
	"rote/internal/platform/fault"
	"rote/views/batchview"
	"rote/views/ui"
)

// New asks for a skill and, once ?skill= names one, for a file.
func (h Batches) New(c echo.Context) error {
	if id := c.QueryParam("skill"); id != "" {
		return h.askForFile(c, id, batchview.BatchUploadData{})
	}
	page, err := h.Library.List(c.Request().Context(), db.SkillFilter{Search: c.QueryParam("q"), After: c.QueryParam("after"), Limit: pageSize})
	if err != nil {
		return err
	}
	return render(c, http.StatusOK, batchview.BatchSkills(listing(c, page.Next), page.Items))
}

func (h Batches) askForFile(c echo.Context, skillID string, d batchview.BatchUploadData) (err error) {
	d.Callable, err = h.Batches.Skill(c.Request().Context(), skillID)
	if fault.Is(err, fault.KindConflict) {
		d.Refusal = err.Error()
	} else if err != nil {
		return err
	}
	return show(c, d.Form, batchview.BatchUpload(d))
}

// Create makes a draft from an uploaded file.
func (h Batches) Create(c echo.Context) error {
	file := batches.Upload{
		SkillID: posted(c, "skill"), Header: posted(c, "header"), Separator: posted(c, "separator"), Encoding: posted(c, "encoding"),
		Sheet: posted(c, "sheet"), Dates: posted(c, "dates"),
	}
	var batch batch.Batch
	var err error
	if file.Name, file.Content, err = chosenOrKeptFile(c); err == nil {
		batch, err = h.Batches.Create(c.Request().Context(), file, actor(c))
	}
	if form, ok := refused(c, batchview.FormBatchFile, err); ok {
		return h.askAgain(c, file, form)
	}
	if err != nil {
		return err
	}
	auth.Note(c.Request().Context(), "%d rows", batch.Counts.Total)
	return Redirect(c, ui.BatchPath(batch.ID))
}

// askAgain shows why a file was refused, with the sheets to choose from. Where a choice can settle it, the person keeps
// their file: htmx leaves it in its field, and a plain post gets it back in the form, so that Rote stores nothing.
func (h Batches) askAgain(c echo.Context, file batches.Upload, form ui.Form) error {
	d := batchview.BatchUploadData{Form: form, Sheets: sheet.Sheets(file.Content)}
	canBeSettled := form.FaultyField() != "file" || len(d.Sheets) > 1
	if canBeSettled && !fromHTMX(c) && len(file.Content) <= sheet.MaxBytes {
		d.KeptName, d.KeptFile = file.Name, base64.StdEncoding.EncodeToString(file.Content)
	}
	return h.askForFile(c, file.SkillID, d)
}

func chosenOrKeptFile(c echo.Context) (name string, content []byte, err error) {
	name, content, err = upload(c)
	kept := posted(c, "kept_file")
	if !errors.Is(err, errNoFile) || kept == "" {
		return name, content, err
	}
	if content, err = base64.StdEncoding.DecodeString(kept); err != nil {
		return "", nil, errNoFile
	}
	return posted(c, "kept_name"), content, nil
}
