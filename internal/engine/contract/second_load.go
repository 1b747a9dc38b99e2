package contract

import (
	"slices"

	"rote/internal/engine/observed"
	"rote/internal/model/skill"
	"rote/internal/platform/secret"
)

// WantsSecondLoad reports whether loading the step's page again could tell more about a write that was learned without that.
func WantsSecondLoad(s Scene, write skill.Write) bool {
	l := newLearner(s, nil)
	mayBeSettings := slices.ContainsFunc(s.Notes, func(n Note) bool {
		return n.Step.Action.Has(skill.SetsField) && n.Page.Document == s.current().Page.Document
	})
	hasDefaults := slices.ContainsFunc(s.current().Page.Controls, func(c observed.FormField) bool {
		return c.Visible && l.inEnteredForm(c) && l.setBy(c) == byPage
	})
	return mayBeSettings && hasDefaults || slices.ContainsFunc(write.Contract.Terms, func(t skill.Term) bool {
		cameWithPage := t.Source != "" && (t.Origin == skill.OriginFixed || t.Form == skill.AsNext)
		mayBeID := t.Origin == skill.OriginFixed && digits.MatchString(t.Value) || t.Form == skill.AsToken && (isPath(t.Field) || l.pageHasUniqueID())
		mayBeToken := t.Digest != "" && secret.PasswordLike(t.Field)
		return cameWithPage && (mayBeSettings || !isWord(t.Value)) || mayBeID || mayBeToken
	})
}

func (l *learner) pageHasUniqueID() bool {
	return slices.ContainsFunc(l.scene.current().Page.Values, func(pair skill.Pair) bool {
		return uuidInText.MatchString(pair.Value) || isUniqueID(pair.Value, l.scene.Now)
	})
}

// PageToLoadAgain returns the address of the last step's page, and whether loading that again surely changes nothing.
// It may not if the page is the answer to a form, or to a link that carries something of the task.
func (s Scene) PageToLoadAgain() (address string, harmless bool) {
	address = s.current().From
	for _, r := range slices.Backward(s.Requests) {
		if !r.LoadsPage() || r.Held || r.At > s.current().At {
			continue
		}
		isStart := r.At <= s.Notes[0].At
		return address, r.Redirected && r.Final != r.URL || r.OnlyReads() && r.Permit != observed.Write && (isStart || s.Carries(r) == Nothing)
	}
	return address, false
}

// comesBack reports whether a field that a step changed holds its new value when the page is loaded again.
func (s Scene) comesBack(again *observed.Holdings) bool {
	if again == nil {
		return false
	}
	return slices.ContainsFunc(s.Notes, func(n Note) bool {
		former, existed := controlByID(n.Page, n.Row.Element)
		saved, remains := controlByID(s.current().Page, n.Row.Element)
		if n.types() && n.At == s.current().At { // the fill is itself what writes
			saved.Values = []string{s.Values.Fill(n.entered())}
		}
		if !existed || !remains || slices.Equal(former.Values, saved.Values) {
			return false
		}
		return slices.ContainsFunc(again.Controls, func(c observed.FormField) bool {
			// A script may give its fields other ids each time.
			isSame := c.Name == saved.Name && c.Name != "" || len(saved.Values) == 1 && isDistinctive(saved.Values[0]) && !saved.Ticks
			return isSame && !c.Hidden && slices.Equal(c.Values, saved.Values) && len(c.Values) > 0
		})
	})
}

// WasSaved reports whether a second load shows a typed input that the step's page did not show at first. A search leaves no such trace.
func WasSaved(s Scene, again observed.Holdings) bool {
	first := s.Notes[slices.IndexFunc(s.Notes, func(n Note) bool { return n.Page.Document == s.current().Page.Document })]
	return s.comesBack(&again) || slices.ContainsFunc(s.Notes, func(n Note) bool {
		text := s.Values.Fill(n.entered())
		return n.types() && bag(again.Values).shows(text) && !bag(first.Page.Values).shows(text)
	})
}
