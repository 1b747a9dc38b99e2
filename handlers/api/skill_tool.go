package api

import (
	"github.com/labstack/echo/v4"

	"rote/internal/model/skill"
	"rote/internal/platform/fault"
)

// Tool returns a skill's MCP tool.
func (h Skills) Tool(c echo.Context) error {
	tool, err := h.Library.ToolOf(c.Request().Context(), c.Param("id"))
	if err == nil && tool.Name == "" {
		err = fault.New(fault.KindNotFound, "there is no such skill, or it is not offered as a tool")
	}
	return answer(c, tool, err)
}

// OfferTool gives a skill an MCP tool of its own, or replaces it.
func (h Skills) OfferTool(c echo.Context, given skill.Tool) error {
	tool, err := h.Library.OfferTool(c.Request().Context(), c.Param("id"), given)
	return answer(c, tool, err)
}

// WithdrawTool takes it away.
func (h Skills) WithdrawTool(c echo.Context) error {
	return acknowledge(c, h.Library.WithdrawTool(c.Request().Context(), c.Param("id")))
}
