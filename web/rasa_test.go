package web

import (
	"bytes"
	"compress/zlib"
	"encoding/json"
	"fmt"
	"html"
	"net/url"
	"strings"
	"testing"

	"go.yaml.in/yaml/v4"

	"rote/db"
	"rote/db/dbtest"
	"rote/handlers/api"
	"rote/internal/access/auth"
	"rote/internal/automate/library"
	"rote/internal/model/run"
	"rote/internal/model/skill"
)

// rasaChat is one session of a conversation, as Rasa keeps it.
type rasaChat struct {
	s      *site
	action string
	slots  string
	events []json.RawMessage
}

func (s *site) rasaChat(action, slots string, started int) *rasaChat {
	return &rasaChat{s, action, slots, []json.RawMessage{fmt.Appendf(nil, `{"event": "session_started", "timestamp": %d.25}`, started)}}
}

func (c *rasaChat) body() string {
	return fmt.Sprintf(`{"next_action": %q, "sender_id": "sam", "version": "3.6.21", "domain": {"intents": []},
		"tracker": {"sender_id": "sam", "paused": false, "slots": %s, "events": %s}}`, c.action, c.slots, must(json.Marshal(c.events)))
}

// unheard makes a call whose reply never reaches the conversation.
func (c *rasaChat) unheard() reply { return c.s.api("POST", "/rasa/webhook?wait=0", c.body()) }

// ask makes a call after a new message, and adds the reply's events.
func (c *rasaChat) ask() reply {
	c.events = append(c.events, fmt.Appendf(nil, `{"event": "user", "timestamp": %d, "text": "again", "name": null}`, 9000+len(c.events)))
	got := c.unheard()
	var heard struct{ Events []json.RawMessage }
	check(json.Unmarshal([]byte(got.body), &heard))
	c.events = append(c.events, heard.Events...)
	return got
}

func slotEvent(name, value string) string { return `"name":"` + name + `","value":` + value }

func (r reply) rasaRun() string { return r.find(slotEvent("rote_run_id", `"(\w+)"`)) }

func (s *site) endRunWith(id string, status run.Status, result run.Result) {
	r := must(s.DB.Runs.Get(dbtest.Context(s.t), id))
	r.Result = result
	s.endRun(r, status)
}

// refundThatReads has the input order and the output total.
func (s *site) refundThatReads() string {
	id := s.record(`Refund order "1042"`, refundLog)
	script := must(s.Library.Get(dbtest.Context(s.t), id)).Script
	script.Steps = append(script.Steps, skill.Step{Action: skill.Read, Target: &skill.Target{CSS: "#total"}, As: "total"})
	must(s.Library.Revise(dbtest.Context(s.t), library.Edit{SkillID: id, BaseRev: 1, Script: script, Origin: skill.FromEdit, By: "ada"}))
	return id
}

func TestRasaGetsOneRunUntilItHasHeardOfItsEnd(t *testing.T) {
	s := newSite(t)
	action := "action_rote_" + s.refundThatReads()
	chat := s.rasaChat(action, `{"order": 1042.0}`, 1)
	first := chat.unheard().is(200, slotEvent("rote_status", `"pending"`)).lacks("Done").rasaRun()
	s.api("GET", "/runs/"+first, "").is(200, `Refund order \"1042\"`)
	chat.unheard().is(200, first)
	chat.ask().is(200, first, "not finished yet")
	s.endRunWith(first, run.Succeeded, run.Result{Outputs: map[string]run.Output{"total": {Text: "9.50"}}, Writes: []run.Write{{Status: 200}}})
	chat.unheard().is(200, first)
	chat.ask().is(200, first, slotEvent("rote_status", `"succeeded"`), slotEvent("total", `"9.50"`), `"responses":[{"text":"Done.\ntotal: 9.50"}]`)

	second := chat.ask().is(200, slotEvent("total", "null")).lacks(first).rasaRun()
	s.endRunWith(second, run.Failed, run.Result{Failure: &run.Failure{Reason: run.EffectMissing, Message: "quincetree"}, Outputs: map[string]run.Output{"total": {Text: "1"}}, Writes: []run.Write{{}}})
	chat.ask().is(200, second, slotEvent("rote_status", `"unsure"`), slotEvent("rote_reason", `"effect_missing"`), slotEvent("total", "null")).lacks("Done", "quincetree")
	third := chat.ask().lacks(first, second).rasaRun()
	s.endRunWith(third, run.Cancelled, run.Result{})
	chat.ask().is(200, third, slotEvent("rote_status", `"failed"`), "nothing was changed")

	s.rasaChat(action, `{"order": "1042"}`, 2).ask().lacks(first, second, third)
	s.rasaChat(action, `{"order": ["7"]}`, 1).ask().lacks(first, second, third)
	if runs := must(s.Runner.List(dbtest.Context(t), db.RunFilter{})).Items; len(runs) != 5 {
		t.Errorf("%d runs, want 5", len(runs))
	}
}

func TestRasaCallsThatStartNothing(t *testing.T) {
	s := newSite(t)
	id := s.refundThatReads()
	for value, reason := range map[string]string{
		`null`: "input_missing", `" "`: "input_missing", `[]`: "input_missing",
		`["1", "2"]`: "input_unusable", `{"a": 1}`: "input_unusable", `"a\u0000"`: "input_unusable",
	} {
		s.rasaChat("action_rote_"+id, `{"order": `+value+`}`, 1).ask().is(200, slotEvent("rote_status", `"failed"`), reason, "the order")
	}
	s.rasaChat("action_other", `{}`, 1).ask().is(404, `"action_name":"action_other"`)
	s.play([]scenario{
		{"POST", "/rasa/webhook", `{`, 400, `"action_name":""`},
		{"POST", "/rasa/webhook", `{"next_action": "a", "sender_id": "sam", "tracker": {}}`, 400, "tracker.events"},
		{"DELETE", "/skills/" + id, ``, 200, ""},
	})
	body := s.rasaChat("action_rote_"+id, `{"order": "1"}`, 1).body()
	deflated := func(text string) string {
		var packed bytes.Buffer
		writer := zlib.NewWriter(&packed)
		must(writer.Write([]byte(text)))
		check(writer.Close())
		return packed.String()
	}
	s.api("POST", "/rasa/webhook", deflated(body), "Content-Encoding", "deflate").is(200, slotEvent("rote_reason", `"refused"`))
	s.api("POST", "/rasa/webhook", body, "Content-Encoding", "deflate").is(400, "not compressed")
	s.api("POST", "/rasa/webhook", deflated(body+strings.Repeat(" ", api.MaxRasaCall)), "Content-Encoding", "deflate").is(413)
	s.api("GET", "/runs", "").is(200, `"items":[]`)
}

func TestRasaActionIsNamedOnItsPage(t *testing.T) {
	s := newSite(t)
	id, other := s.refundThatReads(), "/skills/"+s.record(`Void order "1042"`, refundLog)+"/rasa-action"
	ada, page := s.as("ada", auth.Builder), "/skills/"+id+"/rasa-action"
	s.as("vi", auth.Viewer).get(page).is(200, "action_rote_"+id, s.url+"/api/v1/rasa/webhook").lacks("Save action")
	form := url.Values{"name": {"action_refund"}, "inputs:order": {"order id"}, "outputs:total": {"no"}, "own_responses": {"true"}}
	ada.submit(page, page, form).is(422, "Slot that gives “Order” must be", `value="action_refund"`)
	form.Set("inputs:order", "order_id")
	ada.submit(page, page, form).leadsTo(page)

	var domain struct {
		Actions          []string
		Slots, Responses map[string]any
	}
	check(yaml.Unmarshal([]byte(html.UnescapeString(ada.get(page).find(`<code>(actions:[^<]+)`))), &domain))
	if domain.Actions[0] != "action_refund" || len(domain.Slots) != 5 || domain.Slots["rote_partial"] == nil || domain.Slots["no"] == nil || domain.Responses["utter_refund_unsure"] == nil {
		t.Errorf("the domain to paste is %+v", domain)
	}
	chat := s.rasaChat("action_refund", `{"order": "1", "order_id": "2"}`, 1)
	started := chat.ask().is(200, `"response":"utter_refund_pending"`).rasaRun()
	s.api("GET", "/runs/"+started, "").is(200, `Refund order \"2\"`)
	s.endRunWith(started, run.Succeeded, run.Result{Outputs: map[string]run.Output{"total": {Items: []string{"a"}}}})
	chat.ask().is(200, slotEvent("no", `["a"]`), `{"response":"utter_refund_succeeded","no":["a"]`)
	s.play([]scenario{
		{"GET", page, ``, 200, `"inputs":{"order":"order_id"}`},
		{"PUT", other, `{"name": "action_refund"}`, 422, "is taken"},
		{"PUT", other, `{"name": "action_rote_` + id + `"}`, 422, `"field":"name"`},
		{"PUT", other, `{"inputs": {"colour": "c"}}`, 422, `"field":"inputs"`},
		{"PUT", other, `{"inputs": {"order": "rote_status"}}`, 422, "sets itself"},
		{"PUT", page, `{}`, 200, `"name":"action_rote_` + id},
	})
}

func TestTheAPIAndRasaNameAPartialOutput(t *testing.T) {
	s := newSite(t)
	chat := s.rasaChat("action_rote_"+s.refundThatReads(), `{"order": 1042.0}`, 1)
	id := chat.unheard().is(200, slotEvent("rote_partial", "[]")).rasaRun()
	s.api("GET", "/runs/"+id, "").is(200, `"partial":[]`)
	s.endRunWith(id, run.Succeeded, run.Result{Outputs: map[string]run.Output{"total": {Items: []string{"9.50"}}}, Partial: []string{"total"}})
	s.api("GET", "/runs/"+id, "").is(200, `"partial":["total"]`)
	chat.ask().is(200, slotEvent("rote_partial", `["total"]`), "The list goes on")
}
