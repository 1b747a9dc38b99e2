package worker

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"

	"rote/internal/automate/library"
	"rote/internal/engine/agent"
	"rote/internal/engine/coach"
	"rote/internal/model/correction"
	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/model/skill"
)

// learnWithAgent gives the agent a task that no skill can replay.
func (x *execution) learnWithAgent(ctx context.Context, miss *run.Failure) error {
	why := map[run.Reason]say.Own{run.SkillQuarantined: "Its skill is in quarantine", run.SlotUnusable: "Its skill cannot take these values"}[miss.Reason]
	x.started(ctx, run.ViaAgent, "%s, so the agent does it.", cmp.Or(why, "No skill knows this task"))
	if err := x.openStart(ctx); err != nil {
		return err
	}
	if x.session.Altered() { // the agent would be told of choices that the page has lost
		return run.CannotGoOnBecause(run.PageAltered)
	}
	var found library.Match
	job := x.job()
	job.Replay, job.HasNearSkills = x.briefOnEarlier(), x.hasNearSkills(ctx)
	job.Yield = func(ctx context.Context, host string) bool {
		var err error
		found, err = x.worker.options.Library.Match(ctx, host, x.task, "")
		return err == nil && !x.earlier.wrote()
	}
	job.Knows = func(ctx context.Context, named skill.Task) bool {
		var err error
		found, err = x.worker.options.Library.Match(ctx, x.call.Host, named, x.call.URL)
		return err == nil
	}
	if host := skill.HostOf(x.page.URL()); host != x.call.Host && job.Yield(ctx, host) { // the start address led there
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
	x.settleCalls()
	x.spareKnownSkill(ctx)
	x.learn(skill.FromAgent, x.call.Host, x.scriptFromStart(x.session.Route()))
	return nil
}

// spareKnownSkill learns nothing if the agent's names have made the task one that a working skill has.
// That skill has not failed, so one run that never tried it is no reason to replace its steps.
func (x *execution) spareKnownSkill(ctx context.Context) {
	named := x.session.Task()
	if named.Signature == x.task.Signature || !x.note.IsEmpty() {
		return
	}
	known, err := x.worker.options.Library.Match(ctx, x.call.Host, named, x.call.URL)
	switch {
	case err != nil && run.AsFailure(err) == nil:
		x.note = say.Textf("No skill was made, because Rote could not look up whether one has this task already.")
	case known.Skill.ID != "" && known.Skill.State != skill.Quarantine && known.Skill.Obstacle == "":
		x.note = say.Textf("A skill has this task already, and stays as it is. To replay it, put the values in quotes or give them as inputs.")
	}
}

// takeOver replays a skill that the agent has come upon without changing anything: by reaching its host, or by naming the task's inputs.
func (x *execution) takeOver(ctx context.Context, match library.Match) error {
	x.match = match
	x.setTask(match.Task)
	start := x.start()
	if match.Skill.Host != x.call.Host {
		start = cmp.Or(match.Script.Start, skill.Inert(x.page.URL()))
		if err := x.worker.store.Runs.SetOtherHost(ctx, x.id, match.Skill.Host); err != nil {
			return err
		}
	}
	x.journal.Add(run.RawEvent{Kind: run.EventHandOver, Name: "replay", Text: say.Textf("%s has a skill for this task, so replay takes over.", match.Skill.Host)})
	x.setVia(ctx, run.ViaReplayAgent)
	if err := x.openPage(ctx, match.Skill.Host, match.Script.SignIn); err != nil {
		return err
	}
	return x.replay(ctx, start)
}

// handOver lets the agent go on from where a replay stopped, on the same page.
func (x *execution) handOver(ctx context.Context, failure *run.Failure) error {
	if x.session.Altered() { // as in learnWithAgent
		return failure
	}
	x.journal.Add(run.RawEvent{Kind: run.EventHandOver, Name: "agent", Text: say.Textf("The agent takes over on the same page.")})
	x.setVia(ctx, run.ViaReplayAgent)
	script, done := x.match.Script, x.session.Steps()
	job := x.job()
	job.HandedOver = true
	job.Replay = &agent.Replay{Done: done, Left: script.Steps[min(len(done), len(script.Steps)):], Failure: failure}
	if err := x.runAgent(ctx, job); err != nil {
		return err
	}
	x.settleCalls()
	script.Steps = x.session.Route()
	x.learn(skill.FromHandOver, x.match.Skill.Host, script)
	return nil
}

func (x *execution) job() agent.Job {
	hosts := slices.Concat(x.secretHosts, x.call.AllowHosts, skill.HostsIn(x.call.Words()), []string{x.call.Host, skill.HostOf(x.page.URL())})
	return agent.Job{
		Task: x.call.Task, Values: x.task.Slots, Session: x.session, Hosts: slices.Compact(slices.Sorted(slices.Values(hosts))),
		Secrets: slices.Sorted(maps.Keys(x.secrets)), Files: slices.Sorted(maps.Keys(x.call.Files)),
		Skills:  hostSkills{x},
		Journal: x.journal, Masker: x.masker, Limits: x.worker.options.AgentLimits, Spent: x.usage, Worked: x.clock.worked,
		Review: x.coach.Review, Watched: x.coach.Stepwise(),
	}
}

func (x *execution) runAgent(ctx context.Context, job agent.Job) error {
	job.Used = func(ctx context.Context, spent run.Usage) {
		x.usage = spent
		x.usage.Cost = x.worker.options.Prices.Cost(x.usage.PromptTokens, x.usage.CompletionTokens)
		x.showProgress(ctx)
	}
	job.Corrections = x.corrections(ctx)
	result, err := agent.Run(ctx, x.worker.options.Model, job)
	for _, id := range result.Followed {
		x.changes.uses = append(x.changes.uses, correction.Use{CorrectionID: id, Host: x.host, RunID: x.id, OK: true})
	}
	x.answer = result.Answer
	if result.Judged {
		x.note = say.Textf("No skill was made, because the task needed the model's judgement, which a replay cannot repeat.")
	} else if !result.Unlearnable.IsEmpty() {
		x.note = say.Textf("No skill was made, because %s.", result.Unlearnable)
	}
	return err
}
