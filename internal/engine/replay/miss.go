package replay

import (
	"context"
	"slices"

	"rote/internal/engine/browser"
	"rote/internal/engine/subject"
	"rote/internal/engine/wait"
	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/model/skill"
)

const maxCandidates = 8

// explainMiss says why a target was not found, and whether the task's value or the skill is to blame.
func (l *locator) explainMiss(ctx context.Context, a *attempt, miss *browser.Miss) *run.Failure {
	want := l.values.FillTarget(a.Template.Target)
	var failure *run.Failure
	value, byValue := l.absentValue(ctx, a, want)
	switch {
	case miss.Count > 1 && byValue:
		failure = run.Fail(run.ValueAmbiguous, "%d elements match %s, so Rote chose none.", miss.Count, a.Target()).Advise("Use a value that names only one.")
	case miss.Count > 1:
		failure = run.Fail(run.TargetAmbiguous, "%d elements match %s, so Rote chose none.", miss.Count, a.Target()).Advise("Teach the task again, pointing at the right one.")
	case a.further.obstacle != nil && a.further.obstacle.Reason == run.SiteUnreachable:
		return a.further.obstacle
	case value != "":
		failure = run.Fail(run.ValueNotOnPage, "Nothing on the page is exactly “%s”, so Rote did not find %s.", value, a.Target()).Advise("Check the value.")
		a.further.howFar(failure)
	case a.further.namesNoRow:
		failure = run.Fail(run.ValueNotOnPage, "No row of the list has the value where the step looks for it, so Rote did not find %s.", a.Target()).Advise("Check the value.")
		a.further.howFar(failure)
	case a.Learned == nil && a.Template.Effect == nil:
		failure = run.Fail(run.TargetNotFound, "%s is not on the page. Check the step's target.", a.Subject())
	default:
		failure = run.Fail(run.TargetNotFound, "%s is not on the page, and nothing there is clearly the same control.", a.Subject()).Advise(run.TeachAgain)
	}
	l.addNearest(ctx, a, want, failure)
	return failure
}

// stayedDisabled waits for a target to be enabled. If the task's value picked it, the value is to blame and the skill is not.
func stayedDisabled(a *attempt) *wait.Pending {
	awaited := say.Textf("%s to be enabled", a.Target())
	if a.fixes.replayed && len(subject.FoundByValue(a.Template.Target)) > 0 {
		return wait.For(awaited, run.ValueNotOnPage, "%s is disabled, so the page does not offer this step for that value.", a.Subject()).Advise("Check the value.")
	}
	return wait.For(awaited, run.TargetDisabled, "%s stayed disabled. The page may now need something else first.", a.Subject()).Advise("Teach the task again if so.")
}

// absentValue returns a slot's value that the target needs and the page does not show. byValue says whether the target needs any.
func (l *locator) absentValue(ctx context.Context, a *attempt, want *skill.Target) (absent string, byValue bool) {
	for _, template := range a.Template.Target.SlotTexts() {
		for _, slot := range (skill.Step{Value: template}).Slots() {
			value := l.values.Slots[slot]
			byValue = true
			if shown, err := l.finder.Shows(ctx, want, []string{value, l.values.Fill(template)}); err == nil && !slices.Contains(shown, true) {
				return value, true
			}
		}
	}
	return "", byValue
}

// addNearest gives a failure the elements that a missed target might have meant, each with its place on the screen.
// Where its row is on the page, a correction could only name one of that row's.
func (l *locator) addNearest(ctx context.Context, a *attempt, want *skill.Target, failure *run.Failure) {
	targets, elements, _ := l.finder.Candidates(ctx, want, false) // the failure stands without them
	if len(targets) == 0 {
		targets, elements, _ = l.finder.Candidates(ctx, want, true)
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
			if _, described, err := l.described(ctx, a.Template, elements[i]); err == nil {
				candidate = described.Target
			}
		}
		failure.AddCandidate(candidate, boxOf(ctx, elements[i], place == 0))
	}
}

// boxOf returns an element's place on a screenshot, or nil if it is not on it. With show, it scrolls there first.
func boxOf(ctx context.Context, el *browser.Element, show bool) *run.Box {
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
