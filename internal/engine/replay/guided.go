package replay

import (
	"context"
	"errors"
	"maps"
	"slices"

	"rote/internal/engine/browser"
	"rote/internal/engine/evidence"
	"rote/internal/engine/gate"
	"rote/internal/engine/observed"
	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
)

// Watch prepares the session for the agent: tabs stay on these hosts, and a write that was already sent cannot leave again.
func (s *Session) Watch(ctx context.Context, hosts []string) {
	if s.actor.baseline == nil {
		s.actor.baseline = s.waiter.allTexts(ctx)
	}
	s.gatekeeper.tell(func(g *gate.Gate) { g.HandToAgent(hosts) })
}

// Lead prepares the session for a person, who may send any write except one that a replay has already sent.
func (s *Session) Lead() { s.gatekeeper.tell((*gate.Gate).HandToPerson) }

// Evidence is how a text stands as proof that a task was done.
type Evidence struct {
	// Shown is set if the page shows the text now.
	Shown bool
	// Old is set if it also did before the last productive step, or at the agent's start if there was none.
	Old bool
	// Acted is set if there has been a productive step.
	Acted bool
}

// Weigh looks for a text on the page as it is and as it was.
func (s *Session) Weigh(ctx context.Context, text string) (Evidence, error) {
	shown, err := s.page.Screen.ShowsText(ctx, text)
	return Evidence{Shown: shown, Old: evidence.Showed(s.actor.baseline, text), Acted: s.actor.acted}, err
}

// Glance returns what the page shows, or nothing if it is between documents or does not answer within a step's time.
func (s *Session) Glance(ctx context.Context, near *browser.Element) observed.Snapshot {
	return s.waiter.glance(ctx, near)
}

// BoxOf returns an element's place on a screenshot, or nil if it is not on it. With show, it scrolls there first.
func (s *Session) BoxOf(ctx context.Context, el *browser.Element, show bool) *run.Box {
	return boxOf(ctx, el, show)
}

// Skip passes over a skill's step. The step stays in the skill.
func (s *Session) Skip(step skill.Step) {
	skipped := &taken{step: step, from: s.page.URL(), to: s.page.URL()}
	if step.Effect == nil {
		skipped.step.Effect = &skill.Effect{}
		skipped.positional = say.Textf("step %d was skipped before Rote had ever seen what it does", len(s.history.taken)+1)
	}
	s.history.add(skipped)
}

// Doubted reports whether the site seemed to refuse the last write that it accepted, and no expect step has vouched for it since.
func (s *Session) Doubted() bool { return s.history.doubted() }

// Crooked says why a replay might not follow Route as the person or the agent did. It is empty if nothing speaks against that.
func (s *Session) Crooked() say.Text { return straighten(s.history.all()).doubt(s.StepText) }

// Shown is a step so far, as a person is shown it.
type Shown struct {
	Step skill.Step
	// Skipped and Earlier are as in run.DoneStep. Removable is set if Forget takes the step.
	Skipped, Earlier, Removable bool
}

// Shown lists the steps so far. With led, they are those of Route.
func (s *Session) Shown(led bool) []Shown {
	all := s.history.taken
	if led {
		all = s.history.route()
	}
	shown := make([]Shown, len(all))
	for i, t := range all {
		earlier := t.by == nil && t.skipped
		shown[i] = Shown{Step: t.step, Earlier: earlier, Skipped: !earlier && (t.by == nil || t.skipped), Removable: led && !earlier && removable(all, i)}
	}
	return shown
}

// Forget drops a step of Route from what is learned, unless it wrote and was not done again. The page stays as it is.
func (s *Session) Forget(place int) bool { return s.history.forget(place) }

// Locate looks once for a step's element. It returns nil if there is not exactly one.
func (s *Session) Locate(ctx context.Context, step skill.Step) *browser.Element {
	if step.Target == nil {
		return nil
	}
	el, _ := s.page.Finder.Find(ctx, s.secrets.values.FillTarget(step.Target))
	return el
}

// Draft returns the template of a step that Do has yet to be given.
func (s *Session) Draft(ctx context.Context, step skill.Step, el *browser.Element) (skill.Step, error) {
	if step = s.blanker.Step(step); el == nil {
		return step, nil
	}
	step, _, err := s.locator.described(ctx, step, el)
	s.secrets.hideTyped(step, false)
	return step, err
}

// Retarget returns a template with another element as its target.
func (s *Session) Retarget(ctx context.Context, step skill.Step, el *browser.Element) (skill.Step, *browser.Element, error) {
	moved, described, err := s.locator.described(ctx, step, el)
	switch {
	case err != nil:
		return step, nil, err
	case !described.Unique:
		return step, nil, fault.Invalid("", "Nothing but its position tells that element from others like it, so a replay could not find it again.")
	}
	return moved, described.Element, nil
}

// Destination describes the element that a drag is to end on, for the To of a step that Do is given.
func (s *Session) Destination(ctx context.Context, dragged, el *browser.Element) (*skill.Target, error) {
	var described browser.Description
	to, err := el.AsDestination(ctx, dragged)
	if err == nil {
		described, err = to.Describe(ctx, browser.Subject{Wording: s.locator.task.Wording})
	}
	switch {
	case errors.Is(err, browser.ErrStale):
		return nil, fault.Invalid("", "The place to drop it on is no longer on the page.")
	case err != nil:
		return nil, err
	case !described.Unique:
		return nil, fault.Invalid("", "Nothing but its position tells that place from others like it, so a replay could not find it again.")
	}
	// A text of the page must not name a secret, and the page's own words are blanked once the step is done.
	return skill.InertTarget(described.Target), nil
}

// SecretNames lists the named secrets that the session may type.
func (s *Session) SecretNames() []string { return slices.Sorted(maps.Keys(s.secrets.named)) }

// MayName reports whether a name is free for a secret's value.
func (s *Session) MayName(name, value string) bool {
	known, taken := s.secrets.named[name]
	return !taken || known == value
}

// AddSecret lets the session type a named secret that a person has just given.
func (s *Session) AddSecret(name, value string) {
	s.secrets.named[name] = value
	s.secrets.masker.Add(value, skill.Reference{Name: name}.String())
}

// Answer says what {{ask:name}} stands for in this run.
func (s *Session) Answer(name, value string) { s.secrets.answer(name, value) }
