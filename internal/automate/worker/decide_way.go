package worker

import (
	"rote/internal/automate/library"
	"rote/internal/engine/coach"
	"rote/internal/model/run"
	"rote/internal/model/skill"
)

// way is how a run that has no steps of its own is attempted.
type way int

const (
	noWay way = iota
	byReplay
	// byStepwiseReplay has a person review each step, whether or not the call asked for that.
	byStepwiseReplay
	byAgent
	byTeaching
)

var errTaskMoved = run.Fail(run.NoSkill, "The skill's task was changed while this run was queued, and its old task now finds another skill. Call the skill again.")

// foundOtherSkill reports whether a call by skill would be done by a skill that it did not name.
func foundOtherSkill(call run.Call, match library.Match) bool {
	return call.SkillID != "" && match.Skill.ID != "" && match.Skill.ID != call.SkillID
}

// chooseWay decides how a call is attempted. miss is why no skill can replay it, or nil.
func chooseWay(call run.Request, values []string, match library.Match, miss *run.Failure) way {
	coached := call.Coach || call.Fallback == run.FallbackCoach
	switch {
	case call.Teach:
		return byTeaching
	case miss == nil:
		return byReplay
	case match.Refused != nil:
		return noWay
	case coached && miss.Reason == run.SkillQuarantined && takesValues(match, values, call.URL):
		return byStepwiseReplay // a skill in quarantine takes no step unseen
	case call.Fallback == run.FallbackAgent:
		return byAgent
	case coached:
		return byTeaching
	}
	return noWay
}

func takesValues(match library.Match, values []string, start string) bool {
	return match.Skill.Obstacle == "" && match.Script.CheckValues(values, start) == nil
}

// fallbackAfter says who goes on with a replay that has stopped, and that no correction could mend.
func fallbackAfter(failure *run.Failure, asked run.Fallback, stepwise bool) run.Fallback {
	switch {
	case failure == nil, stepwise: // the coach of a stepwise replay has had the chance already
		return run.FallbackNone
	case asked == run.FallbackCoach && coach.CanHelp(failure):
		return run.FallbackCoach
	case asked == run.FallbackAgent && failure.Reason.BlamesSkill() && !failure.AwaitsAnswer():
		return run.FallbackAgent
	}
	return run.FallbackNone
}

// replayChanges is how a replay that succeeded differed from its skill.
type replayChanges struct {
	// led is set if a person did steps, and overruled if one changed or skipped some.
	led, overruled bool
	quarantined    bool
	corrected      bool
	// healed is set if a step was healed.
	healed bool
}

// origin returns the origin under which the replay's steps are recorded, or "" if there is nothing to record.
func (c replayChanges) origin() skill.Origin {
	switch {
	case c.led, c.overruled, c.quarantined:
		return skill.FromCoach
	case c.corrected:
		return skill.FromCorrection
	case c.healed:
		return skill.FromHeal
	}
	return ""
}
