package run

import (
	"time"

	"rote/internal/model/skill"
)

// Tally sums up the runs that succeeded or failed in some period.
type Tally struct {
	Runs int `json:"runs"`
	// Replays counts the runs that succeeded by replay alone, with no help from a person or the agent.
	Replays    int     `json:"replays"`
	Failures   int     `json:"failures"`
	ModelCalls int     `json:"model_calls"`
	Tokens     int     `json:"tokens"`
	Cost       float64 `json:"cost"`
	// Saved is what those replays took less than their skills' learning runs.
	Saved skill.Effort `json:"saved"`
}

// DayTally is the tally of one day in UTC.
type DayTally struct {
	Day time.Time `json:"day"`
	Tally
}

// IsHelp reports whether a run is no replay once a person has met this need. An approved write and a typed value are part of a replay.
func (n Need) IsHelp() bool { return n != NeedsConsent && n != NeedsValue }
