package skill

import (
	"slices"
	"strings"
	"testing"
)

func TestACalledSkillTakesTheSlotsOfItsCallersTask(t *testing.T) {
	typing := func(slot int) Step {
		return Step{Action: Fill, Target: &Target{Role: "textbox"}, Value: SlotTemplate(slot)}
	}
	pay := Script{
		Start: "https://bank.test/to/{{slot:1|segment}}", Steps: []Step{typing(1), typing(2)},
		Inputs: Inputs{
			{Name: "payee", Label: "Payee", Type: TextInput, Required: true},
			{Name: "sum", Label: "Sum", Type: NumberInput, Required: true},
			{Name: "copies", Label: "Copies", Type: NumberInput, Default: "1"},
		},
	}
	for _, c := range []struct {
		task, payee, sum, doubt string
		// slots are those that the start and the two steps then use.
		slots []int
	}{
		{task: `Send "30" to "Ann"`, payee: "Ann", sum: "30", slots: []int{1, 0, 2}},
		{task: `Send 30 to "Ann"`, payee: "Ann", sum: "30", slots: []int{0, 1, 2}},
		{task: `Send "1" to "Ann"`, payee: "Ann", sum: "1", slots: []int{1, 0, 2}, doubt: "default of ‹Copies›"},
		{task: `Settle up with "Ann"`, payee: "Ann", sum: "30", slots: []int{0, 1, 2}, doubt: "‹Sum› is not in the task"},
		{task: `Send "30" to "Ann"`, payee: "Ann Lee", sum: "30", slots: []int{2, 0, 3}, doubt: "‹Payee› is not in the task"},
		{task: `Send "7" to account 7`, payee: "7", sum: "7", slots: []int{0, 0, 1}, doubt: "‹Payee› and ‹Sum›"},
	} {
		task, err := ParseTask(c.task)
		if err != nil {
			t.Fatal(err)
		}
		hosted := task.Hosting(Call{Script: pay, Values: []string{c.payee, c.sum, "1"}, Given: []bool{true, true, false}})
		if got := hosted.Script.slots(); !slices.Equal(got, c.slots) {
			t.Errorf("%s: got slots %v, want %v", c.task, got, c.slots)
		}
		if got := (Values{Slots: hosted.Task.Slots}).Fill(hosted.Script.Steps[0].Value + " " + hosted.Script.Steps[1].Value); got != c.sum+" 1" {
			t.Errorf("%s: the steps type %s", c.task, got)
		}
		if !strings.Contains(hosted.Doubt, c.doubt) || c.doubt == "" && hosted.Doubt != "" {
			t.Errorf("%s: the doubt is %q, want %q", c.task, hosted.Doubt, c.doubt)
		}
	}
}

func TestACalledSkillsSwitchesStayInputs(t *testing.T) {
	task := Task{Wording: `Flag "…"`, Slots: []string{"true"}}
	script := Script{Inputs: Inputs{{Name: "urgent", Type: BooleanInput, Required: true}, {Name: "note", Type: TextInput}}}
	hosted := task.Hosting(Call{Script: script, Values: []string{"true", ""}, Given: []bool{true, false}}).Task
	if len(hosted.Slots) != 3 || !hosted.Inputs[1].IsSwitch("true") || hosted.Inputs[1].Default != "true" || !hosted.LeftOut(2) {
		t.Errorf("got %+v", hosted)
	}
}

func TestAddressesOfLikeRecords(t *testing.T) {
	for other, want := range map[string]bool{
		"https://a.test:81/orders/T-1042": true, "https://a.test:81/orders/7": false, "https://a.test:81/orders": false,
		"https://a.test:81/users/8": false, "https://a.test:82/orders/8": false,
	} {
		if got := LikeRecords("https://a.test:81/orders/7", other); got != want {
			t.Errorf("%s: got %t", other, got)
		}
	}
}
