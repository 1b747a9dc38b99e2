package skill

import (
	"slices"
	"strings"
)

// writeChanges compares the writes of whole takes, since a draft or a late write may fall to one step or the next.
func writeChanges(pairs []stepPair) []Aspect {
	var stored, fresh []Step
	for _, pair := range pairs {
		stored, fresh = append(stored, pair.stored), append(fresh, pair.fresh)
	}
	if NeedsStudy(stored) || NeedsStudy(fresh) {
		return unstudiedWriteChanges(stored, fresh)
	}
	before, after := requiredWrites(stored), requiredWrites(fresh)
	switch {
	case !matchOneToOne(before, after, sameCall):
		return []Aspect{OtherWrite}
	case !matchOneToOne(before, after, sameWrite):
		return []Aspect{OtherContract}
	}
	return nil
}

// unstudiedWriteChanges does not go by classes, which a take that has not been studied only guesses.
// A stored take of that kind may also have overlooked a write, so one that it lacks is no change.
func unstudiedWriteChanges(stored, fresh []Step) []Aspect {
	if sendsWhatLacks(stored, fresh) || !NeedsStudy(stored) && sendsWhatLacks(fresh, stored) {
		return []Aspect{OtherWrite}
	}
	sent := requiredWrites(fresh)
	for _, write := range requiredWrites(stored) {
		isCall := func(other Write) bool { return sameCall(write, other) }
		isWrite := func(other Write) bool { return sameWrite(write, other) }
		if slices.ContainsFunc(sent, isCall) && !slices.ContainsFunc(sent, isWrite) {
			return []Aspect{OtherContract}
		}
	}
	return nil
}

// sendsWhatLacks reports whether some steps have a write that others do not send in any class.
func sendsWhatLacks(steps, others []Step) bool {
	requests := placedRequests(others)
	return slices.ContainsFunc(requiredWrites(steps), func(write Write) bool {
		return !slices.ContainsFunc(requests, func(other placed) bool { return sameCall(write, other.Write) })
	})
}

func requiredWrites(steps []Step) (writes []Write) {
	for _, step := range steps {
		writes = append(writes, step.RequiredWrites()...)
	}
	return writes
}

// matchOneToOne ignores the order, since a step's requests may leave in another each time.
func matchOneToOne(a, b []Write, same func(a, b Write) bool) bool {
	left := slices.Clone(b)
	for _, write := range a {
		at := slices.IndexFunc(left, func(other Write) bool { return same(write, other) })
		if at < 0 {
			return false
		}
		left = slices.Delete(left, at, at+1)
	}
	return len(left) == 0
}

func sameCall(a, b Write) bool {
	return a.Method == b.Method && a.Operation == b.Operation && a.Path.overlaps(b.Path)
}

// overlaps reports whether one address could fit both paths. Whether a part becomes * may depend on the values.
func (p Path) overlaps(other Path) bool {
	return slices.EqualFunc(strings.Split(p.Pattern, "/"), strings.Split(other.Pattern, "/"), func(a, b string) bool {
		return a == b || a == "*" || b == "*"
	})
}

// sameWrite leaves out how the fields that are not fixed were explained, which may depend on the values that were taught with.
func sameWrite(a, b Write) bool {
	if !sameCall(a, b) {
		return false
	}
	if !a.HasContract() || !b.HasContract() {
		return true
	}
	byChance := fieldsOf(termsWhere(slices.Concat(a.Terms(), b.Terms()), func(t Term) bool { return t.Chance != "" }))
	settled := func(t Term) bool {
		return t.Origin == OriginAny || t.Origin == OriginFixed && !slices.Contains(byChance, t.Field)
	}
	if a.Site != b.Site || !SameTerms(termsWhere(a.Terms(), settled), termsWhere(b.Terms(), settled)) {
		return false
	}
	return hasFieldsOf(a, b) && hasFieldsOf(b, a)
}

// hasFieldsOf reports whether a write has each field that another always sends, and follows the same inputs in it.
func hasFieldsOf(write, other Write) bool {
	own := byField(write.Terms())
	for field, terms := range byField(other.Terms()) {
		switch {
		case len(own[field]) == 0 && slices.ContainsFunc(terms, Term.alwaysSent):
			return false
		case followOtherInputs(own[field], terms):
			return false
		}
	}
	return true
}

// alwaysSent is false for a record's own box, which only some records have ticked, and for a part of the path.
func (t Term) alwaysSent() bool {
	if strings.HasPrefix(t.Field, "/") {
		return false
	}
	return t.Origin == OriginInput || t.Origin == OriginGenerated || t.Origin == OriginRecord && t.Filled
}

// followOtherInputs reports whether two takes of a field plainly hold different inputs.
func followOtherInputs(a, b []Term) bool {
	slotsOf := func(terms []Term) (slots []int) {
		for _, term := range terms {
			if term.Origin == OriginInput && term.Form == "" && term.Chance == "" {
				slots = append(slots, slotsIn(term.Value)...)
			}
		}
		return slices.Compact(slices.Sorted(slices.Values(slots)))
	}
	first, second := slotsOf(a), slotsOf(b)
	return len(first) > 0 && len(second) > 0 && !slices.Equal(first, second)
}
