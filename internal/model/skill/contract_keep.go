package skill

import "slices"

// placed is a learned request with its place among a script's steps.
type placed struct {
	Write
	step, index int
}

func placedRequests(steps []Step) (all []placed) {
	for step := range steps {
		for index, request := range steps[step].Requests() {
			all = append(all, placed{request, step, index})
		}
	}
	return all
}

// KeepDecisions returns freshly learned steps with what people had decided about the same requests of the old ones.
func KeepDecisions(old, fresh []Step) []Step {
	formers := placedRequests(old)
	if !slices.ContainsFunc(formers, placed.hasDecisions) {
		return fresh
	}
	successors := pairRequests(old, fresh)
	fresh = slices.Clone(fresh)
	for i, former := range formers {
		if next, found := successors[i]; found {
			fresh[next.step] = fresh[next.step].WithRequest(next.index, next.inheriting(former.Write))
		} else if former.ByPerson && !former.Required() {
			keepUnseen(fresh, old[former.step], former.Write)
		}
	}
	return fresh
}

func (w Write) hasDecisions() bool {
	return w.ByPerson || len(w.personsTerms())+len(w.Decided.Taught) > 0
}

// pairRequests finds the fresh request that each old one has become, by the old one's place in placedRequests.
// One address may serve many calls, and a person's word that one of them is harmless must not reach another.
// So the surest pairs are made first, and a request that changes nothing is paired loosely only where its address has no other.
func pairRequests(old, fresh []Step) map[int]placed {
	formers, left := placedRequests(old), placedRequests(fresh)
	calls := map[Endpoint]int{}
	for _, request := range slices.Concat(formers, left) {
		calls[request.Endpoint()]++
	}
	alike := func(a, b placed) bool { return slices.Equal(a.Fields, b.Fields) && !a.contradicts(b.Write) }
	pairs := map[int]placed{}
	for _, fits := range []func(a, b placed) bool{
		func(a, b placed) bool { return alike(a, b) && SameStep(old[a.step], fresh[b.step]) },
		func(a, b placed) bool { return a.Required() && b.Required() },
		func(a, b placed) bool { return calls[a.Endpoint()] == 2 && (a.Class.Changes() || alike(a, b)) },
	} {
		for i, former := range formers {
			if _, paired := pairs[i]; paired {
				continue
			}
			at := slices.IndexFunc(left, func(next placed) bool { return next.Endpoint() == former.Endpoint() && fits(former, next) })
			if at >= 0 {
				pairs[i] = left[at]
				left = slices.Delete(left, at, at+1)
			}
		}
	}
	return pairs
}

// contradicts reports whether teaching has fixed a field of two requests to different values.
func (w Write) contradicts(other Write) bool {
	taughtFixed := func(t Term) bool { return t.Origin == OriginFixed && !t.ByPerson }
	theirs := byField(termsWhere(other.Terms(), taughtFixed))
	for field, terms := range byField(termsWhere(w.Terms(), taughtFixed)) {
		if len(theirs[field]) > 0 && !SameTerms(terms, theirs[field]) {
			return true
		}
	}
	return false
}

// keepUnseen keeps a request that a person has classed, and that happened not to come this time.
func keepUnseen(fresh []Step, owner Step, request Write) {
	at := slices.IndexFunc(fresh, func(s Step) bool { return s.Effect != nil && SameStep(s, owner) })
	if at >= 0 {
		fresh[at] = fresh[at].WithRequest(len(fresh[at].Requests()), request)
	}
}

func (w Write) inheriting(former Write) Write {
	if former.ByPerson {
		w = w.classed(former.Class)
	}
	if !w.HasContract() {
		w.Decided = former.withoutContract().Decided
		return w
	}
	w = w.withoutStaleDecisions()
	decided := former.personsTerms()
	for _, field := range fieldsOf(decided) {
		terms := TermsOf(decided, field)
		if len(TermsOf(w.personsTerms(), field)) == 0 && stillHolds(terms, TermsOf(former.Decided.Taught, field), TermsOf(w.Terms(), field)) {
			w = w.Decide(field, terms)
		}
	}
	return w
}

// withoutStaleDecisions forgets what a write remembers of decisions that its contract, which may be new, does not have.
func (w Write) withoutStaleDecisions() Write {
	inForce := byField(w.Terms())
	overruled := func(t Term) bool { return len(inForce[t.Field]) == 0 || inForce[t.Field][0].ByPerson }
	w.Decided = Decided{Taught: termsWhere(w.Decided.Taught, overruled)}
	return w
}

// stillHolds reports whether a person's terms for a field outlast a fresh teaching. taught are those that the person overruled.
func stillHolds(decided, taught, fresh []Term) bool {
	switch {
	case HasOrigin(fresh, OriginInput):
		return HasOrigin(taught, OriginInput) // nobody has said that this input may go unchecked
	case HasOrigin(decided, OriginAny):
		return true
	case len(fresh) == 0, HasOrigin(fresh, OriginFixed):
		return SameTerms(decided, fresh) // what has just been taught is the later word
	}
	return true
}

// WithContractsOf returns an effect that was learned afresh for its confirmation alone, with all that the former one knew of its
// requests and questions. Its writes have just met those contracts, and a revision without them would let out any write once.
// If it has other writes, it is returned as it is.
func (e Effect) WithContractsOf(former Effect) Effect {
	sent := Step{Effect: &e}.RequiredWrites()
	writes := slices.Clone(former.Writes)
	for i, write := range writes {
		if !write.Required() {
			continue
		}
		at := slices.IndexFunc(sent, func(other Write) bool { return sameCall(write, other) })
		if at < 0 {
			return e
		}
		writes[i].Answer, writes[i].Ends = sent[at].Answer, sent[at].Ends
		sent = slices.Delete(sent, at, at+1)
	}
	if len(sent) > 0 {
		return e
	}
	e.Edition, e.Writes, e.AsksNumbers, e.Dialogs = former.Edition, writes, former.AsksNumbers, slices.Clone(e.Dialogs)
	for i := range min(len(e.Dialogs), len(former.Dialogs)) {
		if e.Dialogs[i].Message == former.Dialogs[i].Message {
			e.Dialogs[i].Numbers = former.Dialogs[i].Numbers
		}
	}
	return e
}
