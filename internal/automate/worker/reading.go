package worker

import (
	"context"

	"rote/internal/automate/library"
	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/model/skill"
)

// readTaughtTask lets a lesson without quotes mend a skill that cannot replay. One that names its values has said what they are.
func (x *execution) readTaughtTask(ctx context.Context) error {
	if x.call.Steps == nil && !x.call.Teach || len(x.call.Inputs) > 0 {
		return nil
	}
	task, read, err := x.worker.options.Library.Finder.ToTeach(ctx, x.call.Host, x.task)
	if read {
		x.setTask(task)
		// The values are left out, since it is not yet known which is a password.
		x.noteReading(task.Wording)
	}
	return err
}

// matchTask finds the run's skill. A lesson keeps the task that readTaughtTask has left it.
func (x *execution) matchTask(ctx context.Context) (library.Match, error) {
	match, err := x.worker.options.Library.Match(ctx, x.call.Host, x.task, x.call.URL)
	run.MaskPasswords(x.masker, append(run.TypedPasswords(match.Script.Steps, match.Task), match.Passwords...))
	if x.call.Teach && match.ReadAs != "" {
		return library.Match{Skill: skill.Skill{ApproveWrites: match.Skill.ApproveWrites}, Script: skill.Script{SignIn: match.Script.SignIn}, Task: x.task}, err
	}
	x.noteReading(match.ReadAs)
	return match, err
}

// noteReading says in the timeline how a task without quotes was read.
func (x *execution) noteReading(readAs string) {
	if readAs != "" {
		x.journal.Add(run.RawEvent{Kind: run.EventReading, Text: say.Textf("Read the task as: %s", readAs)})
	}
}
