package skill

import (
	"encoding/json"
	"testing"
)

// Essences are hashed and stored. If one of these texts changes, every stored skill with such a step gets a new revision.
func TestTheEncodingOfStepsNeverChanges(t *testing.T) {
	const (
		everyField = `{"action":"click","target":{"role":"button","name":"Pay \u003c\u0026\u003e é {{slot:1}}","css":"#a","frames":["#f"],"frame":{"name":"F"},` +
			`"within":[{"kind":"row","name":"R","keys":[{"text":"T","column":"C"}]}],"mark":{"by":"id","value":"a"}},` +
			`"url":"u","value":"v","checked":false,"key":"k","direction":"up","amount":3,"text":"t","as":"a","file":"f","dialog":"accept",` +
			`"wait_ms":5,"offset":{"x":1.5,"y":0,"from_corner":true}}`
		emptyParts = `{"action":"click","target":{"within":[{"kind":"","keys":[{"text":""}]}],"mark":{"by":"","value":""}},"offset":{"x":0,"y":0}}`
	)
	for _, c := range []struct{ stored, essence string }{
		{everyField, everyField},
		{emptyParts, emptyParts},
		{`{"action":"back"}`, `{"action":"back"}`},
		{`{"action":"check"}`, `{"action":"check","checked":true}`},
		{`{"action":"scroll","amount":300}`, `{"action":"scroll","direction":"down"}`},
		{`{"action":"press","key":"Control+a"}`, `{"action":"press","key":"{a false true false false}"}`},
		{`{"action":"press","key":"Alt+Enter"}`, `{"action":"press","key":"{Enter true false false false}"}`},
		{`{"action":"press","key":"Shift+Tab"}`, `{"action":"press","key":"{Tab false false false true}"}`},
		{
			`{"action":"hover","target":{"name":"Inbox (3)","within":[{"kind":"row","keys":[{"text":"T","place":"td","lead":true,"alone":true}]}],` +
				`"hints":{"tag":"a"}},"corrected":["c"],"lent":["l"],"effect":{}}`,
			`{"action":"hover","target":{"name":"Inbox","within":[{"kind":"row","keys":[{"text":"T"}]}]}}`,
		},
	} {
		var step Step
		if err := json.Unmarshal([]byte(c.stored), &step); err != nil {
			t.Fatal(err)
		}
		if again, _ := json.Marshal(step); string(again) != c.stored {
			t.Errorf("stored  %s\nbecomes %s", c.stored, again)
		}
		if got := Essences([]Step{step})[0]; got != c.essence {
			t.Errorf("essence %s\nwant    %s", got, c.essence)
		}
	}
}
