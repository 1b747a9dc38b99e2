package skill

import (
	"slices"
	"strings"
)

// Aspect is a part of a script whose change makes a revision. It completes "The same steps, with …".
type Aspect string

// The aspects of a script, besides its steps.
const (
	OtherStart        Aspect = "another start address"
	OtherSignIn       Aspect = "another saved sign-in"
	OtherWrite        Aspect = "another write"
	OtherContract     Aspect = "another contract"
	OtherConfirmation Aspect = "another confirmation"
)

// Changes lists how a fresh take of the same steps differs from a stored one. values are those that it was taken with.
// What depends on the values is no change, nor is volatile detail, nor is what one of the takes has yet to learn.
func Changes(stored, fresh Script, values []string) (changed []Aspect) {
	if !sameStart(stored.Start, fresh.Start) {
		changed = append(changed, OtherStart)
	}
	if stored.SignIn != fresh.SignIn {
		changed = append(changed, OtherSignIn)
	}
	pairs := comparablePairs(stored.Steps, fresh.Steps)
	changed = append(changed, writeChanges(pairs)...)
	if slices.ContainsFunc(pairs, func(p stepPair) bool { return otherConfirmation(p.stored, p.fresh, values) }) {
		changed = append(changed, OtherConfirmation)
	}
	return changed
}

// sameStart takes a host's bare name for its first page.
func sameStart(a, b string) bool {
	withPath := func(address string) string {
		if origin, rest := splitOrigin(address); origin != "" && !strings.HasPrefix(rest, "/") {
			return origin + "/" + rest
		}
		return address
	}
	return withPath(a) == withPath(b)
}

// stepPair is two takes of one step.
type stepPair struct{ stored, fresh Step }

// comparablePairs pairs the steps of which both takes have seen the effect.
// It ends at a corrected step, since what that one and the later ones do is being learned again.
func comparablePairs(stored, fresh []Step) (pairs []stepPair) {
	storedPlaces, freshPlaces := ownPlaces(stored), ownPlaces(fresh)
	for i := range min(len(storedPlaces), len(freshPlaces)) {
		pair := stepPair{stored[storedPlaces[i]], fresh[freshPlaces[i]]}
		if pair.stored.awaitsRelearning() || pair.fresh.awaitsRelearning() {
			break
		}
		if pair.stored.effectSeen() && pair.fresh.effectSeen() {
			pairs = append(pairs, pair)
		}
	}
	return pairs
}

// ownPlaces returns the places of the steps that are the task's own, and close no popup.
func ownPlaces(steps []Step) (places []int) {
	for i, step := range steps {
		if step.Effect == nil || !step.Effect.Popup {
			places = append(places, i)
		}
	}
	return places
}

func (s Step) awaitsRelearning() bool { return len(s.Corrected)+len(s.Lent) > 0 }

func (s Step) effectSeen() bool { return s.Effect != nil && !s.Effect.Untried }

// Refreshed returns what a revision keeps of a fresh take that has no Changes: its hints, places and timings.
// A step that knows less than the stored one, as in an action log or when its box was ticked already, keeps the stored effect.
func Refreshed(stored, fresh []Step) []Step {
	if !slices.ContainsFunc(fresh, Step.effectSeen) && slices.ContainsFunc(stored, Step.effectSeen) {
		return stored
	}
	fresh = slices.Clone(fresh)
	storedPlaces, freshPlaces := ownPlaces(stored), ownPlaces(fresh)
	for i := range min(len(storedPlaces), len(freshPlaces)) {
		former, next := stored[storedPlaces[i]], &fresh[freshPlaces[i]]
		if former.awaitsRelearning() {
			break
		}
		knowsLess := !next.effectSeen() || former.Studied() && !next.Studied()
		if former.effectSeen() && knowsLess {
			next.Effect = former.Effect
		}
	}
	return fresh
}
