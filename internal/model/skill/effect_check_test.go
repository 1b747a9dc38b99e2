package skill

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
)

const refundTask = `Refund order "…"`

func TestADamagedEffectIsRefused(t *testing.T) {
	for name, c := range map[string]struct {
		damage func(*Effect)
		want   string
	}{
		"a path":       {func(e *Effect) { e.Writes[0].Path.Shared = -1 }, `"shared" is negative`},
		"a long sign":  {func(e *Effect) { e.Signs = &Signs{All: []Sign{{Text: strings.Repeat("{{slot:1}}", 30_000)}}} }, "the limit is"},
		"many places":  {func(e *Effect) { e.Subject = &Subject{Places: make([]Place, 20_000)} }, "the limit is"},
		"long answers": {func(e *Effect) { e.Writes[0].Answer = &Answer{Indicators: make([]Indicator, 20_000)} }, "the limit is"},
		"a NUL":        {func(e *Effect) { e.Listing.Item = "div\\\x00" }, "NUL"},
	} {
		script := contractedRefund()
		c.damage(script.Steps[2].Effect)
		_, _, err := Adopt(refundTask, script)
		if err == nil || !strings.HasPrefix(err.Error(), "steps[2].effect") || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v", name, err)
		}
	}
	script := contractedRefund()
	script.Steps[2].Effect.Notices = []string{`Saved \u0000`}
	if _, _, err := Adopt(refundTask, script); err != nil {
		t.Errorf("a text that spells out an escape got %v", err)
	}
}

func TestNoSensitiveTextIsImportedWithAnAnswerOrAQuery(t *testing.T) {
	const card = "4111 1111 1111 1111"
	indicators := []Indicator{{Field: "note", Holds: HoldsSentence, Value: "Paid by " + card}, {Field: "cards." + card, Holds: HoldsSomething}}
	script := contractedRefund()
	script.Steps[2].Effect.Signs = &Signs{Query: indicators, Result: &Answer{Indicators: indicators}}
	script.Steps[2].Effect.Writes[0].Answer = &Answer{Indicators: indicators}
	_, draft, err := Adopt(refundTask, script)
	if stored, _ := json.Marshal(draft.Steps); err != nil || strings.Contains(string(stored), card) {
		t.Errorf("got %v, and %s", err, stored)
	}
}

func TestAMessageInAQueryFollowsItsSlot(t *testing.T) {
	script := contractedRefund()
	script.Steps[2].Effect.Signs = &Signs{Query: []Indicator{{Field: "note", Holds: HoldsSentence, Value: "Refunded {{slot:1}}"}}}
	task, _ := ParseTask(`Refund as "Damaged" order "…"`)
	moved, err := reslot(script, task)
	if err != nil {
		t.Fatal(err)
	}
	if got := moved.Steps[2].Effect.Signs.Query[0].Value; got != "Refunded {{slot:2}}" {
		t.Error(got)
	}
}

func BenchmarkAdoptingAContractWithNoUsableTerm(b *testing.B) {
	terms := make([]Term, maxTerms)
	for i := range terms {
		terms[i] = Term{Field: fmt.Sprint("field", i), Origin: OriginFixed, Digest: "there:1"}
	}
	script := refundSending(terms...)
	for b.Loop() {
		script.Adoptable(1, func(string) bool { return false })
	}
}
