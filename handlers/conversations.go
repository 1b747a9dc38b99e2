package handlers

import (
	"net/http"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"

	"rote/db"
	"rote/internal/assist/assistants"
	"rote/internal/platform/fault"
	"rote/views/assistantview"
)

// Conversations serves the list of conversations, one conversation, and the ways to import them.
type Conversations struct {
	Assistants *assistants.Assistants
}

// List renders a page of conversations.
func (h Conversations) List(c echo.Context) error {
	ctx := c.Request().Context()
	page, err := h.Assistants.Conversations(ctx, db.ConversationFilter{
		AssistantID: c.QueryParam("assistant"), Search: c.QueryParam("q"), Intent: c.QueryParam("intent"), Action: c.QueryParam("action"),
		Flow: c.QueryParam("flow"), Fallback: c.QueryParam("fallback") != "", After: c.QueryParam("after"), Limit: pageSize,
	})
	if err != nil {
		return err
	}
	d := assistantview.ConversationsData{Listing: listing(c, page.Next), Items: page.Items}
	if d.Assistants, err = h.Assistants.List(ctx); err != nil {
		return err
	}
	if d.Choices, err = h.Assistants.Choices(ctx, c.QueryParam("assistant")); err != nil {
		return err
	}
	return render(c, http.StatusOK, assistantview.Conversations(d))
}

// Show renders part of a conversation, with its state at one event.
func (h Conversations) Show(c echo.Context) (err error) {
	ctx := c.Request().Context()
	d := assistantview.ConversationData{Viewpoint: assistants.Viewpoint{Search: strings.TrimSpace(c.QueryParam("q")), Patient: c.QueryParam("wait") != ""}}
	if d.At, err = eventNumber(c, "at"); err != nil {
		return err
	}
	if d.From, err = eventNumber(c, "from"); err != nil {
		return err
	}
	d.Window, err = h.Assistants.Window(ctx, c.Param("id"), d.Viewpoint)
	if err != nil {
		return err
	}
	if d.Assistant, err = h.Assistants.Get(ctx, d.Conversation.AssistantID); err != nil {
		return err
	}
	return render(c, http.StatusOK, assistantview.Conversation(d))
}

// State renders only the panel with the state at one event.
func (h Conversations) State(c echo.Context) error {
	at, err := eventNumber(c, "at")
	if err != nil {
		return err
	}
	moment, err := h.Assistants.Moment(c.Request().Context(), c.Param("id"), at)
	if err != nil {
		return err
	}
	if !fromHTMX(c) {
		return Redirect(c, assistantview.ConversationEventPath(c.Param("id"), at))
	}
	return write(c, http.StatusOK, assistantview.ConversationState(moment))
}

// Download sends a conversation as a tracker file.
func (h Conversations) Download(c echo.Context) error {
	log, err := h.Assistants.Tracker(c.Request().Context(), c.Param("id"))
	if err != nil {
		return err
	}
	asDownload(c, "tracker-"+log.ID+".json")
	return c.JSON(http.StatusOK, log.Export())
}

// Delete erases a conversation.
func (h Conversations) Delete(c echo.Context) error {
	return done(c, h.Assistants.DeleteConversation(c.Request().Context(), c.Param("id")), "/conversations", "The conversation is deleted.")
}

func eventNumber(c echo.Context, name string) (int, error) {
	if c.QueryParam(name) == "" {
		return 0, nil
	}
	number, err := strconv.Atoi(c.QueryParam(name))
	if err != nil || number < 0 {
		return 0, fault.Invalid(name, "must be an event's number")
	}
	return number, nil
}
