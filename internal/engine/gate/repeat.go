package gate

import (
	"regexp"
	"slices"

	"rote/internal/engine/observed"
	"rote/internal/model/skill"
)

// SentWrite is a write that has left the browser.
type SentWrite struct {
	request observed.Request
	turn    int
	step    skill.Step
	// replayed is set if its step had a learned effect, corrected if a person had corrected the step, and byPerson if a person did it.
	replayed, corrected, byPerson bool
}

func (g *Gate) sentWrite(r observed.Request) SentWrite {
	return SentWrite{request: r, turn: g.turn, step: g.step.Template, replayed: g.step.Learned != nil, corrected: g.step.Corrected, byPerson: g.byPerson}
}

// Record notes that a write has left, so that it cannot leave again.
func (g *Gate) Record(write SentWrite) { g.sent = append(slices.Clip(g.sent), write) }

// Release lets requests leave again that are known to have changed nothing.
func (g *Gate) Release(harmless []observed.Request) {
	g.sent = slices.DeleteFunc(slices.Clone(g.sent), func(w SentWrite) bool { return w.request.Among(harmless) })
}

// repeats reports whether a write is one that an earlier step has sent.
func (g *Gate) repeats(r observed.Request) bool {
	// Some pages reload themselves after each save by posting a form, which is the same every time.
	savedByScript := slices.ContainsFunc(g.sent, func(w SentWrite) bool {
		return w.turn == g.turn && w.request.Kind == observed.Data && !w.request.Polling
	})
	if r.Kind == observed.Document && savedByScript {
		return false
	}
	return slices.ContainsFunc(g.sent, func(w SentWrite) bool { return w.turn != g.turn && g.mustNotRepeat(w) && g.sameWrite(w, r) })
}

// mustNotRepeat reports whether an earlier write must not go again. One may if it was taught so, or if the same person sends both.
func (g *Gate) mustNotRepeat(w SentWrite) bool {
	if g.step.Learned != nil {
		return w.corrected && !w.replayed // a correction has had an earlier step do this one's work
	}
	return g.WithAgent() || g.step.Corrected || g.byPerson && !w.byPerson
}

var (
	freshName  = regexp.MustCompile(`(?i)csrf|xsrf|token|nonce|timestamp|idempotency|request_?id|viewstate`)
	freshValue = regexp.MustCompile(`^(?:[\w+/=-]{8,}|0\.\d{6,}|\d{4}-\d\d-\d\dT.*)$`)
)

func (g *Gate) sameWrite(w SentWrite, r observed.Request) bool {
	earlier := w.request
	if earlier.Method != r.Method || earlier.URL != r.URL || len(earlier.Fields) != len(r.Fields) {
		return false
	}
	// When the same thing is done again, what looks generated is taken to be so, whatever its name.
	again := w.replayed || skill.SameTarget(w.step, g.step.Template)
	for name, value := range r.Fields {
		before, present := earlier.Fields[name]
		generated := freshName.MatchString(name) || again && looksGenerated(before) && looksGenerated(value)
		if !present || before != value && !generated {
			return false
		}
	}
	return true
}

func looksGenerated(value string) bool {
	return freshValue.MatchString(value) && skill.Loose(value) != value
}
