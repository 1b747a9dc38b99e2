package web

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"rote/db/dbtest"
	"rote/handlers/mcp"
	"rote/internal/access/auth"
	"rote/internal/assist/search"
	"rote/internal/model/host"
	"rote/internal/model/run"
)

// mcpCaller calls tools through the SDK's own client, and holds each result to its tool's schema.
type mcpCaller struct {
	t       *testing.T
	session *sdk.ClientSession
	tools   map[string]*sdk.Tool
}

type withToken string

func (authorization withToken) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	request.Header.Set("Authorization", string(authorization))
	return http.DefaultTransport.RoundTrip(request)
}

func (s *site) assistant(authorization string) mcpCaller {
	transport := &sdk.StreamableClientTransport{Endpoint: s.url + "/mcp", HTTPClient: &http.Client{Transport: withToken(authorization)}}
	a := mcpCaller{s.t, must(sdk.NewClient(&sdk.Implementation{Name: "test", Version: "1"}, nil).Connect(s.t.Context(), transport, nil)), map[string]*sdk.Tool{}}
	s.t.Cleanup(func() { _ = a.session.Close() })
	for tool, err := range a.session.Tools(s.t.Context(), nil) {
		check(err)
		a.tools[tool.Name] = tool
	}
	return a
}

// The two ends of a tool's call, as a reply's status.
const toolOK, toolError = 0, 1

func (a mcpCaller) call(name, arguments string) reply {
	a.t.Helper()
	result := must(a.session.CallTool(a.t.Context(), &sdk.CallToolParams{Name: name, Arguments: json.RawMessage(arguments)}))
	if result.StructuredContent != nil {
		var schema jsonschema.Schema
		check(json.Unmarshal(must(json.Marshal(a.tools[name].OutputSchema)), &schema))
		if err := must(schema.Resolve(nil)).Validate(result.StructuredContent); err != nil {
			a.t.Errorf("%s does not answer as its schema says: %v", name, err)
		}
	}
	return reply{t: a.t, asked: name + " " + arguments, status: map[bool]int{true: toolError}[result.IsError], body: result.Content[0].(*sdk.TextContent).Text}
}

func TestMCPRunsASkillOnceAndSaysHowItEnded(t *testing.T) {
	s := newSite(t)
	a, skill := s.assistant("Bearer "+adminToken), s.record(`Refund order "1042"`, refundLog)
	a.call("list_skills", `{"query": "refund"}`).is(toolOK, skill, `"inputs":["order"]`, `"outputs":[]`)
	a.call("list_skills", `{"host": "other.test"}`).is(toolOK, `"items":[]`)

	ask := func(key string) reply {
		return a.call("run_task", `{"skill_id": "`+skill+`", "inputs": {"Order": 12345678901234567891}, "wait_seconds": 0, "idempotency_key": "`+key+`"}`)
	}
	id := ask("k").is(toolOK, "Not done yet", `\"12345678901234567891\"`, `"may_have_written":true`).id()
	answered := make(chan reply)
	go func() { answered <- a.call("get_run", `{"id": "`+id+`"}`) }()
	r := must(s.DB.Runs.Get(dbtest.Context(t), id))
	r.Outputs = map[string]run.Output{"total": {Text: "9.50"}, "tags": {Items: []string{}}, "lines": {Columns: []string{"sku"}, Rows: [][]string{{"a"}}}}
	s.endRun(r, run.Succeeded)
	(<-answered).is(toolOK, `"summary":"Done."`, `"total":"9.50"`, `"page":"`+s.url+"/runs/"+id)
	ask("k").is(toolOK, id, "Done.")

	for words, result := range map[string]run.Result{
		"nothing was changed":   {Failure: &run.Failure{Step: new(1), Reason: run.TargetNotFound, Candidates: []run.Candidate{{Words: "Pay back"}}}},
		"may have been changed": {Failure: &run.Failure{Reason: run.WasInterrupted}, Unsure: true},
	} {
		r := must(s.DB.Runs.Get(dbtest.Context(t), ask(words).id()))
		r.Result = result
		s.endRun(r, run.Failed)
		ask(words).is(toolError, "Not done", words)
	}
}

func TestMCPCorrectsDeprecatesAndSearches(t *testing.T) {
	s := newSite(t)
	a, skill := s.assistant("Bearer "+adminToken), s.record(`Refund order "1042"`, refundLog)
	r := s.addRun(shop, `Refund order "7"`)
	r.Skill, r.Failure = &run.SkillRef{ID: skill, Rev: 1}, &run.Failure{Step: new(1), Reason: run.TargetNotFound}
	s.endRun(r, run.Failed)
	a.call("add_correction", `{"run_id": "`+r.ID+`", "corrected_target": {"css": "#pay-back"}}`).is(toolOK, "target_change", `"revised":["`+skill+`"]`)
	s.api("GET", "/skills/"+skill, "").is(200, `"rev":2`, "#pay-back")

	a.call("deprecate_skill", `{"host": "`+shop+`", "task": "Refund order \"9\"", "reason": "Pays twice"}`).is(toolOK, skill, `"deprecated":true`)
	a.call("run_task", `{"skill_id": "`+skill+`", "inputs": {"order": "1"}}`).is(toolError, "deprecated")
	s.api("GET", "/audit", "").is(200, `"action":"Add correction"`, `"action":"Deprecate skill"`, `"page":"/skills/`+skill, "through MCP").lacks("Pays twice")

	upload := must(search.Read(t.Context(), "returns.md", []byte("# Returns\n\nA kumquat can be returned for a week.")))
	must(s.Search.Put(t.Context(), must(s.Assistants.Ensure(t.Context(), "desk")).ID, upload))
	a.call("search_docs", `{"query": "kumquat", "assistant": "desk"}`).is(toolOK, "returned for a week", `"url":"`+s.url+"/")
	a.call("search_docs", `{"query": "webhook signature", "limit": 1}`).is(toolOK, "/manual/webhooks")
}

func TestMCPRefusesBadInputByName(t *testing.T) {
	s := newSite(t)
	a := s.assistant("Bearer " + adminToken)
	for _, c := range [][3]string{
		{"run_task", `{}`, "task: is empty"},
		{"run_task", `{"task": "Look", "secrets": {"pin": ["quincetree"]}}`, "secrets.pin"},
		{"run_task", `{"task": "Look", "skill_id": "s"}`, "skill_id: cannot be given"},
		{"run_task", `{"task": "Look", "inputs": {"a": ["quincetree"]}}`, "inputs.a"},
		{"run_task", `{"task": "Look", "wait_seconds": -1}`, "wait_seconds"},
		{"run_task", `{"tsak": "Look"}`, "tsak"},
		{"get_run", `{}`, "id: is missing"},
		{"get_run", `{"id": "a\u0000"}`, "NUL"},
		{"get_run", `{"id": "none"}`, "no such run"},
		{"list_skills", `{"state": "fine"}`, "state"},
		{"deprecate_skill", `{}`, "either id"},
		{"add_correction", `{"host": "shop.test"}`, "give a fix"},
		{"search_docs", `{"query": " "}`, "query: is empty"},
		{"search_docs", `{"query": "a", "assistant": "none"}`, "no assistant"},
	} {
		a.call(c[0], c[1]).is(toolError, c[2]).lacks("quincetree")
	}
	const ping = `{"jsonrpc": "2.0", "id": 1, "method": "ping"}`
	headers := []string{"Authorization", "Bearer " + adminToken, "Content-Type", "application/json", "Accept", "application/json, text/event-stream"}
	s.do("POST", "/mcp", ping, headers...).is(200, `"result":{}`)
	s.do("POST", "/mcp", ping, headers[2:]...).is(401).has("WWW-Authenticate", "Bearer")
	s.do("POST", "/mcp", ping+strings.Repeat(" ", mcp.MaxMessage), headers...).is(413)
	s.get("/mcp", headers...).is(405)
}

func TestMCPOffersAViewerOnlyWhatReads(t *testing.T) {
	s := newSite(t)
	skill := s.record(`Refund order "1042"`, refundLog)
	a := s.assistant(s.as("vi", auth.Viewer).bearer("reader")[1])
	for name, tool := range a.tools {
		if !tool.Annotations.ReadOnlyHint || len(a.tools) != 3 {
			t.Errorf("a viewer is offered %s, among %d tools", name, len(a.tools))
		}
	}
	for _, name := range []string{"run_task", "retry_run", "deprecate_skill", "add_correction"} {
		a.call(name, `{"id": "`+skill+`"}`).is(toolError, "needs the role builder")
	}
	a.call("list_skills", `{}`).is(toolOK, skill)
	s.api("GET", "/audit?outcome=refused", "").is(200, `"action":"Run task"`, `"action":"Deprecate skill"`)
	if tools := s.assistant("Bearer " + adminToken).tools; len(tools) != 7 {
		t.Errorf("after a viewer, an admin is offered %d tools", len(tools))
	}
}

func TestCallersDoNotReachARestrictedHost(t *testing.T) {
	s := newSite(t)
	skill, r := s.record(`Refund order "1042"`, refundLog), s.addRun(shop, `Refund order "quincetree"`)
	s.api("PUT", "/skills/"+skill+"/rasa-action", `{"name": "action_refund"}`).is(200)
	check(s.Hosts.SetAccess(dbtest.Context(t), shop, host.Access{Restricted: true}))
	outsider := s.as("bob", auth.Builder).bearer("outsider")
	a := s.assistant(outsider[1])
	a.call("list_skills", `{}`).is(toolOK, `"items":[]`)
	for _, c := range [][2]string{
		{"get_run", `{"id": "` + r.ID + `", "wait_seconds": 0}`},
		{"run_task", `{"skill_id": "` + skill + `", "inputs": {"order": "1"}, "wait_seconds": 0}`},
		{"run_task", `{"task": "Refund order \"1\"", "wait_seconds": 0}`},
		{"run_task", `{"task": "Look", "url": "http://` + shop + `/", "wait_seconds": 0}`},
		{"deprecate_skill", `{"id": "` + skill + `"}`},
		{"deprecate_skill", `{"host": "` + shop + `", "task": "Refund order \"1\""}`},
		{"add_correction", `{"run_id": "` + r.ID + `", "wait_time": 2}`},
		{"add_correction", `{"host": "` + shop + `", "wait_time": 2}`},
	} {
		a.call(c[0], c[1]).is(toolError).lacks("quincetree", "internal error")
	}
	s.api("POST", "/rasa/webhook?wait=0", s.rasaChat("action_refund", `{"order": "1"}`, 1).body(), outsider...).is(404)
}

func TestMCPWorksThroughAProxyThatTakesProcessesInTurn(t *testing.T) {
	s := newSite(t, behindProxy)
	second := httptest.NewServer(New(s.Deps))
	defer second.Close()
	var turn atomic.Int32
	processes := []*url.URL{must(url.Parse(s.url)), must(url.Parse(second.URL))}
	proxy := httptest.NewServer(&httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
		r.SetURL(processes[turn.Add(1)%2])
		r.Out.Host = "rote.example.com"
		r.Out.Header.Set("X-Forwarded-Proto", "https")
	}})
	defer proxy.Close()
	s.url = proxy.URL
	a := s.assistant("Bearer " + adminToken)
	id := a.call("run_task", `{"task": "Look", "url": "http://shop.test/", "wait_seconds": 0}`).is(toolOK).id()
	a.call("get_run", `{"id": "`+id+`", "wait_seconds": 0}`).is(toolOK, "https://rote.example.com/runs/"+id)
}
