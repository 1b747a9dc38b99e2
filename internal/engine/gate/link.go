package gate

import (
	"slices"

	"rote/internal/engine/contract"
	"rote/internal/engine/observed"
	"rote/internal/engine/traffic"
	"rote/internal/model/skill"
)

// decideRead decides a request that only reads by its own account. A link may write all the same.
func (g *Gate) decideRead(r observed.Request) Decision {
	if g.step == nil || r.Kind == observed.Script {
		return Decision{Verdict: Pass}
	}
	if g.AwaitsLink() {
		return g.decideLink(r)
	}
	wasLink := func(w SentWrite) bool { return w.request.OnlyReads() && w.identity == g.identity(r) }
	if slices.ContainsFunc(g.sent, wasLink) {
		return hold(repeated(r), r.LoadsPage() && !g.sentThisTurn(r))
	}
	if g.repeatsEarlier(r) {
		return hold(repeatedByCall(r), r.LoadsPage())
	}
	return Decision{Verdict: Pass}
}

// AwaitsLink reports whether the step was taught to write by a GET, and has yet to.
func (g *Gate) AwaitsLink() bool {
	return g.step != nil && g.step.Learned != nil && slices.ContainsFunc(g.step.Learned.Writes, func(w skill.Write) bool {
		return w.Required() && w.IsLink() && !g.hasSent(w)
	})
}

// decideLink decides a GET while a step's writing link is awaited. Any GET that names the record may be what that link has become.
func (g *Gate) decideLink(r observed.Request) Decision {
	writes := g.requiredAt(r)
	meets := slices.ContainsFunc(writes, func(w skill.Write) bool { return g.compare(w, r).isNone() })
	isTaughtLoad := len(writes) == 0 && slices.ContainsFunc(g.step.Learned.Loads, func(path skill.Path) bool {
		return path.Matches(g.Blanker.Fold(r.URL), g.Blanker.Fold(g.step.From))
	})
	mayBeIt := r.LoadsPage() || !isTaughtLoad && traffic.AtSite(g.step, r) && (len(writes) > 0 || g.scene.Carries(r) > contract.Nothing)
	if !meets && !mayBeIt {
		return Decision{Verdict: Pass}
	}
	return g.decideLearned(r)
}
