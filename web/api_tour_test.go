package web

import (
	"archive/zip"
	"bytes"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"rote/db/dbtest"
	"rote/internal/access/auth"
	"rote/internal/assist/copilot"
	"rote/internal/model/host"
	"rote/internal/model/run"
	"rote/internal/platform/llm/llmtest"
)

// These tours call the routes whose rules are tested elsewhere, so that their replies are held to the OpenAPI document too.

func TestAPITourOfRunsAndBatches(t *testing.T) {
	s := newSite(t)
	id := s.record(`Refund order "1042"`, refundLog)
	skill, hostName := "/skills/"+id, "/hosts/"+shop
	started := s.api("POST", skill+"/runs", `{"inputs": {"order": 7}}`).is(202, `Refund order \"7\"`).id()
	must(s.DB.Scenes.Show(dbtest.Context(t), started, run.Scene{Turn: 1, Need: run.NeedsReview, Moves: []run.MoveKind{run.Approve}}, []byte("picture")))
	check(s.DB.SignIns.Save(dbtest.Context(t), shop, "main", []byte("{}"), host.Renewal{}))
	s.as("bob", auth.Builder)
	batch := "/batches/" + s.api("POST", "/batches?skill="+id, "Order\n1\n1\n").is(201).id()
	s.play([]scenario{
		{"GET", skill + "/inputs", ``, 200, `"name":"order"`},
		{"POST", skill + "/runs", `{"inputs": {}}`, 422, `"field":"inputs.order"`},
		{"GET", "/runs/" + started + "/scene", ``, 200, `"moves":["approve"]`},
		{"GET", "/runs/" + started + "/scene/picture", ``, 200, "picture"},
		{"POST", "/runs/" + started + "/moves", `{"turn": 1, "move": "approve"}`, 200, started},
		{"POST", "/runs/" + started + "/cancel", ``, 200, `"status":"cancelled"`},
		{"POST", "/runs/" + started + "/feedback", `{"verdict": "correct"}`, 200, `"correction":null`},
		{"GET", "/runs/" + started + "/feedback", ``, 200, `"verdict":"correct"`},
		{"POST", "/erasure/preview", `{"value": "refund ORDER"}`, 200, `"runs":1`},
		{"POST", "/erasure", `{"value": "x"}`, 422, `"field":"value"`},
		{"POST", "/erasure", `{"value": "Ref"}`, 200, `"runs":0`},
		{"PUT", hostName + "/batch-limit", `{"limit": 3}`, 200, `{"limit":3}`},
		{"GET", hostName + "/batch-limit", ``, 200, `{"limit":3}`},
		{"PUT", batch + "/plan", `{"columns": {"order": 1}}`, 200, `"status":"draft"`},
		{"POST", batch + "/rehearse", `{}`, 202, `Refund order \"1\"`},
		{"POST", batch + "/start", ``, 200, `"status":"running"`},
		{"POST", batch + "/pause", ``, 200, `"status":"paused"`},
		{"POST", batch + "/decide", `{"action": "skip", "rows": [3]}`, 200, `"skipped":1`},
		{"POST", batch + "/resume", ``, 200, `"status":"running"`},
		{"POST", batch + "/cancel", ``, 200, `"status":"cancelled"`},
		{"DELETE", batch, ``, 204, ""},
		{"POST", skill + "/approval", `{"approve_writes": true}`, 200, `"approve_writes":true`},
		{"POST", "/skills/import", s.api("GET", "/skills/export", "").body, 200, shop},
		{"DELETE", hostName + "/sign-ins/main", ``, 204, ""},
		{"POST", "/people/bob/reset", ``, 200, "/join"},
	})
}

func TestAPITourOfPacks(t *testing.T) {
	s := newSite(t)
	id := s.api("POST", "/packs", `{"name": "Shop"}`).is(201).id()
	fix := s.api("POST", "/corrections", `{"pack_id": "`+id+`", "host": "shop.test", "action_type": "click",
		"original_target": {"css": "#a"}, "corrected_target": {"css": "#b"}}`).is(201).id()
	s.play([]scenario{
		{"PATCH", "/packs/" + id, `{"tags": ["checkout"]}`, 200, `"tags":["checkout"]`},
		{"GET", "/packs/" + id, ``, 200, `"name":"Shop"`},
		{"GET", "/packs/" + id + "/export", ``, 200, "#b"},
		{"GET", "/packs/" + id + "/export?format=yaml", ``, 200, "name: Shop"},
		{"DELETE", "/corrections/" + fix, ``, 204, ""},
		{"DELETE", "/packs/" + id, ``, 204, ""},
	})
}

func TestAPITourOfAssistants(t *testing.T) {
	const conversation = `{"sender_id": "sam", "events": [{"event": "user", "timestamp": 1, "text": "hello", "parse_data": {"intent": {"name": "greet", "confidence": 1}}},
		{"event": "slot", "timestamp": 2, "name": "city", "value": "Graz"}, {"event": "bot", "timestamp": 3, "text": "Hi"}]}`
	s := newSite(t)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.WriteString(w, map[bool]string{true: "# Returns\n\nA week.", false: conversation}[strings.HasSuffix(r.URL.Path, ".md")])
	}))
	defer server.Close()
	var project bytes.Buffer
	archive := zip.NewWriter(&project)
	must(io.WriteString(must(archive.Create("domain.yml")), "intents: [greet]\n"))
	check(archive.Close())

	assistant := "/assistants/" + s.api("POST", "/assistants", `{"name": "default"}`).is(201).id()
	tracker, log := "/trackers/"+s.api("POST", "/trackers", conversation).is(200).id(), "/logs/"+s.api("POST", "/logs", "ERROR no model").is(200).id()
	s.play([]scenario{
		{"PATCH", assistant, `{"mask_contacts": true}`, 200, `"mask_contacts":true`},
		{"PUT", assistant + "/server", `{"url": "` + server.URL + `"}`, 204, ""},
		{"GET", assistant, ``, 200, `"name":"default"`},
		{"POST", "/files", project.String(), 200, `"files":1`},
		{"GET", "/files", ``, 200, "domain.yml"},
		{"GET", "/files/content?path=domain.yml", ``, 200, "greet"},
		{"POST", "/trackers/pull", `{"sender_id": "sam"}`, 200, `"sender_id":"sam"`},
		{"POST", "/trackers/events?sender_id=sam", `[{"event": "user", "timestamp": 4, "text": "bye"}]`, 200, `"sender_id":"sam"`},
		{"GET", "/trackers", ``, 200, `"sender_id":"sam"`},
		{"GET", tracker, ``, 200, "bye"},
		{"GET", tracker + "/context", ``, 200, `"city":"Graz"`},
		{"GET", "/logs", ``, 200, `"id"`},
		{"GET", log, ``, 200, "no model"},
		{"POST", "/docs/fetch", `{"url": "` + server.URL + `/returns.md"}`, 200, `"documents":1`},
		{"DELETE", log, ``, 204, ""},
		{"DELETE", tracker, ``, 204, ""},
		{"DELETE", assistant, ``, 204, ""},
	})
}

func TestAPITourOfChats(t *testing.T) {
	s := newScriptedChatSite(t, copilot.Settings{}, func(llmtest.Request) llmtest.Reply { return llmtest.Reply{Text: "Hello."} })
	chat := "/chats/" + s.newChat()
	answerOf := func(streamed reply) string {
		return chat + "/answers/" + streamed.is(200, "event: done").find(`"answer_id":"(\w+)"`)
	}
	first := answerOf(s.api("POST", chat+"/messages", textMessage("What is a skill?")))
	answer := answerOf(s.api("POST", first+"/retry", ""))
	s.play([]scenario{
		{"GET", answer, ``, 200, "event: token"},
		{"POST", answer + "/stop", ``, 200, "Hello."},
		{"PUT", answer + "/rating", `{"rating": 1}`, 204, ""},
		{"GET", answer + "/evidence", ``, 200, "What is a skill?"},
		{"PATCH", chat, `{"title": "Skills"}`, 200, `"title":"Skills"`},
		{"GET", chat, ``, 200, "Hello."},
		{"GET", "/chats", ``, 200, `"title":"Skills"`},
		{"POST", "/chats/explain", `{"content": "ERROR no model"}`, 200, "event: done"},
		{"DELETE", chat, ``, 204, ""},
	})
}
