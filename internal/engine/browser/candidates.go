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

// CountRows returns how many rows fit the keys of a target's row, or 1 for a target outside any.
func (f Finder) CountRows(ctx context.Context, target *skill.Target) (int, error) {
	w, _, err := f.documentOf(ctx, target)
	if err != nil {
		return 0, err
	}
	return ask[int](ctx, w, "countRows", local(target))
}
