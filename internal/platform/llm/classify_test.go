package llm

import (
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
)

func TestFailuresAreNamedAndRetriedOnlyIfTheyMayPass(t *testing.T) {
	const page = "<!doctype html>\n<title>Sign in</title>"
	for name, test := range map[string]struct {
		response http.HandlerFunc
		kind     Kind
		says     string
		requests int
	}{
		"bad key":           {respond(401, `{"error":{"message":"Wrong key"}}`), KindAuth, "OPENAI_API_KEY", 1},
		"bad key as a 400":  {respond(400, `[{"error":{"code":400,"message":"API key not valid."}}]`), KindAuth, "not valid", 1},
		"forbidden":         {respond(403, page), KindAuth, "HTTP 403", 1},
		"unknown model":     {respond(404, `{"error":{"message":"No.","code":"model_not_found"}}`), KindModelNotFound, "ROTE_MODEL", 1},
		"model not pulled":  {respond(404, `{"error":"model 'small' not found"}`), KindModelNotFound, `"small"`, 1},
		"no tools":          {respond(400, `{"error":{"message":"small does not support tools"}}`), KindUnsupported, "calls tools", 1},
		"quota as a 429":    {respond(429, `{"error":{"message":"Pay up","type":"insufficient_quota"}}`), KindQuota, "credit", 1},
		"payment required":  {respond(402, ""), KindQuota, "credit", 1},
		"context":           {respond(400, `{"error":{"message":"No.","code":"context_length_exceeded"}}`), KindContextTooLong, "Send less", 1},
		"context as a 500":  {respond(500, `{"message":"the request exceeds the available context size"}`), KindContextTooLong, "Send less", 1},
		"prompt filtered":   {respond(400, `{"error":{"message":"No.","code":"content_filter"}}`), KindRefused, "Reword", 1},
		"other rejection":   {respond(422, `{"detail":[{"loc":["body","messages"],"msg":"too few"}]}`), KindBadRequest, "messages too few", 1},
		"wrong path":        {respond(404, "404 page not found"), KindNotOpenAI, "/v1", 1},
		"200 with a page":   {respond(200, page, "Content-Type", "text/html"), KindNotOpenAI, "OPENAI_BASE_URL", 1},
		"200 with nothing":  {respond(200, ""), KindNotOpenAI, "OPENAI_BASE_URL", 1},
		"200 with any JSON": {respond(200, `{"status":"ok"}`), KindNotOpenAI, "OPENAI_BASE_URL", 1},
		"200 with an error": {respond(200, `{"error":{"code":"invalid_api_key"}}`), KindAuth, "OPENAI_API_KEY", 1},
		"redirect":          {respond(307, "", "Location", "/login?next=1"), KindNotOpenAI, "/login)", 1},
		"rate limit":        {respond(429, `{"error":{"message":"Slow down"}}`), KindRateLimited, "Slow down", 4},
		"gateway":           {respond(502, page), KindServer, "(HTTP 502)", 4},
		"huge error":        {respond(500, strings.Repeat("a", 2*maxErrorBytes)), KindServer, "(HTTP 500)", 4},
		"long error":        {respond(500, strings.Repeat("я\n", 5000)), KindServer, "…)", 4},
		"empty stream":      {events(), KindCutStream, "Try again", 4},
		"reset":             {reset, KindUnreachable, "OPENAI_BASE_URL", 4},
	} {
		t.Run(name, func(t *testing.T) {
			s := play(t, Config{}, test.response)
			reply, err := s.Chat(t.Context(), hello(), func(string) {})
			wantKind(t, err, test.kind)
			if message := err.Error(); !strings.Contains(message, test.says) || len(message) > 1000 || strings.ContainsAny(message, "<\n") {
				t.Errorf("message = %q, want a short line with %q", message, test.says)
			}
			if reply.Usage != (Usage{}) {
				t.Errorf("usage = %+v, want none", reply.Usage)
			}
			s.wantRequests(t, test.requests)
		})
	}
}

func TestBadCertificateIsNotRetried(t *testing.T) {
	server := httptest.NewUnstartedServer(fine())
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	server.StartTLS()
	defer server.Close()
	s := play(t, Config{}, fine())
	s.base = &url.URL{Scheme: "https", Host: server.Listener.Addr().String()}
	_, err := s.Chat(t.Context(), hello(), nil)
	wantKind(t, err, KindUnreachable)
	if len(s.waits) != 0 || !strings.Contains(err.Error(), "certificate") {
		t.Errorf("waits %v, error %v", s.waits, err)
	}
}
