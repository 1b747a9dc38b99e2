// Package correction holds the rules of corrections: reading one, telling its type, and matching it to a step. It does no I/O.
package correction

import (
	"cmp"
	"encoding/json"
	"strings"

	"rote/internal/model/skill"
	"rote/internal/platform/fault"
)

// Type is what a correction changes.
type Type string

// The types of correction, in the order in which they are inferred.
const (
	TargetChange      Type = "target_change"
	ParameterChange   Type = "parameter_change"
	TimingAdjust      Type = "timing_adjust"
	CoordinatesAdjust Type = "coordinates_adjust"
	ContractChange    Type = "contract_change"
	Other             Type = "other"
)

// Types lists every type.
var Types = []Type{TargetChange, ParameterChange, TimingAdjust, CoordinatesAdjust, ContractChange, Other}

// ErrUnknownType refuses a field that should name a type.
func ErrUnknownType(field string) error {
	return fault.Invalid(field, "must be target_change, parameter_change, timing_adjust, coordinates_adjust, contract_change or other")
}

// Unknown stands for an action, an element type or a session that nobody named.
const Unknown = "unknown"

// Fix is what a correction says. It is the part that travels in an exported pack.
// Its texts are templates, in which {{slot:1}} is the first value that the step's target uses.
type Fix struct {
	// Host is empty for a fix that names none.
	Host            string  `json:"host"`
	Type            Type    `json:"correction_type"`
	Action          string  `json:"action_type"`
	ElementType     string  `json:"element_type"`
	FailureReason   string  `json:"failure_reason"`
	OriginalTarget  *Target `json:"original_target"`
	CorrectedTarget *Target `json:"corrected_target"`
	OriginalParams  Params  `json:"original_params,omitempty"`
	CorrectedParams Params  `json:"corrected_params,omitempty"`
	// WaitTime is in seconds.
	WaitTime float64 `json:"wait_time,omitempty"`
	// Timing is a number of seconds, or an object such as {"wait_ms": 1500}.
	Timing json.RawMessage `json:"timing,omitempty"`
	// Coordinates are measured from the element's top left corner, and Offset from its centre.
	Coordinates *Point `json:"coordinates,omitempty"`
	Offset      *Point `json:"offset,omitempty"`
	// Fields has the answers for a held write. Rote takes Write and the terms from the run that was held, and slots in them are that skill's own.
	Fields         Answers         `json:"fields,omitempty"`
	Write          *skill.Endpoint `json:"write,omitempty"`
	OriginalTerms  []skill.Term    `json:"original_terms,omitempty"`
	CorrectedTerms []skill.Term    `json:"corrected_terms,omitempty"`
	Description    string          `json:"description"`
}

// Source is where a fix was made. In Rote's own runs the session is the run, the workflow the skill and the node the step.
type Source struct {
	SessionID  string `json:"session_id"`
	WorkflowID string `json:"workflow_id"`
	NodeID     string `json:"node_id"`
	Person     string `json:"person"`
}

// Correction is a fix that is kept in a pack.
type Correction struct {
	ID     string `json:"id"`
	PackID string `json:"pack_id"`
	Fix
	// Source is the first of its sources.
	Source
	Applied   int `json:"applied"`
	Succeeded int `json:"succeeded"`
}

// Use is one run's use of a correction.
type Use struct {
	CorrectionID string
	// Host, SkillID and RunID say where it was used. SkillID is empty if the agent followed it.
	Host, SkillID, RunID string
	OK                   bool
	// Cause is why a use that is not OK withdraws a correction that has never worked.
	Cause Withdrawal
}

// Identity is equal for two fixes exactly if they are the same fix.
func (f Fix) Identity() string {
	f.Action, f.ElementType, f.FailureReason = strings.ToLower(f.Action), "", ""
	if f.Type != Other { // a note is its words
		f.Description = ""
	}
	f.OriginalParams, f.CorrectedParams, f.Timing = f.OriginalParams.canonical(), f.CorrectedParams.canonical(), canonical(f.Timing)
	encoded, _ := json.Marshal(f) // its raw parts came from a JSON decoder
	return string(encoded)
}

// Problem is equal for two fixes that answer the same problem. If their identities differ, they conflict.
func (f Fix) Problem() string {
	if f.Type == ContractChange {
		fields := Answers{}
		for name := range f.Fields {
			fields[name] = ""
		}
		return Fix{Host: f.Host, Type: f.Type, Write: f.Write, Fields: fields, OriginalTerms: f.OriginalTerms}.Identity()
	}
	if f.Type == Other || f.OriginalTarget == nil && len(f.OriginalParams) == 0 {
		return f.Identity()
	}
	return Fix{Host: f.Host, Type: f.Type, Action: f.Action, OriginalTarget: f.OriginalTarget, OriginalParams: f.OriginalParams}.Identity()
}

// AnswersFields reports whether a fix, as it was given, is one of a contract.
func (f Fix) AnswersFields() bool { return f.givenType() == ContractChange }

func (f Fix) givenType() Type {
	return cmp.Or(Type(strings.ToLower(strings.TrimSpace(string(f.Type)))), f.inferredType())
}

func (f Fix) inferredType() Type {
	switch {
	case f.CorrectedTarget != nil:
		return TargetChange
	case len(f.CorrectedParams) > 0:
		return ParameterChange
	case f.WaitTime != 0 || len(f.Timing) > 0:
		return TimingAdjust
	case f.Coordinates != nil || f.Offset != nil:
		return CoordinatesAdjust
	case len(f.Fields) > 0:
		return ContractChange
	}
	return Other
}
