package rasaaction

import (
	"fmt"
	"testing"

	"github.com/go-json-experiment/json"

	"rote/internal/automate/library"
	"rote/internal/automate/runner"
	"rote/internal/model/skill"
)

func TestSlotsGiveInputsByName(t *testing.T) {
	refund := runner.CallableOf(library.Detail{Script: skill.Script{Inputs: skill.Inputs{
		{Name: "order_no", Label: "Order number", Type: skill.NumberInput, Required: true, Aliases: []string{"order"}},
		{Name: "urgent", Label: "Urgent", Type: skill.BooleanInput},
	}}})
	for slots, want := range map[string]string{
		`{"order_no": 7, "urgent": false}`:    "map[order_no:7 urgent:false]",
		`{"order_no": 7, "urgent": null}`:     "map[order_no:7]",
		`{"order": 7}`:                        "map[order_no:7]",
		`{"Order_Number": 7}`:                 "map[order_no:7]",
		`{"order_no": null, "order": 7}`:      "input_missing",
		`{"order": 7, "order_number": 8}`:     "input_missing",
		`{"order_no": "seven"}`:               "input_unusable",
		`{"order_no": 7, "urgent": "rather"}`: "input_unusable",
	} {
		var conversation Conversation
		if err := json.Unmarshal([]byte(slots), &conversation.Slots); err != nil {
			t.Fatal(err)
		}
		inputs, refusal := complete(skill.RasaAction{}, refund).inputsFrom(conversation)
		got := fmt.Sprint(inputs)
		if refusal != nil {
			got = string(refusal.reason)
		}
		if got != want {
			t.Errorf("%s: got %s, want %s", slots, got, want)
		}
	}
}
