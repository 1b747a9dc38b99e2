package mcp

import (
	"context"

	"rote/internal/access/auth"
	"rote/internal/model/correction"
	"rote/internal/model/run"
	"rote/views/ui"
)

// runReport is what a model needs of a run. The API has the rest.
type runReport struct {
	Summary        string                `json:"summary" jsonschema:"Whether the task is done, and what to do next"`
	ID             string                `json:"id"`
	Status         run.Status            `json:"status" jsonschema:"queued, running or waiting; once ended, succeeded, failed, cancelled or interrupted"`
	Host           string                `json:"host"`
	Task           string                `json:"task"`
	Via            run.Via               `json:"via"`
	ModelCalls     int                   `json:"model_calls"`
	DurationMS     int                   `json:"duration_ms"`
	Outputs        map[string]run.Output `json:"outputs" jsonschema:"What the run read from the site"`
	Partial        []string              `json:"partial" jsonschema:"The outputs whose list goes on past what was read"`
	MayHaveWritten bool                  `json:"may_have_written" jsonschema:"Whether running the task again could repeat a change on the site"`
	NextRunID      string                `json:"next_run_id,omitempty" jsonschema:"The run that tried the same call again"`
	Skill          *run.SkillRef         `json:"skill,omitempty"`
	Failure        *failureReport        `json:"failure,omitempty"`
	Page           string                `json:"page" jsonschema:"Where a person sees the run"`
}

type failureReport struct {
	Step        *int              `json:"step,omitempty" jsonschema:"Counted from 0"`
	Reason      run.Reason        `json:"reason"`
	Message     string            `json:"message"`
	Candidates  []candidateReport `json:"candidates,omitempty" jsonschema:"What the step might have meant"`
	Differences []run.Difference  `json:"differences,omitempty" jsonschema:"The fields for which a write was held: what was taught, and what the page would have sent"`
	Suggestions []run.Suggestion  `json:"suggestions,omitempty" jsonschema:"The skills nearest to a task that found none. An id is fit for run_task's skill_id"`
}

type candidateReport struct {
	Words  string            `json:"words"`
	Target correction.Target `json:"target" jsonschema:"Fit for add_correction's corrected_target"`
}

func reportOf(ctx context.Context, r run.Run) runReport {
	report := runReport{
		Summary: summary(r), ID: r.ID, Status: r.Status, Host: r.Host, Task: r.Task, Via: r.Via, ModelCalls: r.ModelCalls, DurationMS: r.DurationMS,
		Outputs: r.Outputs, Partial: r.Partial, MayHaveWritten: r.MayHaveWritten() || !r.Status.Ended(), Skill: r.Skill,
		NextRunID: r.NextRunID, Page: auth.Origin(ctx) + ui.RunPath(r.ID),
	}
	if f := r.Failure; f != nil {
		report.Failure = &failureReport{Step: f.Step, Reason: f.Reason, Message: f.Message, Differences: f.Differences, Suggestions: f.Suggestions}
		for _, candidate := range f.Candidates {
			report.Failure.Candidates = append(report.Failure.Candidates, candidateReport{candidate.Words, candidate.Target})
		}
	}
	return report
}

// summary holds no text from the site, since a model takes it as Rote's own word.
func summary(r run.Run) string {
	switch {
	case r.Status == run.Succeeded && len(r.Partial) > 0:
		return "Done, but the outputs that partial names hold only part of their lists."
	case r.Status == run.Succeeded:
		return "Done."
	case r.Status == run.Waiting:
		return "Not done yet: the run waits for a person, who can answer on its page. Call get_run later, and do not run the task again."
	case !r.Status.Ended():
		return "Not done yet. Call get_run to wait for the end, and do not run the task again."
	case r.NextRunID != "":
		return "This run did not finish the task, and its call has been tried again. Call get_run with next_run_id."
	case r.Unconfirmed:
		return "The site accepted the write, and did not confirm it. Do not run the task again: a person must check, and say on the run's page whether it worked."
	case r.MayHaveWritten():
		return "Not done, but something may have been changed on the site. Do not run the task again until a person has checked. retry_run is safe, since it repeats no write."
	case r.Failure.HeldFields():
		return "Not done, and nothing was changed on the site: the page would have sent other values than those that were taught. Show a person the differences, and let them decide."
	case r.Failure != nil && len(r.Failure.Suggestions) > 0:
		return "Not done, and nothing was changed on the site: no skill is certain to be this task. If one of the suggestions does all that is asked and no more, call run_task with its id as skill_id, and its inputs."
	case r.Failure != nil && r.Failure.Reason == run.Rehearsed:
		return "The rehearsal went well. The task itself is not done, and nothing was changed."
	}
	return "Not done, and nothing was changed on the site."
}
