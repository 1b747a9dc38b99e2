package correction

import (
	"maps"
	"slices"

	"rote/internal/model/say"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
	"rote/internal/platform/secret"
)

// Answer is what a person says of a field for which a write was held.
type Answer string

// The answers.
const (
	// Accept makes the value that the page would have sent the one that replays must send.
	Accept Answer = "accept"
	// Vary lets the field hold anything.
	Vary Answer = "vary"
)

// Answers has an answer for each of some fields, by name.
type Answers map[string]Answer

// Names lists the fields in order.
func (a Answers) Names() []string { return slices.Sorted(maps.Keys(a)) }

// Check refuses a word that is no answer.
func (a Answers) Check() error {
	for _, name := range a.Names() {
		if a[name] != Accept && a[name] != Vary {
			return fault.Invalid("fields", `must give "accept" or "vary" for each field, and gives something else for %.80q`, secret.Redact(name, secret.Hidden))
		}
	}
	return nil
}

// Terms returns what a field must hold once the fix is made.
func (f Fix) Terms(field string) []skill.Term {
	if f.Fields[field] == Vary {
		return skill.Varying(field)
	}
	return skill.TermsOf(f.CorrectedTerms, field)
}

// Standing is where a field of a write stands towards a fix.
type Standing int

// The standings of a field.
const (
	// Unrelated means that the field has neither the terms that the fix replaces nor those that it gives.
	Unrelated Standing = iota
	// Open means that it has the terms that the fix replaces.
	Open
	// Made means that it has those that the fix gives.
	Made
)

// StandingOf says where one of the fix's fields stands in a write.
func (f Fix) StandingOf(write skill.Write, field string) Standing {
	_, answered := f.Fields[field]
	if !answered || f.Type != ContractChange || f.Write == nil || *f.Write != write.Endpoint() || write.Contract == nil {
		return Unrelated
	}
	switch terms := skill.TermsOf(write.Terms(), field); {
	case skill.SameTerms(terms, f.Terms(field)):
		return Made
	case skill.SameTerms(terms, skill.TermsOf(f.OriginalTerms, field)):
		return Open
	}
	return Unrelated
}

func (f Fix) checkContract() error {
	if err := f.Fields.Check(); err != nil {
		return err
	}
	for name, terms := range map[string][]skill.Term{"original_terms": f.OriginalTerms, "corrected_terms": f.CorrectedTerms} {
		for _, term := range terms {
			if err := term.Validate(); err != nil {
				return fault.Under(name, err)
			}
			if _, answered := f.Fields[term.Field]; !answered {
				return fault.Invalid(name, "has a term for a field that is not in fields")
			}
		}
	}
	if f.Type == ContractChange && len(f.Fields) == 0 {
		return fault.Invalid("fields", `is missing; a contract_change needs a field's name with "accept" or "vary"`)
	}
	return nil
}

// sensitiveInContract names the kind of sensitive text in what the fix says of a write, or returns "".
func (f Fix) sensitiveInContract() string {
	terms := slices.Concat(f.OriginalTerms, f.CorrectedTerms)
	for name := range f.Fields {
		terms = append(terms, skill.Term{Field: name})
	}
	if f.Write != nil {
		terms = append(terms, skill.Term{Field: f.Write.Path}, skill.Term{Field: f.Write.Operation})
	}
	for _, term := range terms {
		if kind := term.Sensitive(); kind != "" {
			return kind
		}
	}
	return ""
}

// contractWords names each field with its terms, and the write.
func (f Fix) contractWords(termsOf func(field string) []skill.Term) say.Text {
	var parts []say.Text
	for _, field := range f.Fields.Names() {
		terms := termsOf(field)
		switch label := skill.FieldLabel(field); {
		case skill.HasOrigin(terms, skill.OriginAny):
			parts = append(parts, say.Textf("“%s” may vary", label))
		case f.Write == nil:
			parts = append(parts, say.Textf("“%s” may hold what was sent", label))
		default:
			parts = append(parts, say.Textf("“%s” must hold %s", label, skill.TermText(terms)))
		}
	}
	if f.Write == nil {
		return say.Join(parts, ", ")
	}
	return say.Join(parts, ", ").Addf(" in %s", f.Write.Words())
}

func (f Fix) contractBefore() say.Text {
	if f.Write == nil {
		return say.Textf("a write that was not named")
	}
	return f.contractWords(func(field string) []skill.Term { return skill.TermsOf(f.OriginalTerms, field) })
}
