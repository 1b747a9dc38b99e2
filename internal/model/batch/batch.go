// Package batch holds a batch, its rows, and how its file was read.
package batch

import (
	"path"
	"strings"
	"time"

	"rote/internal/model/run"
	"rote/internal/model/scope"
	"rote/internal/model/skill"
)

// Status is where a batch stands.
type Status string

// The statuses of a batch. A deleted one is never shown, and only remembers which rows it wrote.
const (
	Draft     Status = "draft"
	Running   Status = "running"
	Paused    Status = "paused"
	Finished  Status = "finished"
	Cancelled Status = "cancelled"
	Deleted   Status = "deleted"
)

// Batch is one skill over the rows of one file.
type Batch struct {
	ID      string `json:"id"`
	Host    string `json:"host"`
	SkillID string `json:"skill_id"`
	Task    string `json:"task"`
	Status  Status `json:"status"`
	Content
	// Counts is filled in by Batch and Batches only.
	Counts       Counts `json:"counts"`
	RehearsalRun string `json:"rehearsal_run,omitempty"`
	RehearsalRow int    `json:"rehearsal_row,omitempty"`
	// By is who uploaded it, and then who last started or resumed it.
	By        string    `json:"by"`
	CreatedAt time.Time `json:"created_at"`
	UpdatedAt time.Time `json:"updated_at"`
	// Turns counts the runs that it has started. Failures in a row count after the turn ResumedAt.
	Turns     int `json:"-"`
	ResumedAt int `json:"-"`
	// Holder is who last started or resumed it. Its rows see what they may see at the time.
	Holder scope.Holder `json:"-"`
}

// Title is the batch's task with its inputs' labels.
func (b Batch) Title() string {
	var shown skill.Inputs
	for _, in := range b.InTask() {
		shown = append(shown, skill.Input{Label: in.Label})
	}
	return skill.Wording{Text: b.Task}.Title(shown)
}

// Content is the part of a batch that is stored sealed.
type Content struct {
	Name   string `json:"name"`
	Layout Layout `json:"file"`
	// Inputs are in the order of their numbers, and Blanks is as skill.Wording.Slots for the task.
	Inputs  []Input `json:"inputs"`
	Blanks  []int   `json:"blanks,omitempty"`
	Options Options `json:"options"`
	// SecretColumns are never shown or exported.
	SecretColumns []int `json:"secret_columns"`
	// Why says what paused it.
	Why string `json:"why,omitempty"`
}

// ResultsName is the name of the file of results, which has the format of the upload whatever that was called.
func (c Content) ResultsName() string {
	stem := strings.TrimSuffix(c.Name, path.Ext(c.Name))
	if c.Layout.IsWorkbook() {
		return stem + "-results.xlsx"
	}
	return stem + "-results.csv"
}

// Options are given to each row's run, as in run.Request.
type Options struct {
	URL           string       `json:"url,omitempty"`
	SignIn        string       `json:"sign_in,omitempty"`
	Fallback      run.Fallback `json:"fallback,omitempty"`
	StepTimeoutMS int          `json:"step_timeout_ms,omitempty"`
}
