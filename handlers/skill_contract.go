package handlers

import (
	"fmt"
	"net/http"
	"strconv"

	"github.com/labstack/echo/v4"

	"rote/internal/access/auth"
	"rote/internal/automate/library"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
	"rote/views/skillview"
	"rote/views/ui"
)

// Contract renders one learned request of the skill, with the form that changes it.
func (h Skills) Contract(c echo.Context) error {
	d, err := h.loadContract(c)
	if err != nil {
		return err
	}
	return render(c, http.StatusOK, skillview.Contract(d))
}

// ChangeContract saves that form as the skill's next revision.
func (h Skills) ChangeContract(c echo.Context) error {
	ctx := c.Request().Context()
	d, err := h.loadContract(c)
	if err != nil {
		return err
	}
	change, rows := postedContract(c, d)
	changed, err := h.Library.ChangeRequest(ctx, d.Skill.ID, change, actor(c))
	if form, ok := refused(c, skillview.FormContract, err); ok {
		d.Form, d.Cautions = atRow(form, rows), changed.Cautions
		return show(c, form, skillview.Contract(d))
	}
	if err == nil && !changed.Revises {
		auth.NoteUnchanged(ctx)
		return done(c, nil, ui.SkillPath(d.Skill.ID), "Nothing was changed.")
	}
	return done(c, err, ui.SkillPath(d.Skill.ID), fmt.Sprintf("Saved as revision %d. It is on probation until a replay succeeds.", changed.Skill.Rev))
}

func (h Skills) loadContract(c echo.Context) (d skillview.ContractData, err error) {
	if d.Base, err = h.Library.Base(c.Request().Context(), c.Param("id"), 0); err != nil {
		return d, err
	}
	var badStep, badIndex error
	d.Step, badStep = strconv.Atoi(c.Param("step"))
	d.Index, badIndex = strconv.Atoi(c.Param("request"))
	d.Form.ID = skillview.FormContract
	if d.Request, err = skill.RequestAt(d.Steps, d.Step, d.Index); err != nil || badStep != nil || badIndex != nil {
		return d, fault.NotFound("Revision %d of the skill has no such request.", d.Skill.Rev)
	}
	return d, nil
}

// postedContract reads the form. rows has the place in it of each field that is changed.
func postedContract(c echo.Context, d skillview.ContractData) (change library.RequestChange, rows []int) {
	change = library.RequestChange{Rev: postedNumber(c, "rev"), Confirm: posted(c, "confirm") == "true"}
	change.Step, change.Request, change.Class = d.Step, d.Index, skill.Class(posted(c, "class"))
	for row, rule := range d.Request.Rules() {
		field := skill.FieldEdit{Field: rule.Field, Rule: skill.FieldRule(posted(c, skillview.RuleField(row)))}
		if field.Rule == skill.RuleFixed {
			field.Value = c.Request().PostForm.Get(skillview.ValueField(row))
		}
		if field.Rule != "" {
			change.Fields, rows = append(change.Fields, field), append(rows, row)
		}
	}
	return change, rows
}

// atRow moves a refusal of a field's value to the control that holds it.
func atRow(form ui.Form, rows []int) ui.Form {
	for i, row := range rows {
		if form.Fault.Field == fmt.Sprintf("fields[%d].value", i) {
			form.Fault = &fault.Error{Kind: form.Fault.Kind, Field: skillview.ValueField(row), Message: form.Fault.Message}
		}
	}
	return form
}
