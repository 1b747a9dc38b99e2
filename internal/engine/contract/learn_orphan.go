package contract

import (
	"cmp"
	"slices"
	"strings"

	"rote/internal/model/skill"
)

// adoptOrphans deals with an input that picked something, and of which the write shows no trace.
// Something in the write must name what was picked. It is among the fields whose values were nowhere to be seen.
func (l *learner) adoptOrphans(learned []learnedField) {
	var unseen, ids []int
	for i, field := range learned {
		if field.Origin == skill.OriginFixed && field.Source == "" && !l.wasOnPageAtFirst(field.sent) {
			if unseen = append(unseen, i); isID(field.sent.Value) {
				ids = append(ids, i)
			}
		}
	}
	for _, note := range l.scene.Notes {
		input := cmp.Or(note.choice(), note.entered(), strings.Join(Pointing(note.Step), " "))
		if note.Wrote || !skill.HasSlot(input) || traces(learned, input) {
			continue
		}
		if note.types() && l.adoptInOtherUnit(learned, unseen, input) {
			continue
		}
		adopted := ids
		if len(ids) == 0 && len(unseen) == 1 && note.choice() != "" {
			adopted = unseen
		}
		for _, i := range adopted {
			learned[i].Term = adoptedTerm(learned[i])
			learned[i].Follows = onlySlot(note.Step.Enters())
		}
	}
}

func adoptedTerm(field learnedField) skill.Term {
	term := skill.Term{Field: field.Field, Origin: skill.OriginRecord, Filled: true}
	if isID(field.sent.Value) {
		term.Form = skill.AsToken // one id, and not a list of them
	}
	return term
}

// adoptInOtherUnit finds a typed number that is sent in a smaller or a larger unit, as hours are in minutes.
func (l *learner) adoptInOtherUnit(learned []learnedField, candidates []int, input string) bool {
	for _, i := range candidates {
		for _, size := range []string{"7", "12", "24", "60", "1000", "1024", "1440", "3600", "60000", "86400", "1048576", "3600000"} {
			for _, factor := range []string{size, "1/" + size} {
				if sameNumber(l.scene.Values.Fill(input), learned[i].sent.Value, factor) {
					learned[i].Term = skill.Term{Field: learned[i].Field, Origin: skill.OriginInput, Value: input, Form: skill.AsNumber, Factor: factor}
					return true
				}
			}
		}
	}
	return false
}

// traces reports whether any field follows from an input or from a record.
func traces(learned []learnedField, input string) bool {
	slots := skill.Step{Value: input}.Slots()
	return slices.ContainsFunc(learned, func(field learnedField) bool {
		own := skill.Step{Value: field.Field, Text: field.Value}.Slots()
		return field.Origin == skill.OriginRecord || slices.ContainsFunc(own, func(slot int) bool { return slices.Contains(slots, slot) })
	})
}
