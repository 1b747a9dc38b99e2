package contract

import (
	"strings"

	"rote/internal/engine/observed"
	"rote/internal/model/notation"
	"rote/internal/model/skill"
)

// numbersIn returns the numbers of a question as fields. Those inside an input are the input's.
func (s Scene) numbersIn(question string) (fields []skill.Pair) {
	own := s.Blanker.Among(question, func(input string) bool { return !isInteger(input) && !isAmount(input) })
	for i, number := range notation.Numbers(skill.LiteralPart(own)) {
		fields = append(fields, skill.Pair{Name: "number " + string(rune('a'+min(i, 25))), Value: number})
	}
	return fields
}

// PageQuestion returns what a page says if it only asks a question, as a dialog would. Otherwise it returns "".
func PageQuestion(page observed.Snapshot) string {
	const longest = 300
	var said []string
	for _, text := range page.Texts {
		if text.Kind != observed.ControlText && text.Kind != observed.RowText && !text.Dated {
			said = append(said, text.Text)
		}
	}
	question := strings.Join(said, " ")
	if len(page.Fields) > 0 || len(question) > longest || !strings.ContainsAny(question, "?？") {
		return ""
	}
	return question
}

// LearnPageQuestion is LearnQuestion for a page that only asks. A record's page may say anything of it, and gives nil.
func LearnPageQuestion(s Scene, page observed.Snapshot) *skill.Contract {
	if l := s.lead(); l.found() && !l.onlyMade || s.current().pointsAtRecord() {
		return nil
	}
	return LearnQuestion(s, PageQuestion(page))
}

// LearnQuestion gives each number in a question that the scene's last step answered an origin, as in "Delete 3 contacts?".
func LearnQuestion(s Scene, question string) *skill.Contract {
	l := newLearner(s, nil)
	var terms []skill.Term
	for _, field := range s.numbersIn(question) {
		term := l.explainNumber(field)
		term.Field = field.Name
		terms = append(terms, term)
	}
	if terms == nil {
		return nil
	}
	return &skill.Contract{Terms: terms}
}

func (l *learner) explainNumber(field skill.Pair) skill.Term {
	for _, find := range []func(skill.Pair) (skill.Term, bool){l.inputOrigin, l.rowOrigin} {
		if term, found := find(field); found {
			return term
		}
	}
	// A question that an input led to is the record's, and may have worked its numbers out.
	if l.lead.found() && !l.lead.onlyMade && bag(l.scene.current().Page.Values).has(field.Value) {
		return skill.Term{Origin: skill.OriginRecord, Source: skill.InPage}
	}
	if l.data.has(field.Value) {
		return skill.Term{Origin: skill.OriginRecord, Source: skill.InData}
	}
	if term, found := l.scene.multipleOfInput(field.Value); found {
		return term
	}
	return l.explainUnseen(field, observed.Request{})
}

// SameNumbers reports whether a question's numbers are what their origins call for.
func SameNumbers(s Scene, numbers *skill.Contract, question string) bool {
	return numbers == nil || len(s.compare(numbers.Terms, s.numbersIn(question), nil)) == 0
}
