package llm

import (
	"net/http"
	"testing"
)

func TestCheck(t *testing.T) {
	ping := events(calls(`{"id":"a","function":{"name":"ping"}}`), stop, done)
	for name, test := range map[string]struct {
		config          Config
		response        http.HandlerFunc
		kind            Kind
		called, ignored bool
	}{
		"calls the tool":  {response: ping, called: true},
		"only talks":      {response: fine()},
		"rambles":         {response: events(`{"choices":[{"delta":{"content":"So"},"finish_reason":"length"}]}`)},
		"no temperature":  {config: Config{Model: "o3", Temperature: new(0.0)}, response: ping, called: true, ignored: true},
		"fails, no retry": {response: respond(503, ""), kind: KindServer},
	} {
		t.Run(name, func(t *testing.T) {
			s := play(t, test.config, test.response)
			result, err := s.Check(t.Context())
			wantKind(t, err, test.kind)
			if result.CalledTool != test.called || result.TemperatureIgnored != test.ignored {
				t.Errorf("result = %+v", result)
			}
			s.wantRequests(t, 1)
			wantBody(t, s.seen()[0], `"name":"ping"`)
		})
	}
}
