package skill

import (
	"cmp"
	"slices"
)

// Decided is what a write remembers about a person's decisions, besides the terms that are in force.
type Decided struct {
	// Taught are the terms that teaching gave the fields which a person has decided since.
	Taught []Term `json:"taught,omitempty"`
	// Waiting are a person's terms while the contract is being learned again.
	Waiting []Term `json:"waiting,omitempty"`
}

// Endpoint is what makes two requests the same one, in any skill of a host.
type Endpoint struct {
	Method string `json:"method"`
	Path   string `json:"path"`
	// Operation is the name of a GraphQL or RPC call, where one path serves many.
	Operation string `json:"operation,omitempty"`
}

// Endpoint returns where the request goes.
func (w Write) Endpoint() Endpoint {
	return Endpoint{Method: w.Method, Path: w.Path.Pattern, Operation: cmp.Or(w.Operation, w.Verb)}
}

// Terms returns the terms of the write's contract, if it has one.
func (w Write) Terms() []Term {
	if w.Contract == nil {
		return nil
	}
	return w.Contract.Terms
}

// TermsOf returns the terms of one field.
func TermsOf(terms []Term, field string) []Term {
	return termsWhere(terms, func(t Term) bool { return t.Field == field })
}

func termsWithout(terms []Term, field string) []Term {
	return termsWhere(terms, func(t Term) bool { return t.Field != field })
}

// termsWhere returns a copy, and nil for none. Revisions share their terms, so no list of them is changed in place.
func termsWhere(terms []Term, keep func(Term) bool) (kept []Term) {
	for _, term := range terms {
		if keep(term) {
			kept = append(kept, term)
		}
	}
	return kept
}

// HasOrigin reports whether one of the terms has an origin.
func HasOrigin(terms []Term, origin FieldOrigin) bool {
	return slices.ContainsFunc(terms, func(t Term) bool { return t.Origin == origin })
}

// fieldsOf lists the fields of some terms, each once, in their order.
func fieldsOf(terms ...[]Term) (fields []string) {
	seen := map[string]bool{}
	for _, term := range slices.Concat(terms...) {
		if !seen[term.Field] {
			seen[term.Field] = true
			fields = append(fields, term.Field)
		}
	}
	return fields
}

// Varying returns the terms of a field that may hold anything.
func Varying(field string) []Term { return []Term{{Field: field, Origin: OriginAny}} }

// Decide returns the write with a person's terms for a field. With none, the field may not be sent.
func (w Write) Decide(field string, terms []Term) Write {
	if !w.isDecided(field) {
		w.Decided.Taught = slices.Concat(w.Decided.Taught, TermsOf(w.Terms(), field))
	}
	terms = slices.Clone(terms)
	for i := range terms {
		terms[i].Field, terms[i].ByPerson = field, true
	}
	return w.withTerms(field, terms)
}

// AsTaught returns the write without a person's decision on a field.
func (w Write) AsTaught(field string) Write {
	if !w.isDecided(field) {
		return w
	}
	taught := TermsOf(w.Decided.Taught, field)
	w.Decided.Taught = termsWithout(w.Decided.Taught, field)
	return w.withTerms(field, taught)
}

func (w Write) isDecided(field string) bool {
	return len(TermsOf(w.personsTerms(), field))+len(TermsOf(w.Decided.Taught, field)) > 0
}

func (w Write) personsTerms() []Term {
	if w.Contract == nil {
		return w.Decided.Waiting
	}
	return termsWhere(w.Terms(), func(t Term) bool { return t.ByPerson })
}

// withTerms puts a field's new terms where its old ones stood, or else last.
func (w Write) withTerms(field string, terms []Term) Write {
	others := termsWithout(w.Terms(), field)
	at := slices.IndexFunc(w.Terms(), func(t Term) bool { return t.Field == field })
	if at < 0 {
		at = len(others)
	}
	return w.withContract(slices.Insert(others, at, terms...))
}

func (w Write) withContract(terms []Term) Write {
	contract := *cmp.Or(w.Contract, &Contract{})
	contract.Terms = terms
	w.Contract = &contract
	return w
}

// Requests returns the learned requests of a step.
func (s Step) Requests() []Write {
	if s.Effect == nil {
		return nil
	}
	return s.Effect.Writes
}

// WithRequest returns the step with one of its learned requests replaced, or with one more if index is their number.
func (s Step) WithRequest(index int, request Write) Step {
	effect := *s.Effect
	effect.Writes = slices.Concat(effect.Writes[:index], []Write{request}, effect.Writes[min(index+1, len(effect.Writes)):])
	s.Effect = &effect
	return s
}

// KeepDecisions returns freshly learned steps with what people had decided about the same requests of the old ones.
// Requests to one endpoint are paired in their order, since a popup may have come or gone between the steps.
func KeepDecisions(old, fresh []Step) []Step {
	fresh = slices.Clone(fresh)
	paired := map[Endpoint]int{}
	for _, step := range old {
		for _, former := range step.Requests() {
			at, index := nthRequest(fresh, former.Endpoint(), paired[former.Endpoint()])
			paired[former.Endpoint()]++
			if at >= 0 {
				fresh[at] = fresh[at].WithRequest(index, fresh[at].Requests()[index].inheriting(former))
			} else if former.ByPerson && !former.Required() {
				keepUnseen(fresh, step, former)
			}
		}
	}
	return fresh
}

// nthRequest finds a request to an endpoint, counted from 0. step is -1 if there are not so many.
func nthRequest(steps []Step, endpoint Endpoint, nth int) (step, index int) {
	for step := range steps {
		for index, request := range steps[step].Requests() {
			if request.Endpoint() != endpoint {
				continue
			}
			if nth == 0 {
				return step, index
			}
			nth--
		}
	}
	return -1, -1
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
		w.Class, w.ByPerson = former.Class, true
	}
	decided := former.personsTerms()
	if w.Contract == nil {
		if len(decided) > 0 {
			w.Decided = former.withoutContract().Decided
		}
		return w
	}
	for _, field := range fieldsOf(decided) {
		terms := TermsOf(decided, field)
		if !w.isDecided(field) && stillHolds(terms, TermsOf(former.Decided.Taught, field), TermsOf(w.Terms(), field)) {
			w = w.Decide(field, terms)
		}
	}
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
