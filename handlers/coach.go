package handlers

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"rote/internal/automate/runner"
	"rote/internal/model/run"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
	"rote/views/coachview"
	"rote/views/ui"
)

const (
	// lookInterval is how often a stream says that somebody is still looking.
	lookInterval = 3 * time.Second
	// turnWait is how long a plain form waits for the run's next turn, so that the page that follows shows it.
	turnWait = 15 * time.Second
)

// Coach serves the live page of a run that waits for a person.
type Coach struct {
	Runner *runner.Runner
}

// Start tries a run's call again, under a coach.
func (h Coach) Start(c echo.Context) error {
	return tryAgain(c, h.Runner, c.Param("id"), run.Retry{Coach: true}, "")
}

// Show renders the live page. A run that has ended has none.
func (h Coach) Show(c echo.Context) error { return h.show(c, http.StatusOK, "") }

func (h Coach) show(c echo.Context, status int, refusal string) error {
	d, err := h.load(c.Request().Context(), c.Param("id"))
	if err != nil {
		return err
	}
	if d.Run.Status.Ended() || d.Run.AsksOutcome {
		return Redirect(c, ui.RunPath(d.Run.ID))
	}
	d.Refusal = refusal
	return render(c, status, coachview.Coach(d))
}

func (h Coach) load(ctx context.Context, id string) (d coachview.CoachData, err error) {
	if d.Run, err = h.Runner.Get(ctx, id); err != nil {
		return d, err
	}
	if d.ShownScene, err = h.Runner.Scene(ctx, id); fault.Is(err, fault.KindNotFound) { // it has yet to wait
		d.NoWorker = d.Run.Status == run.Queued && h.Runner.Stalled(ctx)
		return d, nil
	}
	return d, err
}

// Picture sends the live page as it now looks.
func (h Coach) Picture(c echo.Context) error {
	picture, err := h.Runner.Picture(c.Request().Context(), c.Param("id"))
	if err != nil {
		return err
	}
	return c.Blob(http.StatusOK, "image/jpeg", picture)
}

// Move answers a turn. With htmx, the stream shows what comes of it.
func (h Coach) Move(c echo.Context) error {
	number := func(name string) float64 {
		n, _ := strconv.ParseFloat(posted(c, name), 64) // the move's own check refuses a zero that matters
		return n
	}
	ctx, id := c.Request().Context(), c.Param("id")
	move := run.Move{
		Turn: int(number("turn")), Kind: run.MoveKind(posted(c, "move")), Tool: run.Tool(posted(c, "tool")), Ref: posted(c, "ref"),
		X: number("x"), Y: number("y"), Value: strings.ReplaceAll(posted(c, "value"), "\r\n", "\n"), Name: posted(c, "name"), Number: number("number"),
		All: posted(c, "all") == "true", Links: posted(c, "links") == "true", Optional: posted(c, "optional") == "true",
	}
	move.Type, move.Value = skill.InputType(posted(c, "type")), cmp.Or(posted(c, "offer"), move.Value)
	if meant := posted(c, "meant"); meant != "" {
		move.Meant = new(meant == "true")
	}
	if shown := number("shown"); shown > 0 {
		move.Shown = time.UnixMilli(int64(shown))
	}
	err := h.Runner.Move(ctx, id, move, actor(c))
	if fault.Is(err, fault.KindConflict) && !fromHTMX(c) {
		return h.showRefusal(c, move, err)
	}
	if err != nil {
		return err
	}
	if fromHTMX(c) {
		return c.NoContent(http.StatusNoContent)
	}
	_, err = h.Runner.Settle(ctx, id, move.Turn, turnWait)
	return proceed(c, err, ui.CoachPath(id))
}

// showRefusal answers a plain form whose move did not count with the run as it stands. In a double click, this is the only
// answer that the browser shows, so it waits for what comes of the first click.
func (h Coach) showRefusal(c echo.Context, move run.Move, refusal error) error {
	ctx, id := c.Request().Context(), c.Param("id")
	scene, err := h.Runner.Scene(ctx, id)
	if err == nil && !scene.Open {
		if _, err := h.Runner.Settle(ctx, id, move.Turn, turnWait); err != nil {
			return err
		}
	}
	return h.show(c, http.StatusConflict, refusal.Error())
}

// Stream sends each part of the page when it changes, so that a new picture does not disturb what is being typed.
// ?turn= is the turn that the page already shows.
func (h Coach) Stream(c echo.Context) error {
	ctx, id := c.Request().Context(), c.Param("id")
	sceneChanged, stopScene := h.Runner.WatchScene(id)
	defer stopScene()
	runChanged, stopRun := h.Runner.Watch(id)
	defer stopRun()
	sent := map[string]string{}
	for {
		d, err := h.load(ctx, id)
		if err != nil {
			return err
		}
		if d.Run.Status.Ended() {
			closeStream(c)
			return nil
		}
		for _, part := range coachview.CoachParts(d) {
			if _, known := sent[part.Event]; !known && part.PerTurn && fmt.Sprint(d.Turn) == c.QueryParam("turn") {
				sent[part.Event] = part.State
			}
			if state, known := sent[part.Event]; known && state == part.State {
				continue
			}
			if err := sendPart(c, part.Event, part.Body); err != nil {
				return err
			}
			sent[part.Event] = part.State
		}
		select {
		case <-sceneChanged:
		case <-runChanged:
		case <-time.After(lookInterval):
			sendHeartbeat(c)
		case <-ctx.Done():
			return nil
		}
	}
}
