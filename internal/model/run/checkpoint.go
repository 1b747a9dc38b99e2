package run

import (
	"encoding/json"
	"slices"
	"time"

	"rote/internal/model/skill"
)

// CheckpointLife is how long a call keeps its browser's session, so that a retry can go on after a write.
const CheckpointLife = 24 * time.Hour

// Checkpoints are the points from which a call's next run can go on. They hold cookies, and are stored sealed.
type Checkpoints struct {
	// Confirmed follows the last write whose step passed its checks.
	Confirmed *Checkpoint `json:"confirmed,omitempty"`
	// Doubted follows a later write whose step did not. It serves only if a person says that this write landed.
	Doubted *Checkpoint `json:"doubted,omitempty"`
	// Session has the browser's latest cookies and storage.
	Session json.RawMessage `json:"session,omitempty"`
}

// Checkpoint is how a run stood just after a step that wrote.
type Checkpoint struct {
	// At is the last entry of the ledger by then.
	At   Position     `json:"at"`
	Host string       `json:"host"`
	Done []StepRecord `json:"done"`
	// Unchecked is set if the agent or a person chose the step that wrote, so that no taught confirmation was looked for.
	Unchecked bool `json:"unchecked,omitempty"`
	// Unlearnable is set if no skill may be made of those steps.
	Unlearnable bool `json:"unlearnable,omitempty"`

	// Address is that of the page that followed. It is empty if opening it could write again, or would show another page.
	Address string `json:"address,omitempty"`
	// Form is a digest of that page's fields and their values.
	Form string `json:"form,omitempty"`
	// Text is what the page said, if a later step may read it.
	Text string `json:"text,omitempty"`
	// Marks are the page's ids and hidden fields. They are nil if no later write takes anything from its page.
	Marks []string `json:"marks"`
	// Loaded is set if the page came from the site after the last step that did anything, so that its script knew nothing more.
	Loaded bool `json:"loaded,omitempty"`
	// Unrestorable is set if steps had changed that page in ways that opening it again does not bring back.
	Unrestorable bool `json:"unrestorable,omitempty"`

	Outputs map[string]Output `json:"outputs,omitempty"`
	Partial []string          `json:"partial,omitempty"`
	// Downloads counts the files that the steps had downloaded. They are among those of the run that kept the checkpoint.
	Downloads int `json:"downloads,omitempty"`
}

// StepRecord is a step that a run has done, with what the contracts of later writes may ask about it.
type StepRecord struct {
	// Step is the template, with the effect that the run saw.
	Step  skill.Step `json:"step"`
	From  string     `json:"from"`
	Wrote bool       `json:"wrote,omitempty"`
	// Skipped is set if the run left the step out, and ByPerson if a coach had it do so.
	Skipped  bool `json:"skipped,omitempty"`
	ByPerson bool `json:"by_person,omitempty"`
	// Row has the values of the row or option that the step acted on.
	Row StepRow `json:"row,omitzero"`
	// Held is a digest of what the step's field still held at the checkpoint. It is empty if that field was gone.
	Held string `json:"held,omitempty"`
}

// StepRow has the values of a step's element, of its row, and of some rows like it.
type StepRow struct {
	Option bool           `json:"option,omitempty"`
	Self   []skill.Pair   `json:"self,omitempty"`
	Own    []skill.Pair   `json:"own,omitempty"`
	Others [][]skill.Pair `json:"others,omitempty"`
}

// Steps returns the templates of the steps that are done.
func (c Checkpoint) Steps() []skill.Step {
	steps := make([]skill.Step, len(c.Done))
	for i, done := range c.Done {
		steps[i] = done.Step
	}
	return steps
}

// lacksAWrite reports whether a person has skipped a step that writes.
func (c Checkpoint) lacksAWrite() bool {
	return slices.ContainsFunc(c.Done, func(done StepRecord) bool { return done.Skipped && done.ByPerson && done.Step.Effect.Wrote() })
}

// Masked returns the checkpoint without the secrets that its steps typed or its page showed. A run that goes on needs none of them.
func (c Checkpoint) Masked(mask func(string) string) Checkpoint {
	maskPairs := func(pairs []skill.Pair) (masked []skill.Pair) {
		for _, pair := range pairs {
			masked = append(masked, skill.Pair{Name: mask(pair.Name), Value: mask(pair.Value)})
		}
		return masked
	}
	c.Done = slices.Clone(c.Done)
	for i := range c.Done {
		done := &c.Done[i]
		if masked := mask(done.Step.Value); masked != done.Step.Value {
			done.Step.Value, done.Held, c.Unlearnable = masked, "", true
		}
		row := StepRow{Option: done.Row.Option, Self: maskPairs(done.Row.Self), Own: maskPairs(done.Row.Own)}
		for _, other := range done.Row.Others {
			row.Others = append(row.Others, maskPairs(other))
		}
		done.Row = row
	}
	c.Text = mask(c.Text)
	c.Marks = slices.DeleteFunc(slices.Clone(c.Marks), func(mark string) bool { return mask(mark) != mark })
	return c
}

// With returns the checkpoints with a new one. A confirmed one replaces both.
func (c Checkpoints) With(latest Checkpoint, confirmed bool) Checkpoints {
	if confirmed {
		c.Confirmed, c.Doubted = &latest, nil
	} else {
		c.Doubted = &latest
	}
	return c
}

// IsEmpty reports whether there is no point to go on from.
func (c Checkpoints) IsEmpty() bool { return c.Confirmed == nil && c.Doubted == nil }
