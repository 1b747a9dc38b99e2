package api

import (
	"github.com/labstack/echo/v4"

	"rote/db"
	"rote/internal/access/auth"
	"rote/internal/assist/assistants"
)

// Trackers serves conversations, and runs as trackers.
type Trackers struct {
	Assistants *assistants.Assistants
}

// TrackerPull asks for a conversation from an assistant's Rasa server.
type TrackerPull struct {
	SenderID string `json:"sender_id"`
}

// Import adds the conversations in a file.
func (h Trackers) Import(c echo.Context, data []byte) error {
	imported, err := h.Assistants.ImportTrackers(c.Request().Context(), c.QueryParam("assistant"),
		assistants.TrackerFile{Name: c.QueryParam("name"), SenderID: c.QueryParam("sender_id"), Data: data})
	auth.Note(c.Request().Context(), "%d new events", imported.Added())
	return answer(c, imported, err)
}

// PostEvents appends events as they happen.
func (h Trackers) PostEvents(c echo.Context, data []byte) error {
	imported, err := h.Assistants.PostEvents(c.Request().Context(), c.QueryParam("assistant"), c.QueryParam("sender_id"), data)
	return answer(c, imported, err)
}

// Pull imports a conversation from the assistant's Rasa server.
func (h Trackers) Pull(c echo.Context, body TrackerPull) error {
	assistant, err := h.Assistants.Named(c.Request().Context(), c.QueryParam("assistant"))
	if err != nil {
		return err
	}
	imported, err := h.Assistants.Pull(c.Request().Context(), assistant, body.SenderID)
	return answer(c, imported, err)
}

// List returns a page of an assistant's conversations.
func (h Trackers) List(c echo.Context) (err error) {
	filter := db.ConversationFilter{
		Search: c.QueryParam("q"), Intent: c.QueryParam("intent"), Action: c.QueryParam("action"), Flow: c.QueryParam("flow"), After: c.QueryParam("after"),
	}
	if filter.Fallback, err = switchParam(c, "fallback"); err != nil {
		return err
	}
	if filter.AssistantID, filter.Limit, err = assistantPage(c, h.Assistants); err != nil {
		return err
	}
	page, err := h.Assistants.Conversations(c.Request().Context(), filter)
	return answer(c, page, err)
}

// Get returns a tracker as a file.
func (h Trackers) Get(c echo.Context) error {
	log, err := h.Assistants.Tracker(c.Request().Context(), c.Param("id"))
	return answer(c, log.Export(), err)
}

// Context returns a tracker's history and state, as of an event if one is named.
func (h Trackers) Context(c echo.Context) error {
	log, err := h.Assistants.Tracker(c.Request().Context(), c.Param("id"))
	if err != nil {
		return err
	}
	at, err := intParam(c, "at", len(log.Entries), 0, len(log.Entries))
	return answer(c, log.UpTo(at).Context(), err)
}

// Delete erases a conversation.
func (h Trackers) Delete(c echo.Context) error {
	return acknowledge(c, h.Assistants.DeleteConversation(c.Request().Context(), c.Param("id")))
}
