package api

import (
	"encoding/json"
	"fmt"
	"strconv"
	"unicode/utf8"

	"github.com/labstack/echo/v4"

	"rote/internal/assist/copilot"
	"rote/internal/model/chat"
	"rote/internal/platform/fault"
)

// The data of an answer's events, besides db.ChatUsage for usage and db.Proposal for proposal.
type (
	tokenEvent struct {
		Text string `json:"text"`
	}
	referencesEvent struct {
		Items []chat.Source `json:"items"`
	}
	doneEvent struct {
		Category string `json:"category"`
		answerRef
	}
	errorEvent struct {
		chat.AnswerFailure
		answerRef
	}
	answerRef struct {
		ChatID   string      `json:"chat_id"`
		AnswerID string      `json:"answer_id"`
		Notes    []chat.Note `json:"notes,omitempty"`
	}
)

func (h Chats) streamBegun(c echo.Context, begun chat.Message, err error) error {
	if err != nil {
		return err
	}
	c.Request().Header.Del("Last-Event-ID")
	return h.stream(c, begun.ChatID, begun.ID)
}

// stream sends an answer as server-sent events. A token's id is the number of bytes so far.
func (h Chats) stream(c echo.Context, chatID, answerID string) error {
	ref := answerRef{ChatID: chatID, AnswerID: answerID}
	sent, err := strconv.Atoi(c.Request().Header.Get("Last-Event-ID"))
	if err != nil || sent < 0 {
		sent = 0
	}
	for m, err := range h.Copilot.Follow(c.Request().Context(), chatID, answerID) {
		switch {
		case err != nil && (!c.Response().Committed || c.Request().Context().Err() != nil):
			return err
		case fault.Is(err, fault.KindNotFound):
			sendAnswerEvent(c, "error", errorEvent{chat.AnswerFailure{Kind: "erased", Detail: "The answer was erased."}, ref})
			return nil
		case err != nil:
			sendAnswerEvent(c, "error", errorEvent{chat.AnswerFailure{Kind: "internal", Detail: "Rote lost sight of the answer. Resume it in a moment."}, ref})
			return err
		}
		if !c.Response().Committed {
			header := c.Response().Header()
			header.Set("Content-Type", "text/event-stream")
			header.Set("X-Accel-Buffering", "no")
			header.Set("Location", "/api/v1/chats/"+chatID+"/answers/"+answerID)
		}
		if sent < len(m.Text) {
			for sent > 0 && !utf8.RuneStart(m.Text[sent]) {
				sent--
			}
			_, _ = fmt.Fprintf(c.Response(), "id: %d\n", len(m.Text))
			sendAnswerEvent(c, "token", tokenEvent{m.Text[sent:]})
			sent = len(m.Text)
		} else if m.Status == chat.Answering {
			_, _ = fmt.Fprint(c.Response(), ": heartbeat\n\n")
			c.Response().Flush()
		}
		if m.Status != chat.Answering {
			endAnswer(c, m, ref)
		}
	}
	return nil
}

func endAnswer(c echo.Context, m chat.Message, ref answerRef) {
	for _, proposal := range m.Proposals {
		sendAnswerEvent(c, "proposal", proposal)
	}
	sendAnswerEvent(c, "references", referencesEvent{append([]chat.Source{}, copilot.References(m)...)})
	sendAnswerEvent(c, "usage", m.Usage)
	if ref.Notes = m.Notes; m.Failure != nil {
		sendAnswerEvent(c, "error", errorEvent{*m.Failure, ref})
	} else {
		sendAnswerEvent(c, "done", doneEvent{m.Category, ref})
	}
}

func sendAnswerEvent(c echo.Context, name string, data any) {
	encoded, _ := json.Marshal(data)                                           // plain structures always encode
	_, _ = fmt.Fprintf(c.Response(), "event: %s\ndata: %s\n\n", name, encoded) // a reader that has left ends the request's context
	c.Response().Flush()
}
