package contract

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"rote/internal/engine/observed"
)

func TestASceneWithoutASlipHasOneDocument(t *testing.T) {
	at := func(moment observed.Moment, document, token, part string) Note {
		id := func(handle int) observed.ElementID { return observed.ElementID{Document: document, Handle: handle} }
		controls := []observed.FormField{{ID: id(1), Form: id(9), Name: "token", Values: []string{token}}, {ID: id(2), Form: id(9), Name: "part", Values: []string{part}}}
		return Note{At: moment, Page: observed.Holdings{Document: document, Controls: controls}, Row: observed.Row{Element: id(2), Form: id(9)}}
	}
	typing, slip, back, save := at(1, "first", "a", ""), at(3, "first", "a", "bolt"), Note{At: 5}, at(7, "second", "b", "bolt")
	scene := Scene{Notes: []Note{typing, slip, back, save}, Requests: []observed.Request{{At: 2}, {At: 4}, {At: 6}}}

	got := scene.Without(func(note int) bool { return note == 1 || note == 2 })
	want := at(1, "second", "b", "")
	want.Until = 3
	if diff := cmp.Diff([]Note{want, save}, got.Notes); diff != "" {
		t.Error(diff)
	}
	if own := got.RequestsOf(0); len(own) != 1 || own[0].At != 2 {
		t.Errorf("the typing is credited with %d requests", len(own))
	}
	if diff := cmp.Diff(at(1, "first", "a", ""), scene.Notes[0]); diff != "" {
		t.Errorf("the whole scene has changed: %s", diff)
	}
}
