package run

import (
	"slices"
	"strings"

	"rote/internal/platform/fault"
	"rote/internal/platform/secret"
)

// KeptCall is what a run keeps of its call besides its task, address and Setup, so that it can be tried again.
// Steps, secrets and files are erased when the run ends.
type KeptCall struct {
	SkillCall
	Fallback   Fallback `json:"fallback,omitempty"`
	AllowHosts []string `json:"allow_hosts,omitempty"`
	Rehearse   bool     `json:"rehearse,omitempty"`
	Coach      bool     `json:"coach,omitempty"`
	Teach      bool     `json:"teach,omitempty"`
	// Masked is set if the task or an input held a secret. The skill and its inputs are then left out.
	Masked bool `json:"masked,omitempty"`
	// Secrets and Files name those that the call was given.
	Secrets []string `json:"secrets,omitempty"`
	Files   []string `json:"files,omitempty"`
	// SendAgain is as in Retry.
	SendAgain bool `json:"send_again,omitempty"`
}

func (c Call) kept(masked bool) *KeptCall {
	kept := &KeptCall{Fallback: c.Fallback, AllowHosts: c.AllowHosts, Rehearse: c.Rehearse, Coach: c.Coach, Teach: c.Teach, Masked: masked}
	kept.Secrets, kept.Files, kept.SendAgain = namesOf(c.Secrets), namesOf(c.Files), c.SendAgain
	if !masked {
		kept.SkillCall = c.SkillCall
	}
	if c.Steps != nil {
		kept.Fallback = FallbackNone // whoever gave each step did not ask anybody to improvise
	}
	return kept
}

// IsRehearsal reports whether a run is known to be one.
func (r Run) IsRehearsal() bool { return r.Call != nil && r.Call.Rehearse || r.stoppedFor(Rehearsed) }

// History is what else is known of an ended run. It is needed only for one that has no KeptCall.
type History struct {
	Events []Event
	// BatchRow is set if the run was that of a batch's row.
	BatchRow bool
}

// Again returns the call of which this run is the first, for its next run. It has every option that the run has kept.
func (r Run) Again(history History, retry Retry) (Call, error) {
	coached := retry.Coach
	kept := r.Call
	if kept == nil {
		// Its options are lost. Unless a person will see each step, a run that may have been a rehearsal is taken for one.
		kept = &KeptCall{Fallback: FallbackNone, Rehearse: r.IsRehearsal() || !coached && !r.wasReal(history)}
	}
	switch {
	case kept.Masked || strings.Contains(r.Task+r.URL, secret.Hidden):
		return Call{}, fault.New(fault.KindConflict, "This run's task held a secret, which Rote did not keep. Run it again from Home.")
	case kept.Rehearse && coached:
		return Call{}, fault.New(fault.KindConflict, "This run was a rehearsal, and a coached run writes. To coach the task, start it from Home.")
	}
	call := Call{SkillCall: kept.SkillCall, Request: Request{
		Task: r.Task, URL: r.URL, Host: r.Host, SignIn: r.SignIn, SaveSignIn: r.SaveSignIn, StepTimeoutMS: r.StepTimeoutMS,
		Fallback: kept.Fallback, AllowHosts: kept.AllowHosts, Rehearse: kept.Rehearse, Coach: kept.Coach, Teach: kept.Teach,
		Secrets: retry.Secrets, Files: retry.Files,
	}}
	call.SendAgain = retry.SendAgain
	if coached {
		call.Coach, call.Fallback = true, FallbackCoach
	}
	return call, nil
}

// wasReal reports whether a run did something that no rehearsal does. A write proves nothing, since a rehearsal lets out
// those that a page sends while it loads. Nor does a wait for a value, which a rehearsal needs too.
func (r Run) wasReal(history History) bool {
	if history.BatchRow || r.Status == Succeeded || r.Via != ViaReplay || r.SaveSignIn != "" {
		return true
	}
	return slices.ContainsFunc(history.Events, func(e Event) bool {
		return e.Kind == EventSkill || e.Kind == EventWaiting && Need(e.Name) != NeedsValue
	})
}
