package handlers

import (
	"net/url"

	"github.com/labstack/echo/v4"

	"rote/internal/access/auth"
	"rote/internal/assist/assistants"
	"rote/internal/platform/fault"
	"rote/views/assistantview"
	"rote/views/ui"
)

// ImportPage renders the ways to bring conversations in.
func (h Conversations) ImportPage(c echo.Context) error { return h.importPage(c, ui.Form{}) }

func (h Conversations) importPage(c echo.Context, form ui.Form) error {
	all, err := h.Assistants.List(c.Request().Context())
	if err != nil {
		return err
	}
	return show(c, form, assistantview.ConversationImport(all, c.QueryParam("assistant"), form))
}

// Import adds the conversations in a file, in pasted text, or in both.
func (h Conversations) Import(c echo.Context) error {
	var imported assistants.Import
	read, err := fileAndPasted(c, func(name string, content []byte) (assistants.Trackers, error) {
		return assistants.ReadTrackers(assistants.TrackerFile{Name: name, Data: content})
	})
	if err == nil {
		imported, err = h.Assistants.AddTrackers(c.Request().Context(), posted(c, "assistant"), read...)
	}
	return h.finishImport(c, assistantview.FormTrackers, imported, err)
}

// Pull imports a conversation from an assistant's Rasa server.
func (h Conversations) Pull(c echo.Context) error {
	assistant, err := h.Assistants.Named(c.Request().Context(), posted(c, "assistant"))
	if err != nil {
		return err
	}
	imported, err := h.Assistants.Pull(c.Request().Context(), assistant, posted(c, "sender_id"))
	// A conversation's own button has no form to show a refusal in.
	if err != nil && posted(c, "again") != "" {
		return err
	}
	return h.finishImport(c, assistantview.FormPull, imported, err)
}

func (h Conversations) finishImport(c echo.Context, id ui.FormID, imported assistants.Import, err error) error {
	if form, ok := refused(c, id, err, fault.KindTooLarge); ok {
		return h.importPage(c, form)
	}
	path := "/conversations?assistant=" + url.QueryEscape(imported.AssistantID)
	if len(imported.Items) == 1 {
		path = assistantview.ConversationPath(imported.Items[0].ID)
	}
	auth.Note(c.Request().Context(), "%d new events", imported.Added())
	return done(c, err, path, assistantview.ConversationsImported(imported))
}
