package gate

import (
	"slices"

	"rote/internal/model/skill"
)

// calling is what the gate knows of the skills that the agent has called.
type calling struct {
	// underWay is set during a called skill's steps, and after is the last turn before them.
	underWay bool
	after    int
	// begun is set from the first call on.
	begun bool
}

// Call says that a skill's steps follow, which the agent has called. HandToAgent ends that.
// They are checked as a replay's are, and none may send a write that the run has sent before them.
func (g *Gate) Call(steps []skill.Step) {
	others, contracted := g.others, g.contracted
	g.Expect(steps)
	g.others, g.contracted = slices.Concat(g.others, others), slices.Concat(g.contracted, contracted)
	g.calling = calling{underWay: true, after: g.turn, begun: true}
}

// InCall reports whether the steps are those of a called skill, which nobody sees one by one.
func (g *Gate) InCall() bool { return g.calling.underWay }

// isSameWrite reports whether a write is one that was sent. A called skill's contracts may have come to say
// which fields are generated only after that one left.
func (g *Gate) isSameWrite(sent, write SentWrite) bool {
	return sent.identity == write.identity || g.calling.begun && g.identity(sent.request) == write.identity
}
