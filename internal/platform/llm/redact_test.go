package llm

import (
	"net/http"
	"net/url"
	"strings"
	"testing"
)

func TestErrorsHoldNoCredential(t *testing.T) {
	for name, response := range map[string]http.HandlerFunc{
		"in JSON":          respond(401, `{"error":{"message":"Wrong key: `+testKey+`."}}`),
		"JSON-escaped":     respond(400, `{"error":"`+strings.ReplaceAll(testKey, "/", `\/`)+`"}`),
		"URL-escaped":      respond(500, "key="+url.QueryEscape(testKey)),
		"starred":          respond(401, `{"error":"Wrong key: sk-test-01********cdef"}`),
		"across the cut":   respond(500, strings.Repeat("a", maxDetailRunes-12)+testKey),
		"across the bound": respond(500, strings.Repeat(" ", maxErrorBytes-12)+testKey),
		"in a stream":      events(`{"id":"1","error":{"message":"` + testKey + `"}}`),
		"in a refusal":     events(`{"choices":[{"delta":{"refusal":"`+testKey+`"}}]}`, stop),
		"in a redirect":    respond(302, "", "Location", "/"+testKey),
		"from the address": respond(400, "no access for hunter2 with ?token=open-sesame"),
		"no response":      reset,
	} {
		t.Run(name, func(t *testing.T) {
			s := play(t, Config{BaseURL: "http://ada:hunter2@%s/v1?token=open-sesame"}, response)
			_, err := s.Chat(t.Context(), hello(), nil)
			if KindOf(err) == "" {
				t.Fatalf("error = %v", err)
			}
			for _, secret := range []string{"sk-test", "cdef", "hunter2", "sesame"} {
				if strings.Contains(err.Error(), secret) {
					t.Errorf("%q is in %q", secret, err)
				}
			}
		})
	}
}

func TestShortKeyIsHiddenOnlyAsAWord(t *testing.T) {
	if got := newRedactor("x", &url.URL{}).redact("key x has expired"); got != "key [hidden] has expired" {
		t.Errorf("got %q", got)
	}
}
