package run_test

import (
	"encoding/json"
	"strings"
	"testing"

	"rote/internal/model/run"
	"rote/internal/platform/fault"
)

func normalise(t *testing.T, fields string) (run.Request, error) {
	t.Helper()
	request := run.Call{Request: run.Request{Task: "Export"}}
	if err := json.Unmarshal([]byte("{"+fields+"}"), &request); err != nil {
		t.Fatal(err)
	}
	_, err := request.Normalise()
	return request.Request, err
}

func TestBadRequestsNameTheField(t *testing.T) {
	for fields, field := range map[string]string{
		`"task": " "`:                                       "task",
		`"url": "file:///notes"`:                            "url",
		`"url": "http://{{secret:a}}.test"`:                 "url",
		`"host": "a b"`:                                     "host",
		`"host": "a.test", "url": "http://b.test"`:          "host",
		`"steps": []`:                                       "steps",
		`"steps": [{"action": "back"}]`:                     "url",
		`"steps": [{"action": "back"}, {"action": "fly"}]`:  "steps[1].action",
		`"steps": [{"action": "click"}]`:                    "steps[0].target",
		`"steps": [{"action": "click", "target": {}}]`:      "steps[0].target",
		`"steps": [{"action": "click", "dialog": "maybe"}]`: "steps[0].dialog",
		`"steps": [{"action": "navigate"}]`:                 "steps[0].url",
		`"steps": [{"action": "press", "key": "Entr"}]`:     "steps[0].key",
		`"steps": [{"action": "scroll", "amount": -1}]`:     "steps[0].amount",
		`"steps": [{"action": "expect", "text": " "}]`:      "steps[0].text",
		`"steps": [{"action": "read", "as": "1"}]`:          "steps[0].as",
		`"steps": [{"action": "upload"}]`:                   "steps[0].file",
		`"fallback": "pray"`:                                "fallback",
		`"step_timeout_ms": -1`:                             "step_timeout_ms",
		`"sign_in": "a", "save_sign_in": "b"`:               "sign_in",
		`"save_sign_in": ".."`:                              "save_sign_in",
		`"secrets": {"a b": "madeup"}`:                      "secrets",
		`"secrets": {"pw": ""}`:                             "secrets.pw",
		`"files": {"a/b": ""}`:                              "files",
		`"files": {"..": ""}`:                               "files",
		`"allow_hosts": ["a b"]`:                            "allow_hosts",
	} {
		if _, err := normalise(t, fields); !fault.Is(err, fault.KindInvalid) || !strings.HasPrefix(err.Error(), field+": ") {
			t.Errorf("%s: got %v, want a fault in %s", fields, err, field)
		}
	}
}

func TestWhereARunStarts(t *testing.T) {
	for _, c := range []struct{ fields, url, host string }{
		{``, "", ""},
		{`"url": " https://Shop.test:443/a "`, "https://Shop.test:443/a", "shop.test"},
		{`"task": "Export http://a.test:81/r."`, "http://a.test:81/r", "a.test:81"},
		{`"task": "Bookmark http://a.test", "url": "http://b.test"`, "http://b.test", "b.test"},
		{`"task": "Bookmark http://a.test", "host": "B.test"`, "", "b.test"},
		{`"steps": [{"action": "navigate", "url": "http://a.test/x"}]`, "", "a.test"},
	} {
		if got, err := normalise(t, c.fields); err != nil || got.URL != c.url || got.Host != c.host {
			t.Errorf("%s: %q on %q, %v", c.fields, got.URL, got.Host, err)
		}
	}
}

func TestADemonstrationOnlyPoints(t *testing.T) {
	got, err := normalise(t, `"url": "http://a.test", "steps": [{"action": "click", "target": {"role": "Button", "hints": {}}, "effect": {}}]`)
	if step := got.Steps[0]; err != nil || step.Effect != nil || step.Target.Described() || step.Target.Role != "button" {
		t.Errorf("got %+v, %v", step, err)
	}
}
