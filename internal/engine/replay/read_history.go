package replay

import (
	"regexp"
	"slices"

	"rote/internal/engine/listing"
	"rote/internal/engine/observed"
	"rote/internal/model/skill"
)

// reads returns the steps that have read something.
func (h *history) reads() []*taken {
	return slices.DeleteFunc(slices.Clone(h.taken), func(t *taken) bool { return t.read == nil })
}

// outputsOf joins what some steps read, by name. Reads of one target are its pages, and only the last says whether the list goes on.
func outputsOf(reads []*taken) map[string]readPart {
	byName := map[string][]*taken{}
	for _, t := range reads {
		earlier := byName[t.step.As]
		if len(earlier) > 0 && !earlier[0].read.list.Adds(t.read.list) {
			earlier = nil
		}
		byName[t.step.As] = append(earlier, t)
	}
	outputs := map[string]readPart{}
	for name, same := range byName {
		outputs[name] = joinReads(same)
	}
	return outputs
}

func joinReads(reads []*taken) readPart {
	var pages listing.Pages
	count := 0
	for count < len(reads) && skill.SameTarget(reads[count].step, reads[0].step) {
		pages.Add(reads[count].read.list)
		count++
	}
	joined := readPart{list: pages.Whole(), goesOn: reads[count-1].read.goesOn}
	if count < len(reads) {
		rest := joinReads(reads[count:])
		joined = readPart{list: joined.list.Plus(rest.list), goesOn: joined.goesOn || rest.goesOn}
	}
	return joined
}

// replacedBy reports whether a later read leaves nothing of this one in the outputs.
func (t *taken) replacedBy(later *taken) bool {
	if t.read == nil || later.read == nil || later.step.As != t.step.As {
		return false
	}
	var pages listing.Pages
	pages.Add(t.read.list)
	change := pages.Compare(later.read.list)
	return !t.read.list.Adds(later.read.list) || skill.SameTarget(t.step, later.step) && (change == listing.Same || change == listing.Grown)
}

// searched reports whether the steps before a read have asked the site for some rows, so that none is an answer.
// A read of what one of the task's values names is no search: without it, that value is not on the page.
func (h *history) searched(a *attempt) bool {
	if a.Learned == nil {
		return false
	}
	target := *a.Template.Target
	target.Within = slices.DeleteFunc(slices.Clone(target.Within), func(scope skill.Scope) bool { return scope.Kind == skill.OnPage })
	asked := len(a.Values.Slots) > 0 || slices.ContainsFunc(h.taken, func(t *taken) bool { return t.step.Action.Has(skill.SetsField) })
	return asked && len(target.SlotTexts()) == 0 && !h.lastEffect().Wrote()
}

// paging is the steps just before a read that may have turned its list's pages.
type paging struct {
	// turned is set if there are any, and label is that of the last control that they pressed.
	turned bool
	label  string
	// earlier is the read of the same target before those steps, if there is one.
	earlier *taken
}

var labelFigures = regexp.MustCompile(`\d+`)

func (h *history) pagingBefore(read skill.Step, values skill.Values) (p paging) {
	for _, t := range slices.Backward(h.taken) {
		if t.read != nil && skill.SameTarget(t.step, read) {
			p.earlier = t
			break
		}
		if t.step.Action.Has(skill.Observes) {
			continue
		}
		if !mayTurnPage(t.step) {
			break
		}
		if p.label == "" && t.step.Action.Has(skill.Clicks) {
			p.label = labelFigures.ReplaceAllString(values.Fill(t.step.Target.Name), "0")
		}
		p.turned = true
	}
	return p
}

func mayTurnPage(step skill.Step) bool {
	return step.Action.Has(skill.Clicks|skill.Scrolls|skill.TakesAddress) && !step.Effect.Wrote() && len(step.Slots()) == 0
}

// wentOn reports whether the steps followed a read of the same list that saw it go on.
func (p paging) wentOn() bool { return p.turned && p.earlier != nil && p.earlier.read.goesOn }

// paged reports whether the steps did turn the pages of a list, or made it longer. before is the page before the last of them.
func (p paging) paged(read skill.Step, list listing.List, before []observed.Text) bool {
	if p.earlier != nil {
		return p.wentOn() || p.turned && p.earlier.step.As == read.As
	}
	showed := func(text string) bool {
		return slices.ContainsFunc(before, func(t observed.Text) bool { return t.Text == text })
	}
	first, last := list.Ends()
	return p.turned && showed(first) && !showed(last)
}

// endedEarly reports whether a replay's steps, from this one on, only page further through a list that has already ended.
func (h *history) endedEarly(a *attempt) bool {
	reads := h.reads()
	if len(reads) == 0 || a.Learned == nil {
		return false
	}
	read := reads[len(reads)-1]
	if read.read.goesOn || !read.step.Effect.Listing.GoesOn || read.step.All || !h.onlySkippedSince(read) {
		return false
	}
	sameRead := func(step skill.Step) bool { return step.Action.Has(skill.Outputs) && skill.SameStep(step, read.step) }
	if sameRead(a.Template) {
		return h.last() != read
	}
	return a.Has(skill.Clicks) && mayTurnPage(a.Template) && len(a.Rest) > 0 && sameRead(a.Rest[0])
}

func (h *history) onlySkippedSince(read *taken) bool {
	return !slices.ContainsFunc(h.taken[slices.Index(h.taken, read)+1:], func(t *taken) bool { return !t.skipped })
}
