package fault_test

import (
	"errors"
	"fmt"
	"io"
	"testing"

	"rote/internal/platform/fault"
)

func TestFaults(t *testing.T) {
	for _, c := range []struct {
		err  error
		text string
		kind fault.Kind
	}{
		{fault.NotFound("No %s.", "skill"), "No skill.", fault.KindNotFound},
		{fmt.Errorf("saving: %w", fault.New(fault.KindConflict, "taken")), "saving: taken", fault.KindConflict},
		{fault.Under("steps[1]", fault.Under("target", fault.Invalid("css", "is 100%% wrong"))), "steps[1].target.css: is 100% wrong", fault.KindInvalid},
		{fault.Under("target", fault.Invalid("", "is empty")), "target: is empty", fault.KindInvalid},
	} {
		if c.err.Error() != c.text || !fault.Is(c.err, c.kind) || fault.Is(c.err, fault.KindForbidden) {
			t.Errorf("got %q, want %q of kind %s", c.err, c.text, c.kind)
		}
	}
	if fault.Under("x", nil) != nil || !errors.Is(fault.Under("x", io.EOF), io.EOF) || fault.Is(io.EOF, fault.KindInvalid) {
		t.Error("other errors must pass through, and be of no kind")
	}
}
