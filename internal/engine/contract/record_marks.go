package contract

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"rote/internal/engine/observed"
	"rote/internal/model/skill"
)

var idInText = regexp.MustCompile(`[\pL\d_-]*\d[\pL\d_-]*`)

// RecordMarks lists what may tell one record's page from another's: each id in the page, and each hidden field as name=value.
// A short number is no mark by itself, since some page or other always has it.
func RecordMarks(page observed.Holdings, now time.Time) []string {
	const longest = 80
	var marks []string
	for _, control := range page.Controls {
		if control.Hidden && len(control.Values) == 1 && len(control.Values[0]) <= longest {
			marks = append(marks, control.Name+"="+control.Values[0])
		}
	}
	for _, pair := range page.Values {
		for _, word := range idInText.FindAllString(pair.Value, -1) {
			if !isShort(word) && len(word) <= longest && !isTime(word, now) {
				marks = append(marks, word)
			}
		}
	}
	slices.Sort(marks)
	return slices.Compact(marks)
}

// CarriesMark reports whether a request has one of some marks in a field that is not generated, and that no step typed.
// learned is as for Identity.
func (s Scene) CarriesMark(marks []string, r observed.Request, learned skill.Write) bool {
	if len(marks) == 0 {
		return false
	}
	terms := learned.Terms()
	fields := slices.Concat(s.fieldsOf(r, never), learned.Path.Variables(s.Blanker.Fold(r.URL)))
	if learned.Contract == nil {
		fields = s.valuesOf(r)
	}
	return slices.ContainsFunc(fields, func(field skill.Pair) bool {
		own := skill.TermsOf(terms, s.nameIn(terms, field.Name))
		namesRecord := skill.HasOrigin(own, skill.OriginRecord) || len(own) == 0 && (isPath(field.Name) || !s.looksGenerated(field.Value))
		isMark := slices.Contains(marks, field.Value) || slices.Contains(marks, strings.TrimPrefix(field.Name, "?")+"="+field.Value)
		return namesRecord && isMark && !s.isTyped(field.Value)
	})
}
