package mcp

import (
	"context"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"rote/internal/access/auth"
	"rote/internal/model/run"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
)

// The default wait, in seconds, is under the minute after which clients and proxies give up.
const defaultWait, maxWait = 45, 600

func (s Services) runTools() []tool {
	return []tool{
		newTool(auth.Builder, sdk.Tool{
			Name: "run_task", Title: "Run task",
			Description: "Do a task on a website, and wait for its outcome. Give either task, or skill_id and inputs from list_skills. " +
				"A known task is replayed with no model. It may change things on the site, so read summary before you call again.",
		}, s.runTask),
		newTool(auth.Builder, sdk.Tool{
			Name: "retry_run", Title: "Retry run",
			Description: "Try again the call of a run that is not done, and wait for its outcome. Use this, and not run_task, for a second try: " +
				"it goes on after whatever has been written, and never repeats a write.",
		}, s.retryRun),
		newTool(auth.Viewer, sdk.Tool{
			Name: "get_run", Title: "Get run", Annotations: readsOnly(),
			Description: "Get a run's status, outputs and failure. If it has not ended, this waits for its end.",
		}, s.getRun),
	}
}

type taskArguments struct {
	Task           string                      `json:"task,omitempty" jsonschema:"What to do, as in: Refund order \"1042\". A value that is free text needs double quotes, or a name in inputs"`
	SkillID        string                      `json:"skill_id,omitempty" jsonschema:"In place of task: the skill to run"`
	Inputs         map[string]skill.InputValue `json:"inputs,omitempty" jsonschema:"Values by name. With skill_id, the skill's inputs. With task, they may be in the task or not, and steps can type them as {{input:name}}"`
	URL            string                      `json:"url,omitempty" jsonschema:"Where to start. Default: the task's first address, then the skill's own"`
	Host           string                      `json:"host,omitempty" jsonschema:"Picks the skill if several hosts know the task"`
	Steps          []skill.Step                `json:"steps,omitempty" jsonschema:"Teaches the task by doing these, such as {\"action\": \"fill\", \"target\": {\"role\": \"textbox\", \"name\": \"Order\"}, \"value\": \"1042\"}. search_docs has the format"`
	Secrets        map[string]string           `json:"secrets,omitempty" jsonschema:"Named secrets for this run only"`
	Files          map[string][]byte           `json:"files,omitempty" jsonschema:"The files that the run uploads, by name and in base64"`
	SignIn         string                      `json:"sign_in,omitempty" jsonschema:"The saved sign-in to start with. Default: the skill's own"`
	Fallback       run.Fallback                `json:"fallback,omitempty" jsonschema:"Who takes a task that no skill can finish. Default: agent if Rote has a model, else none"`
	StepTimeoutMS  int                         `json:"step_timeout_ms,omitempty" jsonschema:"The longest wait for each step. Default 5000"`
	Rehearse       bool                        `json:"rehearse,omitempty" jsonschema:"Stop before the first write, and change nothing"`
	IdempotencyKey string                      `json:"idempotency_key,omitempty" jsonschema:"Any unique text. A call that repeats it gets the same run, so nothing is done twice"`
	WaitSeconds    *int                        `json:"wait_seconds,omitempty" jsonschema:"The longest wait for the run's end. Default 45"`
}

// taskReport is a run that was asked for, and so an error unless it succeeded or still may.
type taskReport struct{ runReport }

func (r taskReport) failed() bool {
	return r.Status.Ended() && r.Status != run.Succeeded && (r.Failure == nil || r.Failure.Reason != run.Rehearsed)
}

func (s Services) runTask(ctx context.Context, in taskArguments) (taskReport, error) {
	wait, err := within("wait_seconds", in.WaitSeconds, defaultWait, 0, maxWait)
	if err != nil {
		return taskReport{}, err
	}
	call, err := in.call()
	if err != nil {
		return taskReport{}, err
	}
	r, err := s.Runner.Submit(ctx, call, by(ctx), in.IdempotencyKey)
	if err != nil {
		return taskReport{}, err
	}
	return s.awaitTask(ctx, r, wait), nil
}

func (s Services) awaitTask(ctx context.Context, r run.Run, seconds int) taskReport {
	if r.AsksOutcome {
		seconds = 0
	}
	// An error here would hide the id of a run that goes on, and invite a second one.
	if latest, err := s.Runner.Wait(ctx, r.ID, time.Duration(seconds)*time.Second); err == nil {
		r = latest
	}
	return taskReport{reportOf(ctx, r)}
}

// retryArguments has no way to say what became of a write, since only a person can.
type retryArguments struct {
	runArguments
	Secrets map[string]string `json:"secrets,omitempty" jsonschema:"The named secrets that the first run was given"`
	Files   map[string][]byte `json:"files,omitempty" jsonschema:"The files that the first run was given, by name and in base64"`
}

func (s Services) retryRun(ctx context.Context, in retryArguments) (taskReport, error) {
	wait, err := in.wait()
	if err != nil {
		return taskReport{}, err
	}
	r, err := s.Runner.Retry(ctx, in.ID, run.Retry{Secrets: in.Secrets, Files: in.Files}, by(ctx))
	if err != nil {
		return taskReport{}, err
	}
	return s.awaitTask(ctx, r, wait), nil
}

func (in taskArguments) call() (run.Call, error) {
	if in.SkillID != "" && (in.Task != "" || in.Host != "" || len(in.Steps) > 0) {
		return run.Call{}, fault.Invalid("skill_id", "cannot be given with task, host or steps")
	}
	request := run.Request{
		URL: in.URL, Secrets: in.Secrets, Files: in.Files, SignIn: in.SignIn, Fallback: in.Fallback, StepTimeoutMS: in.StepTimeoutMS, Rehearse: in.Rehearse,
	}
	if in.SkillID != "" {
		return run.CallSkill(in.SkillID, in.Inputs, request), nil
	}
	request.Task, request.Host, request.Steps = in.Task, in.Host, in.Steps
	return run.TaskRequest{Request: request, Inputs: in.Inputs}.Call(), nil
}

type runArguments struct {
	ID          string `json:"id" jsonschema:"The run's id"`
	WaitSeconds *int   `json:"wait_seconds,omitempty" jsonschema:"The longest wait for the run's end. Default 45"`
}

// wait checks the arguments, and returns the seconds to wait.
func (in runArguments) wait() (int, error) {
	if in.ID == "" {
		return 0, fault.Invalid("id", "is missing; give the id that run_task answered with")
	}
	return within("wait_seconds", in.WaitSeconds, defaultWait, 0, maxWait)
}

func (s Services) getRun(ctx context.Context, in runArguments) (runReport, error) {
	wait, err := in.wait()
	if err != nil {
		return runReport{}, err
	}
	r, err := s.Runner.Wait(ctx, in.ID, time.Duration(wait)*time.Second)
	return reportOf(ctx, r), err
}
