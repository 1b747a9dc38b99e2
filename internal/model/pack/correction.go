package pack

import (
	"time"

	"rote/internal/model/correction"
)

// Correction is a correction with its standing.
type Correction struct {
	correction.Correction
	PackName string `json:"pack_name"`
	Enabled  bool   `json:"enabled"`
	// Flagged is set if it was switched off because it kept failing.
	Flagged bool `json:"flagged"`
	// Withdrawn says why it was switched off before it had ever worked. It is empty for any other.
	Withdrawn correction.Withdrawal `json:"withdrawn,omitempty"`
	// Active is set if it can match: it and its pack are enabled, and it has a host or its pack matches everywhere.
	Active      bool      `json:"active"`
	SourceCount int       `json:"source_count"`
	CreatedAt   time.Time `json:"created_at"`
	UpdatedAt   time.Time `json:"updated_at"`
}

// CorrectionState is on, off, flagged or withdrawn.
type CorrectionState string

// The states of a correction. A flagged or withdrawn one is also off.
const (
	CorrectionOn        CorrectionState = "on"
	CorrectionOff       CorrectionState = "off"
	CorrectionFlagged   CorrectionState = "flagged"
	CorrectionWithdrawn CorrectionState = "withdrawn"
)

// CorrectionStates lists every state.
var CorrectionStates = []CorrectionState{CorrectionOn, CorrectionOff, CorrectionFlagged, CorrectionWithdrawn}

// ImportedFix is a fix from a file, with its source there.
type ImportedFix struct {
	Fix     correction.Fix
	Source  correction.Source
	Enabled bool
}

// CorrectionSource is one time that somebody made a fix.
type CorrectionSource struct {
	// Origin is the way in which it came, such as coaching or feedback.
	Origin string `json:"origin"`
	correction.Source
	// OwnRun is set if the session is a run that this install still has.
	OwnRun    bool      `json:"own_run"`
	CreatedAt time.Time `json:"created_at"`
}

// CorrectionUse is one run's use of a correction.
type CorrectionUse struct {
	// RunID is empty once the run has been erased.
	RunID   string `json:"run_id"`
	Host    string `json:"host"`
	SkillID string `json:"skill_id"`
	// Task is the skill's.
	Task      string    `json:"task"`
	OK        bool      `json:"ok"`
	CreatedAt time.Time `json:"created_at"`
}
