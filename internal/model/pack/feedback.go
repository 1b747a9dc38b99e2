package pack

import (
	"time"

	"rote/internal/model/correction"
)

// Verdict is what a person thinks of a run.
type Verdict string

// The verdicts of feedback.
const (
	Correct   Verdict = "correct"
	Partial   Verdict = "partial"
	Incorrect Verdict = "incorrect"
)

// Feedback is a verdict on a run, made by Rote or elsewhere.
type Feedback struct {
	ID   string `json:"id"`
	Host string `json:"host"`
	// RunID is empty for a run made elsewhere.
	RunID       string  `json:"run_id"`
	WorkflowID  string  `json:"workflow_id"`
	ExecutionID string  `json:"execution_id"`
	Verdict     Verdict `json:"verdict"`
	// CorrectionID is empty if nothing was captured, or the correction has been deleted.
	CorrectionID string `json:"correction_id"`
	// Notice says what the capture left out or left undone.
	Notice string `json:"notice,omitempty"`
	// CaptureError says why its correction was not captured, and Uncaptured is as much of that as could be kept.
	CaptureError string          `json:"capture_error,omitempty"`
	Uncaptured   *correction.Fix `json:"uncaptured,omitempty"`
	By           string          `json:"by"`
	CreatedAt    time.Time       `json:"created_at"`
}
