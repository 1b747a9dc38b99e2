package e2e

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"rote/db/dbtest"
	"rote/internal/app"
	"rote/internal/automate/webhooks"
	. "rote/internal/e2e/rig"
	"rote/internal/model/run"
	"rote/internal/model/skill"
	"rote/internal/model/webhook"
)

// The site and the receiver are reached only because an admin has allowed them, after Rote started.
func TestAWebhookHearsOfARunThatWaits(t *testing.T) {
	t.Parallel()
	heard := make(chan webhooks.Message, 8)
	receiver := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		var message webhooks.Message
		_ = json.NewDecoder(r.Body).Decode(&message)
		heard <- message
	}))
	defer receiver.Close()
	rote := Start(t, func(c *app.Config) { c.AllowHosts = nil })
	Must(dbtest.Open(t, rote.Config.DatabaseURL, rote.Config.Key).AllowedHosts.Add(t.Context(), "127.0.0.1", "ada"))
	Call[webhooks.Webhook](t, rote.Client, http.MethodPost, "/webhooks", args{"name": "Pager", "url": receiver.URL, "events": []webhook.NoticeKind{webhook.RunWaiting}})
	site, taught := teachPart(t, rote)
	Call[skill.Skill](t, rote.Client, http.MethodPost, "/skills/"+taught.Skill.ID+"/approval", args{"approve_writes": true})
	waiting := Call[run.Run](t, rote.Client, http.MethodPost, "/runs", run.Request{Task: `Add part "nut"`, Host: site.Host})
	select {
	case message := <-heard:
		if message.Type != webhook.RunWaiting || message.Data.ID != waiting.ID {
			t.Errorf("heard %+v", message)
		}
	case <-time.After(time.Minute):
		t.Fatal("the receiver heard nothing")
	}
	if got := Call[run.Run](t, rote.Client, http.MethodPost, "/runs/"+waiting.ID+"/cancel", nil); got.MayHaveWritten() {
		t.Errorf("the waiting run wrote: %+v", got)
	}
}
