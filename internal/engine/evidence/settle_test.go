package evidence

import (
	"testing"
	"time"

	"rote/internal/engine/observed"
)

func TestTeachingEndsWhenThePageIsQuiet(t *testing.T) {
	const ms = time.Millisecond
	until := func(end time.Duration, timers observed.Timers) func(time.Duration) observed.Timers {
		return func(now time.Duration) observed.Timers {
			if now < end {
				return timers
			}
			return observed.Timers{}
		}
	}
	for name, c := range map[string]struct {
		activity observed.Activity
		timers   func(time.Duration) observed.Timers
		// pace is the time between two looks.
		pace, want time.Duration
	}{
		"nothing is pending":               {saved(200), until(0, observed.Timers{}), 100 * ms, 300 * ms},
		"a short timer":                    {saved(200), until(900*ms, observed.Timers{Short: 1}), 100 * ms, 1000 * ms},
		"timers for ever":                  {saved(200), until(time.Hour, observed.Timers{Short: 1}), 100 * ms, 2600 * ms},
		"a busy machine gets its looks":    {saved(200), until(6000*ms, observed.Timers{Short: 1}), 2000 * ms, 8000 * ms},
		"a toast's timer after the write":  {saved(200), until(4000*ms, observed.Timers{Long: 1}), 100 * ms, 300 * ms},
		"a long timer before any write":    {observed.Activity{}, until(4000*ms, observed.Timers{Long: 1}), 100 * ms, 4100 * ms},
		"polling after a write was queued": {saved(202), until(12000*ms, observed.Timers{Repeating: 1}), 100 * ms, 12100 * ms},
	} {
		j := judgeFor("Kim")
		end := j.Settling(click(j, nil), 0)
		end.Demonstrated = true
		now := c.pace
		for !end.Settled(Look{Timers: c.timers(now), Page: page(notice("Saved")), Activity: c.activity, Now: now}) {
			now += c.pace
		}
		if now != c.want {
			t.Errorf("%s: it ended after %s, want %s", name, now, c.want)
		}
	}
}

func TestATickerIsNoSign(t *testing.T) {
	j := judgeFor("Kim")
	step := click(j, nil)
	step.Before = page(plain("Rain"))
	end, news := j.Settling(step, 0), []string{"Rain", "Sun", "Snow", "Wind", "Fog", "Hail"}
	for now := time.Duration(0); ; now += 100 * time.Millisecond {
		if end.Settled(Look{Page: page(notice("Saved"), plain(news[(now/(700*time.Millisecond)+1)%6])), Activity: saved(200), Now: now}) {
			break
		}
	}
	e, err := j.Learn(*step, Lesson{End: end, Activity: saved(200)})
	if err != nil || len(e.Signs.All) != 1 || e.Signs.All[0].Text != "Saved" {
		t.Errorf("it learned %+v (%v)", e.Signs, err)
	}
}
