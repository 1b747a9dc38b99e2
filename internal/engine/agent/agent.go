// Package agent lets a model do a task: it observes the page, asks the model, and acts through the same session as a replay,
// so that what it does can be learned.
package agent

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"rote/internal/engine/browser"
	"rote/internal/engine/replay"
	"rote/internal/model/correction"
	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/model/skill"
	"rote/internal/platform/clip"
	"rote/internal/platform/llm"
	"rote/internal/platform/secret"
)

// Limits bound one run's use of the model. A zero field takes its default.
type Limits struct {
	Turns  int
	Tokens int
	Time   time.Duration
}

// The default limits.
const (
	DefaultTurns  = 40
	DefaultTokens = 400_000
	DefaultTime   = 10 * time.Minute
)

// check fails once a run has used up its turns or its tokens.
func (l Limits) check(spent run.Usage) error {
	switch {
	case spent.ModelCalls >= l.Turns:
		return run.Fail(run.AgentLimit, "The agent did not finish in %d turns.", l.Turns).Advise("Split the task, or raise ROTE_AGENT_TURNS.")
	case spent.PromptTokens+spent.CompletionTokens >= l.Tokens:
		return run.Fail(run.AgentLimit, "The agent did not finish within %d tokens.", l.Tokens).Advise("Split the task, or raise ROTE_AGENT_TOKENS.")
	}
	return nil
}

// ErrYielded means that the agent stopped because Job.Yield or Job.Knows told it to.
var ErrYielded = errors.New("a skill takes over")

// Replay is how far a replay got before it stopped.
type Replay struct {
	Done, Left []skill.Step
	Failure    *run.Failure
}

// Job is a task for the agent, on a page that is already open.
type Job struct {
	Task string
	// Values are the task's slots.
	Values  []string
	Session *replay.Session
	// Hosts are where the agent may go.
	Hosts []string
	// Secrets and Files are the names of what it may use.
	Secrets, Files []string
	// Replay is set if the agent takes over from one.
	Replay *Replay
	Skills Skills
	// HasNearSkills is set if some of the host's skills share words with the task.
	HasNearSkills bool
	Journal       replay.Journal
	Masker        *secret.Masker
	Limits        Limits
	// Corrections are those that may match on the host.
	Corrections []correction.Correction
	// Spent and Worked are what the run has already used, which counts against the limits.
	Spent  run.Usage
	Worked func() time.Duration
	// Review may correct a step before it is done. It returns nil for one that is not to be done.
	Review func(context.Context, skill.Step, *browser.Element) (*skill.Step, *browser.Element, error)
	// Used is told what has been spent after each call to the model.
	Used func(context.Context, run.Usage)
	// Yield is asked when the agent reaches another host without having changed anything. It may be nil.
	Yield func(ctx context.Context, host string) bool
	// Knows is asked whether a skill does the task, once the agent has named its inputs and before any step. It may be nil.
	Knows func(context.Context, skill.Task) bool
	// HandedOver is set if the steps are to become the rest of a skill's, and Watched if a person may take the run over.
	HandedOver, Watched bool
}

// Result is what a successful job found beyond the session's outputs.
type Result struct {
	// Answer is what the model worked out for itself.
	Answer string
	// Judged is set if the task needed the model's judgement, so that its steps must not become a skill.
	Judged bool
	// Unlearnable completes "No skill was made, because …", if the steps would not replay rightly with other values.
	Unlearnable say.Text
	// Followed has the ids of the corrections that the model was told and acted on.
	Followed []string
}

// agent is one job under way.
type agent struct {
	Job
	model    *llm.Client
	learner  *replay.Learner
	messages []llm.Message
	view     view
	repeats  repeatCounter
	// hinted has the corrections that the model has been told.
	hinted []correction.Correction
	// host is where the tab was after the last step.
	host string
	// replayWrites counts the writes that a replay made before the agent began.
	replayWrites int
	refusals     int
	deprecations int
	// calledNames are the parts of the task that the skills which it ran took as inputs.
	calledNames namedValues
	// askedAboutAnswer is set once the model has been asked whether its answer is needed.
	askedAboutAnswer bool
	// askedAboutInputs is the same for its inputs, and stood is the success that it was asked about, until its next call.
	askedAboutInputs bool
	stood            *success
	// result is set once a success has been accepted.
	result *Result
}

// Run works on a job until the model finishes it with evidence. Any other end is a *run.Failure, ErrYielded, or ctx's error.
func Run(ctx context.Context, model *llm.Client, job Job) (Result, error) {
	job.Limits = Limits{cmp.Or(job.Limits.Turns, DefaultTurns), cmp.Or(job.Limits.Tokens, DefaultTokens), cmp.Or(job.Limits.Time, DefaultTime)}
	first := len(job.Session.Steps())
	job.Session.Watch(ctx, job.Hosts)
	a := &agent{Job: job, model: model, learner: newLearner(job), host: skill.HostOf(job.Session.Page().URL()), replayWrites: len(job.Session.Result().Writes), repeats: repeatCounter{}}
	a.messages = []llm.Message{{Role: llm.RoleSystem, Content: systemPrompt}, {Role: llm.RoleUser, Content: a.brief()}}
	for a.result == nil {
		err := a.Limits.check(a.Spent)
		if err == nil {
			err = a.turn(ctx)
		}
		if err != nil && !a.acceptUnanswered(ctx, err) {
			return Result{}, err
		}
	}
	a.result.Followed = a.followed(first)
	return *a.result, nil
}

// turn shows the model the page and does what it asks.
func (a *agent) turn(ctx context.Context) error {
	page, err := a.observe(ctx)
	if err != nil {
		return err
	}
	reply, err := a.ask(ctx, page)
	if err != nil {
		return err
	}
	a.messages = append(a.messages, llm.Message{Role: llm.RoleAssistant, Content: reply.Text, ToolCalls: reply.ToolCalls})
	stopped := false
	for _, call := range reply.ToolCalls {
		result := "Not run, because an earlier call in this reply failed."
		if call.Name != "finish" && !stopped {
			a.stood = nil
		}
		if !stopped {
			result, err = a.call(ctx, call)
			if refusal, refused := errors.AsType[toolError](err); refused {
				result, stopped = "Failed: "+string(refusal), true
			} else if err != nil || a.result != nil {
				return err
			}
		}
		a.messages = append(a.messages, llm.Message{Role: llm.RoleTool, ToolCallID: call.ID, Content: a.Masker.Mask(result)})
	}
	advice, err := a.repeats.count(page, reply.ToolCalls)
	if advice != "" {
		a.messages = append(a.messages, llm.Message{Role: llm.RoleUser, Content: advice})
	}
	return err
}

// ask sends the chat so far with the present page. The page is not kept in the chat, so older ones never add up.
func (a *agent) ask(ctx context.Context, page string) (llm.Reply, error) {
	began := time.Now()
	messages := append(slices.Clone(a.messages), llm.Message{Role: llm.RoleUser, Content: page})
	bounded, cancel := context.WithTimeout(ctx, a.Limits.Time-a.Worked())
	defer cancel()
	reply, err := a.model.Chat(bounded, llm.Request{Messages: messages, Tools: tools()}, nil)
	a.Spent.ModelCalls++
	a.Spent.PromptTokens += reply.Usage.PromptTokens
	a.Spent.CompletionTokens += reply.Usage.CompletionTokens
	a.Used(ctx, a.Spent)
	if err != nil && bounded.Err() != nil && ctx.Err() == nil {
		return reply, run.Fail(run.AgentLimit, "The agent did not finish in %s.", a.Limits.Time).Advise("Split the task, or raise ROTE_AGENT_TIME.")
	}
	if failed, ok := errors.AsType[*llm.Error](err); ok {
		return reply, run.Fail(run.ModelFailed, "%s", failed.Message)
	}
	event := run.RawEvent{
		Kind: run.EventModel, Text: say.Quote(clip.Runes(a.Masker.Mask(reply.Text), 1000)), DurationMS: int(time.Since(began).Milliseconds()),
		PromptTokens: reply.Usage.PromptTokens, CompletionTokens: reply.Usage.CompletionTokens,
	}
	var names []say.Text
	for _, call := range reply.ToolCalls {
		names = append(names, toolWords(call.Name)) // arguments may hold a password that is not yet known to be one
	}
	if event.Text.IsEmpty() && len(names) > 0 {
		event.Text = say.Textf("The model chose: %s.", say.Join(names, ", "))
	}
	if err == nil {
		a.Journal.Add(event)
	}
	return reply, err
}
