package handlers

import (
	"fmt"
	"time"

	"github.com/labstack/echo/v4"

	"rote/views/runview"
	"rote/views/ui"
)

const (
	// heartbeat keeps proxies from closing a quiet stream. It also bounds how long a missed notification goes unseen.
	heartbeat = 15 * time.Second
	// screenshotGrace is how long after a run's end its screenshot may still arrive.
	screenshotGrace = 5 * time.Second
)

// Stream sends a whole snapshot of a run on connecting and at each change, since htmx may lose Last-Event-ID.
// It ends with a close event, without which the browser would connect again.
func (h Runs) Stream(c echo.Context) error {
	ctx := c.Request().Context()
	changed, stop := h.Runner.Watch(c.Param("id"))
	defer stop()
	beat := time.NewTicker(heartbeat)
	defer beat.Stop()
	var grace <-chan time.Time
	for sent := ""; ; {
		d, err := h.load(c)
		if err != nil {
			return err
		}
		// Forms in a snapshot differ each time, so it is the run that is compared.
		if state := fmt.Sprint(d.Status, d.NoWorker, d.Via, d.Usage, len(d.Events), len(d.Files)); state != sent {
			sent = state
			if err := sendPart(c, ui.SnapshotEvent, runview.RunSnapshot(d)); err != nil {
				return err
			}
		}
		if _, ok := d.Screenshot(); d.Status.Ended() && (ok || !d.Live) {
			closeStream(c)
			return nil
		}
		if d.Status.Ended() && grace == nil {
			grace = time.After(screenshotGrace)
		}
		select {
		case <-changed:
		case <-beat.C:
			sendHeartbeat(c)
		case <-grace:
			closeStream(c)
			return nil
		case <-ctx.Done():
			return nil
		}
	}
}
