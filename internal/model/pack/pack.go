// Package pack holds packs of corrections, and the feedback that corrections come from.
package pack

import (
	"time"
)

// Fields are what a person sets on a pack.
type Fields struct {
	Name        string   `json:"name"`
	Description string   `json:"description"`
	Tags        []string `json:"tags"`
	Category    string   `json:"category"`
	Enabled     bool     `json:"enabled"`
	// Everywhere lets its corrections that name no host match on every host.
	Everywhere bool `json:"match_everywhere"`
}

// Pack is a named set of corrections. Its counts leave out hidden hosts.
type Pack struct {
	ID string `json:"id"`
	Fields
	CorrectionCount int       `json:"correction_count"`
	Flagged         int       `json:"flagged"`
	Withdrawn       int       `json:"withdrawn"`
	Applied         int       `json:"applied"`
	Succeeded       int       `json:"succeeded"`
	CreatedAt       time.Time `json:"created_at"`
	UpdatedAt       time.Time `json:"updated_at"`
}

// UseDay counts one day's uses of a pack's corrections.
type UseDay struct {
	Day       time.Time `json:"day"`
	Applied   int       `json:"applied"`
	Succeeded int       `json:"succeeded"`
}

// Statistics sums up a pack, without its hidden hosts.
type Statistics struct {
	Corrections int `json:"corrections"`
	// ByType and BySource count corrections. One that came in several ways counts once for each.
	ByType    map[string]int `json:"by_type"`
	BySource  map[string]int `json:"by_source"`
	Applied   int            `json:"applied"`
	Succeeded int            `json:"succeeded"`
	// SuccessRate is from 0 to 1, and null until a correction has been used.
	SuccessRate *float64 `json:"success_rate"`
	// WorkflowsHelped counts the skills that had a good run with one of its corrections.
	WorkflowsHelped int      `json:"workflows_helped"`
	Days            []UseDay `json:"days"`
}
