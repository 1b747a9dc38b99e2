package handlers

import (
	"time"

	"github.com/labstack/echo/v4"

	"rote/internal/automate/batches"
	"rote/views/batchview"
	"rote/views/ui"
)

// A batch can change many times a second. Its progress is sent at most once in progressPace,
// and its rows, which a person may be about to click, are loaded again at most once in rowsPace.
const (
	progressPace = 300 * time.Millisecond
	rowsPace     = 2 * time.Second
)

// Stream sends a batch's whole progress on connecting and as it changes, and a close event once it has stopped.
func (h Batches) Stream(c echo.Context) error {
	ctx := c.Request().Context()
	changed, stop := h.Batches.Watch(c.Param("id"))
	defer stop()
	var sent, listed time.Time
	for listedAt := time.Now(); ; {
		batch, err := h.Batches.Get(ctx, c.Param("id"))
		if err != nil {
			return err
		}
		if batch.UpdatedAt.Equal(sent) && batches.Busy(batch) {
			sendHeartbeat(c)
		} else {
			sent = batch.UpdatedAt
			if err := sendPart(c, ui.SnapshotEvent, batchview.BatchProgress(batch)); err != nil {
				return err
			}
		}
		if !batches.Busy(batch) {
			sendEvent(c, batchview.BatchRowsEvent, "changed")
			closeStream(c)
			return nil
		}
		if !sent.Equal(listed) && time.Since(listedAt) >= rowsPace {
			listed, listedAt = sent, time.Now()
			sendEvent(c, batchview.BatchRowsEvent, "changed")
		}
		select {
		case <-changed:
			time.Sleep(progressPace)
		case <-time.After(rowsPace):
		case <-ctx.Done():
			return nil
		}
	}
}
