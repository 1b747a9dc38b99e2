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
