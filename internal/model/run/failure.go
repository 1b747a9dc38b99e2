package run

import (
	"errors"
	"slices"
	"strings"

	"rote/internal/model/correction"
	"rote/internal/model/say"
	"rote/internal/model/skill"
)

// Reason is why a run stopped.
type Reason string

// Reasons that count against the skill: the page is no longer as it was taught.
const (
	TargetNotFound  Reason = "target_not_found"
	TargetAmbiguous Reason = "target_ambiguous"
	TargetDisabled  Reason = "target_disabled"
	TargetCovered   Reason = "target_covered"
	TargetUnstable  Reason = "target_unstable"
	TargetUnusable  Reason = "target_unusable"
	OptionNotFound  Reason = "option_not_found"
	ValueNotHeld    Reason = "value_not_held"
	DialogChanged   Reason = "dialog_changed"
	WriteNotSent    Reason = "write_not_sent"
	WriteHeld       Reason = "write_held"
	EffectMissing   Reason = "effect_missing"
	TextNotFound    Reason = "text_not_found"
	PageNotFound    Reason = "page_not_found"
)

// Reasons that are not the skill's fault. They do not count, and go to no agent.
const (
	ValueNotOnPage   Reason = "value_not_on_page"
	ValueRejected    Reason = "value_rejected"
	ValueAmbiguous   Reason = "value_ambiguous"
	WriteRefused     Reason = "write_refused"
	WriteUnanswered  Reason = "write_unanswered"
	SiteUnreachable  Reason = "site_unreachable"
	AddressRefused   Reason = "address_refused"
	SecretMissing    Reason = "secret_missing"
	SecretNotAllowed Reason = "secret_not_allowed"
	FileMissing      Reason = "file_missing"
	TooLarge         Reason = "too_large"
	SignedOut        Reason = "signed_out"
	SignInRejected   Reason = "sign_in_rejected"
	BrowserCrashed   Reason = "browser_crashed"
	WasCancelled     Reason = "cancelled"
	WasInterrupted   Reason = "interrupted"
	TimedOut         Reason = "timed_out"
	Internal         Reason = "internal_error"
	// Rehearsed ends a rehearsal that went well.
	Rehearsed Reason = "rehearsed"
	// NoCoach ends a run that waited for a person who did not come.
	NoCoach Reason = "no_coach"
	// Declined ends a run whose write a person refused.
	Declined Reason = "declined"
	// AccessLost ends a queued or waiting run whose owner may no longer run it.
	AccessLost Reason = "access_lost"
	// CannotGoOn ends a retry that could do the rest of its task only by repeating a write.
	CannotGoOn Reason = "cannot_go_on"
)

// Reasons for which no replay was tried.
const (
	NoSkill          Reason = "no_skill"
	SkillQuarantined Reason = "skill_quarantined"
	NoAddress        Reason = "no_address"
	SlotUnusable     Reason = "slot_unusable"
)

// Reasons for which the agent stopped.
const (
	ModelFailed  Reason = "model_failed"
	AgentGaveUp  Reason = "agent_gave_up"
	AgentLimit   Reason = "agent_limit"
	AgentLooping Reason = "agent_looping"
	NoEvidence   Reason = "no_evidence"
	HostRefused  Reason = "host_not_allowed"
)

// BlamesSkill reports whether a replay that stopped for this reason counts as a failure of its skill.
func (r Reason) BlamesSkill() bool {
	return slices.Contains([]Reason{
		TargetNotFound, TargetAmbiguous, TargetDisabled, TargetCovered, TargetUnstable, TargetUnusable, OptionNotFound,
		ValueNotHeld, DialogChanged, WriteNotSent, WriteHeld, EffectMissing, TextNotFound, PageNotFound,
	}, r)
}

// EndsRun reports whether a step stopped for a reason that no further step may get around.
func (r Reason) EndsRun() bool {
	return slices.Contains([]Reason{NoCoach, Declined, AccessLost, WasInterrupted}, r)
}

// Failure says where and why a run stopped. It is also the error that a step returns.
type Failure struct {
	// Step counts from 0. It is nil if the run stopped outside any step.
	Step   *int   `json:"step"`
	Reason Reason `json:"reason"`
	// Message is a sentence that a builder can act on.
	Message string `json:"message"`
	// Awaited lists what the step waited for, in order.
	Awaited []string `json:"awaited,omitempty"`
	// Candidates are the elements that came nearest to the target.
	Candidates []Candidate `json:"candidates,omitempty"`
	// Differences are the fields for which a write was held, and Write is the learned write whose contract they break.
	Differences []Difference `json:"differences,omitempty"`
	Write       *skill.Write `json:"-"`
	// Suggestions are the skills that come nearest to a task that found none.
	Suggestions []Suggestion `json:"suggestions,omitempty"`
	// Question is what a native dialog asked, if the step was not told how to answer.
	Question string `json:"-"`
	// Advice is the end of Message that says how to try again, or "".
	Advice string `json:"-"`
	// Quotes has what Message, Awaited and Candidates quote. It is nil only in a failure that was stored as prose alone.
	Quotes []string `json:"-"`
}

// Candidate is an element that a failed step might have meant.
type Candidate struct {
	Role string `json:"role"`
	Name string `json:"name"`
	// Words describes the element with its row or group.
	Words string `json:"words"`
	// Target names the element as a correction's corrected_target does.
	Target correction.Target `json:"target"`
	// Box is its place on the failure's screenshot, or nil if it is not on it.
	Box *Box `json:"box,omitempty"`
}

// Box is a rectangle on a screenshot, in fractions of its width and height.
type Box struct {
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
}

// NewCandidate describes a live element for a failure.
func NewCandidate(target *skill.Target) Candidate {
	return Candidate{Role: target.Role, Name: target.Name, Words: target.String(), Target: *correction.TargetOf(target)}
}

// Fail returns a failure that belongs to no step yet. Its message is built as by say.Textf.
func Fail(reason Reason, format string, args ...any) *Failure {
	failure := &Failure{Reason: reason}
	failure.reword(say.Textf(format, args...), "")
	return failure
}

// Advise ends the message with a way to try again. A run that may have written drops it; see End.
func (f *Failure) Advise(advice say.Own) *Failure {
	f.reword(f.Fact(), string(advice))
	return f
}

// Addf adds a sentence to the message, before its advice.
func (f *Failure) Addf(format string, args ...any) {
	f.reword(say.Textf("%s %s", f.Fact(), say.Textf(format, args...)), f.Advice)
}

// SetAwaited says what the step waited for.
func (f *Failure) SetAwaited(awaited []say.Text) {
	f.Awaited, f.Quotes = say.Strings(awaited), append(say.Quotes(awaited...), f.Quotes...)
}

// AddCandidate names an element that the step might have meant.
func (f *Failure) AddCandidate(target *skill.Target, box *Box) {
	candidate := NewCandidate(target)
	candidate.Box = box
	f.Candidates, f.Quotes = append(f.Candidates, candidate), append(say.Quotes(target.Words()), f.Quotes...)
}

// Fact is the message without its advice.
func (f *Failure) Fact() say.Text {
	if f.Advice == "" {
		return say.Stored(f.Message, f.Quotes)
	}
	return say.Stored(strings.TrimSuffix(f.Message, " "+f.Advice), f.Quotes)
}

func (f *Failure) reword(fact say.Text, advice string) {
	f.Message, f.Advice, f.Quotes = fact.String(), advice, distinct(say.Quotes(fact))
	if advice != "" {
		f.Message += " " + advice
	}
}

// At returns a copy of the failure that belongs to a step.
func (f *Failure) At(step int) *Failure {
	c := *f
	c.Step = &step
	return &c
}

func (f *Failure) isAt(step int) bool { return f.Step != nil && *f.Step == step }

func (f *Failure) Error() string { return f.Message }

// Masked returns the failure with each of its texts passed through mask.
func (f *Failure) Masked(mask func(string) string) *Failure {
	if f == nil {
		return nil
	}
	masked := &Failure{Step: f.Step, Reason: f.Reason, Write: f.maskedWrite(mask)}
	for _, d := range f.Differences {
		masked.Differences = append(masked.Differences, d.masked(mask))
	}
	masked.reword(f.Fact().Masked(mask), f.Advice)
	for _, awaited := range f.Awaited {
		masked.Awaited = append(masked.Awaited, mask(awaited))
	}
	for _, c := range f.Candidates {
		c.Name, c.Words, c.Target = mask(c.Name), mask(c.Words), *c.Target.MapText(mask)
		masked.Candidates = append(masked.Candidates, c)
	}
	for _, s := range f.Suggestions {
		masked.Suggestions = append(masked.Suggestions, Suggestion{ID: s.ID, Task: mask(s.Task)})
	}
	return masked
}

// AsFailure returns the failure that an error is, or nil.
func AsFailure(err error) *Failure {
	failure, _ := errors.AsType[*Failure](err)
	return failure
}

// Words is the reason as people read it.
func (r Reason) Words() string { return strings.ReplaceAll(string(r), "_", " ") }

// Cause is the message without its advice to teach the task again, which is for a person and would only confuse the agent.
func (f *Failure) Cause() string {
	switch {
	case f.Quotes == nil:
		return causeInProse(f.Message)
	case f.Reason.BlamesSkill():
		return f.Fact().String()
	}
	return f.Message
}
