package skill

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"rote/internal/platform/fault"
	"rote/internal/platform/secret"
)

// The limits of what a file may say of a step's requests.
const (
	maxRequests    = 200
	maxTerms       = 10_000
	maxFieldLength = 2000
)

// Classes lists every class of request.
var Classes = []Class{ClassWrite, ClassDraft, ClassRead, ClassHousekeeping}

// FieldOrigins lists every origin of a field, in the order in which people are shown them.
var FieldOrigins = []FieldOrigin{OriginInput, OriginFixed, OriginAny, OriginRecord, OriginGenerated}

func (c Class) validate() error {
	if !slices.Contains(Classes, c) {
		return fault.Invalid("class", "must be write, draft, read or housekeeping")
	}
	return nil
}

var fraction = regexp.MustCompile(`^-?\d{1,30}(?:/[1-9]\d{0,29})?$`)

// Validate checks a term that Rote may not have written.
func (t Term) Validate() error {
	_, knownForm := formWords[t.Form]
	_, knownSource := sourceWords[t.Source]
	switch {
	case !slices.Contains(FieldOrigins, t.Origin):
		return fault.Invalid("origin", "must be input, record, generated, fixed or vary")
	case !knownForm:
		return fault.Invalid("form", "is not a form that this Rote knows")
	case !knownSource:
		return fault.Invalid("source", "is not a source that this Rote knows")
	case len(t.Field) > maxFieldLength:
		return fault.Invalid("field", "is longer than %d bytes", maxFieldLength)
	case len(t.Value) > MaxValueLength:
		return fault.Invalid("value", "is longer than %d bytes", MaxValueLength)
	case len(t.Digest+t.Chance+t.Factor+t.Order+t.Ticked+t.Unticked+t.Follows) > maxTextLength:
		return fault.Invalid("", "has more than %d bytes of digest, chance, factor, order, ticked, unticked and follows", maxTextLength)
	case t.Factor != "" && !fraction.MatchString(t.Factor):
		return fault.Invalid("factor", "must be a whole number or a fraction, such as 100 or 25/2")
	case t.Origin == OriginRecord && t.Value != "":
		return fault.Invalid("value", "must be left out, since a record's value is never stored")
	case strings.ContainsRune(t.Field+t.Value+t.Digest+t.Chance+t.Factor+t.Order+t.Ticked+t.Unticked+t.Follows, 0):
		return fault.Invalid("", "may not hold NUL characters")
	}
	return nil
}

// checkRequests validates the requests of a step from a file.
func (s Step) checkRequests() error {
	if len(s.Requests()) > maxRequests {
		return fault.Invalid("writes", "has %d requests; the limit is %d", len(s.Requests()), maxRequests)
	}
	for i, request := range s.Requests() {
		if err := request.check(); err != nil {
			return fault.Under(fmt.Sprintf("writes[%d]", i), err)
		}
	}
	numbers := s.Effect.questionTerms()
	if len(numbers) > maxTerms {
		return fault.Invalid("numbers", "has %d terms; the limit is %d", len(numbers), maxTerms)
	}
	for _, term := range numbers {
		if err := term.Validate(); err != nil {
			return fault.Under("numbers", err)
		}
	}
	return nil
}

func (w Write) check() error {
	if strings.ContainsRune(w.Method+w.Path.Pattern+w.Site+w.Operation+w.Verb+w.Intent+strings.Join(w.Fields, ""), 0) {
		return fault.Invalid("", "may not hold NUL characters")
	}
	if count := len(w.allTerms()); count > maxTerms {
		return fault.Invalid("contract", "has %d terms; the limit is %d", count, maxTerms)
	}
	for _, list := range []struct {
		name  string
		terms []Term
	}{{"contract.terms", w.Terms()}, {"decided.taught", w.Decided.Taught}, {"decided.waiting", w.Decided.Waiting}} {
		for i, term := range list.terms {
			if err := term.Validate(); err != nil {
				return fault.Under(fmt.Sprintf("%s[%d]", list.name, i), err)
			}
		}
	}
	if w.Class == "" {
		return nil
	}
	return w.Class.validate()
}

// Sensitive names the kind of sensitive text that a term spells out, or returns "".
func (t Term) Sensitive() string {
	value := strings.TrimSpace(LiteralPart(t.Value) + " " + t.Chance)
	// A switch such as change_password=1 is named like a secret, and is none.
	if len(value) >= minSecretLength && secret.SensitiveField(value, t.Field) {
		return "what was sent in a password-like field"
	}
	if kind := secret.Detect(value); kind != "" {
		return kind
	}
	return secret.Detect(LiteralPart(t.Field))
}

const minSecretLength = 3

// Adoptable returns a script from a file without the terms that are of no use here: those that need a value which its task
// does not have, and the hashes of another install's key.
func (s Script) Adoptable(slots int, ownDigest func(string) bool) Script {
	s.Steps = slices.Clone(s.Steps)
	for i, step := range s.Steps {
		s.Steps[i].Effect = step.Effect.WithoutTerms(func(t Term) bool {
			unknownSlot := slices.ContainsFunc(t.slots(), func(slot int) bool { return slot < 0 || slot >= slots })
			return unknownSlot || t.Digest != "" && !ownDigest(t.Digest)
		})
	}
	return s
}
