package api

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"rote/db"
	"rote/internal/automate/library"
	"rote/internal/automate/packs"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
)

// Skills serves the library, also to agents that have their own browser.
type Skills struct {
	Library *library.Library
	Packs   *packs.Packs
}

// SkillLog is what an outside agent did for a task.
type SkillLog struct {
	Host      string     `json:"host"`
	Task      string     `json:"task"`
	ActionLog []logEntry `json:"action_log"`
}

// SkillKey is what finds a skill.
type SkillKey struct {
	Host string `json:"host"`
	Task string `json:"task"`
}

// FoundSkill is a task's steps with their slots filled, and the corrections that match them.
type FoundSkill struct {
	library.Found
	Corrections []packs.StepCorrection `json:"corrections"`
}

// SkillReplay is how a replay ended that was made elsewhere.
type SkillReplay struct {
	Rev int   `json:"rev"`
	OK  *bool `json:"ok"`
}

// SkillVerdict is what that did to the skill.
type SkillVerdict struct {
	Verdict skill.Verdict `json:"verdict"`
}

// SkillDeprecation names a skill by its host and task.
type SkillDeprecation struct {
	SkillKey
	Reason string `json:"reason,omitempty"`
}

// SkillWording is another way to ask for a skill.
type SkillWording struct {
	Task string `json:"task"`
}

// Record learns a skill from an action log.
func (h Skills) Record(c echo.Context, body SkillLog) error {
	log, err := readLog(body.ActionLog)
	if err != nil {
		return err
	}
	recorded, err := h.Library.RecordLog(c.Request().Context(), body.Host, body.Task, log, by(c))
	if err != nil {
		return err
	}
	if recorded.Revised {
		c.Response().Header().Set("Location", "/api/v1/skills/"+recorded.Skill.ID)
		return reply(c, http.StatusCreated, recorded.Skill)
	}
	return reply(c, http.StatusOK, recorded.Skill)
}

// Find returns a task's steps with their slots filled.
func (h Skills) Find(c echo.Context, body SkillKey) error {
	found, err := h.Library.Find(c.Request().Context(), body.Host, body.Task)
	if err != nil {
		return err
	}
	corrections, err := h.Packs.ForSteps(c.Request().Context(), found.Skill.Host, found.Templates, found.Slots)
	return answer(c, FoundSkill{found, corrections}, err)
}

// Report counts a replay that was made elsewhere.
func (h Skills) Report(c echo.Context, body SkillReplay) error {
	if body.OK == nil {
		return fault.Invalid("ok", "is missing; say with true or false whether the replay succeeded")
	}
	verdict, err := h.Library.Report(c.Request().Context(), c.Param("id"), body.Rev, *body.OK, by(c))
	return answer(c, SkillVerdict{verdict}, err)
}

// List returns a page of skills, without their steps.
func (h Skills) List(c echo.Context, limit int) error {
	deprecated, err := switchParam(c, "deprecated")
	if err != nil {
		return err
	}
	page, err := h.Library.List(c.Request().Context(), db.SkillFilter{
		Host: c.QueryParam("host"), State: skill.State(c.QueryParam("state")), Search: c.QueryParam("q"),
		Deprecated: deprecated, After: c.QueryParam("after"), Limit: limit,
	})
	return answer(c, page, err)
}

// Get returns a skill with its steps.
func (h Skills) Get(c echo.Context) error {
	detail, err := h.Library.Get(c.Request().Context(), c.Param("id"))
	return answer(c, detail, err)
}

// Deprecate stops a skill from being found.
func (h Skills) Deprecate(c echo.Context) error {
	changed, err := h.Library.Deprecate(c.Request().Context(), c.Param("id"), c.QueryParam("reason"), by(c))
	return answer(c, changed, err)
}

// DeprecateTask is Deprecate for a caller that knows the host and the task, and not the id.
func (h Skills) DeprecateTask(c echo.Context, body SkillDeprecation) error {
	changed, err := h.Library.DeprecateTask(c.Request().Context(), body.Host, body.Task, body.Reason, by(c))
	return answer(c, changed, err)
}

// Restore undoes a deprecation.
func (h Skills) Restore(c echo.Context) error {
	changed, err := h.Library.Restore(c.Request().Context(), c.Param("id"), by(c))
	return answer(c, changed, err)
}

// Release ends a quarantine.
func (h Skills) Release(c echo.Context) error {
	changed, err := h.Library.Release(c.Request().Context(), c.Param("id"), by(c))
	return answer(c, changed, err)
}

// SkillApproval says whether a skill's runs wait for approval before each write.
type SkillApproval struct {
	ApproveWrites *bool `json:"approve_writes"`
}

// SetApproval changes that.
func (h Skills) SetApproval(c echo.Context, body SkillApproval) error {
	if body.ApproveWrites == nil {
		return fault.Invalid("approve_writes", "is missing; give true or false")
	}
	changed, err := h.Library.SetApproveWrites(c.Request().Context(), c.Param("id"), *body.ApproveWrites, by(c))
	return answer(c, changed, err)
}

// AddWording makes another way of asking find the skill.
func (h Skills) AddWording(c echo.Context, body SkillWording) error {
	changed, err := h.Library.AddWording(c.Request().Context(), c.Param("id"), body.Task, by(c))
	return answer(c, changed, err)
}

// RemoveWording stops the wording in ?task= from finding the skill.
func (h Skills) RemoveWording(c echo.Context) error {
	changed, err := h.Library.RemoveWording(c.Request().Context(), c.Param("id"), c.QueryParam("task"), by(c))
	return answer(c, changed, err)
}
