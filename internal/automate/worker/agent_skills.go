package worker

import (
	"cmp"
	"context"
	"slices"

	"rote/db"
	"rote/internal/automate/library"
	"rote/internal/engine/agent"
	"rote/internal/engine/replay"
	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/model/skill"
	"rote/internal/platform/clip"
	"rote/internal/platform/fault"
)

// hostSkills is the part of the library that a run's agent may see, call and change: that of the run's own host.
type hostSkills struct{ x *execution }

// calledSkill is a skill that the agent has called.
type calledSkill struct {
	library.Match
	replay.Called
	// succeeded is set if it ran to its end.
	succeeded bool
}

func (h hostSkills) library() *library.Library { return h.x.worker.options.Library }

func (h hostSkills) List(ctx context.Context, search string, limit int) (listed []agent.Listed, more bool, err error) {
	found, more, err := h.find(ctx, search, limit)
	for _, s := range found {
		one := agent.Listed{Skill: s, Unfit: library.WhyNotCallable(s)}
		if one.Unfit == "" {
			if one.Script, err = h.library().Script(ctx, s.ID, s.Rev); err != nil {
				return nil, false, err
			}
		}
		listed = append(listed, one)
	}
	return listed, more, err
}

func (h hostSkills) find(ctx context.Context, search string, limit int) (found []skill.Skill, more bool, err error) {
	if search == "" {
		page, err := h.library().List(ctx, db.SkillFilter{Host: h.x.call.Host, Limit: limit})
		return page.Items, page.Next != "", err
	}
	found, err = h.library().Rank(ctx, h.x.call.Host, search, limit+1)
	return found[:min(len(found), limit)], len(found) > limit, err
}

func (h hostSkills) Deprecate(ctx context.Context, id, reason string) error {
	x := h.x
	if found, err := x.worker.store.Skills.Get(ctx, id); err != nil || found.Host != x.call.Host {
		return cmp.Or(err, fault.NotFound("There is no such skill."))
	}
	// The reason is stored in clear, so it keeps neither secrets nor the task's values.
	reason = skill.Readable(skill.NewBlanker(x.session.Task().Slots).Step(skill.Step{Text: x.masker.Mask(reason)}).Text)
	_, err := h.library().Deprecate(ctx, id, reason, "the agent, for "+x.by)
	return err
}

func (h hostSkills) Run(ctx context.Context, call agent.SkillCall) (replay.Called, error) {
	x := h.x
	match, err := h.library().Finder.Callee(ctx, x.call.Host, call.ID, call.Inputs)
	if err != nil {
		return replay.Called{}, err
	}
	if err := h.checkCall(match, call); err != nil {
		return replay.Called{}, err
	}
	run.MaskPasswords(x.masker, run.TypedPasswords(match.Script.Steps, match.Task))
	callee := h.calleeOf(match, call)
	x.journal.Add(callEvent(match))
	called, err := call.Replay(ctx, callee)
	x.called = append(x.called, calledSkill{Match: match, Called: called, succeeded: err == nil})
	x.changes.asksFirst = x.changes.asksFirst || match.Skill.ApproveWrites
	return called, err
}

// checkCall refuses what this run cannot call, although the skill is fit for it.
func (h hostSkills) checkCall(match library.Match, call agent.SkillCall) error {
	x := h.x
	hasWritten := func(earlier calledSkill) bool {
		landed := slices.ContainsFunc(earlier.Writes, func(w run.Write) bool { return w.Written() != run.Refused })
		return landed && earlier.Skill.ID == match.Skill.ID && slices.Equal(earlier.Task.Slots, match.Task.Slots)
	}
	start := skill.Values{Slots: match.Task.Slots}.FillURL(match.Script.Start)
	switch {
	case x.stepwise:
		return fault.Invalid("", "a person reviews each step of this run, so do the steps one by one.")
	case x.earlier.wrote():
		return fault.Invalid("", "an earlier try of this task has saved something, so no skill may start over. Do the steps that are left.")
	case x.host != x.call.Host:
		return fault.Invalid("", "this run has gone on to another site, so do the steps one by one.")
	case match.Skill.ID == x.match.Skill.ID:
		return fault.Invalid("", "that is this task's own skill, which could not do it.")
	case slices.ContainsFunc(x.called, hasWritten):
		return fault.Invalid("", "that skill has already saved with these inputs in this run, and a write is never repeated.")
	case call.Here == nil && !skill.HasSlot(match.Script.Start) && skill.LikeRecords(start, x.page.URL()):
		return fault.Invalid("here", "is missing. The skill starts at %s, which may be about another record than this page. Say true to start on this page, or false to start there.", start)
	}
	return nil
}

func (h hostSkills) calleeOf(match library.Match, call agent.SkillCall) replay.Callee {
	x, inputs := h.x, match.Script.Inputs
	callee := replay.Callee{Call: skill.Call{Script: match.Script, Values: match.Task.Slots, Given: make([]bool, len(inputs))}, Here: call.Here != nil && *call.Here}
	for _, given := range call.Inputs {
		if slot := inputs.FindOrCount(given.Name); slot >= 0 {
			callee.Given[slot] = given.Value != ""
		}
	}
	if match.Skill.ApproveWrites {
		callee.Consent = x.coach.Consent
	}
	// A run that has signed in by itself, or has done anything as a guest, stays who it is.
	if taught := match.Script.SignIn; taught != "" && x.signIn == nil && x.call.SaveSignIn == "" && !x.session.Changed() {
		callee.SignIn = func(ctx context.Context) error {
			_, err := x.restoreState(ctx, x.host, taught)
			return err
		}
	}
	return callee
}

func callEvent(match library.Match) run.RawEvent {
	event := run.RawEvent{Kind: run.EventHandOver, Name: "call", Text: say.Textf("The agent runs revision %d of the skill “%s”.", match.Skill.Rev, match.Skill.Title)}
	for slot, in := range match.Script.Inputs {
		if value := match.Task.Slots[slot]; value != "" {
			event.Details = append(event.Details, say.Textf("%s: “%s”", in.Label, clip.Runes(value, skill.MaxSlotLength)))
		}
	}
	return event
}

// settleCalls notes what the agent's calls mean for the skills, once it has succeeded.
func (x *execution) settleCalls() {
	if len(x.called) == 0 {
		return
	}
	if last := x.called[len(x.called)-1]; last.succeeded && x.changes.outcome == nil && last.IsAllOf(x.session) {
		x.doneBy = &last.Match
		x.changes.outcome = &library.Outcome{SkillID: last.Skill.ID, Rev: last.Skill.Rev, OK: true, By: x.by}
		x.note = say.Textf("No new skill was made, because the skill “%s” did the whole task.", last.Skill.Title)
		return
	}
	for _, called := range x.called {
		if called.Doubt != "" && x.note.IsEmpty() {
			x.note = say.Textf("No skill was made, because %s.", run.FromProse(called.Doubt))
		}
	}
}

// hasNearSkills reports whether the agent could call a skill that shares words with its task. The hint is not worth failing a run for.
func (x *execution) hasNearSkills(ctx context.Context) bool {
	const mostLookedAt = 10
	near, _ := x.worker.options.Library.Rank(ctx, x.call.Host, x.task.Wording, mostLookedAt)
	mayCall := func(s skill.Skill) bool { return library.WhyNotCallable(s) == "" && s.ID != x.match.Skill.ID }
	return !x.stepwise && !x.earlier.wrote() && slices.ContainsFunc(near, mayCall)
}
