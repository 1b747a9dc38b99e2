package correction

import (
	"strings"
	"testing"
)

func TestWhichCorrectionsAReplayCreditsAndBlames(t *testing.T) {
	a, b := Trial{ID: "a", Step: 1}, Trial{ID: "b", Step: 2}
	for name, c := range map[string]struct {
		trials         []Trial
		end            Ending
		worked, failed string
	}{
		"a success":                      {[]Trial{a, b}, Ending{Succeeded: true}, "ab", ""},
		"a success with the second fix":  {[]Trial{{ID: "a", Step: 2, Failed: true}, b}, Ending{Succeeded: true}, "b", "a"},
		"its own step fails":             {[]Trial{a}, Ending{Step: new(1), MissedTarget: true}, "", "a"},
		"its step fails for a bad value": {[]Trial{{ID: "a", Step: 1, Failed: true}}, Ending{Step: new(1), Excused: true}, "", ""},
		"the site goes down later":       {[]Trial{a}, Ending{Step: new(2), Excused: true}, "", ""},
		"a stop outside any step":        {[]Trial{a}, Ending{}, "", ""},
		"the next step was renamed too":  {[]Trial{a}, Ending{Step: new(2), MissedTarget: true}, "", ""},
		"it led to the wrong page":       {[]Trial{{ID: "a", Step: 1, Strayed: true}}, Ending{Step: new(2), MissedTarget: true}, "", "a"},
		"the steps after it went well":   {[]Trial{{ID: "a", Step: 1, Strayed: true}}, Ending{Step: new(4), MissedTarget: true}, "", ""},
		"the write lacks its value":      {[]Trial{a}, Ending{Step: new(3)}, "", "a"},
		"a later fix is nearer":          {[]Trial{a, b}, Ending{Step: new(2)}, "", "b"},
		"its own write was confirmed":    {[]Trial{{ID: "a", Step: 1, Wrote: true}}, Ending{Step: new(2)}, "", ""},
		"it only waited":                 {[]Trial{{ID: "a", Step: 1, OnlyWaits: true}}, Ending{Step: new(2)}, "", ""},
	} {
		worked, failed := Judge(c.trials, c.end)
		if strings.Join(worked, "") != c.worked || strings.Join(failed, "") != c.failed {
			t.Errorf("%s: %v worked and %v failed", name, worked, failed)
		}
	}
}
