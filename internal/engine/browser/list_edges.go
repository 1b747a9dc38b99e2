package browser

import (
	"context"

	"rote/internal/engine/observed"
	"rote/internal/model/skill"
)

// ListEdges says where the list around an element goes on beside its row. values are those that the element was found by.
func (el *Element) ListEdges(ctx context.Context, values []string) (observed.ListEdges, error) {
	return ask[observed.ListEdges](ctx, el.world, "listEdges", el.handle, append([]string{}, values...))
}

// ListPage returns the rows of a list in the top document, and how many of them a described target fits.
func (s Screen) ListPage(ctx context.Context, place observed.ListPlace, target *skill.Target) (observed.ListPage, error) {
	top, ok := s.tabs.world("")
	if !ok {
		return observed.ListPage{}, ErrStale
	}
	return ask[observed.ListPage](ctx, top, "listPage", place, local(target))
}

// TurnListPage presses a list's control for its next or former page, and reports whether it has one. It is only for a page aside.
func (s Screen) TurnListPage(ctx context.Context, place observed.ListPlace, onward bool) (bool, error) {
	top, ok := s.tabs.world("")
	if !ok {
		return false, ErrStale
	}
	return ask[bool](ctx, top, "turnListPage", place, onward)
}
