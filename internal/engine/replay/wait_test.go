package replay

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"rote/internal/model/run"
)

// Some calls to the page give a default in place of an error, so a check may pass although the page never answered it.
func TestACheckThatThePageNeverAnsweredDoesNotPass(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w, a := &waiter{stepTimeout: time.Second}, &attempt{}
		err := w.until(t.Context(), a, func(ctx context.Context, _ bool) error {
			<-ctx.Done()
			return nil
		})
		if failure := run.AsFailure(err); failure == nil || failure.Reason != run.SiteUnreachable || !a.Hung {
			t.Errorf("got %v, and hung is %t", err, a.Hung)
		}
	})
}
