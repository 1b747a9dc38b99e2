package skill

// InputType is the kind of value that an input takes.
type InputType string

// The types of inputs.
const (
	TextInput   InputType = "text"
	NumberInput InputType = "number"
	DateInput   InputType = "date"
	EmailInput  InputType = "email"
	ChoiceInput InputType = "choice"
	FileInput   InputType = "file"
)

// RevisionInput is an input as a revision stores it.
type RevisionInput struct {
	Name string    `json:"name"`
	Type InputType `json:"type"`
}

// RevisionInputs gives each slot of a wording its name and its type, in the wording's order.
func RevisionInputs(wording string, script Script) []RevisionInput {
	inputs := []RevisionInput{}
	for slot, in := range namedInputs(wordsBeforeSlots(wording), script) {
		inputs = append(inputs, RevisionInput{Name: in.Name, Type: script.typeOf(slot)})
	}
	return inputs
}

// fieldTypes is keyed by the type attribute of an HTML input.
var fieldTypes = map[string]InputType{"number": NumberInput, "date": DateInput, "email": EmailInput}

// typeOf goes by the first field that takes a slot's value alone and asks for more than text.
func (s Script) typeOf(slot int) InputType {
	alone := slotPlaceholder(slot, "")
	for _, step := range s.Steps {
		switch {
		case step.File == alone:
			return FileInput
		case step.Value != alone || !step.Action.Has(SetsField):
		case !step.Action.Has(Types):
			return ChoiceInput
		case step.Target != nil && step.Target.Hints != nil && fieldTypes[step.Target.Hints.Type] != "":
			return fieldTypes[step.Target.Hints.Type]
		}
	}
	return TextInput
}
