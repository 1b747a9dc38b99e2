package skill

import (
	"fmt"
	"slices"
)

// Bare returns a term with no more than tells it from others in any skill: its field, its origin and any fixed value.
func (t Term) Bare() Term {
	bare := Term{Field: t.Field, Origin: t.Origin}
	if t.Origin == OriginFixed {
		bare.Value, bare.Digest = t.Value, t.Digest
	}
	return bare
}

func (t Term) isEmpty() bool { return t.Origin == OriginFixed && t.Value == "" && t.Digest == "" }

// SameTerms reports whether two lists have the same bare terms, in any order. A field that must be empty counts as none.
func SameTerms(a, b []Term) bool { return slices.Equal(termKeys(a), termKeys(b)) }

func termKeys(terms []Term) (keys []string) {
	for _, term := range terms {
		if bare := term.Bare(); !bare.isEmpty() {
			keys = append(keys, fmt.Sprintf("%q %q %q %q", bare.Field, bare.Origin, bare.Value, bare.Digest))
		}
	}
	slices.Sort(keys)
	return keys
}

// Studied reports whether the step's effect holds all that Rote looks for today.
func (s Step) Studied() bool { return s.Effect != nil && s.Effect.Edition >= Edition }

// NeedsStudy reports whether a good run of the steps would learn something that they lack.
func NeedsStudy(steps []Step) bool {
	return slices.ContainsFunc(steps, func(s Step) bool { return !s.Studied() })
}

// SameWrites reports whether two takes of the same steps send the same writes, with the same contracts and decisions.
// A take that has yet to learn its effects says nothing against the other.
func SameWrites(a, b []Step) bool { return len(writeChanges(comparablePairs(a, b))) == 0 }

// WithStudies returns steps in which each that was not studied has the effect that a good run of them has seen.
// changed is false if that run has nothing to add.
func WithStudies(steps, run []Step) (studied []Step, changed bool) {
	if !slices.EqualFunc(steps, run, SameStep) {
		return steps, false
	}
	studied = slices.Clone(steps)
	for i, step := range steps {
		learned := run[i].Studied() || step.Effect == nil && run[i].Effect != nil
		if learned && !step.Studied() || step.Unseen() && !run[i].Unseen() {
			studied[i], changed = run[i], true
		} else if moved, differs := step.Effect.withSubjectOf(run[i].Effect); differs {
			studied[i].Effect, changed = moved, true
		}
	}
	return KeepDecisions(steps, studied), changed
}
