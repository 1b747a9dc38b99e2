package replay

import (
	"context"
	"maps"
	"slices"

	"rote/internal/engine/browser"
	"rote/internal/model/say"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
	"rote/internal/platform/secret"
)

// Lead prepares the session for a person, who may send any write except one that a replay has already sent.
func (s *Session) Lead() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.gate.led, s.gate.hosts, s.gate.strict, s.gate.borrowed, s.gate.dismissing = true, nil, false, false, false
}

// Skip passes over a skill's step. The step stays in the skill.
func (s *Session) Skip(step skill.Step) {
	skipped := &taken{step: step, from: s.page.URL(), to: s.page.URL()}
	if step.Effect == nil {
		skipped.step.Effect = &skill.Effect{}
		skipped.positional = say.Textf("step %d was skipped before Rote had ever seen what it does", len(s.taken)+1)
	}
	s.taken = append(s.taken, skipped)
}

// Doubted reports whether the site seemed to refuse the last write that it accepted, and no expect step has vouched for it since.
func (s *Session) Doubted() bool {
	for _, t := range slices.Backward(s.taken) {
		if t.doubted || t.step.Effect.Wrote() || t.step.Action == skill.Expect {
			return t.doubted
		}
	}
	return false
}

// Forget drops a step of Route from what is learned, unless it wrote. The page stays as it is.
func (s *Session) Forget(place int) bool {
	route := s.route()
	if place < 0 || place >= len(route) || route[place].step.Effect.Wrote() {
		return false
	}
	s.taken = slices.DeleteFunc(s.taken, func(t *taken) bool { return t == route[place] })
	return true
}

// Locate looks once for a step's element. It returns nil if there is not exactly one.
func (s *Session) Locate(ctx context.Context, step skill.Step) *browser.Element {
	if step.Target == nil {
		return nil
	}
	el, _ := s.page.Finder.Find(ctx, s.values.FillTarget(step.Target))
	return el
}

// Draft returns the template of a step that Do has yet to be given.
func (s *Session) Draft(ctx context.Context, step skill.Step, el *browser.Element) (skill.Step, error) {
	if step = s.blanker.Step(step); el == nil {
		return step, nil
	}
	step, _, err := s.described(ctx, step, el)
	s.hideTyped(step, false)
	return step, err
}

// Retarget returns a template with another element as its target.
func (s *Session) Retarget(ctx context.Context, step skill.Step, el *browser.Element) (skill.Step, *browser.Element, error) {
	moved, described, err := s.described(ctx, step, el)
	switch {
	case err != nil:
		return step, nil, err
	case !described.Unique:
		return step, nil, fault.Invalid("", "Nothing but its position tells that element from others like it, so a replay could not find it again.")
	case !keepsSlots(step, moved):
		return step, nil, fault.Invalid("", "The step picks its element by the task's value, and that element has nothing to do with the value. Point at the one that belongs to it.")
	}
	return moved, described.Element, nil
}

// SecretNames lists the named secrets that the session may type.
func (s *Session) SecretNames() []string { return slices.Sorted(maps.Keys(s.options.Secrets)) }

// MayName reports whether a name is free for a secret's value.
func (s *Session) MayName(name, value string) bool {
	known, taken := s.options.Secrets[name]
	return !taken || known == value
}

// AddSecret lets the session type a named secret that a person has just given.
func (s *Session) AddSecret(name, value string) {
	s.options.Secrets[name] = value
	s.options.Masker.Add(value, skill.Reference{Name: name}.String())
}

// Answer says what {{ask:name}} stands for in this run.
func (s *Session) Answer(name, value string) {
	s.options.Masker.Add(value, secret.Hidden)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.answers[name] = value
}
