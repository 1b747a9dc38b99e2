package gate

import (
	"slices"
	"strings"

	"rote/internal/engine/observed"
	"rote/internal/engine/traffic"
	"rote/internal/model/run"
	"rote/internal/model/skill"
)

// objection says why a write must not leave. It is decisive unless the write may be the page's own background work.
func (g *Gate) objection(r observed.Request) (failure *run.Failure, decisive bool) {
	if g.repeats(r) {
		return run.Fail(run.WriteHeld, "This run has already sent %s with the same values, and a write is never repeated.", r.Words()), !r.Polling
	}
	step, submits := g.step, r.LoadsPage()
	if step.Learned == nil {
		if g.unapproved {
			return g.Consent.missingFor(r), submits || !r.Polling && !traffic.LooksLikeReport(step, r)
		}
		return nil, false
	}
	calls := slices.DeleteFunc(slices.Clone(step.Learned.Writes), func(w skill.Write) bool { return !traffic.SameCall(g.Blanker, step, w, r) })
	if g.unapproved && !slices.ContainsFunc(calls, func(w skill.Write) bool { return !w.Required() }) {
		return g.Consent.missingFor(r), submits
	}
	if len(calls) == 0 {
		if step.Corrected || !g.exact && !g.borrowed && !submits {
			return nil, false
		}
		return run.Fail(run.WriteHeld, "The step would have sent %s, which is not what it sent when it was taught, so Rote held it back.", r.Words()).Advise(run.TeachIfRight), submits
	}
	alike := slices.DeleteFunc(slices.Clone(calls), func(w skill.Write) bool { return !g.Blanker.SameFields(w, r.Request) })
	if len(alike) == 0 && g.exact && !step.Corrected {
		failure = run.Fail(run.WriteHeld, "After a heal, %s has other fields than when it was taught (%s), so Rote held it back.",
			r.Words(), strings.Join(g.Blanker.FieldNames(r.Request), ", "))
		return failure.Advise(run.TeachIfRight), slices.ContainsFunc(calls, func(w skill.Write) bool { return w.Required() })
	}
	if field := append(alike, calls...)[0].LostValue(r.Request, step.Values); field != "" {
		return run.Fail(run.ValueNotHeld, "The page would have sent another value in %q than the one that was typed, so Rote held the write back.", field), true
	}
	return nil, false
}
