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
	return !asTaught && g.Earlier.has(r.Method, g.identity(r))
}

func repeatedByCall(r observed.Request) *run.Failure {
	return run.Fail(run.WriteHeld, "An earlier run of this call has sent %s with the same values, and a write is never repeated.", r.Words())
}

// Reopened says that the run goes on from a page that may have lost something which earlier steps had put there.
// Only a write's contract can show that, so from now on no correction lets a write differ from it.
func (g *Gate) Reopened() { g.reopened, g.exact = true, true }

// identity is what makes a request the same write as another. A contract that the skill has for it says which fields are generated.
func (g *Gate) identity(r observed.Request) string {
	at := slices.IndexFunc(g.contracted, func(w skill.Write) bool { return g.sameCall(w, r) })
	if at < 0 {
		return g.scene.Identity(r, skill.Write{})
	}
	return g.scene.Identity(r, g.contracted[at])
}
