package replay

import (
	"context"
	"slices"

	"rote/internal/engine/contract"
	"rote/internal/engine/evidence"
	"rote/internal/model/skill"
)

// restate makes a session's steps those of a named task, and learns again from what they saw: their effects, their subjects
// and their contracts are then as if the run had had these slots from its start.
func (l *Learner) restate(ctx context.Context, n naming) {
	s := l.session
	plain := skill.Respelling{Had: s.Task().Slots, To: n.to}
	notes := slices.Clone(s.trail.scene.Notes)
	for i := range notes {
		notes[i].Step = plain.Step(notes[i].Step)
	}
	for _, t := range s.history.all() {
		t.step = l.respelling(n, t).Step(t.step)
		if at := s.trail.placeOf(t.by); at >= 0 {
			notes[at].Step = t.step
		}
	}
	s.trail.scene.Notes = notes

	s.binding.set(s.binding.after(n.task, nil))
	s.subjects.opened(s.Template(s.trail.scene.Start))
	s.subjects.unsurveyed = s.onward.passed > 0
	s.verifier.judge.Memory = evidence.NewMemory()
	for _, t := range s.history.taken {
		s.binding.set(s.binding.before(n.task, t))
		l.learnAgain(t)
	}
	s.binding.set(n.task)
	s.student.study(ctx, s.history.taken, s.offRoute())
}

// learnAgain gives a step the effect and the subject that it has with the session's present values.
func (l *Learner) learnAgain(t *taken) {
	s := l.session
	if t.by == nil || t.by.Learned != nil {
		s.subjects.notes.Did(t.step)
		return
	}
	// The page's hooks may still note things on the step's own attempt, so it is left as it is.
	a := &attempt{Step: t.by.Step, input: t.by.input, subject: t.by.subject, el: t.by.el}
	a.Template, a.Values, a.outcome.skipped = t.step, s.binding.values(), t.skipped
	a.Template.Effect = nil
	s.verifier.judge.Memory.Note(a.Before)
	if lesson := t.by.outcome.lesson; lesson != nil {
		t.step.Effect = l.effectOf(t, a, *lesson)
	}
	t.step.Effect = s.subjects.stepDone(a, t.step)
}

// effectOf learns from a step's lesson once more. What the step did to its own element has no words, and stays.
func (l *Learner) effectOf(t *taken, a *attempt, lesson evidence.Lesson) *skill.Effect {
	s := l.session
	if at := s.trail.placeOf(t.by); at >= 0 { // its requests are told apart by what had been entered by then
		defer func(whole []contract.Note) { s.trail.scene.Notes = whole }(s.trail.scene.Notes)
		s.trail.scene.Notes = s.trail.scene.Notes[:at+1]
	}
	a.Seen, lesson.Typed = *t.step.Effect, l.typedUpTo(t)
	a.Seen.Writes, a.Seen.Loads, a.Seen.Dialogs, a.Seen.Signs, a.Seen.Warnings = nil, nil, nil, nil, nil
	effect, err := s.verifier.judge.Learn(a.Step, lesson)
	if err != nil {
		return t.step.Effect
	}
	if effect.SettlesMS = t.step.Effect.SettlesMS; effect.Asks != "" {
		effect.Asks = s.blanker.Phrase(a.Element.Asks)
	}
	return &effect
}

// typedUpTo returns the templates of what was typed on a step's page since the last write before it.
func (l *Learner) typedUpTo(last *taken) (templates []string) {
	for _, t := range l.session.history.taken {
		if t.step.Action.Has(skill.Types) {
			templates = append(templates, t.step.Value)
		}
		if t == last {
			break
		}
		if t.step.Effect.Wrote() || t.step.Effect.Navigates {
			templates = nil
		}
	}
	return templates
}
