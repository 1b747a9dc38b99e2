package evidence

import (
	"rote/internal/engine/observed"
	"rote/internal/engine/traffic"
	"rote/internal/model/skill"
)

// learnWrites adds a step's requests to its effect. They get their contracts, and their final classes, when the run has ended.
func (j Judge) learnWrites(step *observed.Step, activity observed.Activity, typed []string) {
	for _, c := range j.Sorter.Classify(step, activity) {
		step.Seen.Writes = skill.AddRequest(step.Seen.Writes, j.LearnRequest(step, c, typed))
	}
}

// LearnRequest learns one request of a step. typed has the templates of what was typed since the last write.
func (j Judge) LearnRequest(step *observed.Step, c traffic.Classed, typed []string) skill.Write {
	if c.Class != skill.ClassWrite {
		typed = nil
	}
	write := j.Blanker.Write(c.Request.Request, step.From, typed)
	write.Class, write.Ends = c.Class, c.Kind == observed.Data && c.Ended
	if !traffic.SameSite(c.URL, step.From) {
		write.Site = traffic.SiteOf(c.URL)
	}
	return write
}
