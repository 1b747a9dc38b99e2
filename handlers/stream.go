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

// closeStream first says so if what the stream shows is gone, as when its host was forgotten.
func closeStream(c echo.Context, gone error) error {
	if gone != nil {
		if err := sendPart(c, ui.SnapshotEvent, ui.Alert(http.StatusNotFound, gone.Error())); err != nil {
			return err
		}
	}
	sendEvent(c, ui.CloseEvent, "")
	return nil
}

// A carriage return ends a line of the stream too, so a page's text could otherwise begin a field of its own.
var eventLines = strings.NewReplacer("\r\n", "\ndata: ", "\r", "\ndata: ", "\n", "\ndata: ")

func sendEvent(c echo.Context, name, data string) {
	send(c, "event: "+name+"\ndata: "+eventLines.Replace(data)+"\n\n")
}

func send(c echo.Context, text string) {
	response := c.Response()
	if !response.Committed {
		response.Header().Set("Content-Type", "text/event-stream")
		response.Header().Set("X-Accel-Buffering", "no")
	}
	_, _ = response.Write([]byte(text)) // a reader that has left ends the request's context
	response.Flush()
}
