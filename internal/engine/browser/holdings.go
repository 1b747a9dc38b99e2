package browser

import (
	"context"

	"rote/internal/engine/observed"
	"rote/internal/model/skill"
)

type scriptHoldings struct {
	Controls []struct {
		Handle, Form                         int
		Name                                 string
		Values                               []string
		Hidden, Ticks, Types, Visible, Named bool
	}
	Values []skill.Pair
}

func (w *world) idOf(handle int) observed.ElementID {
	return observed.ElementID{Document: w.unique, Handle: handle}
}

// ID returns what the page's holdings call the element.
func (el *Element) ID() observed.ElementID { return el.world.idOf(el.handle) }

func (w *world) idsOf(handles []int) []observed.ElementID {
	ids := make([]observed.ElementID, len(handles))
	for i, handle := range handles {
		ids[i] = w.idOf(handle)
	}
	return ids
}

// Holdings returns the fields of every frame of the tab, and with withValues their other values too. A frame that is being replaced has none.
func (s Screen) Holdings(ctx context.Context, withValues bool) (observed.Holdings, error) {
	top, ok := s.tabs.world("")
	if !ok {
		return observed.Holdings{}, ErrStale
	}
	holdings := observed.Holdings{Document: top.unique}
	for _, w := range s.tabs.allWorlds() {
		held, err := ask[scriptHoldings](ctx, w, "holdings", withValues)
		if err != nil && w == top {
			return holdings, err
		}
		for _, c := range held.Controls {
			holdings.Controls = append(holdings.Controls, observed.FormField{
				ID: w.idOf(c.Handle), Form: w.idOf(c.Form), Name: c.Name, Values: c.Values,
				Hidden: c.Hidden, Ticks: c.Ticks, Types: c.Types, Visible: c.Visible, Named: c.Named,
			})
		}
		holdings.Values = append(holdings.Values, held.Values...)
	}
	return holdings, nil
}

// Row returns the values of the row around the element that says the given texts. For a <select> they are those of the option with the label.
func (el *Element) Row(ctx context.Context, texts []string, label string) (observed.Row, error) {
	w := el.world
	row, err := ask[struct {
		Handle, Form            int
		Option                  bool
		Ticked                  string
		Self, Own               []skill.Pair
		Others                  [][]skill.Pair
		Controls, OtherControls []int
	}](ctx, w, "rowValues", el.handle, append([]string{}, texts...), label)
	if err == nil && row.Handle == 0 {
		err = ErrStale
	}
	return observed.Row{
		Element: w.idOf(row.Handle), Form: w.idOf(row.Form), Option: row.Option, Ticked: row.Ticked, Self: row.Self, Own: row.Own, Others: row.Others,
		Controls: w.idsOf(row.Controls), OtherControls: w.idsOf(row.OtherControls),
	}, err
}
