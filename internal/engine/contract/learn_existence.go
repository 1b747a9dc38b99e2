package contract

import (
	"slices"

	"rote/internal/engine/observed"
	"rote/internal/model/skill"
)

// noteExistence tells creating from overwriting, where a record was asked for by a name that need not exist.
// A record that came with no id and no content is new, so that what was empty or zero must stay so. A record's only id or version must not go missing.
func (l *learner) noteExistence(learned []learnedField) {
	if !l.lead.found() || l.lead.byRow || l.comesBack {
		return
	}
	var blank, versions []int
	for i, field := range learned {
		control, _, isControl := l.controlOf(field.sent)
		switch value := field.sent.Value; {
		case field.Origin != skill.OriginRecord, isControl && !control.Hidden:
		case value == "" || value == "0":
			blank = append(blank, i)
		case isVersion(value):
			versions = append(versions, i)
		}
	}
	if len(versions) == 1 {
		learned[versions[0]].Filled = true
	}
	if len(versions) > 0 || l.cameWithContent() {
		return
	}
	for _, i := range blank {
		learned[i].Blank, learned[i].Filled = true, false
	}
}

// cameWithContent reports whether a field that a step typed into, after the record was led to, held something already.
func (l *learner) cameWithContent() bool {
	return slices.ContainsFunc(l.scene.Notes, func(n Note) bool {
		former, existed := controlByID(n.Page, n.Row.Element)
		return n.types() && existed && !holdsValue(former, "") && !slices.ContainsFunc(l.before.Controls, func(c observed.FormField) bool {
			return c.ID == former.ID && c.Visible
		})
	})
}
