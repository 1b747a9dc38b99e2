package web

import (
	"net/http"
	"net/http/httptest"
	"testing"

	"rote/db"
	"rote/db/dbtest"
	"rote/internal/admin/metrics"
	"rote/internal/model/run"
	"rote/internal/model/skill"
	"rote/internal/platform/llm/llmtest"
)

func TestMetrics(t *testing.T) {
	s := newSite(t, func(d *Deps) { d.Metrics = metrics.New(d.DB, d.Log) })
	const token = "a-token-that-reads-only-metrics"
	scrape := func(authorization string) reply {
		request, answer := httptest.NewRequest(http.MethodGet, "/metrics", nil), httptest.NewRecorder()
		request.Header.Set("Authorization", authorization)
		s.Metrics.Handler(token).ServeHTTP(answer, request)
		return reply{t: t, asked: "the scrape", status: answer.Code, body: answer.Body.String()}
	}
	for _, wrong := range []string{"", "Bearer ", "Bearer " + adminToken, "Basic " + token} {
		scrape(wrong).is(401).lacks("rote_")
	}

	check(s.DB.Hosts.Add(dbtest.Context(t), shop))
	var r run.Run
	for _, ms := range []int{100, 101, 2_000_000, 0} {
		r = run.Run{ID: db.NewID(), Host: shop, Task: "Refund", Via: run.ViaAgent, Status: run.Failed, DurationMS: ms}
		if must(s.DB.Runs.Add(dbtest.Context(t), db.NewRun{Run: r})); ms > 0 {
			check(s.DB.Runs.End(dbtest.Context(t), r, skill.Effort{}))
		}
	}
	s.do(get, "/api/v1/runs/"+r.ID, "", "Authorization", "Bearer "+adminToken).is(200)
	s.get("/quince/pear").is(404)
	s.do("QUINCE", "/healthz", "")
	for _, status := range []int{0, http.StatusUnauthorized} {
		model := llmtest.New(t, func(llmtest.Request) llmtest.Reply { return llmtest.Reply{Text: "Hello.", Status: status} }).Client()
		model.Observe(s.Metrics.CountModelCall)
		_, _ = model.Check(t.Context()) // the second fails
	}
	const failed = `{status="failed",via="agent"`
	scrape("Bearer "+token).is(200,
		"rote_runs_total"+failed+"} 3\n", `rote_runs_total{status="succeeded",via="replay"} 0`, "rote_run_duration_seconds_sum"+failed+"} 2000.201\n",
		failed+`,le="0.1"} 1`, failed+`,le="0.25"} 2`, failed+`,le="900"} 2`, failed+`,le="+Inf"} 3`,
		"rote_runs_queued 1\n", "rote_runs_waiting 0\n", "rote_processes 1\n", "rote_database_up 1\n",
		`rote_model_calls_total{outcome="ok"} 1`, `rote_model_calls_total{outcome="auth"} 1`, `rote_model_tokens_total{kind="prompt"} 321`,
		`rote_http_requests_total{code="200",method="GET",route="/api/v1/runs/:id"} 1`, `code="404",method="GET",route="none"} 1`, `method="other"`,
	).lacks("shop.test", "Refund", r.ID, "quince", "QUINCE")

	s.DB.Close()
	scrape("Bearer "+token).is(200, "rote_database_up 0\n", "rote_http_requests_total").lacks("rote_runs_queued")
}
