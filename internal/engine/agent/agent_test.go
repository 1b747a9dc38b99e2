package agent

import (
	"strings"
	"testing"

	"rote/internal/model/run"
)

func TestLimits(t *testing.T) {
	limits := Limits{Turns: 3, Tokens: 100}
	if err := limits.check(run.Usage{ModelCalls: 2, PromptTokens: 60, CompletionTokens: 39}); err != nil {
		t.Errorf("just within the limits: %v", err)
	}
	for want, spent := range map[string]run.Usage{
		"3 turns":    {ModelCalls: 3},
		"100 tokens": {PromptTokens: 60, CompletionTokens: 40},
	} {
		failure := run.AsFailure(limits.check(spent))
		if failure == nil || failure.Reason != run.AgentLimit || !strings.Contains(failure.Error(), want) {
			t.Errorf("%+v: got %v, want a failure that names %s", spent, failure, want)
		}
	}
}
