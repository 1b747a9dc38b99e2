package evidence

import (
	"slices"

	"rote/internal/engine/observed"
	"rote/internal/model/skill"
)

func (j Judge) learnWrites(step *observed.Step, own, incidental []observed.Request, typed []string) {
	for i, r := range slices.Concat(own, incidental) {
		write := j.Blanker.Write(r.Request, step.From, typed)
		write.Class = skill.ClassWrite
		if i >= len(own) || r.Abandoned() {
			write.Class = skill.ClassHousekeeping
		}
		write.Ends = r.Kind == observed.Data && r.Ended
		if !write.Required() {
			write.Carries = nil
		}
		// How often a call is repeated depends on the data, so it is learned once.
		if !slices.ContainsFunc(step.Seen.Writes, func(w skill.Write) bool {
			return w.String() == write.String() && w.Intent == write.Intent && slices.Equal(w.Fields, write.Fields)
		}) {
			step.Seen.Writes = append(step.Seen.Writes, write)
		}
	}
}
