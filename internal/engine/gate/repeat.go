package gate

import (
	"slices"

	"rote/internal/engine/observed"
	"rote/internal/model/run"
	"rote/internal/model/skill"
)

// SentWrite is a request that has left the browser as a write, or as a learned request of another class.
type SentWrite struct {
	request observed.Request
	// identity is what makes it the same write as another.
	identity string
	// as is the learned request that it was taken for, if any, and revises is set if it differs from that one with a correction's leave.
	as      *skill.Write
	revises bool
	turn    int
	// replayed is set if its step had a learned effect, corrected if a person had corrected the step, and byPerson if a person did it.
	replayed, corrected, byPerson bool
	// leavesNotice is set for no write at all, but the load that leaves an interposed page.
	leavesNotice bool
}

// Identity is what makes the write the same as another.
func (w SentWrite) Identity() string { return w.identity }

// send lets a write out, unless an earlier step has sent it.
func (g *Gate) send(r observed.Request, as *skill.Write) Decision {
	write := g.SentWrite(r)
	write.as = as
	switch {
	case g.repeats(write):
		return hold(repeated(r), !r.Polling)
	case g.repeatsEarlier(r):
		return hold(repeatedByCall(r), !r.Polling)
	}
	if doubt := g.doubtsOnward(r, as); doubt != nil {
		return hold(doubt, !r.Polling)
	}
	return Decision{Verdict: Send, Write: write}
}

func (d Decision) revised(revises bool) Decision {
	d.Write.revises = revises
	return d
}

// SentWrite describes a write of the present step, for Record.
func (g *Gate) SentWrite(r observed.Request) SentWrite {
	write := SentWrite{request: r, identity: g.identity(r), turn: g.turn, byPerson: g.byPerson}
	if g.step != nil {
		write.replayed, write.corrected = g.step.Learned != nil, g.step.Corrected
	}
	return write
}

func repeated(r observed.Request) *run.Failure {
	return run.Fail(run.WriteHeld, "This run has already sent %s with the same values, and a write is never repeated.", r.Words())
}

// Record notes that a request has left. A write then cannot leave again.
func (g *Gate) Record(write SentWrite) {
	const mostRemembered = 2000
	if write.as != nil && (write.as.Class.Changes() || len(g.ruled) < mostRemembered) {
		g.ruled = append(slices.Clip(g.ruled), write)
	}
	if write.identity != "" {
		g.sent = append(slices.Clip(g.sent), write)
	}
	if write.as != nil && write.as.Required() {
		g.suspect = nil
	}
	if write.leavesNotice {
		g.onTheWay = nil
	}
}

// SentAs returns the learned request that a request was let out as. exactly is false if a correction let it differ.
func (g *Gate) SentAs(r observed.Request) (as skill.Write, exactly, found bool) {
	at := slices.IndexFunc(g.ruled, func(w SentWrite) bool { return w.request.At == r.At })
	if at < 0 {
		return skill.Write{}, false, false
	}
	return *g.ruled[at].as, !g.ruled[at].revises, true
}

// hasSent reports whether the present step has sent one of its learned writes.
func (g *Gate) hasSent(write skill.Write) bool {
	return slices.ContainsFunc(g.ruled, func(w SentWrite) bool { return w.turn == g.turn && w.as.Is(write) })
}

func (g *Gate) sentThisTurn(r observed.Request) bool {
	return slices.ContainsFunc(g.sent, func(w SentWrite) bool { return w.turn == g.turn && w.request.URL == r.URL })
}

// Release lets requests leave again that are known to have changed nothing.
func (g *Gate) Release(harmless []observed.Request) {
	g.sent = slices.DeleteFunc(slices.Clone(g.sent), func(w SentWrite) bool { return w.request.Among(harmless) })
}

// repeats reports whether a write is one that an earlier step has sent.
func (g *Gate) repeats(write SentWrite) bool {
	// Some pages reload themselves after each save by posting a form, which is the same every time.
	savedByScript := slices.ContainsFunc(g.sent, func(w SentWrite) bool {
		return w.turn == g.turn && w.request.Kind == observed.Data && !w.request.Polling
	})
	if write.request.Kind == observed.Document && savedByScript {
		return false
	}
	// A page that saves its own state after a pause often puts the same again, which changes nothing more.
	if write.request.Method == "PUT" && write.request.FromTimer { //nolint:usestdlibvars // a pure package cannot import net/http
		return false
	}
	return slices.ContainsFunc(g.sent, func(w SentWrite) bool { return w.turn != g.turn && g.mustNotRepeat(w) && g.isSameWrite(w, write) })
}

// mustNotRepeat reports whether an earlier write must not go again. One may if it was taught so, or if the same person sends both.
func (g *Gate) mustNotRepeat(w SentWrite) bool {
	if g.calling.underWay && w.turn <= g.calling.after {
		return true
	}
	if g.step.Learned != nil {
		return w.corrected && !w.replayed // a correction has had an earlier step do this one's work
	}
	return g.WithAgent() || g.step.Corrected || g.byPerson && !w.byPerson
}
