package observed

import "testing"

func TestWhenADropIsTaken(t *testing.T) {
	list, zone := Standing{List: true, Shown: 1}, Standing{Shown: 1}
	for name, c := range map[string]struct {
		drop Drop
		want bool
	}{
		"it is in the list":                   {Drop{Before: list, After: Standing{Inside: true, Shown: 1}}, true},
		"it has left the page":                {Drop{Before: zone}, true},
		"the page asks first":                 {Drop{Before: list, After: Standing{Shown: 1, Dialogs: 1}}, true},
		"it snapped back, and the list wrote": {Drop{Before: list, After: list, Acted: true}, false},
		"a label wrote":                       {Drop{Before: zone, After: zone, Acted: true}, true},
		"the browser says it was refused":     {Drop{Before: zone, After: zone, Acted: true, Native: true}, false},
		"nothing happened":                    {Drop{Before: zone, After: zone}, false},
		"it took the card's place":            {Drop{Before: Standing{Gap: -3}, After: Standing{Gap: 1}}, true},
		"the two changed places":              {Drop{Before: Standing{Gap: -3}, After: Standing{Gap: 3}}, true},
		"it fell short":                       {Drop{Before: Standing{Gap: -3}, After: Standing{Gap: -1}, Acted: true}, false},
		"it came from another list":           {Drop{After: Standing{Gap: -1}}, true},
		"the destination only went away":      {Drop{Before: zone, After: Standing{Gone: true}}, false},
	} {
		if got := c.drop.Taken(); got != c.want {
			t.Errorf("%s: taken is %t", name, got)
		}
	}
}
