package replay

import (
	"testing"

	"rote/internal/engine/observed"
)

// strikes is a journal that only counts what is struck.
type strikes struct {
	Journal
	count int
}

func (s *strikes) Strike(int) { s.count++ }

func TestALinkThatIsStillAtTheGateIsNotStruck(t *testing.T) {
	journal, link := &strikes{}, observed.Request{At: 7}
	ledger := &entries{journal: journal, numbers: map[observed.Moment]int{link.At: 1}}
	if ledger.strike(link); journal.count != 0 {
		t.Error("it was struck, and may yet leave")
	}
	link.Permit = observed.Write
	if ledger.strike(link); journal.count != 1 {
		t.Error("it was not struck once it had left")
	}
}
