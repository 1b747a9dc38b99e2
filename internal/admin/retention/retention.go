// Package retention deletes runs and screenshots once they are older than the settings allow.
package retention

import (
	"context"
	"fmt"
	"log/slog"
	"time"

	"rote/db"
)

const (
	interval = 10 * time.Minute
	// portion bounds one transaction, so that a first sweep over years of runs holds nothing up for long.
	portion = 200
	maxDays = 36500
)

// Settings say for how many days things are kept. 0 is for ever.
type Settings struct {
	RunDays, ScreenshotDays int
}

// Check refuses a number of days that cannot be meant.
func (s Settings) Check() error {
	if min(s.RunDays, s.ScreenshotDays) < 0 || max(s.RunDays, s.ScreenshotDays) > maxDays {
		return fmt.Errorf("ROTE_KEEP_RUNS_DAYS and ROTE_KEEP_SCREENSHOTS_DAYS must be from 1 to %d, or 0 for no limit", maxDays)
	}
	return nil
}

// Sweeper applies the settings. Several may work on one database.
type Sweeper struct {
	store    *db.DB
	settings Settings
	log      *slog.Logger
}

// New returns a Sweeper.
func New(store *db.DB, settings Settings, log *slog.Logger) *Sweeper {
	return &Sweeper{store: store, settings: settings, log: log}
}

// Job sweeps at the start and then at intervals. Each process applies its own settings, so the shortest wins.
func (s *Sweeper) Job() db.Job {
	return db.Job{
		Name: "apply retention", Every: interval, PerProcess: true,
		Work: func(ctx context.Context, _ string) error { return s.Sweep(ctx, time.Now()) },
	}
}

// Sweep deletes what is too old at a given time. It may stop early where another process is deleting the same.
func (s *Sweeper) Sweep(ctx context.Context, now time.Time) error {
	retire := func(days int, some func(context.Context, time.Time, int) (int64, error)) (all int64, err error) {
		for more := days > 0; more; {
			var deleted int64
			deleted, err = some(ctx, now.UTC().AddDate(0, 0, -days), portion)
			all, more = all+deleted, err == nil && deleted > 0
		}
		return all, err
	}
	if err := s.store.Calls.RetireCheckpoints(ctx); err != nil {
		return err
	}
	runs, err := retire(s.settings.RunDays, s.store.RetireRuns)
	if err != nil {
		return err
	}
	screenshots, err := retire(s.settings.ScreenshotDays, s.store.Runs.RetireScreenshots)
	if runs+screenshots > 0 {
		s.log.Info("deleted what was past its retention", "runs", runs, "screenshots", screenshots)
	}
	return err
}
