package handlers

import (
	"net/http"
	"strings"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"rote/views/ui"
)

// sendPart sends a part of a page as an event. It sends nothing if the part cannot be rendered.
func sendPart(c echo.Context, event string, part templ.Component) error {
	html, err := renderText(c, part)
	if err == nil {
		sendEvent(c, event, html)
	}
	return err
}

func sendHeartbeat(c echo.Context) { send(c, ": heartbeat\n\n") }

// closeStream ends a stream for good. Without its event, the browser would connect again.
func closeStream(c echo.Context) { sendEvent(c, ui.CloseEvent, "") }

const eventStream = "text/event-stream"

// WantsStream reports whether a request is a page's live stream.
func WantsStream(c echo.Context) bool {
	return c.Request().Method == http.MethodGet && c.Request().Header.Get("Accept") == eventStream
}

// RefuseStream tells an open page that it may no longer be shown. A browser shows no other answer to a stream, and would connect again.
func RefuseStream(c echo.Context, status int, message string) error {
	return sendPart(c, ui.RefusedEvent, ui.PageRefused(status, message, signInPath(c)))
}

// A carriage return ends a line of the stream too, so a page's text could otherwise begin a field of its own.
var eventLines = strings.NewReplacer("\r\n", "\ndata: ", "\r", "\ndata: ", "\n", "\ndata: ")

func sendEvent(c echo.Context, name, data string) {
	send(c, "event: "+name+"\ndata: "+eventLines.Replace(data)+"\n\n")
}

func send(c echo.Context, text string) {
	response := c.Response()
	if !response.Committed {
		response.Header().Set("Content-Type", eventStream)
		response.Header().Set("X-Accel-Buffering", "no")
	}
	_, _ = response.Write([]byte(text)) // a reader that has left ends the request's context
	response.Flush()
}
