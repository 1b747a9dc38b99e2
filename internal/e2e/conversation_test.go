package e2e

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/chromedp/chromedp"

	"rote/internal/assist/assistants"
	. "rote/internal/e2e/rig"
)

func TestEventsTickedOnTwoPagesReachTheCopilot(t *testing.T) {
	t.Parallel()
	rote := Start(t)
	var events []map[string]string
	for i := 1; i <= assistants.WindowSize+2; i++ {
		events = append(events, map[string]string{"sender_id": "pat", "event": "slot", "name": fmt.Sprint("slot_", i), "value": "set"})
	}
	id := Call[assistants.Import](t, rote.Client, http.MethodPost, "/trackers", events).Items[0].ID

	p := newPerson(t, rote.URL)
	p.becomesAdmin(rote.App.SetupLink)
	p.opens("/conversations/" + id)
	p.sees("State at the end")
	p.do("choosing an event by its row", chromedp.Click(`//*[@id="e3"]//*[@class="event-name"]`))
	p.sees("State after event 3", "The slot slot_3 was set")
	p.do("ticking it", chromedp.Click(`//*[@id="e3"]/input`))
	p.presses("Later")
	p.sees("201–202 of 202", "1 ticked")
	p.do("ticking another", chromedp.Click(`//*[@id="e202"]/input`))
	p.presses("Ask the copilot")
	p.sees("slot: slot_3", "slot: slot_202")
}
