package contract

import (
	"regexp"

	"rote/internal/model/skill"
)

// longID finds what may be a record's id in a longer text. A shorter number may stand in a row by chance.
var longID = regexp.MustCompile(`[\w-]{6,}`)

// withoutRecordIDs returns a text with a gap for each id of the run's record, and whether it had any.
func (s Scene) withoutRecordIDs(text string) (rest string, found bool) {
	if len(text) > longestLiteral {
		return text, false
	}
	known := append(s.rows(), s.addresses()...)
	rest = longID.ReplaceAllStringFunc(text, func(part string) string {
		if part == text || !isID(part) || !known.mentions(part) {
			return part
		}
		return skill.AnyName
	})
	return rest, rest != text
}

// recordInText explains a fixed text around the record's id, such as a filter or a reference.
func (l *learner) recordInText(value string) (skill.Term, bool) {
	rest, found := l.scene.withoutRecordIDs(value)
	if !found || !l.lead.found() || isAddress(value) {
		return skill.Term{}, false
	}
	return skill.Term{Origin: skill.OriginRecord, Source: skill.InRecordRow, Form: skill.AsPart, Digest: l.scene.Digest(rest), Filled: true}, true
}

func (s Scene) isTextAroundRecord(term skill.Term, sent string) bool {
	rest, found := s.withoutRecordIDs(sent)
	return found && term.Digest == s.Digest(rest)
}
