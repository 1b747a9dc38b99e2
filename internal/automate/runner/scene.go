package runner

import (
	"cmp"
	"context"
	"time"

	"rote/db"
	"rote/internal/model/paging"
	"rote/internal/model/run"
	"rote/internal/platform/fault"
)

var (
	errMovedOn = fault.New(fault.KindConflict, "The run has moved on since that was shown, so this move did nothing. An earlier one, yours or another person's, has answered it.")
	errNoTurn  = fault.New(fault.KindConflict, "This move names no turn, so it did nothing. Send the turn of the scene that it answers.")
	errTooSoon = fault.New(fault.KindConflict, "This step had only just appeared, so the move did nothing. Look at the step, and then decide.")

	errNotWarned = fault.New(fault.KindConflict, "This run's skill has been deprecated since the run began, so the move did nothing. Stop the run, or make the move again to go on all the same.")
)

// Scene returns what a run shows to a person, and notes that somebody is looking.
func (r *Runner) Scene(ctx context.Context, id string) (run.ShownScene, error) {
	scene, err := r.store.Scenes.Get(ctx, id)
	if err != nil {
		return scene, err
	}
	return scene, r.store.Scenes.Watch(ctx, id, scene.SkillDeprecated)
}

// Picture returns a waiting run's page as a JPEG, with secrets covered.
func (r *Runner) Picture(ctx context.Context, id string) ([]byte, error) {
	return r.store.Scenes.Picture(ctx, id)
}

// WatchScene is Watch for a run's scene.
func (r *Runner) WatchScene(id string) (changed <-chan struct{}, stop func()) {
	return r.options.Process.Signal(db.SceneChannel, id)
}

// Move answers one turn of a waiting run. A turn takes one move, so of two that come at once, the second is a conflict.
func (r *Runner) Move(ctx context.Context, id string, move run.Move, by string) error {
	scene, err := r.store.Scenes.Get(ctx, id)
	if err != nil {
		return err
	}
	switch {
	case move.Turn == 0:
		return errNoTurn
	case !scene.Open || scene.Turn != move.Turn:
		return errMovedOn
	case move.TooSoon(scene.ReadAt):
		return errTooSoon
	}
	if err := move.Check(scene.Scene); err != nil {
		return err
	}
	if scene.NeedsWarning(move.Kind) {
		return cmp.Or(r.store.Scenes.Watch(ctx, id, true), errNotWarned)
	}
	if made, err := r.store.Scenes.MakeMove(ctx, id, run.MadeMove{Move: move, By: by}); made || err != nil {
		return err
	}
	return errMovedOn
}

// Settle returns a run once it has ended or waits at a later turn, or as it stands after the longest wait.
func (r *Runner) Settle(ctx context.Context, id string, turn int, longest time.Duration) (run.Run, error) {
	return r.await(ctx, db.RunChannel, id, longest, func() bool {
		scene, _ := r.store.Scenes.Get(ctx, id) // a run that has not waited yet has none
		return scene.Turn > turn
	})
}

// WaitingRun is a run with what it waits for.
type WaitingRun struct {
	Run   run.Run
	Scene run.ShownScene
}

// Waiting lists the newest runs that wait for a person. It does not count as looking at them.
func (r *Runner) Waiting(ctx context.Context, limit int) (paging.Page[WaitingRun], error) {
	runs, err := r.store.Runs.List(ctx, db.RunFilter{Status: run.Waiting, Limit: limit})
	waiting := paging.Page[WaitingRun]{Next: runs.Next}
	for _, one := range runs.Items {
		if one.AsksOutcome { // it has no page yet, and so no scene
			waiting.Items = append(waiting.Items, WaitingRun{Run: one})
			continue
		}
		scene, err := r.store.Scenes.Get(ctx, one.ID)
		if fault.Is(err, fault.KindNotFound) { // it has just ended
			continue
		}
		if err != nil {
			return waiting, err
		}
		waiting.Items = append(waiting.Items, WaitingRun{Run: one, Scene: scene})
	}
	return waiting, err
}
