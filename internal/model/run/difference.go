package run

import "rote/internal/model/skill"

// Difference is a field of a held write that its contract does not explain.
type Difference struct {
	// Field is the name as it was sent.
	Field string `json:"field"`
	// Expected is the value that the contract asks for or, where it asks for no single one, says what it asks for.
	Expected string `json:"expected"`
	// Sent is what the page would have sent. Several values are joined by commas.
	Sent string `json:"sent"`

	// Name is the Field of the contract's terms for it. A field that is new has none yet.
	Name string `json:"-"`
	// OfTypedValue is set if the field only fails to carry a value of the task's that a step typed.
	OfTypedValue bool `json:"-"`
	// CanAccept is set if the sent value may become the taught one. It may not where an input or a record decides the value.
	CanAccept bool `json:"-"`
	// Accept are the terms that then replace all those of the name. They are as safe to store as a contract.
	Accept []skill.Term `json:"-"`
}
