package run

import (
	"slices"

	"rote/internal/model/skill"
)

// masked hides secrets in a difference. A value that holds one cannot be accepted, since the contract would then spell it out.
func (d Difference) masked(mask func(string) string) Difference {
	d.Field, d.Expected, d.Sent, d.Name = mask(d.Field), mask(d.Expected), mask(d.Sent), mask(d.Name)
	if slices.ContainsFunc(d.Accept, func(t skill.Term) bool { return mask(t.Value) != t.Value || mask(t.Field) != t.Field }) {
		d.CanAccept, d.Accept = false, nil
	}
	return d
}

// maskedWrite keeps no more of the held write than an answer needs: where it goes, and the bare terms that were broken.
func (f *Failure) maskedWrite(mask func(string) string) *skill.Write {
	if f.Write == nil {
		return nil
	}
	contract := &skill.Contract{}
	for _, term := range f.Write.Terms() {
		if slices.ContainsFunc(f.Differences, func(d Difference) bool { return d.Name == term.Field }) {
			term = term.Bare()
			term.Field, term.Value = mask(term.Field), mask(term.Value)
			contract.Terms = append(contract.Terms, term)
		}
	}
	w := f.Write
	return &skill.Write{Method: w.Method, Path: w.Path, Operation: w.Operation, Verb: w.Verb, Class: w.Class, Contract: contract}
}

// saidInDifferences lists what the page would have sent and what was expected. For a generated field, Expected is Rote's own words.
func (f *Failure) saidInDifferences() (said []string) {
	for _, d := range f.Differences {
		said = append(said, d.Field, d.Sent)
		for _, term := range d.Accept {
			said = append(said, term.Value)
		}
		if f.Write == nil || !skill.HasOrigin(f.TermsFor(d), skill.OriginGenerated) {
			said = append(said, d.Expected)
		}
	}
	if f.Write != nil {
		said = append(said, f.Write.Path.Pattern)
		for _, term := range f.Write.Terms() {
			said = append(said, term.Value)
		}
	}
	return said
}
