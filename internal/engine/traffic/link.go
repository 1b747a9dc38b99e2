package traffic

import (
	"slices"
	"strings"
	"unicode"

	"rote/internal/engine/contract"
	"rote/internal/engine/observed"
	"rote/internal/model/skill"
)

// linkWrite finds the GET of a step after which the page confirmed, the row was gone, or the site redirected back.
func (s *Sorter) linkWrite(scene contract.Scene, step *observed.Step, activity observed.Activity) (observed.Request, bool) {
	if step.OpensRun() || !step.After.Ready || !step.Has(skill.Submits|skill.Ticks|skill.TakesAddress) || len(activity.Downloads) > 0 {
		return observed.Request{}, false
	}
	for _, r := range activity.Requests {
		isSteps := r.Method == "GET" && !r.Held && !r.Polling && !byNextPage(activity, r) && AtSite(step, r) //nolint:usestdlibvars // a pure package cannot import net/http
		if !isSteps || r.Kind != observed.Document && r.Kind != observed.Data {
			continue
		}
		carries := scene.Carries(r)
		// A request whose answer the page never reads does not end, and so is taken for a stream.
		isBackground := r.Kind == observed.Data && s.IsBackground(r) && (r.Ended || carries == contract.Nothing)
		if !isBackground && changedSomething(scene, step, r, carries) {
			return r, true
		}
	}
	return observed.Request{}, false
}

func changedSomething(scene contract.Scene, step *observed.Step, r observed.Request, carries contract.Carried) bool {
	asksForSomething := carries > contract.Nothing || strings.Contains(r.URL, "?")
	// A search or a filter may redirect too, to an address that still says what was asked for.
	landing := observed.Request{Request: skill.Request{Method: r.Method, URL: r.Final}}
	leftBehind := r.Redirected && (!skill.SamePlace(r.URL, r.Final) || scene.Carries(landing) < carries || !strings.Contains(r.Final, "?"))
	switch {
	case step.Has(skill.TakesAddress):
		return leftBehind && carries > contract.Nothing && step.Confirmed
	case leftBehind && skill.SamePlace(r.Final, step.From):
		return step.Confirmed || step.Final() || asksForSomething && !onlyRearranged(step) && carries != contract.Entered
	case rowIsGone(step):
		return carries > contract.Nothing || r.Kind == observed.Document
	case r.Kind == observed.Data && (IsList(r.Answer) || r.Answer == nil && !asksForSomething):
		return false
	case step.Confirmed:
		return step.Final() && (asksForSomething || r.Kind == observed.Data) || leftBehind && carries == contract.RecordID && isRowsAction(step)
	}
	sentForm := carries == contract.Entered && r.Kind == observed.Document && !mayBeSearch(step)
	return step.Final() && isBareAnswer(step) && (sentForm || carries == contract.RecordID && isRowsAction(step))
}

// mayBeSearch reports whether a step brought up a list, or left a field in which to ask again.
func mayBeSearch(step *observed.Step) bool {
	return len(step.After.Fields) > 0 || slices.ContainsFunc(step.After.Texts, func(t observed.Text) bool { return t.Kind == observed.RowText })
}

// isRowsAction reports whether a step's target is something that is done to a row, and not the row's own name.
func isRowsAction(step *observed.Step) bool {
	target := step.Template.Target
	if target == nil {
		return false
	}
	if skill.HasSlot(target.Name) { // as in "Delete Kim"
		return strings.ContainsFunc(skill.LiteralPart(target.Name), unicode.IsLetter)
	}
	return slices.ContainsFunc(target.Within, func(scope skill.Scope) bool { return scope.Kind == skill.InRow })
}

// isBareAnswer reports whether a step brought up a few words and nothing else, as it does where a site says that it has done something.
func isBareAnswer(step *observed.Step) bool {
	fresh := observed.FreshTexts(step.Before.Texts, step.After.Texts)
	return len(fresh) > 0 && len(fresh) <= observed.FewTexts
}

// onlyRearranged reports whether a step left the page saying the same, as a link that sorts a list does.
func onlyRearranged(step *observed.Step) bool {
	same := len(observed.FreshTexts(step.Before.Texts, step.After.Texts)) == 0 && len(observed.FreshTexts(step.After.Texts, step.Before.Texts)) == 0
	return same && !slices.Equal(step.After.Texts, step.Before.Texts)
}

// rowIsGone reports whether the row that a step acted on has left a list which is otherwise still there.
func rowIsGone(step *observed.Step) bool {
	if !isRowsAction(step) {
		return false
	}
	gone, fresh := observed.FreshTexts(step.After.Texts, step.Before.Texts), observed.FreshTexts(step.Before.Texts, step.After.Texts)
	listRemains := len(fresh) <= max(observed.FewTexts, len(gone)) && 2*len(gone) <= len(step.Before.Texts)
	return listRemains && slices.ContainsFunc(namesOfRow(step), func(name string) bool {
		isName := func(t observed.Text) bool { return t.Text == name }
		return slices.ContainsFunc(gone, isName) && !slices.ContainsFunc(step.After.Texts, isName)
	})
}

func namesOfRow(step *observed.Step) (names []string) {
	for _, slot := range (skill.Step{Value: step.Template.Target.Name}).Slots() {
		names = append(names, step.Values.Fill(skill.SlotTemplate(slot)))
	}
	for _, scope := range step.Template.Target.Within {
		for _, key := range scope.Keys {
			names = append(names, step.Values.Fill(key.Text))
		}
	}
	return names
}

// IsList reports whether an answer is a list, or mostly one.
func IsList(answer *observed.Answer) bool {
	if answer == nil {
		return false
	}
	const mostBeside = 6
	inList := 0
	for _, field := range answer.Fields {
		if strings.Contains(field.Name, "[]") && field.Value != "" {
			inList++
		}
	}
	return inList > 0 && len(answer.Fields)-inList <= max(mostBeside, inList)
}
