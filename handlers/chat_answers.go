package handlers

import (
	"fmt"
	"net/http"
	"path"
	"strconv"
	"time"

	"github.com/labstack/echo/v4"

	"rote/internal/assist/copilot"
	"rote/internal/model/chat"
	"rote/internal/model/run"
	"rote/internal/platform/fault"
	"rote/views/chatview"
	"rote/views/ui"
)

// answerFrame is the least time between two snapshots of an answer.
const answerFrame = 40 * time.Millisecond

// Stream sends a whole snapshot of an answer on connecting and as it grows, so a reconnection loses nothing and calls no model.
func (h Chats) Stream(c echo.Context) error {
	ctx, sent := c.Request().Context(), ""
	for answer, err := range h.Copilot.Follow(ctx, c.Param("id"), c.Param("answer")) {
		began, snapshot := time.Now(), chatview.AnswerSnapshot(answer, true)
		switch state := fmt.Sprint(answer.Status, len(answer.Text), len(answer.Lookups)); {
		case fault.Is(err, fault.KindNotFound):
			snapshot = chatview.AnswerGone()
		case err != nil:
			return err
		case c.QueryParam(chatview.RetryParam) != "" && copilot.FellShort(answer):
			snapshot = chatview.ThreadReload(answer.ChatID)
		case state == sent:
			sendHeartbeat(c)
			continue
		default:
			sent = state
		}
		if err := sendPart(c, ui.SnapshotEvent, snapshot); err != nil {
			return err
		}
		// A long answer takes longer to render, and is sent less often.
		if answer.Status == chat.Answering && answer.Text != "" {
			time.Sleep(min(max(answerFrame, 5*time.Since(began)), time.Second))
		}
	}
	closeStream(c)
	return nil
}

// Stop ends an answer where it is.
func (h Chats) Stop(c echo.Context) error {
	_, err := h.Copilot.Stop(c.Request().Context(), c.Param("id"), c.Param("answer"))
	return h.back(c, err, c.Param("answer"))
}

// Retry answers the last question again.
func (h Chats) Retry(c echo.Context) error {
	answer, err := h.Copilot.Retry(c.Request().Context(), c.Param("id"), c.Param("answer"))
	return h.back(c, err, answer.ID)
}

// Rate records whether an answer helped.
func (h Chats) Rate(c echo.Context) error {
	rating, err := strconv.Atoi(posted(c, "rating"))
	if err != nil {
		return fault.Invalid("rating", "must be 1, -1 or 0")
	}
	return h.back(c, h.Copilot.Rate(c.Request().Context(), c.Param("id"), c.Param("answer"), rating), c.Param("answer"))
}

// Evidence renders what the model saw.
func (h Chats) Evidence(c echo.Context) error {
	evidence, err := h.Copilot.Evidence(c.Request().Context(), c.Param("id"), c.Param("answer"))
	if err != nil {
		return err
	}
	return render(c, http.StatusOK, chatview.ChatEvidence(c.Param("id"), c.Param("answer"), evidence))
}

// Apply makes a proposed change.
func (h Chats) Apply(c echo.Context) error {
	p, err := h.Copilot.Apply(c.Request().Context(), c.Param("id"), c.Param("proposal"))
	if p.State == chat.ProposalOutdated && fromHTMX(c) {
		return h.show(c, ui.Form{}) // its card says why
	}
	return h.back(c, err, c.Param("proposal"))
}

// Dismiss sets a proposal aside.
func (h Chats) Dismiss(c echo.Context) error {
	_, err := h.Copilot.Dismiss(c.Request().Context(), c.Param("id"), c.Param("proposal"))
	return h.back(c, err, c.Param("proposal"))
}

// RunAgain tries the call again that an applied correction was for.
func (h Chats) RunAgain(c echo.Context) error {
	runID, err := h.Copilot.CorrectedRun(c.Request().Context(), c.Param("id"), c.Param("proposal"))
	if err != nil {
		return err
	}
	return tryAgain(c, h.Runner, runID, run.Retry{}, "")
}

// Patch downloads a proposed file change.
func (h Chats) Patch(c echo.Context) error {
	p, err := h.Copilot.Proposal(c.Request().Context(), c.Param("id"), c.Param("proposal"))
	if err != nil {
		return err
	}
	if p.Kind != chat.ProposeFileChange {
		return fault.NotFound("Only a file change has a patch.")
	}
	asDownload(c, path.Base(p.Path)+".patch")
	return c.Blob(http.StatusOK, "text/x-diff; charset=utf-8", []byte(p.Diff))
}
