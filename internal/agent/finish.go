package agent

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"rote/internal/run"
	"rote/internal/skill"
	"rote/internal/tracker"
)

const (
	// maxRefusals is how many claims of success may be turned down before the run fails.
	maxRefusals = 3
	maxAnswer   = 10_000
)

// finish accepts a success only if the page bears it out.
func (a *agent) finish(ctx context.Context, args arguments) error {
	evidence, answer := strings.TrimSpace(string(args.Evidence)), clip(strings.TrimSpace(string(args.Answer)), maxAnswer)
	if !args.Success {
		return run.Fail(run.AgentGaveUp, "The agent could not do the task: %s", clip(a.Masker.Mask(cmp.Or(evidence, answer, "it gave no reason.")), 500))
	}
	objection, err := a.objection(ctx, evidence, answer)
	if err != nil {
		return err
	}
	if objection != "" {
		a.Journal.Add(tracker.Event{Kind: tracker.Miss, Name: string(run.NoEvidence), Text: "The model claimed success, but " + objection + "."})
		if a.refusals++; a.refusals >= maxRefusals {
			return run.Fail(run.NoEvidence, "The model claimed success, but %s.", objection)
		}
		return mistaken("%s. Finish the task or give other evidence, or finish with success false.", objection)
	}
	for _, output := range a.Session.Result().Outputs {
		if output.Text == answer {
			answer = "" // it only repeats what was read
		}
	}
	a.Journal.Add(tracker.Event{Kind: tracker.Action, Name: "finish", Text: "The page shows the evidence “" + clip(a.Masker.Mask(evidence), 300) + "”."})
	a.result = &Result{Answer: answer, Judged: args.Judged || answer != ""}
	return nil
}

// objection says why a claim of success does not stand, or returns "".
func (a *agent) objection(ctx context.Context, evidence, answer string) (string, error) {
	if evidence == "" || len(skill.References(evidence)) > 0 {
		return "the evidence must be text from the page, without secrets", nil
	}
	weighed, err := a.Session.Weigh(ctx, evidence)
	result := a.Session.Result()
	onlyRead := !weighed.Acted && (answer != "" || len(result.Outputs) > 0)
	switch writes := result.Writes; {
	case err != nil:
		return "", err
	case !weighed.Shown:
		return "the page does not show that evidence, word for word", nil
	case weighed.Old && !onlyRead:
		return "the page already showed that evidence before the last step, so it proves nothing", nil
	case len(writes) > 0 && writes[len(writes)-1].Status/100 != 2 && writes[len(writes)-1].Status/100 != 3:
		return "the site did not accept the last write", nil
	case a.Replay == nil:
		return "", nil
	case len(writes) == a.inherited && slices.ContainsFunc(a.Replay.Left, func(s skill.Step) bool { return s.Effect.Wrote() && !s.Effect.Popup }):
		return "the recorded steps that were left save something, and nothing has been saved since", nil
	}
	for _, step := range a.Replay.Left {
		if _, read := result.Outputs[step.As]; step.Action == skill.Read && !read {
			return "the output “" + step.As + "” has not been read", nil
		}
	}
	return "", nil
}
