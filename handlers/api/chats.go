package api

import (
	"bytes"
	"encoding/json"

	"github.com/labstack/echo/v4"

	"rote/db"
	"rote/internal/assist/copilot"
	"rote/internal/format/jsonin"
	"rote/internal/platform/fault"
)

// Chats serves the caller's own chats with the copilot.
type Chats struct {
	Copilot *copilot.Copilot
}

// ChatTitle names a chat.
type ChatTitle struct {
	Title string `json:"title,omitempty"`
}

// NewChatMessage is a question. Each block of its content is a copilot.Block.
type NewChatMessage struct {
	Content   []json.RawMessage `json:"content"`
	TrackerID string            `json:"tracker_id,omitempty"`
}

// AnswerRating is 1, -1, or 0 for none.
type AnswerRating struct {
	Rating *int `json:"rating"`
}

// Create makes an empty chat. Its body may be left out.
func (h Chats) Create(c echo.Context) error {
	body, err := read[ChatTitle](c, func(data []byte, into any) error {
		if len(bytes.TrimSpace(data)) == 0 {
			return nil
		}
		return jsonin.Strict(data, into)
	})
	if err != nil {
		return err
	}
	assistantID, err := h.Copilot.AssistantID(c.Request().Context(), c.QueryParam("assistant"))
	if err != nil {
		return err
	}
	chat, err := h.Copilot.Create(c.Request().Context(), assistantID, body.Title)
	return created(c, chat, err)
}

// List returns a page of chats, the last used first.
func (h Chats) List(c echo.Context, limit int) error {
	page, err := h.Copilot.List(c.Request().Context(), db.ChatFilter{Search: c.QueryParam("q"), After: c.QueryParam("after"), Limit: limit})
	return answer(c, page, err)
}

// Get returns a chat with its messages.
func (h Chats) Get(c echo.Context) error {
	thread, err := h.Copilot.Get(c.Request().Context(), c.Param("id"))
	return answer(c, thread, err)
}

// Rename gives a chat another title.
func (h Chats) Rename(c echo.Context, body ChatTitle) error {
	chat, err := h.Copilot.Rename(c.Request().Context(), c.Param("id"), body.Title)
	return answer(c, chat, err)
}

// Delete erases a chat.
func (h Chats) Delete(c echo.Context) error {
	return acknowledge(c, h.Copilot.Delete(c.Request().Context(), c.Param("id")))
}

// Send asks a question, and streams its answer.
func (h Chats) Send(c echo.Context, body NewChatMessage) error {
	blocks, err := copilot.ParseBlocks(body.Content)
	if err != nil {
		return err
	}
	begun, err := h.Copilot.Ask(c.Request().Context(), copilot.Question{ChatID: c.Param("id"), Blocks: blocks, TrackerID: body.TrackerID})
	return h.streamBegun(c, begun, err)
}

// Explain opens a chat about a failure, and streams its answer.
func (h Chats) Explain(c echo.Context, failure copilot.Failure) (err error) {
	if failure.AssistantID, err = h.Copilot.AssistantID(c.Request().Context(), c.QueryParam("assistant")); err != nil {
		return err
	}
	begun, err := h.Copilot.Explain(c.Request().Context(), failure)
	return h.streamBegun(c, begun, err)
}

// Retry streams another answer to a chat's last question.
func (h Chats) Retry(c echo.Context) error {
	begun, err := h.Copilot.Retry(c.Request().Context(), c.Param("id"), c.Param("answer"))
	return h.streamBegun(c, begun, err)
}

// Resume streams an answer from its beginning, or from where Last-Event-ID says. It calls no model.
func (h Chats) Resume(c echo.Context) error { return h.stream(c, c.Param("id"), c.Param("answer")) }

// Stop ends an answer where it is, and returns it.
func (h Chats) Stop(c echo.Context) error {
	stopped, err := h.Copilot.Stop(c.Request().Context(), c.Param("id"), c.Param("answer"))
	return answer(c, stopped, err)
}

// Rate records whether an answer helped.
func (h Chats) Rate(c echo.Context, body AnswerRating) error {
	if body.Rating == nil {
		return fault.Invalid("rating", "is missing; give 1, -1 or 0")
	}
	return acknowledge(c, h.Copilot.Rate(c.Request().Context(), c.Param("id"), c.Param("answer"), *body.Rating))
}

// Evidence returns what the model saw for an answer.
func (h Chats) Evidence(c echo.Context) error {
	evidence, err := h.Copilot.Evidence(c.Request().Context(), c.Param("id"), c.Param("answer"))
	return answer(c, evidence, err)
}
