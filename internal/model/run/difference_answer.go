package run

import (
	"slices"

	"rote/internal/model/correction"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
)

// HeldFields reports whether the run stopped because fields of a write broke its contract, so that a person can answer for them.
func (f *Failure) HeldFields() bool { return f != nil && f.Write != nil && len(f.Differences) > 0 }

// AwaitsAnswer reports whether only a person may let the held write go. The agent has no contract, and would send what was held.
// A write that has only lost an input is another matter: its form has changed, and the steps need mending.
func (f *Failure) AwaitsAnswer() bool {
	if !f.HeldFields() {
		return false
	}
	otherValue := func(d Difference) bool { return d.Sent != "" && len(f.TermsFor(d)) > 0 }
	lostInput := func(d Difference) bool { return d.Sent == "" && skill.HasOrigin(f.TermsFor(d), skill.OriginInput) }
	return slices.ContainsFunc(f.Differences, otherValue) || !slices.ContainsFunc(f.Differences, lostInput)
}

// TermsFor returns the terms that a difference broke.
func (f *Failure) TermsFor(d Difference) []skill.Term { return skill.TermsOf(f.Write.Terms(), d.Name) }

// Answer completes a fix that has answers for fields of the held write, named as they were sent.
// The fix that it returns names them as contracts do, and holds none of the run's own values.
func (f *Failure) Answer(fix correction.Fix) (correction.Fix, error) {
	answers := fix.Fields
	if err := answers.Check(); err != nil {
		return fix, err
	}
	if !f.HeldFields() {
		return fix, fault.Invalid("fields", "answers for the fields of a held write, and this run shows none")
	}
	fix.Type, fix.Write, fix.Fields = correction.ContractChange, new(f.Write.Endpoint()), correction.Answers{}
	fix.OriginalTerms, fix.CorrectedTerms = nil, nil
	for _, name := range answers.Names() {
		d, err := f.differenceFor(name, answers[name])
		if err != nil {
			return fix, err
		}
		if earlier, answered := fix.Fields[d.Name]; answered {
			if earlier != answers[name] {
				return fix, fault.Invalid("fields", "gives two answers for the fields named like “%s”, which share one rule", skill.FieldLabel(d.Name))
			}
			continue
		}
		fix.Fields[d.Name] = answers[name]
		for _, term := range f.TermsFor(d) {
			fix.OriginalTerms = append(fix.OriginalTerms, term.Bare())
		}
		if answers[name] == correction.Accept {
			fix.CorrectedTerms = append(fix.CorrectedTerms, d.Accept...)
		}
	}
	return fix, nil
}

// differenceFor finds the difference that an answer is about. Its errors are stored in clear, so they name fields as the contract does.
func (f *Failure) differenceFor(name string, answer correction.Answer) (Difference, error) {
	at := slices.IndexFunc(f.Differences, func(d Difference) bool { return d.Field == name })
	if at < 0 {
		at = slices.IndexFunc(f.Differences, func(d Difference) bool { return d.Name == name })
	}
	if at < 0 {
		return Difference{}, fault.Invalid("fields", "names a field for which the write was not held; it was held for %s", skill.FieldList(f.HeldNames()))
	}
	d := f.Differences[at]
	if answer == correction.Accept && !d.CanAccept {
		return d, fault.Invalid("fields", `cannot accept “%s”, since it has no one right value; answer "vary", or teach the task again`, skill.FieldLabel(d.Name))
	}
	return d, nil
}

// HeldNames lists the fields for which the write was held, as its contract names them.
func (f *Failure) HeldNames() (names []string) {
	for _, d := range f.Differences {
		names = append(names, d.Name)
	}
	return names
}

// HeldIn finds the held write among a skill's steps, which may have been revised since. It looks first at the step that failed,
// then at those before it, whose write may have come late, and then at the rest.
func (f *Failure) HeldIn(steps []skill.Step, fits func(skill.Write) bool) (step, request int, found bool) {
	last := len(steps) - 1
	failed := last
	if f.Step != nil {
		failed = min(*f.Step, last)
	}
	for tried := range steps {
		if step = failed - tried; step < 0 {
			step = tried
		}
		request = slices.IndexFunc(steps[step].Requests(), func(w skill.Write) bool {
			return w.Contract != nil && w.Endpoint() == f.Write.Endpoint() && fits(w)
		})
		if request >= 0 {
			return step, request, true
		}
	}
	return 0, 0, false
}

// Amendment is a skill's steps after corrections that were made elsewhere have answered for each field of a held write.
type Amendment struct {
	Steps []skill.Step
	// Step is the one that sends the write.
	Step int
	Used []correction.Correction
}

// Uses reports whether a correction is one of those used.
func (a Amendment) Uses(c correction.Correction) bool {
	return slices.ContainsFunc(a.Used, func(used correction.Correction) bool { return used.ID == c.ID })
}

// Amend lends corrections to the steps that were held. ok is false unless they answer for every field, since the write would only be held again.
func (f *Failure) Amend(steps []skill.Step, corrections []correction.Correction) (a Amendment, ok bool) {
	if !f.HeldFields() {
		return a, false
	}
	step, index, found := f.HeldIn(steps, f.isAsHeld)
	if !found {
		return a, false
	}
	held := steps[step].Requests()[index]
	amended := held
	ranked := slices.SortedStableFunc(slices.Values(corrections), correction.Rank)
	for _, d := range f.Differences {
		at := slices.IndexFunc(ranked, func(c correction.Correction) bool { return d.answeredBy(c.Fix, held) })
		if at < 0 {
			return Amendment{}, false
		}
		c, terms := ranked[at], d.Accept // these have this skill's own slots
		if c.Fields[d.Name] == correction.Vary {
			terms = skill.Varying(d.Name)
		}
		amended = amended.Decide(d.Name, terms)
		if !a.Uses(c) {
			a.Used = append(a.Used, c)
		}
	}
	a.Steps, a.Step = slices.Clone(steps), step
	a.Steps[step] = steps[step].WithRequest(index, amended)
	return a, true
}

// isAsHeld reports whether a write still has the terms that the run broke.
func (f *Failure) isAsHeld(write skill.Write) bool {
	return !slices.ContainsFunc(f.Differences, func(d Difference) bool {
		return !skill.SameTerms(skill.TermsOf(write.Terms(), d.Name), f.TermsFor(d))
	})
}

// answeredBy reports whether a fix that was made for another skill settles the difference.
// What one task's input may do says nothing of another's, so a field that carries an input is never settled in this way.
func (d Difference) answeredBy(fix correction.Fix, write skill.Write) bool {
	if fix.StandingOf(write, d.Name) != correction.Open || skill.HasOrigin(skill.TermsOf(write.Terms(), d.Name), skill.OriginInput) {
		return false
	}
	return fix.Fields[d.Name] == correction.Vary || d.CanAccept && skill.SameTerms(d.Accept, fix.Terms(d.Name))
}
