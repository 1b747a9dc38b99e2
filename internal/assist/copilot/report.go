package copilot

import (
	"context"
	"slices"

	"rote/db"
	"rote/internal/automate/packs"
	"rote/internal/model/chat"
	"rote/internal/model/correction"
	"rote/internal/model/run"
	"rote/internal/model/scope"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
)

const (
	// stepsAround is how many steps are shown on each side of the one that missed.
	stepsAround = 15
	lastChanges = 5
	// maxCorrections bounds a list of corrections.
	maxCorrections = 30
)

// runReport is a run with what explains its outcome.
type runReport struct {
	run.Run
	// StoppedAt counts from 1, and is 0 if the run stopped outside any step.
	StoppedAt       int
	SkillReport     *skillReport
	StepCorrections []correction.Correction
}

type skillReport struct {
	skill.Skill
	Wording             string
	ShownRev, StepCount int
	Inputs              skill.Inputs
	Steps               []stepReport
	Events              []skill.Event
}

type stepReport struct {
	Number int
	Words  string
	Checks []string
	Missed bool
}

// reportOn ties the chat to the run before it returns anything of it.
func (t *turn) reportOn(ctx context.Context, runID string) (*runReport, error) {
	found, err := t.store.Runs.Get(ctx, runID)
	if err != nil {
		return nil, err
	}
	if err := t.store.Chats.Tie(ctx, t.answer.chatID, db.ChatTie{RunID: runID}); err != nil {
		return nil, err
	}
	t.drawOn(chat.Origin{Kind: chat.OriginRun, ID: runID})
	// The report quotes these, and an answer with no model stores them.
	found.Task, found.Failure = t.exchange.Mask(found.Task), found.Failure.Masked(t.exchange.Mask)
	report := &runReport{Run: found}
	if found.Failure != nil && found.Failure.Step != nil {
		report.StoppedAt = *found.Failure.Step + 1
	}
	if found.Skill == nil {
		return report, nil
	}
	place, err := t.options.Packs.InRun(ctx, packs.Capture{}, found, nil)
	if err != nil {
		return nil, err
	}
	missed := -1
	if place.Step != nil {
		missed = place.Index
		all, err := t.options.Packs.ForHost(ctx, found.Host)
		if err != nil {
			return nil, err
		}
		report.StepCorrections = firstOf(correction.Matching(all, *place.Step, place.Values), maxCorrections)
	}
	if report.SkillReport, err = t.reportOnSkill(ctx, found.Skill.ID, found.Skill.Rev, missed); fault.Is(err, fault.KindNotFound) {
		return report, nil
	}
	return report, err
}

// reportOnSkill shows a revision, or with 0 the current one. missed is the index of a step to centre on, or -1.
func (t *turn) reportOnSkill(ctx context.Context, id string, rev, missed int) (*skillReport, error) {
	detail, err := t.options.Library.Get(ctx, id)
	if err != nil {
		return nil, err
	}
	if err := t.tieToHost(ctx, detail.Host); err != nil {
		return nil, err
	}
	report := &skillReport{Skill: detail.Skill, ShownRev: detail.Rev, Events: firstOf(detail.Events, lastChanges)}
	if !detail.Persisted { // what a chat sees, it stores
		return report, nil
	}
	script := detail.Script
	if at := slices.IndexFunc(detail.Revisions, func(r skill.Revision) bool { return r.Rev == rev && r.Script != nil }); at >= 0 {
		report.ShownRev, script = rev, *detail.Revisions[at].Script
	}
	report.Wording, report.StepCount, report.Inputs = detail.Title, len(script.Steps), script.Inputs
	for i, step := range script.Steps {
		if missed >= 0 && (i < missed-stepsAround || i > missed+stepsAround) {
			continue
		}
		shown := stepReport{Number: i + 1, Words: script.Inputs.Labelled(step.String()), Missed: i == missed}
		for _, check := range step.Checks() {
			shown.Checks = append(shown.Checks, script.Inputs.Labelled(check))
		}
		report.Steps = append(report.Steps, shown)
	}
	return report, nil
}

func (t *turn) tieToHost(ctx context.Context, host string) error {
	if err := scope.CheckHost(ctx, host); err != nil {
		return err
	}
	return t.store.Chats.Tie(ctx, t.answer.chatID, db.ChatTie{Host: host})
}

func firstOf[T any](items []T, most int) []T { return items[:min(len(items), most)] }
