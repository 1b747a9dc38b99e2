package run

import "regexp"

// Suggestion is a skill that may be what a task meant.
type Suggestion struct {
	ID   string `json:"id"`
	Task string `json:"task"`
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
