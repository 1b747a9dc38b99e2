// Package run describes one attempt at a task: what was asked, and how it ended. It does no I/O.
package run

import (
	"slices"
	"time"

	"rote/internal/model/say"
	"rote/internal/model/skill"
)

// Status is where a run stands.
type Status string

// The statuses of a run.
const (
	Queued      Status = "queued"
	Running     Status = "running"
	Waiting     Status = "waiting"
	Succeeded   Status = "succeeded"
	Failed      Status = "failed"
	Cancelled   Status = "cancelled"
	Interrupted Status = "interrupted"
)

// Ended reports whether a run with this status is over.
func (s Status) Ended() bool { return s != Queued && s != Running && s != Waiting }

// Via is the way in which a run was attempted.
type Via string

// The ways to attempt a run.
const (
	ViaDemonstration Via = "demonstration"
	ViaReplay        Via = "replay"
	ViaAgent         Via = "agent"
	ViaReplayAgent   Via = "replay+agent"
)

// Run is one attempt at a task.
type Run struct {
	ID string `json:"id"`
	Link
	Host string `json:"host"`
	Task string `json:"task"`
	URL  string `json:"url,omitempty"`
	Setup
	// Call is nil for a run that an earlier release stored.
	Call   *KeptCall `json:"-"`
	Status Status    `json:"status"`
	Via    Via       `json:"via"`
	Usage
	DurationMS int       `json:"duration_ms"`
	Skill      *SkillRef `json:"skill"`
	Result
	Files     []File    `json:"files"`
	By        string    `json:"by"`
	CreatedAt time.Time `json:"created_at"`
}

// Link is a run's place among those of its call.
type Link struct {
	// CallID is the id of the call's first run.
	CallID string `json:"call_id"`
	// CallNumber counts the call's runs, from 1.
	CallNumber int `json:"call_number"`
	// NextRunID is that of the retry, once there is one.
	NextRunID string `json:"next_run_id,omitempty"`
	// AsksOutcome is set while the run waits for a person to say whether a write of an earlier run landed.
	AsksOutcome bool `json:"asks_outcome,omitempty"`
	// MarkedDone is set if a person has finished the call in some other way.
	MarkedDone bool `json:"marked_done,omitempty"`
	// Landed is what a person has said of this run's writes whose outcome is unknown.
	Landed *bool `json:"landed,omitempty"`
}

// Setup is the part of a request that outlives it, so that the task can be run again as the same account.
type Setup struct {
	SignIn        string `json:"sign_in,omitempty"`
	SaveSignIn    string `json:"save_sign_in,omitempty"`
	StepTimeoutMS int    `json:"step_timeout_ms,omitempty"`
}

// Usage is what a run asked of the model.
type Usage struct {
	ModelCalls       int `json:"model_calls"`
	PromptTokens     int `json:"prompt_tokens"`
	CompletionTokens int `json:"completion_tokens"`
	// Cost is in the currency of the prices that were set, and 0 without them.
	Cost float64 `json:"cost,omitempty"`
}

// Result is the part of a run's outcome that may hold users' data. It is stored sealed.
type Result struct {
	Outputs map[string]Output `json:"outputs"`
	// Partial names the outputs whose list goes on, or may, past what was read.
	Partial []string `json:"partial"`
	// Corrections has the ids of the corrections that were applied.
	Corrections []string `json:"corrections"`
	Failure     *Failure `json:"failure"`
	// Writes lists what the run sent to the site.
	Writes []Write `json:"writes"`
	// EarlierWrites are those of the call's earlier runs that have landed, or may have.
	EarlierWrites []Write `json:"earlier_writes,omitempty"`
	// Unconfirmed is set if the site accepted the last write, and the run missed nothing but its confirmation.
	Unconfirmed bool `json:"unconfirmed,omitempty"`
	// Heals says, for each healed step, what stood in for what.
	Heals []string `json:"heals,omitempty"`
	// Note explains why a run that succeeded made no skill, or one that cannot be replayed.
	Note string `json:"note,omitempty"`
	// DoneBy is set if the agent picked one skill, and that did the whole task.
	DoneBy *DoneBy `json:"done_by,omitempty"`
	// NewWording is set if the run succeeded with a skill that was picked for a task in other words.
	NewWording *NewWording `json:"new_wording,omitempty"`
	// Unsure is set if the run was cut off during a step that may write, so that Writes may lack one.
	Unsure bool `json:"unsure,omitempty"`
	// Slots are the values in the order of the skill's slots, if the task does not show that. See Run.Values.
	Slots []string `json:"-"`
	// Quotes has what Heals and Note quote. It is nil where they were stored as prose alone.
	Quotes []string `json:"-"`
}

// AddHeal notes a healed step.
func (r *Result) AddHeal(heal say.Text) {
	r.Heals, r.Quotes = append(r.Heals, heal.String()), append(say.Quotes(heal), r.Quotes...)
}

// SetNote gives the result its note.
func (r *Result) SetNote(note say.Text) {
	r.Note, r.Quotes = note.String(), append(say.Quotes(note), r.Quotes...)
}

// SkillRef is a run's skill as it stood once the run had been counted.
type SkillRef struct {
	ID    string      `json:"id"`
	Rev   int         `json:"rev"`
	State skill.State `json:"state"`
}

// FileKind says why a run has a file.
type FileKind string

// The kinds of file that a run keeps.
const (
	Screenshot FileKind = "screenshot"
	Download   FileKind = "download"
)

// File is a screenshot or a download that a run kept.
type File struct {
	ID   string   `json:"id"`
	Kind FileKind `json:"kind"`
	Name string   `json:"name"`
	Size int      `json:"size"`
	// Data is set only where the content was asked for.
	Data []byte `json:"-"`
}

// FilesOf returns the run's files of one kind, in order.
func (r Run) FilesOf(kind FileKind) []File {
	return slices.DeleteFunc(slices.Clone(r.Files), func(file File) bool { return file.Kind != kind })
}

// Screenshot returns the run's last screenshot, if it has one yet.
func (r Run) Screenshot() (File, bool) {
	shots := r.FilesOf(Screenshot)
	if len(shots) == 0 {
		return File{}, false
	}
	return shots[len(shots)-1], true
}
