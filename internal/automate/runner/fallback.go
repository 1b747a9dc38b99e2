package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"rote/db"
	"rote/internal/automate/library"
	"rote/internal/engine/agent"
	"rote/internal/engine/coach"
	"rote/internal/model/correction"
	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
	"rote/internal/platform/llm"
)

// learnWithAgent gives the agent a task that no skill can replay.
func (x *execution) learnWithAgent(ctx context.Context, miss *run.Failure) error {
	why := map[run.Reason]say.Own{run.SkillQuarantined: "Its skill is in quarantine", run.SlotUnusable: "Its skill cannot take these values"}[miss.Reason]
	x.started(ctx, run.ViaAgent, "%s, so the agent does it.", cmp.Or(why, "No skill knows this task"))
	if err := x.openStart(ctx); err != nil {
		return err
	}
	var found library.Match
	job := x.job()
	job.Yield = func(ctx context.Context, host string) bool {
		var err error
		found, err = x.options.Library.Match(ctx, host, x.task, "")
		return err == nil
	}
	if host := skill.HostOf(x.page.URL()); host != x.request.Host && job.Yield(ctx, host) { // the start address led there
		return x.takeOver(ctx, found)
	}
	switch err := x.runAgent(ctx, job); {
	case errors.Is(err, agent.ErrYielded):
		return x.takeOver(ctx, found)
	case errors.Is(err, coach.ErrTakenOver):
		return x.learnFromPerson(ctx)
	case err != nil:
		return err
	}
	x.learn(skill.FromAgent, x.request.Host, x.scriptFromStart(x.session.Route()))
	return nil
}

// takeOver replays the skill of a host that the agent has reached without changing anything.
func (x *execution) takeOver(ctx context.Context, match library.Match) error {
	x.match = match
	if err := x.store.Runs.SetOtherHost(ctx, x.id, match.Skill.Host); err != nil {
		return err
	}
	x.journal.Add(run.RawEvent{Kind: run.EventHandOver, Name: "replay", Text: say.Textf("%s has a skill for this task, so replay takes over.", match.Skill.Host)})
	x.setVia(ctx, run.ViaReplayAgent)
	here := skill.Inert(x.page.URL())
	if err := x.openPage(ctx, match.Skill.Host, match.Script.SignIn); err != nil {
		return err
	}
	return x.replay(ctx, cmp.Or(match.Script.Start, here))
}

// handOver lets the agent go on from where a replay stopped, on the same page.
func (x *execution) handOver(ctx context.Context, failure *run.Failure) error {
	x.journal.Add(run.RawEvent{Kind: run.EventHandOver, Name: "agent", Text: say.Textf("The agent takes over on the same page.")})
	x.setVia(ctx, run.ViaReplayAgent)
	script, done := x.match.Script, x.session.Steps()
	job := x.job()
	job.Replay = &agent.Replay{Done: done, Left: script.Steps[min(len(done), len(script.Steps)):], Failure: failure}
	if err := x.runAgent(ctx, job); err != nil {
		return err
	}
	script.Steps = x.session.Route()
	x.learn(skill.FromHandOver, x.match.Skill.Host, script)
	return nil
}

func (x *execution) job() agent.Job {
	hosts := slices.Concat(x.secretHosts, x.request.AllowHosts, skill.HostsIn(x.request.Task), []string{x.request.Host, skill.HostOf(x.page.URL())})
	return agent.Job{
		Task: x.request.Task, Values: x.task.Slots, Session: x.session, Hosts: slices.Compact(slices.Sorted(slices.Values(hosts))),
		Secrets: slices.Sorted(maps.Keys(x.secrets)), Files: slices.Sorted(maps.Keys(x.request.Files)),
		Skills: hostSkills{x}, Journal: x.journal, Masker: x.masker, Limits: x.options.AgentLimits, Spent: x.usage, Worked: x.worked,
		Review: x.coach.Review,
	}
}

func (x *execution) runAgent(ctx context.Context, job agent.Job) error {
	job.Used = func(ctx context.Context, usage llm.Usage) {
		x.usage.ModelCalls++
		x.usage.PromptTokens += usage.PromptTokens
		x.usage.CompletionTokens += usage.CompletionTokens
		x.usage.Cost = x.options.Prices.Cost(x.usage.PromptTokens, x.usage.CompletionTokens)
		x.showProgress(ctx)
	}
	job.Corrections = x.corrections(ctx)
	result, err := agent.Run(ctx, x.options.Model, job)
	for _, id := range result.Followed {
		x.uses = append(x.uses, correction.Use{CorrectionID: id, Host: x.host, RunID: x.id, OK: true})
	}
	if x.answer = result.Answer; result.Judged {
		x.note = say.Textf("No skill was made, because the task needed the model's judgement, which a replay cannot repeat.")
	}
	return err
}

func (x *execution) setVia(ctx context.Context, via run.Via) {
	if x.via != via {
		x.via = via
		x.showProgress(ctx)
	}
}

func (x *execution) showProgress(ctx context.Context) {
	_ = x.store.Runs.SetProgress(ctx, x.id, x.via, x.usage) // the run's end stores the same
}

// hostSkills is the part of the library that a run's agent may see and change: that of the run's own host.
type hostSkills struct{ x *execution }

func (h hostSkills) List(ctx context.Context, search string, limit int) ([]skill.Skill, bool, error) {
	page, err := h.x.options.Library.List(ctx, db.SkillFilter{Host: h.x.request.Host, Search: search, Limit: limit})
	return page.Items, page.Next != "", err
}

func (h hostSkills) Deprecate(ctx context.Context, id, reason string) error {
	if found, err := h.x.store.Skills.Get(ctx, id); err != nil || found.Host != h.x.request.Host {
		return cmp.Or(err, fault.NotFound("There is no such skill."))
	}
	// The reason is stored in clear, so it keeps neither secrets nor the task's values.
	reason = skill.Readable(skill.NewBlanker(h.x.task.Slots).Step(skill.Step{Text: h.x.masker.Mask(reason)}).Text)
	_, err := h.x.options.Library.Deprecate(ctx, id, reason, fmt.Sprintf("the agent, for %s", h.x.by))
	return err
}
