package replay

import (
	"slices"

	"rote/internal/model/skill"
)

// binding has the session's task, and is the one way in which its slots get their values.
//
// The session's parts share its values, blanker and judge, and use them on the session's goroutine only.
// The page's hooks run on others, so the gate gets copies of its own that nothing changes afterwards.
type binding struct {
	session *Session
	task    skill.Task
	// begunWith counts the slots of the task that the session was given.
	begunWith int
}

// Task returns the session's task, with the slots that have been added or filled since it began.
func (s *Session) Task() skill.Task { return s.binding.task }

// set gives every part of the session a task.
func (b *binding) set(task skill.Task) {
	s := b.session
	task.Slots = slices.Clone(task.Slots)
	b.task, s.locator.task = task, task
	s.log.values.Slots, s.secrets.values.Slots = task.Slots, task.Slots
	s.verifier.judge.Values = b.values()
	*s.blanker = *s.blanker.For(task)
	s.subjects.notes.Revalue(task.RecordNames())
	s.trail.scene.Booleans = task.Booleans()

	s.trail.scene.Blanker, s.trail.scene.Values = s.blanker.For(task), *s.secrets.values
	s.gatekeeper.see(s.trail.scene)
}

// values returns the task's values as they stand. References to secrets are not filled in.
func (b *binding) values() skill.Values { return skill.Values{Slots: b.task.Slots} }
