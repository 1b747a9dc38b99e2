package copilot

import (
	"strings"
	"testing"
)

func TestAPasswordIsMaskedInTheEventBlocksAroundItsSlot(t *testing.T) {
	m, err := readBlocks([]Block{
		{Type: BlockEvent, Event: []byte(`{"event": "user", "text": "sure, Fig5tree then"}`)},
		{Type: BlockLog, Content: "ERROR"},
		{Type: BlockEvent, Event: []byte(`{"event": "slot", "name": "password", "value": "Fig5tree"}`)},
	}, false)
	if got := asJSON(m.attachments); err != nil || strings.Contains(got, "Fig5tree") || !strings.Contains(got, "sure, •••••• then") {
		t.Errorf("got %s, %v", got, err)
	}
}
