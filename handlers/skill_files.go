package handlers

import (
	"encoding/base64"
	"errors"
	"net/http"

	"github.com/labstack/echo/v4"

	"rote/internal/access/auth"
	"rote/internal/automate/library"
	"rote/internal/format/skillfile"
	"rote/internal/platform/fault"
	"rote/views/skillview"
	"rote/views/ui"
)

// Export sends the skills that the list's filters leave, as a file.
func (h Skills) Export(c echo.Context) error {
	auth.NoteAction(c.Request().Context(), "Export skills")
	file, err := h.Library.Export(c.Request().Context(), skillFilter(c))
	if err != nil {
		return err
	}
	asDownload(c, skillfile.Name)
	return c.Blob(http.StatusOK, echo.MIMEApplicationJSON, file)
}

// ImportForm asks for a file.
func (h Skills) ImportForm(c echo.Context) error {
	return render(c, http.StatusOK, skillview.SkillImport(skillview.SkillImportData{}))
}

// Import previews an uploaded file. The preview's form sends the file back, and that imports it, so nothing is stored in between.
func (h Skills) Import(c echo.Context) error {
	ctx := c.Request().Context()
	d := skillview.SkillImportData{Name: posted(c, "name"), Content: posted(c, "content")}
	options := library.ImportOptions{Preview: d.Content == "", Replace: posted(c, "replace") == "true"}
	file, err := base64.StdEncoding.DecodeString(d.Content)
	if err != nil {
		err = fault.Invalid("", "the file did not come back whole; choose it again")
	} else if options.Preview {
		auth.NoteUnchanged(ctx)
		d.Name, file, err = upload(c)
	}
	if err == nil {
		d.Imported, err = h.Library.Import(ctx, file, options, actor(c))
	}
	if found, ok := errors.AsType[*fault.Error](err); ok && found.Kind != fault.KindForbidden {
		return render(c, http.StatusUnprocessableEntity, skillview.SkillImport(skillview.SkillImportData{Name: d.Name, Fault: found}))
	} else if err != nil {
		return err
	}
	if options.Preview {
		d.Content = base64.StdEncoding.EncodeToString(file)
		return render(c, http.StatusOK, skillview.SkillImport(d))
	}
	auth.Note(ctx, "%d added, %d replaced, %d set to ask first", d.Added, d.Replaced, d.ApprovalsAdded)
	path := "/skills"
	if len(d.Items) == 1 {
		path = ui.SkillPath(d.Items[0].ID)
	}
	return done(c, nil, path, skillview.SkillsImported(d.Imported))
}
