package correction

import "slices"

// Trial is how a step of a replay has fared with a correction.
type Trial struct {
	ID   string
	Step int
	// Failed is set if the step failed with it, and was not done with it again.
	Failed bool
	// OnlyWaits is set if the correction changes nothing of what the step does.
	OnlyWaits bool
	// Wrote is set if the step was done, and sent a write.
	Wrote bool
	// Strayed is set if it was done, but did nothing or led to another page than it had learned.
	Strayed bool
}

// Ending is how a replay ended.
type Ending struct {
	Succeeded bool
	// Step is the one that failed, or nil.
	Step *int
	// Excused is set for a failure that is not the skill's fault.
	Excused bool
	// MissedTarget is set if that step could not find or use its own element.
	MissedTarget bool
	// AwaitsAnswer is set if its write was held for a value that only a person can judge.
	AwaitsAnswer bool
}

// Judge returns the ids of the corrections that a replay has borne out, and of those that have had a failure of their own.
// It says nothing of the others. A redesign often changes several steps, and the right fix of one must outlast the miss of the next.
func Judge(trials []Trial, end Ending) (worked, failed []string) {
	for _, trial := range trials {
		switch {
		case end.blames(trial, trials):
			failed = append(failed, trial.ID)
		case end.Succeeded:
			worked = append(worked, trial.ID)
		}
	}
	return worked, failed
}

func (e Ending) blames(trial Trial, all []Trial) bool {
	switch {
	case e.Step != nil && *e.Step == trial.Step && e.Excused:
		return false
	case trial.Failed:
		return true
	case e.Step == nil, e.Excused, *e.Step < trial.Step:
		return false
	case *e.Step == trial.Step:
		return true
	}
	return e.followsFrom(trial, all)
}

// followsFrom reports whether the failure of a later step is put down to a correction.
func (e Ending) followsFrom(trial Trial, all []Trial) bool {
	isNearer := func(other Trial) bool { return other.Step > trial.Step && other.Step <= *e.Step }
	switch {
	case trial.OnlyWaits, trial.Wrote, e.AwaitsAnswer, slices.ContainsFunc(all, isNearer):
		return false
	case e.MissedTarget:
		return trial.Strayed && *e.Step == trial.Step+1
	}
	return true // such as a write that lacks a value, which went into the wrong field
}
