package handlers

import (
	"errors"
	"net/http"
	"net/url"

	"github.com/labstack/echo/v4"

	"rote/db"
	"rote/internal/access/auth"
	"rote/internal/assist/assistants"
	"rote/internal/assist/copilot"
	"rote/internal/automate/runner"
	"rote/internal/platform/fault"
	"rote/views/chatview"
	"rote/views/ui"
)

// Chats serves the copilot's pages.
type Chats struct {
	Copilot    *copilot.Copilot
	Assistants *assistants.Assistants
	Runner     *runner.Runner
}

// List renders the box for a new chat, and a page of the earlier ones. ?assistant= chooses what a new chat is about.
func (h Chats) List(c echo.Context) error { return h.list(c, ui.Form{}) }

// Show renders one chat.
func (h Chats) Show(c echo.Context) error { return h.show(c, ui.Form{}) }

// Rename gives a chat another title.
func (h Chats) Rename(c echo.Context) error {
	_, err := h.Copilot.Rename(c.Request().Context(), c.Param("id"), posted(c, "title"))
	if form, ok := refused(c, chatview.FormRename, err); ok {
		return h.show(c, form)
	}
	if err != nil {
		return err
	}
	if !fromHTMX(c) {
		return Redirect(c, chatview.ChatPath(c.Param("id")))
	}
	// Only the head is replaced, so that the message box keeps what it holds.
	c.Response().Header().Set("HX-Retarget", "#chat-head")
	c.Response().Header().Set("HX-Reselect", "#chat-head")
	return h.show(c, ui.Form{})
}

// Delete erases a chat.
func (h Chats) Delete(c echo.Context) error {
	return done(c, h.Copilot.Delete(c.Request().Context(), c.Param("id")), "/chats", "The chat is deleted.")
}

// Export downloads a chat as Markdown, or with ?format=json as the API gives it.
func (h Chats) Export(c echo.Context) error {
	thread, err := h.Copilot.Get(c.Request().Context(), c.Param("id"))
	if err != nil {
		return err
	}
	name := "chat-" + thread.CreatedAt.UTC().Format("2006-01-02-1504")
	switch c.QueryParam("format") {
	case "json":
		asDownload(c, name+".json")
		return c.JSONPretty(http.StatusOK, thread, "  ")
	case "", "markdown":
		asDownload(c, name+".md")
		return c.Blob(http.StatusOK, "text/markdown; charset=utf-8", []byte(thread.Markdown(auth.Origin(c.Request().Context()))))
	}
	return fault.Invalid("format", "must be markdown or json")
}

func (h Chats) list(c echo.Context, form ui.Form) (err error) {
	ctx := c.Request().Context()
	var d chatview.ChatsData
	if d.Composer, err = h.composer(c, form); err != nil {
		return err
	}
	if d.AssistantID, err = h.chosenAssistant(c, c.QueryParam("assistant")); err != nil {
		return err
	}
	if d.Assistants, err = h.Assistants.List(ctx); err != nil {
		return err
	}
	page, err := h.Copilot.List(ctx, db.ChatFilter{Search: c.QueryParam("q"), After: c.QueryParam("after"), Limit: pageSize})
	if err != nil {
		return err
	}
	d.Chats = page.Items
	d.Listing = ui.Listing{Path: "/chats", Query: url.Values{"q": {c.QueryParam("q")}, "after": {c.QueryParam("after")}}, Next: page.Next}
	return show(c, form, chatview.Chats(d))
}

func (h Chats) show(c echo.Context, form ui.Form) (err error) {
	var d chatview.ChatData
	if d.Thread, err = h.Copilot.Get(c.Request().Context(), c.Param("id")); err != nil {
		return err
	}
	if d.Composer, err = h.composer(c, form); err != nil {
		return err
	}
	return show(c, form, chatview.Chat(d))
}

func (h Chats) composer(c echo.Context, form ui.Form) (chatview.Composer, error) {
	composer := chatview.Composer{HasModel: h.Copilot.HasModel(), Form: form}
	until, err := h.Copilot.PausedUntil(c.Request().Context())
	if until != nil {
		composer.Pause = copilot.PauseWords(*until)
	}
	return composer, err
}

// chosenAssistant takes a name or an id. On a page, no choice means no assistant.
func (h Chats) chosenAssistant(c echo.Context, choice string) (string, error) {
	if choice == "" {
		return "", nil
	}
	return h.Copilot.AssistantID(c.Request().Context(), choice)
}

// back ends a form on a chat's page: htmx picks its part from the page, and a plain post goes to the message or proposal.
func (h Chats) back(c echo.Context, err error, anchor string) error {
	switch {
	case err != nil:
		return err
	case fromHTMX(c):
		return h.show(c, ui.Form{})
	}
	return Redirect(c, chatview.ChatAnchor(c.Param("id"), anchor))
}

// unsent is refused for every fault that leaves a message unsent, so that a pause or a busy chat loses nothing typed.
func unsent(c echo.Context, id ui.FormID, err error) (ui.Form, bool) {
	found, ok := errors.AsType[*fault.Error](err)
	if !ok || found.Kind == fault.KindNotFound {
		return ui.Form{}, false
	}
	return ui.Form{ID: id, Values: c.Request().PostForm, Fault: found}, true
}
