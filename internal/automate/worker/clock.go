package worker

import (
	"time"
)

// clock measures a run's working time, which leaves out its waits for people, and ends a run that takes too long.
type clock struct {
	began         time.Time
	limit, paused time.Duration
	timer         *time.Timer
}

func startClock(limit time.Duration, expire func()) *clock {
	return &clock{began: time.Now(), limit: limit, timer: time.AfterFunc(limit, expire)}
}

func (c *clock) worked() time.Duration { return time.Since(c.began) - c.paused }

// pause stops the clock until resume is called.
func (c *clock) pause() (resume func()) {
	since := time.Now()
	c.timer.Stop()
	return func() {
		c.paused += time.Since(since)
		c.timer.Reset(c.limit - c.worked())
	}
}

func (c *clock) stop() { c.timer.Stop() }
