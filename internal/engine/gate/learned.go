package gate

import (
	"slices"

	"rote/internal/engine/contract"
	"rote/internal/engine/observed"
	"rote/internal/engine/traffic"
	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/model/skill"
)

// decideLearned decides a request during a step that has been learned.
func (g *Gate) decideLearned(r observed.Request) Decision {
	writes := g.requiredAt(r)
	var nearest mismatch
	for _, write := range writes {
		found := g.compare(write, r)
		if found.isNone() {
			return g.sendAs(write, r)
		}
		if nearest.isNone() || len(found.differences) < len(nearest.differences) {
			nearest = found
		}
	}
	if other, found := g.otherLike(r, writes); found {
		return g.decideOther(other, r)
	}
	if len(writes) == 0 {
		return g.decideUnknown(r)
	}
	return g.decideMismatch(nearest, r)
}

// requiredAt returns the step's required writes that go where a request does. Those that have yet to leave come first.
func (g *Gate) requiredAt(r observed.Request) []skill.Write {
	var unsent, sent []skill.Write
	for _, write := range g.step.Learned.Writes {
		switch {
		case !write.Required() || !g.sameCall(write, r):
		case g.hasSent(write):
			sent = append(sent, write)
		default:
			unsent = append(unsent, write)
		}
	}
	return append(unsent, sent...)
}

func (g *Gate) sameCall(write skill.Write, r observed.Request) bool {
	page := g.from()
	wentElsewhere := write.Site != "" && write.Site != traffic.SiteOf(r.URL) || write.Site == "" && write.Contract != nil && page != "" && !traffic.SameSite(r.URL, page)
	if write.Contract != nil && write.Contract.FixedPath && !g.scene.OtherStart {
		page = ""
	}
	r.URL = g.Blanker.Fold(r.URL)
	return !wentElsewhere && write.SameCall(r.Request, g.Blanker.Fold(page), func(segment string) bool { return write.Contract == nil && g.scene.RowHas(segment) })
}

// mismatch is how a request falls short of a learned write.
type mismatch struct {
	write       skill.Write
	differences []run.Difference
	// For a write that has no contract, lostIn names a field that lacks its input, and otherFields is set if the names of its fields have changed.
	lostIn      string
	otherFields bool
}

func (m mismatch) isNone() bool { return len(m.differences) == 0 && m.lostIn == "" && !m.otherFields }

func (g *Gate) compare(write skill.Write, r observed.Request) mismatch {
	if write.Contract != nil {
		return mismatch{write: write, differences: contract.Check(g.scene, write, r)}
	}
	return mismatch{write: write, lostIn: contract.LostInput(g.scene, write, r), otherFields: !g.Blanker.SameFields(write, r.Request)}
}

// otherLike finds the read, draft or housekeeping of any step that a request is. writes are the required ones that go to the same place,
// and that it has failed to be. It must then be plain that it is not one of those gone wrong.
func (g *Gate) otherLike(r observed.Request, writes []skill.Write) (skill.Write, bool) {
	at := slices.IndexFunc(g.others, func(other skill.Write) bool {
		if !g.isLike(other, r) {
			return false
		}
		harmless := len(writes) > 0 && g.Blanker.SameFields(other, r.Request) && !other.Class.Changes() && g.scene.Carries(r) == contract.Nothing
		return !slices.ContainsFunc(writes, func(write skill.Write) bool {
			return !contract.TellsApart(other, write) && (!harmless || write.Contract != nil && g.Blanker.SameFields(write, r.Request))
		})
	})
	if at < 0 {
		return skill.Write{}, false
	}
	return g.others[at], true
}

func (g *Gate) isLike(other skill.Write, r observed.Request) bool {
	switch {
	case !g.sameCall(other, r):
		return false
	case other.Contract != nil && !other.Contract.OnlyMarks && other.Class.Changes():
		return len(contract.Check(g.scene, other, r)) == 0
	case other.Class == skill.ClassHousekeeping && contract.Outgrows(g.scene, other, r):
		return false
	}
	return contract.HasMarks(g.scene, other, r)
}

func (g *Gate) decideOther(other skill.Write, r observed.Request) Decision {
	switch {
	case !other.Class.Changes():
		return Decision{Verdict: Pass, Write: SentWrite{request: r, as: &other}}
	case g.unapproved:
		return g.holdUnapproved(r, false)
	}
	return g.send(r, &other)
}

// sendAs lets a request out as a learned write, once.
func (g *Gate) sendAs(write skill.Write, r observed.Request) Decision {
	decision := g.send(r, &write)
	switch {
	case g.unapproved:
		return Decision{Verdict: HoldAndFail, Failure: g.Consent.missingFor(r)}
	case write.Contract != nil && g.hasSent(write) && !write.Repeats:
		// The first is on its way, and says how the step went.
		return Decision{Verdict: Hold, Failure: repeated(r)}
	}
	return decision
}

// decideMismatch decides a request that goes where a required write does, and is not that write.
func (g *Gate) decideMismatch(m mismatch, r observed.Request) Decision {
	if g.excuses(m, r) {
		return g.sendAs(m.write, r).revised(m.write.Contract != nil)
	}
	var failure *run.Failure
	switch {
	case m.lostIn != "":
		failure = run.Fail(run.ValueNotHeld, "The page would have sent another value in %q than the one that was typed, so Rote held the write back.", m.lostIn)
	case m.otherFields:
		failure = run.Fail(run.WriteHeld, "After a heal, %s has other fields than when it was taught, so Rote held it back.", r.Words()).Advise(run.TeachIfRight)
	default:
		failure = differs(m, r)
	}
	resembles := m.write.Contract == nil || contract.Resembles(m.write, m.differences)
	mayBeDraft := slices.ContainsFunc(g.others, func(other skill.Write) bool { return other.Class.Changes() && g.isLike(other, r) })
	switch {
	case r.Kind == observed.Document, resembles && !mayBeDraft && !g.hasSent(m.write):
		return Decision{Verdict: HoldAndFail, Failure: failure}
	case !resembles && r.Kind == observed.Socket && g.scene.Carries(r) == contract.Nothing && (g.hasSent(m.write) || r.FromTimer):
		return Decision{Verdict: Pass}
	}
	return Decision{Verdict: Hold, Failure: failure}
}

// excuses reports whether a write may leave although it is not as taught.
func (g *Gate) excuses(m mismatch, r observed.Request) bool {
	switch {
	case g.corrected && m.lostIn == "":
		return g.followsCorrection(m.write, r) && (m.write.Contract == nil || !g.hasSent(m.write))
	case m.write.Contract == nil:
		return m.lostIn == "" && !g.exact
	case len(g.borrowedFields) == 0:
		return false
	}
	onlyBorrowed := !slices.ContainsFunc(m.differences, func(d run.Difference) bool { return !slices.Contains(g.borrowedFields, d.Field) })
	return onlyBorrowed && g.scene.CarriesInputsOf(m.write, r)
}

func differs(m mismatch, r observed.Request) *run.Failure {
	const mostListed = 30
	first := m.differences[0]
	what := say.Textf("“%s” would have been “%s”, and not “%s”", first.Field, first.Sent, first.Expected)
	switch {
	case first.Sent == "":
		what = say.Textf("“%s” would have been missing", first.Field)
	case first.Expected == "":
		what = say.Textf("it would have had “%s” in “%s”, which was empty or not there", first.Sent, first.Field)
	}
	failure := run.Fail(run.WriteHeld, "Rote held back %s, because it is not the write that was taught: %s.", r.Words(), what)
	if more := len(m.differences) - 1; more > 0 {
		failure.Addf("Other fields that differ: %d.", more)
	}
	failure.Differences, failure.Write = m.differences[:min(len(m.differences), mostListed)], &m.write
	return failure.Advise("If it is right, accept the difference on the run's page.")
}

// decideUnknown decides a request that teaching never saw.
func (g *Gate) decideUnknown(r observed.Request) Decision {
	step, carries := g.step, g.scene.Carries(r)
	isOwnBusiness := r.Kind != observed.Document && g.isOwnBusiness(r, carries)
	switch {
	case r.Kind == observed.Socket && carries == contract.Nothing, isOwnBusiness && !g.unapproved && !g.exact:
		return Decision{Verdict: Pass}
	case isOwnBusiness && carries == contract.Nothing:
		return Decision{Verdict: Drop}
	case g.unapproved:
		return g.holdUnapproved(r, r.LoadsPage())
	case g.corrected && g.standsIn(r):
		return g.send(r, nil)
	case step.Learned.Edition == 0 && !r.LoadsPage() && !g.exact && !g.borrowed:
		// Such an effect does not say what the page sends by itself, so the request is classed as in teaching.
		return g.send(r, nil)
	}
	decision := hold(untaught(r), r.LoadsPage())
	mayBeSteps := carries == contract.Entered || step.SubmitsLast() && !step.Learned.Wrote() && traffic.AtSite(step, r)
	decision.Suspect = mayBeSteps && !g.byNextPage(r)
	return decision
}

func (g *Gate) byNextPage(r observed.Request) bool { return g.loadedAt != 0 && r.At > g.loadedAt }

// isOwnBusiness reports whether a request is plainly no step's doing: the next page's as it loads, or one more word with another site's service.
func (g *Gate) isOwnBusiness(r observed.Request, carries contract.Carried) bool {
	if g.byNextPage(r) {
		// Sending what was entered to the site once more is a write, whichever page does it.
		return carries != contract.Entered || r.Kind == observed.Beacon || !traffic.AtSite(g.step, r) || g.step.Learned.Edition == 0
	}
	if carries == contract.Nothing && r.Kind == observed.Beacon && !g.step.Learned.Wrote() {
		return true
	}
	// A service that teaching saw the page talk to, such as a captcha's, has more to say than teaching can note.
	site := traffic.SiteOf(r.URL)
	isThere := func(w skill.Write) bool { return w.Site == site && w.Class.Changes() }
	knowsService := slices.ContainsFunc(g.others, func(w skill.Write) bool { return w.Site == site && !w.Class.Changes() })
	return knowsService && carries != contract.Entered && !slices.ContainsFunc(g.step.Learned.Writes, isThere)
}

// standsIn reports whether a corrected step's request may take the place of the learned writes, or come with them.
func (g *Gate) standsIn(r observed.Request) bool {
	return !slices.ContainsFunc(g.step.Learned.Writes, func(w skill.Write) bool { return w.Required() && !g.followsCorrection(w, r) })
}

// followsCorrection reports whether a correction explains a request that stands for a learned write. It must still carry the inputs.
// The correction of an earlier step may bring another form, but gives no reason for another price in a field that is still there.
func (g *Gate) followsCorrection(write skill.Write, r observed.Request) bool {
	if !g.scene.CarriesInputsOf(write, r) {
		return false
	}
	if g.step.Corrected || write.Contract == nil {
		return true
	}
	return !slices.ContainsFunc(contract.Check(g.scene, write, r), func(d run.Difference) bool {
		return d.Sent != "" && d.Expected != "" && skill.HasOrigin(skill.TermsOf(write.Terms(), d.Name), skill.OriginFixed)
	})
}

func untaught(r observed.Request) *run.Failure {
	return run.Fail(run.WriteHeld, "The step would have sent %s, which is not what it sent when it was taught, so Rote held it back.", r.Words()).Advise(run.TeachIfRight)
}

// hold stops a write. It fails the step at once if the write is surely the step's own.
func hold(failure *run.Failure, surely bool) Decision {
	if surely {
		return Decision{Verdict: HoldAndFail, Failure: failure}
	}
	return Decision{Verdict: Hold, Failure: failure}
}
