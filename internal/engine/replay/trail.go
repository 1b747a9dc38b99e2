package replay

import (
	"context"
	"slices"
	"time"

	"rote/internal/engine/browser"
	"rote/internal/engine/contract"
	"rote/internal/engine/observed"
	"rote/internal/model/skill"
)

// trail notes how the page stood before each step, for learning contracts and for checking them.
type trail struct {
	page       *browser.Page
	gatekeeper *gatekeeper
	// scene is replaced and never changed, since the gate reads it on other goroutines.
	scene contract.Scene
	// thorough is set while every step has been looked at as teaching needs it. Only then can contracts be learned.
	thorough bool
	// attempts has the step of each note.
	attempts []*attempt
}

// Scene returns all that has been noted, with the requests so far.
func (t *trail) Scene() contract.Scene {
	scene := t.scene
	if t.thorough {
		scene.Requests = t.page.Monitor.Since(0, nil).Requests
	}
	return scene
}

// without returns the scene as if some steps had not been done, and the step of each note that is left.
func (t *trail) without(steps []*taken) (scene contract.Scene, noted []*attempt) {
	isDropped := func(a *attempt) bool {
		return slices.ContainsFunc(steps, func(step *taken) bool { return step.by == a })
	}
	scene = t.Scene().Without(func(note int) bool { return isDropped(t.attempts[note]) })
	return scene, slices.DeleteFunc(slices.Clone(t.attempts), isDropped)
}

// SentAs returns the learned request that the gate took a request for.
func (t *trail) SentAs(r observed.Request) (skill.Write, bool) {
	as, _, found := t.gatekeeper.state().SentAs(r)
	return as, found
}

// note looks at the page just before a step's input. A second try of the step keeps the first one's note.
func (t *trail) note(ctx context.Context, a *attempt) (err error) {
	if a.input.sent || a.OpensRun() {
		return nil
	}
	needs := t.needsOf(a)
	note := contract.Note{Step: a.Template, Corrected: a.Corrected || a.fixes.borrowed, From: t.page.URL()}
	if needs.Row && a.el != nil {
		if note.Row, err = t.rowOf(ctx, a, a.el); err != nil {
			return err
		}
	}
	if needs.Controls {
		if note.Page, err = t.page.Screen.Holdings(ctx, needs.Values); err != nil {
			return err
		}
	}
	if needs.Data {
		t.page.Monitor.ReadAnswers(ctx, 0)
		t.scene.Requests = t.page.Monitor.Since(0, nil).Requests
	}
	note.At = t.page.Monitor.Now()
	t.attempts, t.scene.Now = append(t.attempts, a), time.Now()
	t.scene.Notes = append(t.shortened(), note)
	return nil
}

func (t *trail) needsOf(a *attempt) contract.Needs {
	switch {
	case t.thorough:
		return contract.Everything
	case a.Learned == nil: // the gate tells one write from another by the row
		return contract.Needs{Row: true}
	}
	return contract.NeedsOf(skill.Step{Action: a.Template.Action, Target: a.Template.Target, Value: a.Template.Value, Effect: a.Learned}, a.Rest, t.scene.OtherStart)
}

// shortened returns a copy of the notes. So that a long lesson stays small, an old step that only looked loses its page.
func (t *trail) shortened() []contract.Note {
	const keptWhole = 60
	notes := slices.Clone(t.scene.Notes)
	if old := len(notes) - keptWhole; old >= 0 && !notes[old].Wrote {
		notes[old].Page.Values = nil
	}
	return notes
}

func (t *trail) rowOf(ctx context.Context, a *attempt, el *browser.Element) (observed.Row, error) {
	var texts []string
	for _, template := range contract.Pointing(a.Template) {
		texts = append(texts, a.Values.Fill(template))
	}
	return el.Row(ctx, texts, t.scene.Values.Fill(a.Template.Value))
}

// noteOption notes the option that a step is about to click, in a list that the page draws itself.
func (t *trail) noteOption(ctx context.Context, a *attempt, option *browser.Element) error {
	if !t.needsOf(a).Row {
		return nil
	}
	row, err := t.rowOf(ctx, a, option)
	if err != nil {
		return err
	}
	t.amend(a, func(note *contract.Note) { note.Row.Own, note.Row.Others, note.Row.Option = row.Own, row.Others, true })
	t.gatekeeper.see(t.scene)
	return nil
}

// noteEarlier notes a step that an earlier run of the call did.
func (t *trail) noteEarlier(note contract.Note) {
	t.attempts, t.scene.Notes = append(t.attempts, &attempt{}), append(slices.Clone(t.scene.Notes), note)
}

// noteWrite notes that a step has written.
func (t *trail) noteWrite(a *attempt) { t.amend(a, func(note *contract.Note) { note.Wrote = true }) }

func (t *trail) amend(a *attempt, change func(*contract.Note)) {
	if at := t.placeOf(a); at >= 0 {
		t.scene.Notes = slices.Clone(t.scene.Notes)
		change(&t.scene.Notes[at])
	}
}

func (t *trail) placeOf(a *attempt) int { return slices.Index(t.attempts, a) }
