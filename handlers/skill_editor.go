package handlers

import (
	"errors"
	"fmt"
	"net/http"

	"github.com/labstack/echo/v4"

	"rote/internal/access/auth"
	"rote/internal/automate/library"
	"rote/internal/platform/fault"
	"rote/views/skillview"
	"rote/views/ui"
)

// Editor opens the skill's current revision for editing.
func (h Skills) Editor(c echo.Context) error {
	base, err := h.Library.Base(c.Request().Context(), c.Param("id"), 0)
	if err != nil {
		return err
	}
	return render(c, http.StatusOK, skillview.SkillEditor(skillview.SkillEditorData{Base: base, Draft: skillview.NewSkillDraft(base)}))
}

// Edit takes the editor's form, which holds the whole draft. Its Save button saves; every other one changes the draft and shows it again.
func (h Skills) Edit(c echo.Context) error {
	ctx, id := c.Request().Context(), c.Param("id")
	base, err := h.Library.Base(ctx, id, postedNumber(c, "rev"))
	if err != nil {
		return err
	}
	d := skillview.SkillEditorData{Base: base, Draft: postedDraft(c, base)}
	pressButton(&d.Draft, base, posted(c, "do"), posted(c, "add"))
	change, err := rewriteOf(d.Draft)
	if err == nil {
		var preview library.Rewritten
		if preview, err = h.Library.Preview(ctx, id, change); err == nil {
			d.Preview = &preview
		}
	}
	if d.Saving = posted(c, "do") == "save"; d.Saving && err == nil {
		change.Over, change.Confirm = postedNumber(c, "over"), posted(c, "confirm") == "true"
		var saved library.Rewritten
		if saved, err = h.Library.Rewrite(ctx, id, change, actor(c)); err == nil {
			return done(c, nil, ui.SkillPath(id), savedWords(saved, base))
		}
	}
	auth.NoteUnchanged(ctx)
	status := http.StatusOK
	if found, ok := errors.AsType[*fault.Error](err); ok && found.Kind != fault.KindNotFound {
		d.Fault = found
	} else if err != nil {
		return err
	}
	if d.Saving {
		status = http.StatusUnprocessableEntity
	}
	if fault.Is(err, fault.KindConflict) {
		// The other change may have come only now.
		if d.Base, err = h.Library.Base(ctx, id, d.Draft.Rev); err != nil {
			return err
		}
		status = http.StatusConflict
	}
	return render(c, status, skillview.SkillEditor(d))
}

func savedWords(saved library.Rewritten, base library.Base) string {
	switch {
	case saved.Revises && saved.KeepsState:
		return fmt.Sprintf("Saved as revision %d. The steps are the same, so the skill keeps its state.", saved.Skill.Rev)
	case saved.Revises:
		return fmt.Sprintf("Saved as revision %d. It is on probation until a replay succeeds.", saved.Skill.Rev)
	case saved.Wording.Stored() != base.Wording.Stored():
		return "The task is changed. The steps are the same, so the skill keeps its revision."
	}
	return "Nothing was changed."
}
