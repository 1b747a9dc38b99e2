package contract

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"rote/internal/engine/observed"
	"rote/internal/model/skill"
)

// aBox describes a page's box. One with no name is drawn by the page, and is no form field.
type aBox struct {
	name, value string
	// twin is what a hidden field of the same name holds.
	twin string
}

// ticking is a run that types its first value, brings the box "Urgent" to the state of its second, and saves.
func ticking(b aBox, ticked bool) Scene {
	s := filling("printer")
	s.Values.Slots, s.Booleans = []string{"printer", strconv.FormatBool(ticked)}, []int{1}
	s.Blanker = skill.NewBlanker([]string{"printer", ""})
	id := observed.ElementID{Document: "d", Handle: 50}
	with := func(ticked bool) observed.Holdings {
		page := formWith("d", "printer")
		if b.twin != "" {
			page.Controls = append(page.Controls, observed.FormField{ID: observed.ElementID{Document: "d", Handle: 49}, Name: b.name, Values: []string{b.twin}, Hidden: true})
		}
		if b.name != "" {
			box := observed.FormField{ID: id, Name: b.name, Named: true, Ticks: true, Visible: true}
			if ticked {
				box.Values = []string{b.value}
			}
			page.Controls = append(page.Controls, box)
		}
		return page
	}
	step := skill.Step{Action: skill.Check, Value: "{{slot:2}}", Target: &skill.Target{Role: "checkbox", Name: "Urgent"}}
	s.Notes = slices.Insert(s.Notes, 1, Note{Step: step, At: 15, From: site + "/new", Page: with(false), Row: observed.Row{Element: id, Ticked: b.value}})
	s.Notes[2].Page = with(ticked)
	return s
}

// posting is a write with the typed text and some more fields, given as a query.
func posting(fields string) observed.Request {
	return post(append([]string{"text", "printer"}, strings.FieldsFunc(fields, func(r rune) bool { return r == '&' || r == '=' })...)...)
}

func TestABoxIsTaughtInOneStateAndCheckedInBoth(t *testing.T) {
	for name, c := range map[string]struct {
		box     aBox
		on, off string
		// unproven is set if a write that says nothing of the box cannot be told from one by a page that never sends it.
		unproven bool
	}{
		"a form":                    {box: aBox{name: "urgent", value: "on"}, on: "urgent=on"},
		"a box with a value":        {box: aBox{name: "speed", value: "express"}, on: "speed=express"},
		"a hidden twin":             {box: aBox{name: "urgent", value: "1", twin: "0"}, on: "urgent=0&urgent=1", off: "urgent=0"},
		"a twin that says false":    {box: aBox{name: "urgent", value: "true", twin: "false"}, on: "urgent=true&urgent=false", off: "urgent=false"},
		"a twin that is overridden": {box: aBox{name: "urgent", value: "1", twin: "0"}, on: "urgent=1", off: "urgent=0"},
		"JSON":                      {box: aBox{name: "urgent", value: "on"}, on: "urgent=true&draft=false&notify=true", off: "urgent=false&draft=false&notify=true"},
		"a switch":                  {on: "ticket.is_urgent=1&v=1", off: "ticket.is_urgent=0&v=1"},
		"another name":              {on: "hot=true", off: "hot=false"},
		"the opposite":              {on: "not_urgent=false", off: "not_urgent=true"},
		"the page's own words":      {on: "urgent=now", off: "urgent=later"},
		"left out unless ticked":    {on: "isUrgent=true", unproven: true},
	} {
		sent := map[bool]string{true: c.on, false: c.off}
		for _, taught := range []bool{true, false} {
			write := teach(ticking(c.box, taught), posting(sent[taught]), nil)
			for _, now := range []bool{true, false} {
				if held := heldFields(ticking(c.box, now), write, posting(sent[now])); held != "" {
					t.Errorf("%s: taught %t, the right write for %t is held for %s", name, taught, now, held)
				}
				if heldFields(ticking(c.box, now), write, posting(sent[!now])) == "" && (!c.unproven || taught || !now) {
					t.Errorf("%s: taught %t, the write for %t leaves with the other state", name, taught, now)
				}
			}
		}
	}
}

func TestAnotherFlagDoesNotFollowABox(t *testing.T) {
	write := teach(ticking(aBox{}, true), posting("urgent=true&notify=true"), nil)
	if held := heldFields(ticking(aBox{}, false), write, posting("urgent=false&notify=false")); held != "notify" {
		t.Errorf("held for %q, want notify", held)
	}
}
