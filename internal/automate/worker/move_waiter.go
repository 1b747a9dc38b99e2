package worker

import (
	"cmp"
	"context"
	"reflect"
	"time"

	"rote/db"
	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/model/webhook"
	"rote/internal/platform/fault"
)

const (
	// MaxWaiting is how many runs that have waited for a person one process holds. Each keeps its page open.
	MaxWaiting = 32
	// A watched page is looked at this often, and less often while it stays the same.
	quickestLook, slowestLook = 150 * time.Millisecond, time.Second
)

// moveWaiter has a run wait for a person. It speaks through the database, so that any server can show the run.
type moveWaiter struct {
	worker      *Worker
	runID, host string
	run         waitingRun
	journal     *journal
	clock       *clock
	freeWorker  func()
	// pageErr says whether the run's page has been lost.
	pageErr func() error

	turn int
	need run.Need
	// counted is set once the run counts among those that have waited.
	counted bool
}

var needWords = map[run.Need]say.Own{
	run.NeedsTeaching: "Waiting for a person to teach the task.",
	run.NeedsReview:   "Waiting for a coach to review each step.",
	run.NeedsHelp:     "Waiting for a coach to mend the step.",
	run.NeedsConsent:  "Waiting for a person to approve the write.",
	run.NeedsValue:    "Waiting for a person to type a value.",
}

var errEndedElsewhere = run.Fail(run.WasInterrupted, "The run was ended while it waited for a person.")

// Await implements coach.MoveSource. The time that it takes does not count against the run.
func (m *moveWaiter) Await(ctx context.Context, draw func(context.Context) (run.Scene, []byte)) (run.Move, string, error) {
	if err := m.run.checkAccess(ctx); err != nil {
		return run.Move{}, "", err
	}
	if err := m.countAsWaiting(); err != nil {
		return run.Move{}, "", err
	}
	defer m.clock.pause()()
	m.turn++
	until := time.Now().Add(m.worker.options.CoachTimeout)
	move, err := m.listen(ctx, until, func(ctx context.Context) (run.Scene, []byte) {
		scene, picture := draw(ctx)
		scene.Turn, scene.Until = m.turn, until
		return scene, picture
	})
	if fault.Is(err, fault.KindNotFound) { // a run's scene goes when the run ends
		m.worker.options.Log.Warn("a waiting run was ended by another process", "run", m.runID)
		return run.Move{}, "", errEndedElsewhere
	}
	if err != nil {
		return run.Move{}, "", err
	}
	if m.need.IsHelp() {
		if err := m.worker.store.Runs.MarkHelped(ctx, m.runID); err != nil {
			return run.Move{}, "", err
		}
	}
	return move.Move, move.By, m.worker.store.Scenes.SetWaiting(ctx, m.runID, false)
}

// countAsWaiting gives the run's worker back, so that runs which wait cannot starve the others.
func (m *moveWaiter) countAsWaiting() error {
	if m.counted {
		return nil
	}
	select {
	case m.worker.waitingRuns <- struct{}{}:
		m.counted = true
		m.freeWorker()
		return nil
	default:
		return run.Fail(run.NoCoach, "The run needs a person, and %d others are already waiting for one.", MaxWaiting)
	}
}

func (m *moveWaiter) stopCounting() {
	if m.counted {
		<-m.worker.waitingRuns
	}
}

func (m *moveWaiter) listen(ctx context.Context, until time.Time, draw func(context.Context) (run.Scene, []byte)) (*run.MadeMove, error) {
	moved, stop := m.worker.options.Process.Signal(db.MoveChannel, m.runID)
	defer stop()
	shown, picture := draw(ctx)
	if err := m.open(ctx, shown, picture); err != nil {
		return nil, err
	}
	for pause := quickestLook; ; {
		select {
		case <-moved:
		case <-time.After(min(pause, time.Until(until))): // a notification can be lost
		case <-m.worker.stopping:
			return nil, run.Fail(run.WasInterrupted, "Rote stopped while the run was waiting for a person.")
		case <-ctx.Done():
			return nil, ctx.Err()
		}
		move, watched, err := m.worker.store.Scenes.TakeMove(ctx, m.runID)
		// Access is read after the move, so that no move which was made after its loss is obeyed.
		if err = cmp.Or(err, m.pageErr(), m.run.checkAccess(ctx)); move != nil || err != nil {
			return move, err
		}
		if time.Now().After(until) {
			return nil, run.Fail(run.NoCoach, "The run waited %s for a person, and nobody came.", m.worker.options.CoachTimeout)
		}
		pause = min(2*pause, slowestLook)
		if !watched {
			continue
		}
		if scene, picture := draw(ctx); picture != nil || !reflect.DeepEqual(scene, shown) {
			if _, err := m.worker.store.Scenes.Show(ctx, m.runID, scene, picture); err != nil {
				return nil, err
			}
			shown, pause = scene, quickestLook
		}
	}
}

// open begins a turn. Webhooks are told only if nobody is looking already.
func (m *moveWaiter) open(ctx context.Context, scene run.Scene, picture []byte) error {
	if scene.Need != m.need || scene.Need == run.NeedsConsent || scene.Need == run.NeedsValue {
		m.journal.Add(run.RawEvent{Kind: run.EventWaiting, Name: string(scene.Need), Text: say.Textf("%s", needWords[scene.Need])})
	}
	m.need = scene.Need
	if m.journal.Commit(ctx) != nil {
		return run.Fail(run.WasInterrupted, "%s", errUnrecorded.Fact())
	}
	return m.worker.store.Tx(ctx, func(q *db.Queries) error {
		if err := q.Scenes.SetWaiting(ctx, m.runID, true); err != nil {
			return err
		}
		if err := q.Scenes.SetSkill(ctx, m.runID, m.run.replayed()); err != nil {
			return err
		}
		if watched, err := q.Scenes.Show(ctx, m.runID, scene, picture); watched || err != nil {
			return err
		}
		return q.Webhooks.Announce(ctx, webhook.Notice{Kind: webhook.RunWaiting, Host: m.host, ID: m.runID})
	})
}
