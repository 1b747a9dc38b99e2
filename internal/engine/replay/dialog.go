package replay

import (
	"cmp"
	"slices"

	"rote/internal/engine/observed"
	"rote/internal/model/run"
	"rote/internal/model/skill"
)

// answer decides a native dialog. A question is accepted only if it is the one that the step expects.
func (s *Session) answer(dialog observed.Dialog) (accept bool, text string) {
	s.mu.Lock()
	g := s.gate
	s.mu.Unlock()
	a, alert := g.current, dialog.Type == "alert"
	if a == nil || !g.step.Action.Productive() {
		return alert, ""
	}
	var failure *run.Failure
	switch {
	case g.learned != nil && slices.ContainsFunc(g.learned.Dialogs, func(d skill.Dialog) bool { return s.sameDialog(d, dialog) }):
	case alert && skill.Alarming(s.blanker.Phrase(dialog.Message)):
		failure = run.Fail(run.WriteRefused, "The site answered “%s”.", dialog.Message)
	case g.learned != nil && (!alert || !skill.Reassuring(dialog.Message)):
		failure = run.Fail(run.DialogChanged, "The page says “%s”, which it did not when it was taught, so Rote did not accept it.", dialog.Message).Advise(teachIfRight)
	case !alert && g.step.Dialog == "":
		failure = run.Fail(run.DialogChanged, `The page asks “%s”, and Rote dismissed it. Give the step "dialog": "accept" or "dismiss".`, dialog.Message)
		failure.Question = cmp.Or(dialog.Message, "?")
	}
	if failure == nil && dialog.Type == "prompt" && g.step.Action == skill.Click {
		text, failure = s.values.Fill(g.step.Value), s.checkSecretHost(g.step.Value, dialog.URL)
	}
	if failure != nil {
		s.hold(a, true, failure)
		return alert, ""
	}
	return alert || g.step.Dialog == "accept", text
}

func (s *Session) sameDialog(learned skill.Dialog, live observed.Dialog) bool {
	return learned.Type == live.Type && (s.blanker.Says(learned.Message, live.Message) || live.Type == "alert" && s.blanker.Rewords(learned.Message, live.Message))
}
