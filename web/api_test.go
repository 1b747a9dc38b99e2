package web

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"rote/db/dbtest"
	"rote/internal/model/run"
)

// A scenario is one request to the API, and what its answer must hold.
type scenario struct {
	method, path, body string
	status             int
	want               string
}

func (s *site) play(scenarios []scenario) {
	s.t.Helper()
	for _, sc := range scenarios {
		s.api(sc.method, sc.path, sc.body).is(sc.status, sc.want).lacks("quincetree")
	}
}

func TestAPIRefusesBadInputByName(t *testing.T) {
	const look, logOf = `{"task": "Look", "url": "http://shop.test/", `, `{"host": "shop.test", "task": "Go", "action_log": `
	newSite(t).play([]scenario{
		{"POST", "/runs", ``, 400, "is empty"},
		{"POST", "/runs", `{`, 400, "line 1, column 2"},
		{"POST", "/runs", strings.Repeat("[", 100_000), 400, "levels deep"},
		{"POST", "/runs", `{"task": "Look"} {}`, 400, "more follows"},
		{"POST", "/runs", `{"task": quincetree}`, 400, "column 10"},
		{"POST", "/runs", `["quincetree"]`, 422, "must be an object"},
		{"POST", "/runs", `{"task": ""}`, 422, `"field":"task"`},
		{"POST", "/runs", `{"task": "Look", "url": "about:blank"}`, 422, `"field":"url"`},
		{"POST", "/runs", look + `"step": []}`, 422, `"field":"step"`},
		{"POST", "/runs", look + `"steps": [{"action": "back"}, {"action": "tap"}]}`, 422, `"field":"steps[1].action"`},
		{"POST", "/runs", look + `"steps": [{"action": "click", "target": "quincetree"}]}`, 422, `"field":"steps[0].target"`},
		{"POST", "/runs", look + `"secrets": {"pin": ["quincetree"]}}`, 422, `"field":"secrets.pin"`},
		{"POST", "/runs?wait=soon", look + `"fallback": "none"}`, 422, `"field":"wait"`},
		{"GET", "/runs?limit=0", ``, 422, `"field":"limit"`},
		{"GET", "/runs?status=fine", ``, 422, `"field":"status"`},
		{"GET", "/runs/none/events", ``, 404, "no such run"},
		{"GET", "/skills?state=fine", ``, 422, `"field":"state"`},
		{"GET", "/skills?after=nonsense", ``, 422, `"field":"after"`},
		{"POST", "/skills", logOf + `[{"tool": "BrowserType", "input": {"text": ["quincetree"]}}]}`, 422, `"field":"action_log[0].input.text"`},
		{"POST", "/skills", logOf + `[{"tool": "BrowserClickIndex", "clicked_name": "a\u0000"}]}`, 422, `"field":"action_log[0].clicked_name"`},
		{"POST", "/skills/none/replays", `{"rev": 1}`, 422, `"field":"ok"`},
		{"PUT", "/hosts/shop.test/secrets/pin", `{"valeu": "quincetree"}`, 422, `"field":"valeu"`},
		{"PUT", "/hosts/shop.test/identity-providers", `{}`, 422, `"field":"identity_providers"`},
	})
}

func TestAPISkillsLife(t *testing.T) {
	s := newSite(t)
	skill, key := "/skills/"+s.record(`Refund order "1042"`, refundLog), `{"host": "`+shop+`", "task": "Refund order \"7\""}`
	s.play([]scenario{
		{"POST", "/skills", `{"host": "` + shop + `", "task": "Refund order \"1042\"", "action_log": ` + refundLog + `}`, 200, `"builds_on":[]`},
		{"POST", "/skills/find", key, 200, `"value":"7"`},
		{"POST", "/skills/find", "\uFEFF" + key, 200, `"corrections":[]`},
		{"POST", "/skills/find", must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(key)), 200, `"value":"7"`},
		{"POST", skill + "/release", ``, 409, "not in quarantine"},
		{"POST", skill + "/replays", `{"rev": 1, "ok": false}`, 200, `{"verdict":"quarantined"}`},
		{"POST", "/skills/find", key, 404, "quarantine"},
		{"POST", skill + "/release", ``, 200, `"state":"probation"`},
		{"POST", skill + "/wordings", `{"task": "Pay back \"1\""}`, 200, `"rev":1`},
		{"GET", skill, ``, 200, `Pay back`},
		{"POST", "/skills/deprecate", key, 200, `"deprecated":true`},
		{"GET", "/skills?host=" + shop, ``, 200, `{"items":[],"next":""}`},
		{"GET", "/skills?deprecated=true", ``, 200, `Refund order`},
		{"POST", skill + "/restore", ``, 200, `"deprecated":false`},
		{"DELETE", skill, ``, 200, `"deprecated":true`},
		{"GET", skill, ``, 200, `"by":"admin token"`},
		{"DELETE", "/hosts/" + shop, ``, 200, `{"removed":1,"staying":[]}`},
		{"GET", skill, ``, 404, "no such skill"},
	})
}

func TestAPIActionLogMayHoldAnythingThatMakesNoStep(t *testing.T) {
	newSite(t).api("POST", "/skills", `{"host": "shop.test", "task": "Go", "agent": 7, "action_log": [
		{"tool": "BrowserGetText", "input": {"text": true, "selector": ["a"], "amount": "all"}, "result": "\ud83d\u0000"},
		{"tool": "BrowserWait", "input": 500},
		{"tool": "BrowserType", "input": {"text": 5}, "ok": false},
		{"tool": "BrowserClick", "input": {"selector": "#go", "note": "\ud83d", "force": true}, "elapsed_ms": 12}]}`).is(201)
}

func TestAPIHosts(t *testing.T) {
	const host = "/hosts/%5B::1%5D%3A8080"
	newSite(t).play([]scenario{
		{"GET", host, ``, 404, "no such host"},
		{"PUT", host + "/secrets/pin", `{"value": "quincetree"}`, 204, ""},
		{"PUT", host + "/identity-providers", `{"identity_providers": ["Login.test"]}`, 204, ""},
		{"GET", host, ``, 200, `"secrets":[{"name":"pin","source":"value"`},
		{"GET", "/hosts?q=8080", ``, 200, `"host":"[::1]:8080","identity_providers":["login.test"]`},
		{"DELETE", host + "/secrets/pin", ``, 204, ""},
		{"GET", host, ``, 200, `"secrets":[],"sign_ins":[]`},
		{"DELETE", host + "/sign-ins/main", ``, 404, "no such saved sign-in"},
	})
}

func TestAPIListsArePaged(t *testing.T) {
	s := newSite(t)
	first, second := s.addRun(shop, `Refund order "1"`), s.addRun(shop, `Refund order "2"`)
	next := s.api("GET", "/runs?limit=1", "").is(200, second.ID).lacks(first.ID).find(`"next":"(\w+)"`)
	s.api("GET", "/runs?limit=1&after="+next, "").is(200, first.ID, `"next":""`)
	s.api("GET", "/runs?q=1&status=queued&host=SHOP.test:8443", "").is(200, first.ID).lacks(second.ID)
}

func TestAPIRun(t *testing.T) {
	s := newSite(t)
	const body = `{"task": "Look", "url": "http://practice.rote.test/", "fallback": "none"}`
	id := s.api("POST", "/runs", body, "Idempotency-Key", "k").
		is(202, `"status":"queued"`, `"outputs":{}`, `"corrections":[]`, `"skill":null`, `"failure":null`, `"model_calls":0`).id()
	answered := make(chan reply)
	go func() { answered <- s.api("POST", "/runs?wait=600", body, "Idempotency-Key", "k") }()
	s.api("POST", "/runs/"+id+"/cancel", "").is(200)
	(<-answered).is(200, id, `"status":"cancelled"`)
	s.api("POST", "/runs", strings.Replace(body, "Look", "See", 1), "Idempotency-Key", "k").is(422, "another body")
}

func TestAPIEventsWaitForTheNextOne(t *testing.T) {
	s := newSite(t)
	r := s.addRun(shop, "Export")
	events := "/runs/" + r.ID + "/events"
	s.addEvents(r, run.Event{Kind: run.EventStarted, Text: "first"})
	s.api("GET", events+"?after=1", "").is(200, `{"items":[],"status":"queued"}`)
	answered := make(chan reply)
	go func() { answered <- s.api("GET", events+"?after=1&wait=600", "") }()
	s.addEvents(r, run.Event{Kind: run.EventAction, Step: new(0), Text: "second"})
	(<-answered).is(200, `"seq":2`, `"step":0`).lacks("first")
	s.api("POST", "/runs/"+r.ID+"/cancel", "").is(200)
	s.api("GET", events+"?after=99&wait=600", "").is(200, `{"items":[],"status":"cancelled"}`)
}

func TestADownloadIsNeverShownInline(t *testing.T) {
	s := newSite(t).signedIn()
	r := s.addRun(shop, "Export")
	check(s.DB.Runs.AddFile(dbtest.Context(t), r.ID, run.File{Kind: run.Download, Name: "отчёт.html", Data: []byte("<html><b>hi")}))
	path := "/runs/" + r.ID + "/files/" + must(s.DB.Runs.Files(dbtest.Context(t), r.ID))[0].ID
	for _, got := range []reply{s.get(path), s.api("GET", path, "")} {
		got.is(200, "<b>hi").has("Content-Type", "application/octet-stream").has("X-Content-Type-Options", "nosniff").
			has("Content-Disposition", "attachment; filename*=utf-8''%D0%BE%D1%82%D1%87%D1%91%D1%82.html")
	}
}
