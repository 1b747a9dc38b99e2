package handlers

import (
	"github.com/labstack/echo/v4"

	"rote/internal/model/skill"
	"rote/views/skillview"
	"rote/views/ui"
)

// OfferTool gives the skill an MCP tool of its own, or changes it.
func (h Skills) OfferTool(c echo.Context) error {
	tool, err := h.Library.OfferTool(c.Request().Context(), c.Param("id"), skill.Tool{Name: posted(c, "name"), Description: posted(c, "description")})
	if form, ok := refused(c, skillview.FormTool, err); ok {
		return h.show(c, form)
	}
	return done(c, err, ui.SkillPath(c.Param("id")), "Assistants are offered the skill as "+tool.Name+", when they next list their tools.")
}

// WithdrawTool takes it away.
func (h Skills) WithdrawTool(c echo.Context) error {
	err := h.Library.WithdrawTool(c.Request().Context(), c.Param("id"))
	return done(c, err, ui.SkillPath(c.Param("id")), "The tool is withdrawn.")
}
