package copilot

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"rote/db"
	"rote/internal/assist/assistants"
	"rote/internal/automate/packs"
	"rote/internal/format/markdown"
	"rote/internal/model/assistant"
	"rote/internal/model/chat"
	"rote/internal/model/correction"
	"rote/internal/model/run"
	"rote/internal/model/skill"
	"rote/internal/platform/clip"
	"rote/internal/platform/fault"
	"rote/internal/platform/secret"
)

const (
	maxProposals    = 10
	maxReasonLength = 500
)

// proposing makes a tool that checks a change and stores it for a person to decide on. It changes nothing else.
func proposing(draft func(*turn, context.Context, arguments) (chat.Proposal, error)) tool {
	return func(t *turn, ctx context.Context, args arguments) (string, error) {
		if len(t.proposed) >= maxProposals {
			return "", fault.New(fault.KindConflict, "an answer may have at most %d proposals", maxProposals)
		}
		p, err := draft(t, ctx, args)
		if err != nil {
			return "", err
		}
		if slices.Contains(t.proposed, p.Title+p.Diff) {
			return "", fault.New(fault.KindConflict, "this has been proposed already")
		}
		p.ID, p.MessageID, p.State, p.Reason = db.NewID(), t.answer.id, chat.ProposalOpen, clip.Runes(oneLine(args.Reason), maxReasonLength)
		if err := t.store.Chats.AddProposal(ctx, p); err != nil {
			return "", err
		}
		t.proposed = append(t.proposed, p.Title+p.Diff)
		return strings.TrimSpace("The builder will see this as a card under your answer. It is not applied until they click. " + p.Caution + "\n" + markdown.Fence("diff", p.Diff)), nil
	}
}

func (t *turn) draftCorrection(ctx context.Context, args arguments) (p chat.Proposal, err error) {
	p = chat.Proposal{Kind: chat.ProposeCorrection, RunID: cmp.Or(args.RunID, t.subject.RunID)}
	if p.RunID == "" {
		return p, fault.Invalid("run_id", "is missing")
	}
	report, err := t.reportOn(ctx, p.RunID)
	if err != nil {
		return p, err
	}
	if report.SkillReport != nil && !report.SkillReport.Persisted {
		return p, fault.New(fault.KindConflict, "this skill holds sensitive text, so the builder must correct it on the run's page")
	}
	if n := args.StepNumber; n != nil {
		if report.SkillReport != nil && (*n < 1 || *n > report.SkillReport.StepCount) {
			return p, fault.Invalid("step_number", "must be from 1 to %d", report.SkillReport.StepCount)
		}
		p.Step = new(*n - 1)
	}
	fix, caution := fixOf(args, report.Failure)
	place, err := t.options.Packs.InRun(ctx, packs.Capture{Fix: fix}, report.Run, p.Step)
	if err != nil {
		return p, err
	}
	if place.Step == nil {
		return p, fault.New(fault.KindConflict, "this run stopped at no step of a skill; give step_number, or advise teaching the task")
	}
	if _, err := t.options.Packs.ForUnchangedStep(ctx, place); err != nil {
		return p, err
	}
	corrected, err := place.Corrected()
	if err != nil {
		return p, err
	}
	if skill.SameStep(corrected, *place.Step) { // a note
		return p, fault.New(fault.KindInvalid, "this would not change the step, which is: %s", report.SkillReport.Inputs.Labelled(place.Step.String()))
	}
	if place.Step.Effect.Wrote() {
		caution += " This step writes to the site."
	}
	p.Fix, p.Step, p.SkillID, p.Caution = &fix, &place.Index, place.SkillID, strings.TrimSpace(caution)
	p.Repeatable = report.Status.Ended() && report.Status != run.Succeeded
	p.Title = fmt.Sprintf("Correct step %d of the skill %s", place.Index+1, clip.Runes(report.SkillReport.Wording, 80))
	p.Diff = report.SkillReport.Inputs.Labelled("-" + oneLine(place.Step.String()) + "\n+" + oneLine(corrected.String()) + "\n")
	return p, nil
}

// fixOf keeps the model's words out of the description, which a pack stores in clear.
func fixOf(args arguments, failure *run.Failure) (fix correction.Fix, caution string) {
	fix = correction.Fix{CorrectedTarget: args.CorrectedTarget, WaitTime: args.WaitTime, Offset: args.Offset, Description: "Proposed by the copilot"}
	if args.CorrectedValue != nil && *args.CorrectedValue != "" {
		fix.CorrectedParams = correction.TextParams(map[string]string{"value": *args.CorrectedValue})
	}
	target := fix.CorrectedTarget
	if target == nil || *target == (correction.Target{}) {
		return fix, ""
	}
	if failure == nil || !slices.ContainsFunc(failure.Candidates, func(c run.Candidate) bool { return asJSON(c.Target) == asJSON(target) }) {
		caution = "Rote did not see this element among the nearest when the run stopped. Compare it with the screenshot."
	}
	return fix, caution
}

func (t *turn) draftDeprecation(ctx context.Context, args arguments) (chat.Proposal, error) {
	report, err := t.reportOnSkill(ctx, args.SkillID, 0, -1)
	if err != nil {
		return chat.Proposal{}, err
	}
	if report.Deprecated {
		return chat.Proposal{}, fault.New(fault.KindConflict, "this skill is deprecated already")
	}
	p := chat.Proposal{
		Kind: chat.ProposeDeprecation, SkillID: report.ID, Rev: report.Rev,
		Title: fmt.Sprintf("Deprecate the skill %s on %s", clip.Runes(cmp.Or(report.Wording, "that is held in memory"), 80), report.Host),
		Diff:  fmt.Sprintf("-Revision %d, %s\n+Deprecated: no task finds it until it is restored or taught again\n", report.Rev, report.State),
	}
	if report.State == skill.Trusted {
		p.Caution = "This skill is trusted, after " + count(report.Replays, "replay") + "."
	}
	return p, nil
}

func (t *turn) draftFileChange(_ context.Context, args arguments) (p chat.Proposal, err error) {
	file, exists := t.file(args.Path)
	if !fs.ValidPath(file.Path) || file.Path == "." || file.Path != oneLine(file.Path) || strings.Contains(file.Path, `\`) {
		return p, fault.Invalid("path", "must be a file's path inside the assistant's folder")
	}
	edit, err := editOf(file, args.Edits)
	if err != nil {
		return p, err
	}
	p = chat.Proposal{Kind: chat.ProposeFileChange, AssistantID: t.assistant.ID, Path: file.Path, Edits: args.Edits, Diff: edit.Patch(), Title: "Add " + file.Path}
	p.FileHash = hashOf(file.Content)
	if exists {
		p.Title = "Change " + file.Path
	}
	if strings.Contains(p.Diff, secret.Hidden) {
		p.Caution = "The patch shows a masked value, so it will not apply to your own copy. Make this change there by hand."
	}
	return p, nil
}

// editOf makes edits to a file as it is now, in its own line endings. A file that does not exist has no content.
func editOf(file assistant.File, edits []chat.FileEdit) (assistants.FileEdit, error) {
	change := assistants.FileEdit{Path: file.Path, Before: file.Content, After: file.Content}
	for i, edit := range edits {
		field := fmt.Sprintf("edits[%d].old_text", i)
		if strings.Contains(file.Content, "\r\n") && strings.Contains(change.After, windowsLines(edit.Old)) {
			edit.Old, edit.New = windowsLines(edit.Old), windowsLines(edit.New)
		}
		switch found := strings.Count(change.After, edit.Old); {
		case edit.Old == "" && change.After != "":
			return change, fault.Invalid(field, "is empty, but the file exists; quote the lines to replace, or those to add after")
		case found == 0:
			return change, fault.Invalid(field, "is not in the file; copy it exactly, with its indentation")
		case found > 1:
			return change, fault.Invalid(field, "is in the file %d times; include more of the lines around it", found)
		case onlyAdds(edit) && strings.Contains(change.After, edit.New):
			return change, fault.Invalid(fmt.Sprintf("edits[%d].new_text", i), "is in the file already")
		}
		change.After = strings.Replace(change.After, edit.Old, edit.New, 1)
	}
	if change.After == change.Before {
		return change, fault.Invalid("edits", "change nothing")
	}
	return change, nil
}

// onlyAdds reports whether an edit leaves its old text in place, so that it would fit the file a second time.
func onlyAdds(edit chat.FileEdit) bool {
	return edit.New != edit.Old && strings.Contains(edit.New, edit.Old)
}

func windowsLines(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\n", "\r\n")
}
