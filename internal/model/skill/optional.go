package skill

import "slices"

// Unseen reports whether a step is optional, and has been skipped in every run that Rote has learned from.
func (s Step) Unseen() bool {
	return s.Optional && s.Effect != nil && s.Effect.Untried && (s.Target == nil || !s.Target.Described())
}

// Sends reports whether one of a step's required writes carries what another step has entered.
func (s Step) Sends(entered Step) bool { return len(s.fieldsFrom(entered)) > 0 }

// fieldsFrom lists the fields of a step's required writes that carry what another step has entered.
func (s Step) fieldsFrom(entered Step) (fields []string) {
	for _, write := range s.RequiredWrites() {
		for _, term := range write.Terms() {
			if term.Origin == OriginInput && term.Value != "" && term.Value == entered.Value+entered.File {
				fields = append(fields, term.Field)
			}
		}
	}
	return fields
}

// FieldsSetBy lists the fields of later writes that a step gives their values: the one with its form name, or else those that carry what it enters.
func FieldsSetBy(step Step, later []Step) (fields []string) {
	if step.Target != nil && step.Target.Described() && step.Target.Hints.Field != "" {
		fields = append(fields, step.Target.Hints.Field)
	}
	var carrying []string
	for _, sender := range later {
		carrying = append(carrying, sender.fieldsFrom(step)...)
	}
	if len(fields) > 0 && slices.Contains(carrying, fields[0]) {
		return fields
	}
	return append(fields, carrying...)
}
