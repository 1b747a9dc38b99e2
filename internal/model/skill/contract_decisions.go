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
	return Endpoint{Method: w.Method, Path: w.Path.Pattern, Operation: w.Operation}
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
	if !w.HasContract() {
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
// If the new one has terms to learn, the step is studied again.
func (s Step) WithRequest(index int, request Write) Step {
	effect := *s.Effect
	effect.Writes = slices.Concat(effect.Writes[:index], []Write{request}, effect.Writes[min(index+1, len(effect.Writes)):])
	if index < len(s.Requests()) && request.losesTermsOf(s.Requests()[index]) {
		effect.Edition = 0
	}
	s.Effect = &effect
	return s
}

// HasContract reports whether each of the request's fields has been explained.
func (w Write) HasContract() bool { return w.Contract != nil && !w.Contract.OnlyMarks }

// classed returns the request in the class that a person has given it.
// Marks explain only a few fields, so a request that becomes a write gives them up and learns a contract.
func (w Write) classed(class Class) Write {
	w.Class, w.ByPerson = class, true
	if w.Required() && !w.HasContract() {
		w.Contract = nil
	}
	return w
}
