package agent

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/model/skill"
	"rote/internal/platform/clip"
)

const (
	// maxRefusals is how many claims of success may be turned down before the run fails.
	maxRefusals = 3
	maxAnswer   = 10_000
)

var wholeLine = regexp.MustCompile(`^(?:\[e\d+\] \w+|status|alert|heading|text) ("(?:[^"\\]|\\.)+")`)

// quotedText returns the page's own words from evidence that was copied as a whole line of the outline.
func quotedText(evidence string) string {
	evidence = strings.TrimSpace(evidence)
	if match := wholeLine.FindStringSubmatch(evidence); match != nil && (match[0] == evidence || evidence[0] == '[') {
		if text, err := strconv.Unquote(match[1]); err == nil {
			return text
		}
	}
	return evidence
}

// finish accepts a success only if the page bears it out.
func (a *agent) finish(ctx context.Context, args arguments) error {
	evidence, answer := quotedText(string(args.Evidence)), clip.Runes(strings.TrimSpace(string(args.Answer)), maxAnswer)
	if !args.Success {
		return run.Fail(run.AgentGaveUp, "The agent could not do the task: %s", clip.Runes(a.Masker.Mask(cmp.Or(evidence, answer, "it gave no reason.")), 500))
	}
	objection, err := a.objection(ctx, evidence, answer)
	if err != nil {
		return err
	}
	if !objection.IsEmpty() {
		a.Journal.Add(run.RawEvent{Kind: run.EventMiss, Name: string(run.NoEvidence), Text: say.Textf("The model claimed success, but %s.", objection)})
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
	if answer != "" && !args.Judged {
		if err := a.queryAnswer(ctx, answer); err != nil {
			return err
		}
	}
	a.Journal.Add(run.RawEvent{Kind: run.EventAction, Name: "finish", Text: say.Textf("The page shows the evidence: “%s”", clip.Runes(a.Masker.Mask(evidence), 300))})
	a.result = &Result{Answer: answer, Judged: args.Judged || answer != ""}
	return nil
}

// queryAnswer asks, once, about an answer that may only retell the page or the run, because any answer costs the skill.
func (a *agent) queryAnswer(ctx context.Context, answer string) error {
	if a.queried {
		return nil
	}
	result := a.Session.Result()
	weighed, err := a.Session.Weigh(ctx, answer)
	if err != nil || !weighed.Shown && len(result.Outputs) == 0 && len(result.Writes) == 0 {
		return err
	}
	a.queried = true
	return mistaken("the evidence stands, but a run with an answer cannot be replayed. If the answer only retells what you did or read, " +
		"call finish again without it. If an element shows it, read that element and finish without it. If you worked it out yourself, finish with judged true.")
}

// objection says why a claim of success does not stand. It is empty if the claim does.
func (a *agent) objection(ctx context.Context, evidence, answer string) (say.Text, error) {
	if evidence == "" || len(skill.References(evidence)) > 0 {
		return say.Textf("the evidence must be text from the page, without secrets"), nil
	}
	weighed, err := a.Session.Weigh(ctx, evidence)
	result := a.Session.Result()
	onlyRead := !weighed.Acted && (answer != "" || len(result.Outputs) > 0)
	switch writes := result.Writes; {
	case err != nil:
		return say.Text{}, err
	case !weighed.Shown:
		if a.view.names[evidence] {
			return say.Textf("that evidence is only an element's label, and not text that the page shows"), nil
		}
		return say.Textf("the page does not show that evidence, word for word"), nil
	case weighed.Old && !onlyRead:
		return say.Textf("the page already showed that evidence before the last step, so it proves nothing"), nil
	case result.LastWriteFailed():
		return say.Textf("the site did not accept the last write"), nil
	case a.Replay == nil:
		return say.Text{}, nil
	case len(writes) == a.inherited && slices.ContainsFunc(a.Replay.Left, func(s skill.Step) bool { return s.Effect.Wrote() && !s.Effect.Popup }):
		return say.Textf("the recorded steps that were left save something, and nothing has been saved since"), nil
	}
	for _, step := range a.Replay.Left {
		if _, read := result.Outputs[step.As]; step.Action == skill.Read && !read {
			return say.Textf("the output “%s” has not been read", step.As), nil
		}
	}
	return say.Text{}, nil
}
