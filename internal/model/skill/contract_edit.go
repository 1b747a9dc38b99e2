package skill

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"rote/internal/platform/fault"
)

// maxClearValue is the longest value of a person's that a contract spells out. A longer one is kept as a hash.
const maxClearValue = 200

// RequestEdit is a person's change to one learned request. What it leaves out stays as it was.
type RequestEdit struct {
	// Step and Request count from 0. Request is a place in that step's effect.writes.
	Step    int         `json:"step"`
	Request int         `json:"request"`
	Class   Class       `json:"class,omitempty"`
	Fields  []FieldEdit `json:"fields,omitempty"`
}

// FieldRule is what a person can ask of a field.
type FieldRule string

// The rules that a person can give a field.
const (
	RuleFixed  FieldRule = "fixed"
	RuleVary   FieldRule = "vary"
	RuleTaught FieldRule = "taught"
)

// FieldEdit gives one field of a contract another rule.
type FieldEdit struct {
	// Field is spelled as the contract's terms have it.
	Field string    `json:"field"`
	Rule  FieldRule `json:"rule"`
	// Value is for RuleFixed.
	Value string `json:"value,omitempty"`
}

// Apply returns the steps with the request changed, and says how that could make a run end as done when it is not.
// digest is the keyed hash that stands in for a value which may not be stored.
func (e RequestEdit) Apply(steps []Step, digest func(string) string) (edited []Step, cautions []string, err error) {
	old, err := RequestAt(steps, e.Step, e.Request)
	if err != nil {
		return nil, nil, err
	}
	request := old
	if e.Class != "" && e.Class != old.Class {
		if err := e.Class.validate(); err != nil {
			return nil, nil, err
		}
		request = request.classed(e.Class)
	}
	if err := e.checkFields(old); err != nil {
		return nil, nil, err
	}
	cautions = classCautions(old, request.Class)
	for _, field := range e.Fields {
		request = field.apply(request, digest)
		cautions = append(cautions, fieldCautions(field.Field, old, request)...)
	}
	edited = slices.Clone(steps)
	edited[e.Step] = steps[e.Step].WithRequest(e.Request, request)
	return edited, cautions, nil
}

// RequestAt returns one of a step's learned requests, both counted from 0.
func RequestAt(steps []Step, step, request int) (Write, error) {
	if step < 0 || step >= len(steps) {
		return Write{}, fault.Invalid("step", "must be a step of the revision, from 0 to %d", len(steps)-1)
	}
	requests := steps[step].Requests()
	switch {
	case len(requests) == 0:
		return Write{}, fault.Invalid("step", "has no learned request")
	case request < 0 || request >= len(requests):
		return Write{}, fault.Invalid("request", "must be a request of that step, from 0 to %d", len(requests)-1)
	}
	return requests[request], nil
}

func (e RequestEdit) checkFields(request Write) error {
	if len(e.Fields) > 0 && !request.HasContract() {
		return fault.Invalid("fields", "cannot be changed, since this request has no contract")
	}
	open := map[string]bool{}
	for _, field := range fieldsOf(request.allTerms()) {
		open[field] = true
	}
	for i, field := range e.Fields {
		if err := field.check(open); err != nil {
			return fault.Under(fmt.Sprintf("fields[%d]", i), err)
		}
		open[field.Field] = false
	}
	return nil
}

// check takes the contract's fields, with false for each that has been given already.
func (f FieldEdit) check(open map[string]bool) error {
	isOpen, known := open[f.Field]
	switch {
	case !known:
		return fault.Invalid("field", "is not a field of this contract")
	case !isOpen:
		return fault.Invalid("field", "is given twice")
	case !slices.Contains([]FieldRule{RuleFixed, RuleVary, RuleTaught}, f.Rule):
		return fault.Invalid("rule", "must be fixed, vary or taught")
	case f.Rule != RuleFixed && f.Value != "":
		return fault.Invalid("value", "goes only with the rule fixed")
	case len(f.Value) > MaxValueLength:
		return fault.Invalid("value", "is longer than %d bytes", MaxValueLength)
	case !utf8.ValidString(f.Value) || strings.ContainsRune(f.Value, 0):
		return fault.Invalid("value", "must be UTF-8 text without NUL characters")
	case HasSlot(f.Value) || len(References(f.Value)) > 0:
		return fault.Invalid("value", "must be plain text, since a fixed value takes no slot and no named secret")
	}
	return nil
}

func (f FieldEdit) apply(request Write, digest func(string) string) Write {
	if f.Rule == RuleTaught {
		return request.AsTaught(f.Field)
	}
	var terms []Term // a field that must be empty needs none
	if f.Rule == RuleVary {
		terms = Varying(f.Field)
	} else if f.Value != "" {
		terms = []Term{fixedTerm(f.Field, f.Value, digest)}
	}
	if current := TermsOf(request.Terms(), f.Field); SameTerms(current, terms) && !slices.ContainsFunc(current, Term.isUnlearned) {
		return request
	}
	return request.Decide(f.Field, terms)
}

func fixedTerm(field, value string, digest func(string) string) Term {
	term := Term{Field: field, Origin: OriginFixed, Value: strings.ReplaceAll(value, "\r\n", "\n")}
	if len(term.Value) > maxClearValue || term.Sensitive() != "" {
		term.Value, term.Digest = "", digest(term.Value)
	}
	return term
}

func classCautions(old Write, class Class) []string {
	switch {
	case class == old.Class:
		return nil
	case old.Class.Changes() && !class.Changes():
		return []string{fmt.Sprintf("%s would no longer count as a write. It would leave unchecked, also in a rehearsal and without approval, "+
			"and a run could end as done although it failed.", old)}
	case old.Required():
		return []string{fmt.Sprintf("A run could end as done although %s was never sent.", old)}
	}
	return nil
}

func fieldCautions(field string, old, edited Write) []string {
	before, after := TermsOf(old.Terms(), field), TermsOf(edited.Terms(), field)
	if caution := Unchecked(before); caution != "" && !SameTerms(before, after) {
		return []string{FieldLabel(field) + " " + caution}
	}
	return nil
}

// Unchecked warns, after a field's name, of what is lost if these terms no longer bind it. It is empty for a field that says nothing of the task.
func Unchecked(terms []Term) string {
	switch {
	case HasOrigin(terms, OriginInput):
		return "carries what the task or a step entered. Without that check, a run can send another value and still end as done."
	case HasOrigin(terms, OriginRecord):
		return "comes with the record. Without that check, a run can change another record, or overwrite this one, and still end as done."
	}
	return ""
}
