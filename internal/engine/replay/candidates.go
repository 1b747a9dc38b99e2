package replay

import (
	"context"
	"slices"

	"rote/internal/engine/browser"
	"rote/internal/model/run"
	"rote/internal/model/skill"
)

const maxCandidates = 8

// addNearest gives a failure the elements that a missed target might have meant, each with its place on the screen.
// Where its row is on the page, a correction could only name one of that row's.
func (s *Session) addNearest(ctx context.Context, a *attempt, want *skill.Target, failure *run.Failure) {
	targets, elements, _ := s.page.Finder.Candidates(ctx, want, false) // the failure stands without them
	if len(targets) == 0 {
		targets, elements, _ = s.page.Finder.Candidates(ctx, want, true)
	} else {
		rows := slices.DeleteFunc(slices.Clone(want.Within), func(scope skill.Scope) bool { return scope.Kind != skill.InRow })
		for i := range targets {
			targets[i].Within = slices.Concat(rows, slices.DeleteFunc(targets[i].Within, func(scope skill.Scope) bool { return scope.Kind == skill.InSection }))
		}
	}
	order := make([]int, len(targets))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(x, y int) int { return skill.Likeness(want, &targets[y]) - skill.Likeness(want, &targets[x]) })
	for place, i := range order[:min(len(order), maxCandidates)] {
		candidate := &targets[i]
		if targets[i].Name == "" { // only a description has the mark that finds it
			if _, described, err := s.described(ctx, a.step, elements[i]); err == nil {
				candidate = described.Target
			}
		}
		failure.AddCandidate(candidate, s.BoxOf(ctx, elements[i], place == 0))
	}
}

// BoxOf returns an element's place on a screenshot, or nil if it is not on it. With show, it scrolls there first.
func (s *Session) BoxOf(ctx context.Context, el *browser.Element, show bool) *run.Box {
	if el == nil {
		return nil
	}
	box, err := el.BoxOf(ctx, show)
	left, top := max(box.X/browser.Width, 0), max(box.Y/browser.Height, 0)
	right, bottom := min((box.X+box.Width)/browser.Width, 1), min((box.Y+box.Height)/browser.Height, 1)
	if err != nil || right <= left || bottom <= top {
		return nil
	}
	return &run.Box{X: left, Y: top, Width: right - left, Height: bottom - top}
}
