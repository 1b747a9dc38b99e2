package api

import (
	"github.com/labstack/echo/v4"

	"rote/internal/automate/runner"
	"rote/internal/format/jsonin"
	"rote/internal/model/run"
)

// Coach lets a program answer a run that waits for a person.
type Coach struct {
	Runner *runner.Runner
}

// Scene returns what a run waits for. With ?wait= it first waits for the run to come to a turn after ?after=.
func (h Coach) Scene(c echo.Context) error {
	wait, err := waitParam(c)
	if err != nil {
		return err
	}
	after, err := intParam(c, "after", 0, 0, 1<<30)
	if err == nil {
		_, err = h.Runner.Settle(c.Request().Context(), c.Param("id"), after, wait)
	}
	if err != nil {
		return err
	}
	scene, err := h.Runner.Scene(c.Request().Context(), c.Param("id"))
	return answer(c, scene, err)
}

// Move answers a turn and returns the run. With ?wait= it first waits for the run's next turn, or its end.
func (h Coach) Move(c echo.Context) error {
	wait, err := waitParam(c)
	if err != nil {
		return err
	}
	move, err := read[run.Move](c, jsonin.Strict)
	if err == nil {
		err = h.Runner.Move(c.Request().Context(), c.Param("id"), move, by(c))
	}
	if err != nil {
		return err
	}
	r, err := h.Runner.Settle(c.Request().Context(), c.Param("id"), move.Turn, wait)
	return answer(c, r, err)
}
