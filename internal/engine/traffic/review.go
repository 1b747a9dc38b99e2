package traffic

import (
	"slices"
	"strings"

	"rote/internal/engine/contract"
	"rote/internal/engine/observed"
	"rote/internal/model/skill"
)

// Lesson is all that one step of a finished run did.
type Lesson struct {
	// Step has the steps that really followed it as its Rest, and Note is its place in the scene.
	Step     observed.Step
	Note     int
	Activity observed.Activity
	// Again returns the step's page on a second load, or nil if that is not to be had.
	Again func() *observed.Holdings

	// Classed is what Review has made of its requests.
	Classed []Classed
}

// Review classes the requests of a whole run. What a step's request was for often shows only in the steps that follow.
func (s *Sorter) Review(scene contract.Scene, lessons []*Lesson) {
	// routine has the signatures of what came with some step as no part of its work.
	routine := map[string]bool{}
	for _, lesson := range lessons {
		lesson.Classed = s.byWhatTheyDo(scene.Until(lesson.Note), &lesson.Step, lesson.Activity)
		for _, c := range lesson.Classed {
			if c.Class == skill.ClassHousekeeping {
				routine[s.known[c.At].signature] = true
			}
		}
	}
	// Going backwards, each step is set against the final classes of those after it.
	for i, lesson := range slices.Backward(lessons) {
		for k, c := range lesson.Classed {
			if c.Class.Changes() && !c.OnlyReads() {
				r := reviewed{Classed: c, lesson: lesson, later: lessons[i+1:], scene: scene, facts: s.known[c.At]}
				lesson.Classed[k] = r.final(routine[r.signature])
				if r.isSearchedNext() {
					s.takeForRead(r.later[0], r.signature)
				}
			}
		}
	}
}

// takeForRead classes a step's requests of one signature as reads. The key that starts a search may ask for suggestions once more.
func (s *Sorter) takeForRead(lesson *Lesson, signature string) {
	for i, c := range lesson.Classed {
		if s.known[c.At].signature == signature {
			lesson.Classed[i].Class = skill.ClassRead
		}
	}
}

// reviewed is one request that looked like a write when its step ended.
type reviewed struct {
	Classed
	facts
	lesson *Lesson
	later  []*Lesson
	scene  contract.Scene
}

func (r reviewed) final(routine bool) Classed {
	c, step := r.Classed, &r.lesson.Step
	isResult := step.Confirmed && c.Class == skill.ClassWrite || step.Final() && c.Class == skill.ClassWrite
	switch {
	case r.isQuery(), r.isSearchedNext():
		c.Class = skill.ClassRead
	case !step.Has(skill.Submits) && r.isSentAgainLater():
		c.Class, c.Varies = skill.ClassDraft, true
	case r.drawsLinkedPage():
		c.Class = skill.ClassHousekeeping
	case isResult, r.carries == contract.Entered, c.Kind == observed.Document:
	case routine && (c.Class == skill.ClassDraft || r.carries == contract.Nothing), r.comesWithOpening():
		c.Class = skill.ClassHousekeeping
	case r.onlyBringsUpMore():
		c.Class = skill.ClassDraft
	}
	return c
}

// isSentAgainLater reports whether a later write carries what this step entered.
func (r reviewed) isSentAgainLater() bool {
	return slices.ContainsFunc(r.later, func(later *Lesson) bool {
		return slices.ContainsFunc(later.Classed, func(c Classed) bool {
			return c.Class == skill.ClassWrite && r.scene.CarriesEntryOf(r.lesson.Note, c.Request)
		})
	})
}

// isSearchedNext reports whether the next step loads a page for what this one typed, as a search's form does.
func (r reviewed) isSearchedNext() bool {
	return r.lesson.Step.Has(skill.Types) && len(r.later) > 0 && slices.ContainsFunc(r.later[0].Activity.Requests, func(next observed.Request) bool {
		return next.LoadsPage() && next.OnlyReads() && !next.Redirected && r.scene.CarriesEntryOf(r.lesson.Note, next)
	})
}

// isQuery reports whether a request's answer only filled a list or suggestions, for a later step to work on.
func (r reviewed) isQuery() bool {
	const ok = 200
	step := &r.lesson.Step
	asksPlainly := (r.Method == "POST" || r.Kind == observed.Socket) && r.Status == ok && !r.Redirected //nolint:usestdlibvars // a pure package cannot import net/http
	if !asksPlainly || !r.bringsList() || !r.listIsUsed() || step.Seen.Toggles != "" || len(step.Seen.Dialogs) > 0 {
		return false
	}
	gone, fresh := observed.FreshTexts(step.After.Texts, step.Before.Texts), observed.FreshTexts(step.Before.Texts, step.After.Texts)
	switch {
	case r.carries == contract.RecordID, len(gone)+len(fresh) == 0:
		return false
	case r.carries == contract.Nothing: // another page of a list, and not a list from which something was taken, or to which it was added
		return !step.Confirmed && slices.ContainsFunc(gone, isRow) && slices.ContainsFunc(fresh, isRow)
	case !step.Has(skill.Submits) && r.isSentAgainLater():
		return true
	}
	again := r.lesson.Again()
	return again != nil && !r.onlyAddsEntry(gone, fresh) && !contract.WasSaved(r.scene.Until(r.lesson.Note), *again)
}

// bringsList reports whether an answer is a list. A whole page is one only if it still has the search in its form, as no wizard's next page does.
func (r reviewed) bringsList() bool {
	step := &r.lesson.Step
	if r.Kind != observed.Document {
		return IsList(r.Answer) || r.Answer != nil && r.Answer.MediaType == "text/html" && r.changesList()
	}
	keepsSearch := !slices.ContainsFunc(step.Before.Fields, func(typed observed.ShownField) bool {
		return typed.Edited && !slices.ContainsFunc(step.After.Fields, func(f observed.ShownField) bool { return f.Key == typed.Key && f.Filled })
	})
	return keepsSearch && r.changesList()
}

// listIsUsed reports whether the next step reads, picks by an input, or confirms a suggestion. A fixed button after it says nothing of a list.
func (r reviewed) listIsUsed() bool {
	step := &r.lesson.Step
	for _, next := range step.Rest {
		switch {
		case next.Action.Has(skill.Outputs), len(contract.Pointing(next)) > 0:
			return true
		case next.Action.Has(skill.MayWrite | skill.Navigates):
			return !step.Has(skill.Submits) && (next.Action.Has(skill.UsesFocus) || r.isSentAgainLater() || next.Target != nil && next.Target.Role == "option")
		}
	}
	return false
}

func isRow(t observed.Text) bool { return t.Kind == observed.RowText || t.Row > 0 }

func (r reviewed) changesList() bool {
	step := &r.lesson.Step
	return slices.ContainsFunc(observed.FreshTexts(step.Before.Texts, step.After.Texts), isRow) || slices.ContainsFunc(observed.FreshTexts(step.After.Texts, step.Before.Texts), isRow)
}

// onlyAddsEntry reports whether a list kept all its rows and gained one, or the page confirmed something without changing a list.
func (r reviewed) onlyAddsEntry(gone, fresh []observed.Text) bool {
	step := &r.lesson.Step
	hadRows := slices.ContainsFunc(step.Before.Texts, func(t observed.Text) bool { return t.Kind == observed.RowText })
	showsEntry := slices.ContainsFunc(fresh, func(t observed.Text) bool { return step.Values.AppearIn(t.Text) })
	return step.Has(skill.Submits) && hadRows && showsEntry && !slices.ContainsFunc(gone, isRow) && !r.listsSeveral() || step.Confirmed && !r.changesList()
}

// listsSeveral reports whether an answer's list lacks rows that the page had, so that it is a selection and not the old list grown.
func (r reviewed) listsSeveral() bool {
	if r.Answer == nil || !IsList(r.Answer) {
		return false
	}
	return !slices.ContainsFunc(r.lesson.Step.Before.Texts, func(t observed.Text) bool {
		return t.Kind == observed.RowText && slices.ContainsFunc(r.Answer.Fields, func(field skill.Pair) bool { return field.Value == t.Text })
	})
}

// showsNoResult reports whether a step showed nothing that a write would: no answer to a question, and no switch that flipped.
func (r reviewed) showsNoResult() bool {
	seen := r.lesson.Step.Seen
	return r.lesson.Step.Has(skill.Submits) && len(seen.Dialogs) == 0 && seen.Asks == "" && seen.Toggles == "" && r.Method != "DELETE" //nolint:usestdlibvars // as above
}

// drawsLinkedPage reports whether a request came as a script drew the page that a link names, for later steps to work on.
// A page that loaded as a document would have sent it by itself.
func (r reviewed) drawsLinkedPage() bool {
	const ok = 200
	step, target := &r.lesson.Step, r.lesson.Step.Template.Target
	if target == nil || !target.Described() || target.Hints.Href == "" || step.Final() || r.carries == contract.Entered {
		return false
	}
	isThere := step.Seen.Address != nil && strings.HasPrefix(skill.WithoutOrigin(step.After.URL), step.Values.Fill(target.Hints.Href))
	asksPlainly := r.Method == "POST" && r.Kind == observed.Data && r.Status == ok //nolint:usestdlibvars // as above
	return isThere && asksPlainly && r.showsNoResult()
}

// comesWithOpening reports whether a request followed the step's loading of the record, as a lock or a checkpoint does.
func (r reviewed) comesWithOpening() bool {
	scene := r.scene.Until(r.lesson.Note)
	return r.showsNoResult() && !isRowsAction(&r.lesson.Step) && slices.ContainsFunc(r.lesson.Activity.Requests, func(earlier observed.Request) bool {
		return earlier.At < r.At && IsLoad(earlier) && scene.Carries(earlier) > contract.Nothing
	})
}

// onlyBringsUpMore reports whether a step added something to the page for later steps to work on, and took nothing away.
// Those steps will tell whether it has worked, with the request or without.
func (r reviewed) onlyBringsUpMore() bool {
	step := &r.lesson.Step
	fresh := observed.FreshTexts(step.Before.Texts, step.After.Texts)
	showsAnswer := r.Answer != nil && slices.ContainsFunc(fresh, func(t observed.Text) bool {
		return slices.ContainsFunc(r.Answer.Fields, func(field skill.Pair) bool { return field.Value == t.Text })
	})
	return r.showsNoResult() && !r.Created() && !showsAnswer && len(fresh) > 0 && len(observed.FreshTexts(step.After.Texts, step.Before.Texts)) == 0
}
