package coach

import (
	"testing"

	"rote/internal/model/run"
	"rote/internal/model/skill"
)

func TestWhichFailuresAPersonCanMend(t *testing.T) {
	for name, c := range map[string]struct {
		failure *run.Failure
		want    bool
	}{
		"none":              {nil, false},
		"a missing element": {&run.Failure{Reason: run.TargetNotFound, Step: new(1)}, true},
		"outside any step":  {&run.Failure{Reason: run.TargetNotFound}, false},
		"a missing secret":  {&run.Failure{Reason: run.SecretMissing, Step: new(1)}, false},
		"a refused address": {&run.Failure{Reason: run.AddressRefused, Step: new(1)}, false},
		"a declined write":  {&run.Failure{Reason: run.Declined, Step: new(1)}, false},
	} {
		if got := CanHelp(c.failure); got != c.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestWhatSkippingAStepLeavesOut(t *testing.T) {
	writes := []skill.Write{{Method: "POST"}}
	for name, c := range map[string]struct {
		action           skill.Action
		effect           *skill.Effect
		needed, mayWrite bool
	}{
		"a click that saves":        {skill.Click, &skill.Effect{Writes: writes}, true, true},
		"a click that only shows":   {skill.Click, &skill.Effect{}, false, false},
		"a click never yet learned": {skill.Click, nil, false, true},
		"a hover never yet learned": {skill.Hover, nil, false, false},
		"closing a popup":           {skill.Click, &skill.Effect{Writes: writes, Popup: true}, false, false},
		"typing that saves a draft": {skill.Fill, &skill.Effect{Writes: writes}, false, true},
		"a download":                {skill.Click, &skill.Effect{Downloads: true}, true, false},
		"a read":                    {skill.Read, nil, true, false},
	} {
		step := skill.Step{Action: c.action, Effect: c.effect}
		if needed(step) != c.needed || mayWrite(step) != c.mayWrite {
			t.Errorf("%s: needed is %v, and mayWrite is %v", name, needed(step), mayWrite(step))
		}
	}
}
