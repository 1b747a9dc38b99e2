// Package subject decides whether a page is about the record, rows and filter that a step is meant for.
// Teaching notes where the steps brought an input up, and a replay requires its own input there.
// It does no I/O and reads no clock: its caller surveys the page, and hands in what it saw.
package subject

import (
	"maps"
	"slices"
	"strings"

	"rote/internal/engine/observed"
	"rote/internal/model/skill"
)

// Notes follow a run's steps, and know what the page came to show through them.
type Notes struct {
	values []string
	// start is the template of the address at which the run began.
	start string
	// used has the slots that a step or the start address has used. A step has typed those in typed, and pointed at those in picked.
	used, typed, picked map[int]bool
	// typedInto has the places of the fields that a step has set.
	typedInto map[string]bool
	// justTyped is set if the last step that could change the page typed a text.
	justTyped bool

	// surveys counts those that were taken in, and latest is the last of them.
	surveys int
	latest  observed.Survey
	// showing has each place that showed a slot's value in the latest survey.
	showing map[slotAt]origin
	// settings has what each control was first seen to hold. set has those that a step has worked on or changed.
	settings map[string]string
	set      map[string]bool
	// newParts are the parts that the latest survey had and the one before it lacked.
	newParts []string
}

type slotAt struct {
	slot int
	at   string
}

// origin is how a place came to show a value.
type origin struct {
	// survey is the one since which it has, counted from 1.
	survey int
	// brought is set if the value had been used by then. Otherwise the page shows it anyway, or by chance.
	brought bool
	// byTyping is set if nothing but typing brought it up.
	byTyping bool
	// mark is what the value's row has gained as the selected one, and marked is the survey in which it did.
	mark   string
	marked int
	// narrowed is the survey since which every row of the place has held the value, or 0.
	narrowed int
	// wasList is set if the place has had several rows.
	wasList bool
}

// NewNotes begins the notes of a run with a task's values.
func NewNotes(values []string) *Notes {
	return &Notes{
		values: values, used: map[int]bool{}, typed: map[int]bool{}, picked: map[int]bool{},
		typedInto: map[string]bool{}, settings: map[string]string{}, set: map[string]bool{},
	}
}

// Revalue gives the notes the task's values once one of them has been set or added.
func (n *Notes) Revalue(values []string) { n.values = values }

// Values returns those that a survey should look for, with "" for a slot that names no record.
func (n *Notes) Values() []string { return n.values }

// Opened notes the template of the address at which the run begins.
func (n *Notes) Opened(address string) {
	n.start = address
	n.Did(skill.Step{Action: skill.Navigate, URL: address})
}

// Did notes a step that is done.
func (n *Notes) Did(step skill.Step) {
	step.File = "" // a file's name is no record's, and a site may change it at will
	for _, slot := range step.Slots() {
		n.used[slot] = true
	}
	if e := step.Effect; e.Wrote() && e.Guest && !e.GuestAfter {
		// What was typed to sign in names no record, and a site may greet its user in any way.
		maps.DeleteFunc(n.used, func(slot int, _ bool) bool { return n.typed[slot] })
	}
	if step.Action.Has(skill.Types) {
		for _, slot := range (skill.Step{Value: step.Value}).Slots() {
			n.typed[slot] = true
		}
		step.Value = ""
	}
	if !step.Action.Has(skill.Observes) {
		n.justTyped = step.Action.Has(skill.Types)
		for _, slot := range pointedAt(step) {
			n.picked[slot] = true
		}
	}
}

// pointedAt lists the slots of a step, but for those that only name its page.
func pointedAt(step skill.Step) []int {
	if step.Target != nil {
		target := *step.Target
		target.Within = slices.DeleteFunc(slices.Clone(target.Within), func(scope skill.Scope) bool { return scope.Kind == skill.OnPage })
		step.Target = &target
	}
	return step.Slots()
}

// Saw takes in the survey that was made just before a step that is being learned.
func (n *Notes) Saw(step skill.Step, survey observed.Survey) {
	n.surveys++
	showing := map[slotAt]origin{}
	for slot, value := range n.values {
		for _, sighting := range survey.Sightings {
			key := slotAt{slot, sighting.At}
			if _, known := showing[key]; !known && (holds(sighting.Text, value) || len(mentionsOf(sighting.Text, value)) > 0) {
				showing[key] = n.originOf(key, survey)
			}
		}
	}
	n.newParts = nil
	if n.surveys > 1 {
		n.newParts = slices.DeleteFunc(slices.Clone(survey.Parts), func(part string) bool { return slices.Contains(n.latest.Parts, part) })
	}
	n.showing, n.latest = showing, survey
	if step.Action.Has(skill.SetsField) {
		n.typedInto[survey.TargetAt] = true
	}
	n.noteSettings(step, survey.Controls)
}

// originOf brings a place's origin up to date with a new survey.
func (n *Notes) originOf(key slotAt, survey observed.Survey) origin {
	o, known := n.showing[key]
	if !known {
		o = origin{survey: n.surveys, brought: n.used[key.slot], byTyping: n.justTyped}
	}
	value, rows := n.values[key.slot], sightingsAt(survey, key.at)
	o.wasList = o.wasList || rows[0].Rows > 1
	switch {
	case slices.ContainsFunc(rows, func(s observed.Sighting) bool { return !holds(s.Row, value) }):
		o.narrowed = 0
	case o.narrowed == 0 && n.used[key.slot]:
		o.narrowed = n.surveys
	}
	now, _ := showingValue(rows, value)
	if !slices.Contains(marksOf(now), o.mark) {
		o.mark, o.marked = n.gainedMark(key, now), n.surveys
	}
	return o
}

// gainedMark returns what has come to mark a value's row as the selected one, or "".
// A class counts only if the same list had the row without it, since it may as well say something of the record.
func (n *Notes) gainedMark(key slotAt, now observed.Sighting) string {
	before, wasThere := showingValue(sightingsAt(n.latest, key.at), n.values[key.slot])
	marks := now.States
	if wasThere && before.Rows == now.Rows && n.picked[key.slot] {
		marks = marksOf(now)
	}
	for _, mark := range marks {
		if n.used[key.slot] && !slices.Contains(marksOf(before), mark) {
			return mark
		}
	}
	return ""
}

func marksOf(s observed.Sighting) []string { return slices.Concat(s.States, s.Classes) }

func sightingsAt(survey observed.Survey, at string) []observed.Sighting {
	return slices.DeleteFunc(slices.Clone(survey.Sightings), func(s observed.Sighting) bool { return s.At != at })
}

// showingValue returns the sighting that mentions a value with the least around it.
func showingValue(sightings []observed.Sighting, value string) (best observed.Sighting, found bool) {
	for _, s := range sightings {
		if len(mentionsOf(s.Text, value)) > 0 && (!found || len(s.Text) < len(best.Text)) {
			best, found = s, true
		}
	}
	return best, found
}

// startDigest stands for the start address without its origin, which differs from install to install.
func (n *Notes) startDigest() string {
	_, rest, _ := strings.Cut(n.start, "://")
	_, path, _ := strings.Cut(rest, "/")
	return digest(path)
}
