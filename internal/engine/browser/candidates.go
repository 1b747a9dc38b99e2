package browser

import (
	"context"

	"rote/internal/model/skill"
)

// Candidates lists the controls that could be a missed target under another description: those in its frame and row, or with anywhere in its frame.
func (f Finder) Candidates(ctx context.Context, target *skill.Target, anywhere bool) ([]skill.Target, []*Element, error) {
	w, frame, err := f.documentOf(ctx, target)
	if err != nil {
		return nil, nil, err
	}
	found, err := ask[[]struct {
		Handle int
		Target skill.Target
	}](ctx, w, "candidates", local(target), anywhere)
	targets, elements := make([]skill.Target, len(found)), make([]*Element, len(found))
	for i, candidate := range found {
		targets[i], elements[i] = candidate.Target, &Element{world: w, handle: candidate.Handle, frame: frame}
	}
	return targets, elements, err
}

// Lineup returns what a heal chooses from, with the element of each candidate.
func (f Finder) Lineup(ctx context.Context, target *skill.Target) (skill.Lineup, []*Element, error) {
	w, frame, err := f.documentOf(ctx, target)
	if err != nil {
		return skill.Lineup{}, nil, err
	}
	found, err := ask[struct {
		skill.Lineup
		Candidates []struct {
			skill.Candidate
			Handle int
		}
	}](ctx, w, "lineup", local(target))
	var elements []*Element
	for _, candidate := range found.Candidates {
		found.Lineup.Candidates = append(found.Lineup.Candidates, candidate.Candidate)
		elements = append(elements, &Element{world: w, handle: candidate.Handle, frame: frame})
	}
	return found.Lineup, elements, err
}

// Notice returns the tab's page as one that may only stand in the way, with the element of each exit.
func (f Finder) Notice(ctx context.Context) (skill.Notice, []*Element, error) {
	w, _, err := f.documentOf(ctx, &skill.Target{})
	if err != nil {
		return skill.Notice{}, nil, err
	}
	found, err := ask[struct {
		skill.Notice
		Exits []struct {
			skill.Exit
			Handle int
		}
	}](ctx, w, "noticePage")
	var elements []*Element
	for _, exit := range found.Exits {
		found.Notice.Exits = append(found.Notice.Exits, exit.Exit)
		elements = append(elements, &Element{world: w, handle: exit.Handle})
	}
	return found.Notice, elements, err
}

// CountRows returns how many rows fit the keys of a target's row, or 1 for a target outside any.
func (f Finder) CountRows(ctx context.Context, target *skill.Target) (int, error) {
	w, _, err := f.documentOf(ctx, target)
	if err != nil {
		return 0, err
	}
	return ask[int](ctx, w, "countRows", local(target))
}
