package handlers

import (
	"cmp"
	"io"
	"mime/multipart"
	"path"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"

	"rote/internal/assist/copilot"
	"rote/internal/format/filein"
	"rote/internal/model/chat"
	"rote/internal/platform/fault"
	"rote/views/chatview"
	"rote/views/ui"
)

// Start opens a chat with its first message.
func (h Chats) Start(c echo.Context) error {
	assistantID, err := h.chosenAssistant(c, posted(c, "assistant"))
	if err != nil {
		return err
	}
	answer, err := h.ask(c, copilot.Question{AssistantID: assistantID})
	if err == nil && answer.Flagged && fromHTMX(c) { // leaving for the chat would empty the message box
		err = fault.New(fault.KindForbidden, "%s", answer.Text)
	}
	return h.opened(c, chatview.FormMessage, answer, err)
}

// Send adds a message to a chat.
func (h Chats) Send(c echo.Context) error {
	answer, err := h.ask(c, copilot.Question{ChatID: c.Param("id"), Drafted: c.Request().PostForm["drafted"]})
	if form, ok := unsent(c, chatview.FormMessage, err); ok {
		return h.show(c, form)
	}
	if err == nil && !answer.Flagged {
		c.Response().Header().Set("HX-Trigger", chatview.MessageSentEvent)
	}
	return h.back(c, err, answer.ID)
}

// Attach takes the events that were ticked on a run's or a conversation's page to a message box.
func (h Chats) Attach(c echo.Context) error {
	selection := copilot.Selection{ChatID: posted(c, "chat"), TrackerID: cmp.Or(posted(c, "run"), posted(c, "tracker")), Text: posted(c, "text")}
	for _, ticked := range c.Request().PostForm["event"] {
		seq, err := strconv.Atoi(ticked)
		if err != nil {
			return fault.Invalid("event", "must be an event's number")
		}
		selection.Events = append(selection.Events, seq)
	}
	chat, err := h.Copilot.Attach(c.Request().Context(), selection)
	return proceed(c, err, chatview.ChatPath(chat.ID))
}

// Explain opens a chat about a failed run, a stored log or a pasted one.
func (h Chats) Explain(c echo.Context) (err error) {
	failure := copilot.Failure{RunID: posted(c, "run"), LogID: posted(c, "log"), Content: posted(c, "content")}
	if failure.AssistantID, err = h.chosenAssistant(c, posted(c, "assistant")); err != nil {
		return err
	}
	answer, err := h.Copilot.Explain(c.Request().Context(), failure)
	if err != nil && failure.RunID+failure.LogID != "" {
		return err
	}
	if posted(c, "first_steps") != "" {
		return done(c, err, chatview.ChatPath(answer.ChatID), firstStepsDone)
	}
	return h.opened(c, chatview.FormExplain, answer, err)
}

func (h Chats) opened(c echo.Context, id ui.FormID, answer chat.Message, err error) error {
	if form, ok := unsent(c, id, err); ok {
		return h.list(c, form)
	}
	return proceed(c, err, chatview.ChatPath(answer.ChatID))
}

func (h Chats) ask(c echo.Context, question copilot.Question) (chat.Message, error) {
	question.Blocks = []copilot.Block{{Type: copilot.BlockText, Text: posted(c, "content")}}
	if pasted := posted(c, "pasted"); strings.TrimSpace(pasted) != "" {
		question.Blocks = append(question.Blocks, copilot.Block{Type: copilot.BlockLog, FilePath: "Pasted log", Content: pasted})
	}
	if form := c.Request().MultipartForm; form != nil {
		for _, header := range form.File["file"] {
			block, err := attachedFile(header)
			if err != nil {
				return chat.Message{}, err
			}
			question.Blocks = append(question.Blocks, block)
		}
	}
	return h.Copilot.Ask(c.Request().Context(), question)
}

func attachedFile(header *multipart.FileHeader) (copilot.Block, error) {
	file, err := header.Open()
	if err != nil {
		return copilot.Block{}, err
	}
	defer file.Close()
	data, err := io.ReadAll(file)
	if err != nil {
		return copilot.Block{}, err
	}
	name := strings.ToValidUTF8(header.Filename, "_")
	text, err := filein.Text(data)
	switch {
	case err != nil:
		return copilot.Block{}, fault.Invalid("file", "%.80q cannot be attached: %v", name, err)
	case strings.TrimSpace(text) == "":
		return copilot.Block{}, fault.Invalid("file", "%.80q is empty", name)
	case strings.EqualFold(path.Ext(name), ".log"):
		return copilot.Block{Type: copilot.BlockLog, FilePath: name, Content: text}, nil
	}
	return copilot.Block{Type: copilot.BlockFile, FilePath: name, FileContent: filein.UnixLines(text)}, nil
}
