package web

import (
	"bytes"
	"io"
	"mime/multipart"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"rote/db/dbtest"
	"rote/internal/model/run"
	"rote/internal/model/skill"
)

// uploadBatch posts the form of a new batch.
func (s *site) uploadBatch(skillID, file string, fields ...string) reply {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	fields = append(fields, "skill", skillID, "csrf", s.get("/batches/new?skill="+skillID).find(`name="csrf" value="(\w+)"`))
	for i := 0; i < len(fields); i += 2 {
		check(form.WriteField(fields[i], fields[i+1]))
	}
	must(io.WriteString(must(form.CreateFormFile("file", "<March>.csv")), file))
	check(form.Close())
	return s.do(http.MethodPost, "/batches", body.String(), "Content-Type", form.FormDataContentType())
}

// endBatchRun waits for a batch to queue a run, and ends it.
func (s *site) endBatchRun(status run.Status, result run.Result) {
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		if ids := must(s.DB.Runs.Unended(dbtest.Context(s.t), shop)); len(ids) > 0 {
			check(s.DB.Runs.End(dbtest.Context(s.t), run.Run{ID: ids[0], Status: status, Result: result}, skill.Effort{}))
			return
		}
	}
	s.t.Fatal("the batch queued no run")
}

func (s *site) withBatches() (skillID string) {
	dbtest.Work(s.t, dbtest.Join(s.t, s.DB), s.Batches.Job())
	return s.record(`Refund order "1042"`, refundLog)
}

func TestABatchThroughItsPages(t *testing.T) {
	s := newSite(t).signedIn()
	skillID := s.withBatches()
	s.get("/batches").is(200, "No batches yet")
	s.get("/batches/new").is(200, "/batches/new?skill="+skillID)
	const file = "Nr;Art,Farbe\n007;<b>,rot\n008;b,blau\n007;c,rot"
	s.uploadBatch(skillID, file, "header", "1").is(422, "Separator is unclear", `value="1"`)
	page := s.uploadBatch(skillID, file, "separator", "semicolon").is(303).header.Get("Location")
	s.get(page).is(200, "&lt;March&gt;.csv", "Choose a column for each value", "&lt;b&gt;,rot")
	s.submit(page, page+"/start", url.Values{"column-1": {"0"}}).is(422, "Order needs a column")
	s.submit(page, page+"/plan", url.Values{"column-1": {"1"}, "url": {"http://other.test/"}}).is(422, "Address must be on "+shop, `value="http://other.test/"`)
	s.submit(page, page+"/plan", url.Values{"column-1": {"1"}}, "HX-Request", "true").is(200, "Refund order &#34;007&#34;", "2 pending", "same values as row 2")
	for range 2 {
		s.submit(page, page+"/start", url.Values{"column-1": {"1"}}).leadsTo(page)
	}

	stream := s.open(http.MethodGet, page+"/stream", "")
	defer stream.Body.Close()
	s.endBatchRun(run.Succeeded, run.Result{})
	s.endBatchRun(run.Failed, run.Result{Failure: run.Fail(run.WriteUnanswered, "No answer came."), Writes: []run.Write{{}}})
	if sent := string(must(io.ReadAll(stream.Body))); !strings.Contains(sent, "0 of 3 rows done") || !strings.Contains(sent, "1 row may have written") {
		t.Errorf("the stream sent %s", sent)
	}
	s.get(page+"?state=uncertain").is(200, "No answer came.", "Mark not done").lacks("Refund order &#34;007")
	s.submit(page, page+"/decide?state=uncertain", url.Values{"row": {"3"}, "action": {"done"}}).leadsTo(page + "?state=uncertain")
	s.get("/batches?q=march").is(200, "2 of 3 rows done", "1 held")
	s.submit(page, page+"/delete", url.Values{}).leadsTo("/batches")
	s.get(page).is(404)
}

func TestABatchThroughTheAPI(t *testing.T) {
	s := newSite(t)
	skillID := s.withBatches()
	s.api(http.MethodPost, "/batches", "Order\n1").is(422, `"field":"skill"`)
	s.api(http.MethodPost, "/batches?skill="+skillID, "Order\n\"1").is(422, "quotation mark in row 2")
	path := "/batches/" + s.api(http.MethodPost, "/batches?name=r.csv&skill="+skillID, "Note,Order no.\n=1+1,007\nx,\n").is(201, `"column":2`, `"invalid":1`).id()
	s.api(http.MethodPut, path+"/plan", `{"columns": {"order": "Id"}}`).is(422, "columns are Note, Order no.")
	s.api(http.MethodPut, path+"/plan", `{"fallback": "agent"}`).is(422, "no model is set")
	s.api(http.MethodPost, path+"/pause", "").is(409, "not been started")
	s.api(http.MethodPut, "/hosts/"+shop+"/batch-limit", `{"limit": 9}`).is(422, "from 1 to 8")
	s.api(http.MethodPost, path+"/start", "").is(200, `"status":"running"`)
	s.api(http.MethodPut, path+"/plan", `{}`).is(409, "has been started")
	s.endBatchRun(run.Succeeded, run.Result{Outputs: map[string]run.Output{"total": {Text: "@SUM(A1)"}}})
	s.api(http.MethodGet, path+"?wait=60", "").is(200, `"status":"finished"`, `"done":1`)
	s.api(http.MethodGet, path+"/rows?limit=1", "").is(200, `"cells":["=1+1","007"]`, `"next":"2"`)
	s.api(http.MethodPost, path+"/decide", `{"action": "retry", "rows": [2]}`).is(409, "Row 2 is done")
	s.api(http.MethodGet, path+"/results", "").is(200, "Rote read total\r\n'=1+1,007,2,done,,", ",'@SUM(A1)\r\nx,,3,invalid,").
		has("Content-Disposition", "attachment; filename=r-results.csv")
}
