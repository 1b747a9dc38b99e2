package skill

import "slices"

// Terms returns those of all the effect's writes and questions.
func (e *Effect) Terms() (terms []Term) {
	if e == nil {
		return nil
	}
	for _, write := range e.Writes {
		terms = append(terms, write.Terms()...)
	}
	return append(terms, e.questionTerms()...)
}

// questionTerms returns the terms for the numbers in the effect's questions.
func (e *Effect) questionTerms() (terms []Term) {
	if e == nil {
		return nil
	}
	if e.AsksNumbers != nil {
		terms = slices.Clone(e.AsksNumbers.Terms)
	}
	for _, dialog := range e.Dialogs {
		if dialog.Numbers != nil {
			terms = append(terms, dialog.Numbers.Terms...)
		}
	}
	return terms
}

// renumberQuestions gives the slots in an effect's questions other numbers. The effect and its dialogs must be a copy.
func (e *Effect) renumberQuestions(to func(slot int) int) {
	e.AsksNumbers = e.AsksNumbers.renumbered(to)
	for i := range e.Dialogs {
		e.Dialogs[i].Numbers = e.Dialogs[i].Numbers.renumbered(to)
	}
}

// renumbered returns a question's contract with other numbers for its slots. A number whose slot is gone may be any.
func (c *Contract) renumbered(to func(slot int) int) *Contract {
	if c == nil {
		return nil
	}
	terms := slices.Clone(c.Terms)
	for i, term := range terms {
		terms[i].Value = Renumber(term.Value, to)
		if slices.ContainsFunc(term.slots(), func(slot int) bool { return to(slot) < 0 }) {
			terms[i] = Term{Field: term.Field, Origin: OriginAny}
		}
	}
	return &Contract{Terms: terms}
}
