package browser

import (
	"context"

	"rote/internal/engine/observed"
	"rote/internal/model/skill"
)

// AnyValue stands for each of a task's values in a pattern.
const AnyValue = "\ue000"

// ListPlace is where a list is on its page, for finding it again once the page has been turned.
type ListPlace struct {
	Kind  string `json:"kind"`
	Index int    `json:"index"`
	Among int    `json:"among"`
}

// List is the list in which a target's row would be.
type List struct {
	Element *Element `json:"-"`
	Place   *ListPlace
	// Alike is set if other rows show what the target would be for their values.
	Alike bool
}

// ListFor finds the list whose rows are like the one that a target names. pattern is the target filled with AnyValue.
// place is nil, or that of the same list on another of its pages. The error is a *Miss if there is no such list.
func (f Finder) ListFor(ctx context.Context, target, pattern *skill.Target, place *ListPlace) (List, error) {
	w, frame, err := f.documentOf(ctx, target)
	if err != nil {
		return List{}, err
	}
	found, err := ask[struct {
		List
		Handle int
	}](ctx, w, "listToSearch", local(target), local(pattern), place)
	if err == nil && found.Handle == 0 {
		err = &Miss{Target: target}
	}
	found.Element = &Element{world: w, handle: found.Handle, frame: frame}
	return found.List, err
}

// RowsMeant returns the drawn rows that a target means, in a list that Read reads.
func (el *Element) RowsMeant(ctx context.Context, options ReadOptions, target *skill.Target) ([]observed.MeantRow, error) {
	return ask[[]observed.MeantRow](ctx, el.world, "rowsMeant", el.handle, options, local(target))
}

// Folds is what may hide a target.
type Folds struct {
	// Row is nil unless exactly one row in sight has the target's keys.
	Row *Element
	// Openers are the controls of that row that show more, or the one of the folded section if there is no such row.
	Openers []Opener
}

// Opener is a control that shows more of the page.
type Opener struct {
	Control
	// Menu is set if what it shows floats over the page.
	Menu bool
}

// FoldsOver says what may hide a described target.
func (f Finder) FoldsOver(ctx context.Context, target *skill.Target) (Folds, error) {
	w, frame, err := f.documentOf(ctx, target)
	if err != nil {
		return Folds{}, err
	}
	found, err := ask[struct {
		Row     int
		Openers []struct {
			Handle int
			Name   string
			Menu   bool
		}
	}](ctx, w, "foldsOver", local(target))
	var folds Folds
	if found.Row != 0 {
		folds.Row = &Element{world: w, handle: found.Row, frame: frame}
	}
	for _, opener := range found.Openers {
		el := &Element{world: w, handle: opener.Handle, frame: frame}
		folds.Openers = append(folds.Openers, Opener{Control: Control{Name: opener.Name, Element: el}, Menu: opener.Menu})
	}
	return folds, err
}

// NoteItems remembers which controls of a target's name are in sight before the opener is pressed.
func (o Opener) NoteItems(ctx context.Context, target *skill.Target) error {
	_, err := ask[struct{}](ctx, o.Element.world, "noteItems", local(target))
	return err
}

// OpenedItem returns the one control of a target's name that a row's opener has shown since NoteItems, or nil.
func (o Opener) OpenedItem(ctx context.Context, row *Element, target *skill.Target) (*Element, error) {
	handle, err := ask[int](ctx, row.world, "openedItem", o.Element.handle, row.handle, local(target))
	if err != nil {
		return nil, err
	}
	return row.beside(handle), nil
}
