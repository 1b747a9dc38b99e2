package api

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"rote/db"
	"rote/internal/access/auth"
	"rote/internal/automate/library"
	"rote/internal/format/jsonin"
	"rote/internal/format/skillfile"
	"rote/internal/model/skill"
)

// SkillRevisions are a skill's latest revisions, newest first.
type SkillRevisions struct {
	Items []skill.Revision `json:"items"`
}

// Revisions lists them.
func (h Skills) Revisions(c echo.Context) error {
	detail, err := h.Library.Get(c.Request().Context(), c.Param("id"))
	return answer(c, SkillRevisions{detail.Revisions}, err)
}

// Edit saves a change as the skill's next revision, or with ?preview=true only says what it would be.
func (h Skills) Edit(c echo.Context) error {
	ctx := c.Request().Context()
	preview, err := switchParam(c, "preview")
	if err != nil {
		return err
	}
	change, err := read[library.Rewrite](c, jsonin.Strict)
	if err != nil {
		return err
	}
	if preview {
		auth.NoteUnchanged(ctx)
		previewed, err := h.Library.Preview(ctx, c.Param("id"), change)
		return answer(c, previewed, err)
	}
	auth.NoteAction(ctx, "Edit skill")
	saved, err := h.Library.Rewrite(ctx, c.Param("id"), change, by(c))
	return answer(c, saved, err)
}

// ChangeRequest saves another class or contract for one of the skill's requests as its next revision.
func (h Skills) ChangeRequest(c echo.Context, change library.RequestChange) error {
	changed, err := h.Library.ChangeRequest(c.Request().Context(), c.Param("id"), change, by(c))
	if err == nil && !changed.Revises {
		auth.NoteUnchanged(c.Request().Context())
	}
	return answer(c, changed, err)
}

// SkillRollback asks for the steps of revision To. Rev is the current revision as the caller knows it.
type SkillRollback struct {
	Rev int `json:"rev"`
	To  int `json:"to"`
}

// Rollback makes an earlier revision's steps the next revision.
func (h Skills) Rollback(c echo.Context, body SkillRollback) error {
	changed, err := h.Library.Rollback(c.Request().Context(), c.Param("id"), body.Rev, body.To, by(c))
	return answer(c, changed, err)
}

// Export sends the library, or the skills that ?id=, ?host=, ?state= and ?q= leave of it, as a file.
func (h Skills) Export(c echo.Context) error {
	auth.NoteAction(c.Request().Context(), "Export skills")
	file, err := h.Library.Export(c.Request().Context(), db.SkillFilter{
		ID: c.QueryParam("id"), Host: c.QueryParam("host"), State: skill.State(c.QueryParam("state")), Search: c.QueryParam("q"),
	})
	if err != nil {
		return err
	}
	c.Response().Header().Set("Content-Disposition", "attachment; filename="+skillfile.Name)
	return c.Blob(http.StatusOK, echo.MIMEApplicationJSON, file)
}

// Import adds the skills of the file that is the body, or with ?preview=true only says what that would do.
func (h Skills) Import(c echo.Context) (err error) {
	var options library.ImportOptions
	if options.Preview, err = switchParam(c, "preview"); err != nil {
		return err
	}
	if options.Replace, err = switchParam(c, "replace"); err != nil {
		return err
	}
	file, err := readBytes(c)
	if err != nil {
		return err
	}
	imported, err := h.Library.Import(c.Request().Context(), file, options, by(c))
	if auth.Note(c.Request().Context(), "%d added, %d replaced", imported.Added, imported.Replaced); options.Preview {
		auth.NoteUnchanged(c.Request().Context())
	}
	return answer(c, imported, err)
}
