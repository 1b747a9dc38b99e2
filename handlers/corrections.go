package handlers

import (
	"cmp"
	"net/http"

	"github.com/labstack/echo/v4"

	"rote/db"
	"rote/internal/access/auth"
	"rote/internal/automate/hosts"
	"rote/internal/automate/packs"
	"rote/internal/model/correction"
	"rote/internal/model/pack"
	"rote/internal/model/paging"
	"rote/internal/platform/fault"
	"rote/views/packview"
	"rote/views/ui"
)

// Corrections serves the list of all corrections, one correction, and its forms.
type Corrections struct {
	Packs *packs.Packs
	Hosts *hosts.Hosts
}

// List renders a page of every pack's corrections.
func (h Corrections) List(c echo.Context) error {
	list, err := h.list(c, "")
	if err != nil {
		return err
	}
	return render(c, http.StatusOK, packview.Corrections(list))
}

func (h Corrections) list(c echo.Context, packID string) (list packview.CorrectionList, err error) {
	ctx := c.Request().Context()
	page, err := h.Packs.Corrections(ctx, db.CorrectionFilter{
		PackID: packID, Host: c.QueryParam("host"), Type: correction.Type(c.QueryParam("type")), State: pack.CorrectionState(c.QueryParam("state")),
		Search: c.QueryParam("q"), After: c.QueryParam("after"), Limit: pageSize,
	})
	if err != nil {
		return list, err
	}
	list = packview.CorrectionList{PackID: packID, Items: page.Items, Listing: listing(c, page.Next)}
	list.Path = c.Request().URL.Path
	if list.Hosts, err = h.Hosts.Names(ctx); err != nil {
		return list, err
	}
	list.Packs, err = h.choices(c)
	return list, err
}

// choices lists the packs that a form offers.
func (h Corrections) choices(c echo.Context) ([]pack.Pack, error) {
	page, err := h.Packs.List(c.Request().Context(), "", "", paging.MaxSize)
	return page.Items, err
}

// Show renders one correction.
func (h Corrections) Show(c echo.Context) error {
	detail, err := h.Packs.Correction(c.Request().Context(), c.Param("id"))
	if err != nil {
		return err
	}
	all, err := h.choices(c)
	if err != nil {
		return err
	}
	return render(c, http.StatusOK, packview.Correction(detail, all))
}

// New renders the form of a new correction. With ?feedback= it starts from a capture that failed.
func (h Corrections) New(c echo.Context) error {
	_, fix, err := h.draft(c, c.QueryParam("feedback"))
	if err != nil {
		return err
	}
	values := fixValues(fix)
	values["pack_id"], values["feedback"] = []string{c.QueryParam("pack")}, []string{c.QueryParam("feedback")}
	return h.form(c, "", ui.Form{ID: packview.FormCorrection, Values: values})
}

// draft returns what a failed capture kept, or a blank fix.
func (h Corrections) draft(c echo.Context, feedbackID string) (feedback pack.Feedback, fix correction.Fix, err error) {
	if feedbackID != "" {
		feedback, err = h.Packs.GetFeedback(c.Request().Context(), feedbackID)
	}
	return feedback, *cmp.Or(feedback.Uncaptured, &correction.Fix{Type: correction.TargetChange, Host: feedback.Host, Action: "click"}), err
}

// Create captures the form's correction.
func (h Corrections) Create(c echo.Context) error {
	ctx := c.Request().Context()
	feedback, fix, err := h.draft(c, posted(c, "feedback"))
	if err == nil {
		fix, err = readWholeFix(c, fix)
	}
	var got packs.Captured
	if err == nil {
		got, err = h.Packs.Capture(ctx, packs.Capture{
			Fix: fix, Origin: packs.FromForm, Pack: posted(c, "pack_id"),
			Source: correction.Source{SessionID: feedback.ExecutionID, WorkflowID: feedback.WorkflowID, Person: actor(c)},
		})
	}
	if form, ok := refused(c, packview.FormCorrection, err, conflicts...); ok {
		return h.form(c, "", form)
	}
	if err == nil && feedback.ID != "" {
		err = h.Packs.SettleFeedback(ctx, feedback.ID, got.ID)
	}
	return done(c, err, ui.CorrectionPath(got.ID), savedFlash(got))
}

// readWholeFix is readFix for a form that has no step to say what is corrected.
func readWholeFix(c echo.Context, base correction.Fix) (correction.Fix, error) {
	fix, err := readFix(c.Request().PostForm, base)
	if fix.OriginalTarget == nil && (fix.Type == correction.TargetChange || fix.Type == correction.CoordinatesAdjust) {
		err = fault.Invalid("original_name", "is empty; give the name or the selector that the step has now")
	}
	return fix, err
}

func savedFlash(got packs.Captured) string {
	if got.Merged {
		return flashOf("The pack already had this fix, which has one more source.", got.Revised, got.Notice)
	}
	return flashOf("The correction is saved.", got.Revised, got.Notice)
}

// Edit renders a correction's form.
func (h Corrections) Edit(c echo.Context) error {
	detail, err := h.Packs.Correction(c.Request().Context(), c.Param("id"))
	if err != nil {
		return err
	}
	if detail.Type == correction.ContractChange {
		return fault.New(fault.KindConflict, "A contract correction comes from a held write, and has no form. Switch it off or delete it, or change the rule on a skill's page.")
	}
	return h.form(c, detail.ID, ui.Form{ID: packview.FormCorrection, Values: fixValues(detail.Fix)})
}

// Update changes what a correction says.
func (h Corrections) Update(c echo.Context) error {
	ctx := c.Request().Context()
	detail, err := h.Packs.Correction(ctx, c.Param("id"))
	if err != nil {
		return err
	}
	var got packs.Captured
	fix, err := readWholeFix(c, detail.Fix)
	if err == nil {
		got, err = h.Packs.Change(ctx, detail.ID, packs.CorrectionChange{Fix: &fix}, actor(c))
	}
	if form, ok := refused(c, packview.FormCorrection, err, conflicts...); ok {
		return h.form(c, detail.ID, form)
	}
	return done(c, err, ui.CorrectionPath(detail.ID), savedFlash(got))
}

func (h Corrections) form(c echo.Context, id string, form ui.Form) error {
	all, err := h.choices(c)
	if err != nil {
		return err
	}
	return show(c, form, packview.CorrectionForm(id, all, form))
}

// Switch returns the handler that switches a correction on or off.
func (h Corrections) Switch(enabled bool) echo.HandlerFunc {
	flash := "The correction is switched off."
	if enabled {
		flash = "The correction is switched on."
	}
	return func(c echo.Context) error {
		got, err := h.Packs.Change(c.Request().Context(), c.Param("id"), packs.CorrectionChange{Enabled: &enabled}, actor(c))
		return done(c, err, ui.CorrectionPath(got.ID), flashOf(flash, got.Revised, got.Notice))
	}
}

// Move puts the ticked corrections in a pack.
func (h Corrections) Move(c echo.Context) error {
	ctx, ids := c.Request().Context(), c.Request().PostForm["correction"]
	if len(ids) == 0 {
		return fault.Invalid("", "Tick the corrections to move first.")
	}
	pack, err := h.Packs.Move(ctx, ids, posted(c, "pack_id"), actor(c))
	auth.Note(ctx, "%s", ui.Count(len(ids), "correction"))
	return done(c, err, packview.PackPath(pack.ID), flashOf("Moved "+ui.Count(len(ids), "correction")+" to this pack.", pack.Revised, pack.Notice))
}

// Delete erases a correction.
func (h Corrections) Delete(c echo.Context) error {
	gone, err := h.Packs.DeleteCorrection(c.Request().Context(), c.Param("id"))
	return done(c, err, packview.PackPath(gone.PackID), "The correction is deleted.")
}

// Dismiss gives up a capture that failed. Its feedback stays.
func (h Corrections) Dismiss(c echo.Context) error {
	return done(c, h.Packs.SettleFeedback(c.Request().Context(), c.Param("id"), ""), "/packs", "The failed capture is dismissed.")
}
