package gate

import (
	"slices"

	"rote/internal/engine/observed"
	"rote/internal/model/run"
	"rote/internal/model/skill"
)

// Earlier is the part of a call's ledger from before this session.
type Earlier struct {
	// Landed are the writes that must not leave again.
	Landed []run.CallWrite
	// Hash turns a write's identity into the one that the ledger keeps.
	Hash func(identity string) []byte
}

func (e Earlier) has(method, identity string) bool {
	return slices.ContainsFunc(e.Landed, func(w run.CallWrite) bool {
		return w.Method == method && slices.Equal(w.Identity, e.Hash(identity))
	})
}

// repeatsEarlier reports whether an earlier run of the call has sent a request.
// A step that is replayed as taught may send it all the same: it comes after that run's steps, so the task has the write twice.
func (g *Gate) repeatsEarlier(r observed.Request) bool {
	sameMethod := func(w run.CallWrite) bool { return w.Method == r.Method }
	if !slices.ContainsFunc(g.Earlier.Landed, sameMethod) {
		return false
	}
	asTaught := g.step != nil && g.step.Learned != nil && !g.corrected && !g.borrowed && len(g.requiredAt(r)) > 0
	return !asTaught && g.Earlier.has(r.Method, g.identity(r)) || g.WithAgent() && g.redoesPassedStep(r)
}

// PassOver says which steps an earlier run has done.
func (g *Gate) PassOver(steps []skill.Step) { g.passed = steps }

// redoesPassedStep reports whether a request sends the same typed values to the same address as a step that is passed over did.
// That step may have no contract yet, and only a contract tells a counter in the form from a record's id.
func (g *Gate) redoesPassedStep(r observed.Request) bool {
	sameAddress := func(w run.CallWrite) bool { return w.Method == r.Method && w.URL == observed.WithoutQuery(r.URL) }
	isIt := func(w skill.Write) bool {
		return w.Required() && w.Contract == nil && len(w.Carries) > 0 && g.sameCall(w, r) && g.scene.CarriesInputsOf(w, r)
	}
	return slices.ContainsFunc(g.Earlier.Landed, sameAddress) &&
		slices.ContainsFunc(g.passed, func(step skill.Step) bool { return slices.ContainsFunc(step.Requests(), isIt) })
}

func repeatedByCall(r observed.Request) *run.Failure {
	return run.Fail(run.WriteHeld, "An earlier run of this call has sent %s with the same values, and a write is never repeated.", r.Words())
}

// identity is what makes a request the same write as another. A contract that the skill has for it says which fields are generated.
func (g *Gate) identity(r observed.Request) string { return g.scene.Identity(r, g.contractedAt(r)) }

// contractedAt returns the skill's write that goes where a request does, or an empty one.
func (g *Gate) contractedAt(r observed.Request) skill.Write {
	if at := slices.IndexFunc(g.contracted, func(w skill.Write) bool { return g.sameCall(w, r) }); at >= 0 {
		return g.contracted[at]
	}
	return skill.Write{}
}
