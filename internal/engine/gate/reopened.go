package gate

import (
	"slices"

	"rote/internal/engine/contract"
	"rote/internal/engine/observed"
	"rote/internal/model/run"
	"rote/internal/model/skill"
)

// Reopened is how the page that followed an earlier run's write differs, now that it has been opened again.
type Reopened struct {
	// Forgetful is set if the page may have known something that it no longer does, such as a choice or the id of what was made.
	Forgetful bool
	// NewMarks are the ids and hidden fields that it has gained. They may be another record's.
	NewMarks []string
}

// Reopening says that the page which is about to be opened is one that followed a write.
func (g *Gate) Reopening() { g.reopened = &Reopened{} }

// HasReopened says how that page has come back.
func (g *Gate) HasReopened(page Reopened) { g.reopened = &page }

// CorrectedControl names the form's field for the control that a corrected step presses. It may be new in that step's write.
func (g *Gate) CorrectedControl(field string) { g.correctedField = field }

// repeatsOnLoad reports whether a page that is opened again is about to do by itself what it did when it first came.
// Only a known query may carry anything of the task then.
func (g *Gate) repeatsOnLoad(r observed.Request) bool {
	if g.reopened == nil || g.step == nil || !g.step.OpensRun() {
		return false
	}
	other, known := g.otherLike(r, nil)
	isQuery := known && other.Class == skill.ClassRead
	return g.repeatsEarlier(r) || !isQuery && (g.scene.Carries(r) > contract.Nothing || g.contractedAt(r).Contract != nil)
}

// doubtsOnward returns why a write cannot be trusted in a run that goes on from a reopened page, or nil. A person sees that page for themselves.
func (g *Gate) doubtsOnward(r observed.Request, as *skill.Write) *run.Failure {
	switch {
	case g.reopened == nil || g.byPerson:
	case g.scene.CarriesMark(g.reopened.NewMarks, r, g.learnedFor(r, as)):
		return run.CannotGoOnBecause(run.OtherRecord)
	case g.reopened.Forgetful && !g.WithAgent() && !g.meetsAContract(r, as):
		return run.CannotGoOnBecause(run.PageAltered)
	}
	return nil
}

// learnedFor returns the learned write whose place a request takes.
func (g *Gate) learnedFor(r observed.Request, as *skill.Write) skill.Write {
	if as != nil {
		return *as
	}
	if g.corrected && g.step.Learned != nil {
		if at := slices.IndexFunc(g.step.Learned.Writes, skill.Write.Required); at >= 0 {
			return g.step.Learned.Writes[at]
		}
	}
	return g.contractedAt(r)
}

// meetsAContract reports whether a write shows that the page has lost nothing. A correction may send it elsewhere, and by another button.
func (g *Gate) meetsAContract(r observed.Request, as *skill.Write) bool {
	write := g.learnedFor(r, as)
	if write.Contract == nil {
		return false
	}
	isButtons := func(d run.Difference) bool {
		return d.Field == g.correctedField || slices.Contains(g.borrowedFields, d.Field)
	}
	return write.Contract.OnlyMarks || len(slices.DeleteFunc(contract.Check(g.scene, write, r), isButtons)) == 0
}
