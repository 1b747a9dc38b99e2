package run

import (
	"regexp"
	"slices"
)

// Suggestion is a skill that may be what a task meant.
type Suggestion struct {
	ID   string `json:"id"`
	Task string `json:"task"`
}

// Suggests reports whether a skill is among those that were suggested for a run's task.
func (r Run) Suggests(skillID string) bool {
	return r.Failure != nil && slices.ContainsFunc(r.Failure.Suggestions, func(s Suggestion) bool { return s.ID == skillID })
}

// OptionsForSuggestion returns the options with which a run was asked for, for the skill that a person picks in its place.
func (r Run) OptionsForSuggestion(address string) Request {
	options := Request{URL: address, SignIn: r.SignIn, SaveSignIn: r.SaveSignIn, StepTimeoutMS: r.StepTimeoutMS, Rehearse: r.IsRehearsal()}
	if r.Call != nil {
		options.Fallback, options.AllowHosts = r.Call.Fallback, r.Call.AllowHosts
	}
	return options
}

// NewWording is a wording that a person may want to add to a skill.
type NewWording struct {
	SkillID string `json:"skill_id"`
	// Task has {{input:name}} for each value.
	Task string `json:"task"`
}

var inputReference = regexp.MustCompile(`\{\{input:[^{}]*\}\}`)

// Words is the part of the wording that somebody said.
func (w NewWording) Words() string { return inputReference.ReplaceAllString(w.Task, "…") }
