package web

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/labstack/echo/v4"

	"rote/db"
	"rote/handlers"
	"rote/handlers/api"
	"rote/internal/access/auth"
	"rote/internal/model/run"
	"rote/internal/platform/fault"
	"rote/views/ui"
)

// statusClientGone is nginx's status for a request whose sender left. Only the log sees it.
const statusClientGone = 499

var statuses = map[fault.Kind]int{
	fault.KindInvalid:      http.StatusUnprocessableEntity,
	fault.KindMalformed:    http.StatusBadRequest,
	fault.KindTooLarge:     http.StatusRequestEntityTooLarge,
	fault.KindNotFound:     http.StatusNotFound,
	fault.KindConflict:     http.StatusConflict,
	fault.KindUnauthorized: http.StatusUnauthorized,
	fault.KindForbidden:    http.StatusForbidden,
	fault.KindUnavailable:  http.StatusServiceUnavailable,
	fault.KindBusy:         http.StatusTooManyRequests,
}

// handleError is the one place where an error becomes an answer: a problem for programs, a page for people.
func handleError(log *slog.Logger, sessions *auth.Service) echo.HTTPErrorHandler {
	return func(err error, c echo.Context) {
		if loss := lostAccess(c); loss != nil {
			err = loss
		}
		if senderLeft(c, err) {
			if !c.Response().Committed {
				c.Response().WriteHeader(statusClientGone)
			}
			return
		}
		problem := describe(err)
		if problem.Status == http.StatusInternalServerError {
			id := auth.VisitOf(c.Request().Context()).ID
			log.Error("request failed", "method", c.Request().Method, "route", c.Path(), "request_id", id, "error", err)
			problem.Detail += ", under the request id " + id
		}
		if refusesPage(c, problem.Status) {
			_ = handlers.RefuseStream(c, problem.Status, problem.Detail) // failing that, the browser connects again
			return
		}
		if c.Response().Committed {
			return
		}
		if problem.Status == http.StatusTooManyRequests {
			c.Response().Header().Set("Retry-After", strconv.Itoa(int(retryAfter(err).Seconds())))
		}
		if err := answer(c, problem, sessions); err != nil {
			log.Debug("error not delivered", "route", c.Path(), "error", err)
		}
	}
}

func senderLeft(c echo.Context, err error) bool {
	hungUp := c.Response().Committed && (errors.Is(err, syscall.EPIPE) || errors.Is(err, syscall.ECONNRESET))
	return hungUp || errors.Is(err, context.Canceled) && c.Request().Context().Err() != nil
}

// lostAccess returns why a request was ended while its sender still waits, or nil. It lets the answer be rendered.
func lostAccess(c echo.Context) error {
	ctx := c.Request().Context()
	loss, ok := errors.AsType[*fault.Error](context.Cause(ctx))
	if !ok {
		return nil
	}
	c.SetRequest(c.Request().WithContext(context.WithoutCancel(ctx)))
	return loss
}

func retryAfter(err error) time.Duration {
	if errors.Is(err, auth.ErrTooManyAttempts) {
		return auth.AttemptWindow
	}
	return 5 * time.Second
}

func answer(c echo.Context, problem api.Problem, sessions *auth.Service) error {
	switch path := c.Request().URL.Path; {
	case strings.HasPrefix(path, "/api/"), path == "/readyz", path == "/mcp", c.Get(bearerKey) != nil:
		return problem.Write(c)
	case problem.Status == http.StatusUnauthorized:
		return handlers.AskToSignIn(c)
	case ui.ViewerOf(c.Request().Context()).CSRF == "":
		// No route has looked for a session, and a person who mistyped an address should keep their menu.
		_ = readSession(sessions)(c) // failing that, the page is a guest's
	}
	return handlers.RenderError(c, problem.Status, problem.Detail)
}

// describe keeps the text of any error that is not a fault out of the answer.
func describe(err error) api.Problem {
	if found, ok := errors.AsType[*fault.Error](err); ok && statuses[found.Kind] != 0 {
		problem := api.Problem{Status: statuses[found.Kind], Detail: found.Error(), Field: found.Field}
		if conflict, ok := errors.AsType[*run.Conflict](err); ok {
			problem.RunID = conflict.RunID
		}
		return problem
	}
	if tooLarge, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return api.Problem{Status: http.StatusRequestEntityTooLarge, Detail: fmt.Sprintf("the body is larger than %d MB", tooLarge.Limit>>20)}
	}
	switch {
	case errors.Is(err, echo.ErrNotFound):
		return api.Problem{Status: http.StatusNotFound, Detail: "there is nothing at this address"}
	case errors.Is(err, echo.ErrMethodNotAllowed):
		return api.Problem{Status: http.StatusMethodNotAllowed, Detail: "this address does not take that kind of request"}
	case db.Unreachable(err):
		return api.Problem{Status: http.StatusServiceUnavailable, Detail: "Rote cannot reach its database; try again in a moment"}
	}
	return api.Problem{Status: http.StatusInternalServerError, Detail: "Rote met an internal error; its log has the cause"}
}
