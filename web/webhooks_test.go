package web

import (
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"

	"rote/db/dbtest"
	"rote/internal/access/auth"
)

func TestWebhookPages(t *testing.T) {
	const list = "/settings/webhooks"
	s := newSite(t)
	ada := s.as("ada", auth.Admin)
	var working atomic.Bool
	receiver := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		if !working.Load() {
			http.Error(w, "quincetree", http.StatusBadGateway)
		}
	}))
	defer receiver.Close()

	s.as("bob", auth.Builder).get(list).is(403)
	ada.get(list).is(200, "No webhooks yet")
	ada.submit(list, list, url.Values{"url": {"example.com/hook"}, "name": {"<Pager>"}, "events": {"run.failed"}}).
		is(422, "must be an http or https address", `value="&lt;Pager&gt;"`, `value="run.failed" checked`).lacks(`value="run.waiting" checked`)
	ada.submit(list, list, url.Values{"url": {receiver.URL}}).is(422, "at least one event")
	made := ada.submit(list, list, url.Values{"url": {receiver.URL + "/quincetree"}, "name": {"<Pager>"}, "events": {"run.failed"}}).is(200, "Nothing sent yet")
	secret, page := made.find(`(whsec_[^<]+)`), made.find(`href="(/settings/webhooks/\w+)"`)
	ada.get(page).is(200, "&lt;Pager&gt;", "No deliveries yet").lacks(secret, "quincetree")

	delivery := ada.submit(page, page+"/test", url.Values{}).is(303).header.Get("Location")
	ada.get(delivery).is(200, "502 Bad Gateway", "webhook.test").lacks("quincetree")
	ada.get(list).is(200, "Failing")
	working.Store(true)
	ada.submit(delivery, delivery+"/redeliver", url.Values{}).leadsTo(delivery)
	ada.get(page+"?state=delivered").is(200, "Working", delivery)
	ada.get(page+"?state=failed").is(200, "Nothing matches")

	ada.submit(page, page, url.Values{"name": {"Chat"}, "events": {"batch.finished"}}).leadsTo(page)
	ada.submit(page, page+"/switch", url.Values{"enabled": {"false"}}).leadsTo(page)
	ada.submit(page, page+"/secret", url.Values{}).is(200, "whsec_", "Chat", "This webhook is off", receiver.URL+" · Batch finished").lacks(secret)
	ada.submit(page, page+"/delete", url.Values{}).leadsTo(list)
	ada.get(delivery).is(404)
	if log := s.log.String(); strings.Contains(log, "quincetree") || strings.Contains(log, "whsec_") {
		t.Errorf("the log has the address or the secret: %s", log)
	}
}

func TestAPIWebhooks(t *testing.T) {
	s := newSite(t)
	bodies := make(chan string, 3)
	receiver := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { bodies <- string(must(io.ReadAll(r.Body))) }))
	defer receiver.Close()
	dbtest.Work(t, dbtest.Join(t, s.DB), s.Webhooks.DeliveryJob())

	address := `"url": "` + receiver.URL + `/quincetree"`
	hook := "/webhooks/" + s.api("POST", "/webhooks", `{`+address+`}`).is(201, `"secret":"whsec_`).id()
	skill := s.record(`Refund order "1042"`, refundLog)
	s.api("POST", "/skills/"+skill+"/replays", `{"rev": 1, "ok": false}`).is(200, "quarantined")
	if body := <-bodies; !strings.Contains(body, `"type":"skill.quarantined"`) || !strings.Contains(body, "/skills/"+skill) {
		t.Errorf("the receiver got %s", body)
	}
	delivery := s.api("GET", hook+"/deliveries?q="+skill, "").is(200, shop).id()
	s.api("GET", hook, "").is(200, receiver.URL).lacks("whsec_")
	s.play([]scenario{
		{"POST", "/webhooks", `{` + address + `}`, 422, `"field":"name"`},
		{"POST", "/webhooks", `{"url": "ftp://example.com/quincetree"}`, 422, `"field":"url"`},
		{"POST", "/webhooks", `{"url": "https://example.com:99999/quincetree"}`, 422, "port"},
		{"PUT", hook, `{"events": ["run.succeeded"]}`, 422, `"field":"events"`},
		{"PUT", hook, `{"events": ["run.failed", "run.waiting", "run.failed"]}`, 200, `"events":["run.waiting","run.failed"]`},
		{"GET", "/webhooks", ``, 200, `"enabled":true`},
		{"GET", hook + "/deliveries?state=lost", ``, 422, `"field":"state"`},
		{"POST", hook + "/deliveries/" + delivery + "/redeliver", ``, 200, `"state":"delivered"`},
		{"POST", hook + "/secret", ``, 200, `"secret":"whsec_`},
		{"DELETE", "/hosts/" + shop, ``, 200, `"removed":1`},
		{"GET", hook + "/deliveries", ``, 200, `"items":[]`},
		{"POST", hook + "/test", ``, 200, `"status":200`},
		{"DELETE", hook, ``, 204, ""},
		{"POST", hook + "/test", ``, 404, "no such webhook"},
	})
}
