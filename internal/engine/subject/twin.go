package subject

import (
	"slices"
	"time"

	"rote/internal/engine/observed"
	"rote/internal/engine/wait"
	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/model/skill"
)

// FoundByValue lists the slots by which a target is found, and so by which it may have a twin.
func FoundByValue(target *skill.Target) []int { return pointedAt(skill.Step{Target: target}) }

// SamePage reports whether a page that was loaded aside shows the very rows that the run's own does.
func SamePage(own observed.ListEdges, other observed.ListPage) bool {
	return slices.Equal(own.Rows, other.Rows)
}

// IsNeighbour reports whether a page that was loaded aside shows other rows of the list.
func IsNeighbour(own observed.ListEdges, other observed.ListPage) bool {
	return len(other.Rows) > 0 && !SamePage(own, other)
}

// CheckNeighbour fails if the page beside a target's row has a twin of it. neighbour is nil if that page could not be looked at.
//
// Then the order of the rows decides. In a list that is sorted by the value, a twin would be the very next row, so Rote stops.
// In any other, a twin is no more likely there than on any page, and a row at the edge is as good as one in the middle.
func CheckNeighbour(own observed.ListEdges, neighbour *observed.ListPage, target say.Text) *run.Failure {
	if neighbour == nil {
		if !own.Sorted {
			return nil
		}
		return run.Fail(run.ValueAmbiguous, "%s is at the edge of a list that goes on, and Rote could not look at the rows beyond it for another match.", target.Capital()).
			Advise("Teach the task with a step that searches for the value first.")
	}
	twins := neighbour.Matches
	if includes(neighbour.Rows, own.Rows) {
		twins-- // the list has grown, or is only sorted otherwise, and still has the target's own row
	}
	if twins > 0 {
		return run.Fail(run.ValueAmbiguous, "The list goes on with another match for %s, so Rote chose none.", target).Advise("Use a value that names only one.")
	}
	return nil
}

// includes reports whether a list has all of some rows, each as often.
func includes(list, rows []string) bool {
	left := map[string]int{}
	for _, row := range list {
		left[row]++
	}
	for _, row := range rows {
		if left[row]--; left[row] < 0 {
			return false
		}
	}
	return true
}

// StandsFor returns how long a page of a list must stay the same to be believed.
// One row, or rows that are all alike, may only stand in for those that are loading.
func StandsFor(page observed.ListPage) time.Duration {
	if page.Matches == 0 && len(slices.Compact(slices.Clone(page.Rows))) == 1 {
		return 8 * wait.Idle
	}
	return wait.Idle / 4
}
