package correction

import (
	"cmp"
	"encoding/json"
	"math"
	"slices"
	"strings"

	"rote/internal/model/skill"
	"rote/internal/platform/fault"
)

// MaxBytes is the most that one fix may hold, as JSON.
const MaxBytes = 16 << 10

// Input is a correction as a caller sends it, with the other names that its fields go by.
type Input struct {
	Fix
	PackID     string `json:"pack_id"`
	SessionID  string `json:"session_id"`
	WorkflowID string `json:"workflow_id"`
	NodeID     string `json:"node_id"`
	// Step names a step of one of Rote's own runs, counted from 0.
	Step      *int    `json:"step"`
	Kind      string  `json:"type"`
	NewTarget *Target `json:"new_target"`
	NewParams Params  `json:"new_params"`
	Context   Context `json:"context"`
}

// Context is what a caller knows of the failure.
type Context struct {
	ElementType   string `json:"element_type"`
	FailureReason string `json:"failure_reason"`
}

// Resolve returns the fix that the input means. around is the context that came beside it.
// What is still missing may be filled by At, and Complete then settles the rest.
func (in Input) Resolve(around Context) Fix {
	f := in.Fix
	if f.CorrectedTarget.empty() {
		f.CorrectedTarget = in.NewTarget
	}
	if len(f.CorrectedParams) == 0 {
		f.CorrectedParams = in.NewParams
	}
	f.Action = cmp.Or(f.Action, in.Kind)
	f.ElementType = cmp.Or(f.ElementType, in.Context.ElementType, around.ElementType)
	f.FailureReason = cmp.Or(f.FailureReason, in.Context.FailureReason, around.FailureReason)
	return f
}

// DefaultDescription describes a fix that came with no description. session names the execution, or is "".
func DefaultDescription(session string) string {
	return "Captured from execution " + cmp.Or(session, Unknown)
}

// Complete infers the type, fills in what nobody said, and checks the fix. session names the execution, or is "".
func (f Fix) Complete(session string) (Fix, error) {
	for _, target := range []**Target{&f.OriginalTarget, &f.CorrectedTarget} {
		if (*target).empty() {
			*target = nil
		}
	}
	if slices.Contains([]string{"null", "{}"}, string(canonical(f.Timing))) {
		f.Timing = nil
	}
	f.Type = f.givenType()
	f.Action, f.ElementType = cmp.Or(strings.TrimSpace(f.Action), Unknown), cmp.Or(strings.TrimSpace(f.ElementType), Unknown)
	f.Description = cmp.Or(strings.TrimSpace(f.Description), DefaultDescription(session))
	if strings.TrimSpace(f.Host) == "" {
		f.Host = ""
	} else if host, err := skill.ParseHost(f.Host); err != nil {
		return f, err
	} else {
		f.Host = host
	}
	return f, f.check()
}

func (f Fix) check() error {
	const maxPixels = 10_000
	encoded, err := json.Marshal(f)
	point := f.clickPoint()
	switch {
	case !slices.Contains(Types, f.Type):
		return ErrUnknownType("correction_type")
	case !(f.WaitTime >= 0 && f.WaitTime*1000 <= skill.MaxWaitMS):
		return fault.Invalid("wait_time", "must be from 0 to %d seconds", skill.MaxWaitMS/1000)
	case point != nil && !(math.Abs(point.X) <= maxPixels && math.Abs(point.Y) <= maxPixels):
		return fault.Invalid("offset", "must be within %d pixels", maxPixels)
	case err != nil || len(encoded) > MaxBytes:
		return fault.Invalid("", "a correction may hold at most %d KB", MaxBytes>>10)
	case strings.ContainsRune(f.Action+f.ElementType+f.FailureReason+f.Description, 0):
		return fault.Invalid("", "a correction may not hold NUL characters")
	}
	return f.checkContract()
}
