package replay

import (
	"testing"
	"time"

	"rote/internal/engine/observed"
)

func TestTeachingWaitsForAPageThatIsStillDrawing(t *testing.T) {
	for name, c := range map[string]struct {
		// counts are those of the page's texts, a quarter of a second apart. It had one when the step before ended.
		counts []int
		want   int
	}{
		"a page that is as it was": {[]int{1}, 0},
		"a page that has grown":    {[]int{5, 5, 9, 9, 9, 9}, 5},
	} {
		d, got := drawing{texts: 1}, -1
		for i, count := range c.counts {
			page := observed.Snapshot{Texts: make([]observed.Text, count)}
			if got < 0 && d.await(page, false, time.Unix(1e9, 0).Add(time.Duration(i)*250*time.Millisecond)) == nil {
				got = i
			}
		}
		if got != c.want {
			t.Errorf("%s: teaching went on at look %d, want %d", name, got, c.want)
		}
	}
}
