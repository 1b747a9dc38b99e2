package agent

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"rote/internal/engine/replay"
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
	if evidence != "" || answer != "" {
		a.stood = nil
	}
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
		return toolErrorf("%s. Finish the task or give other evidence, or finish with success false.", objection)
	}
	for _, output := range a.Session.Result().Outputs {
		if output.Text == answer {
			answer = "" // it only repeats what was read
		}
	}
	if answer != "" && !args.Judged {
		if err := a.askAboutAnswer(ctx, answer); err != nil {
			return err
		}
	}
	proven := success{evidence: evidence, answer: answer, judged: args.Judged || answer != ""}
	if !proven.judged { // otherwise there is no skill to have inputs
		if proven.inputs, err = a.askAboutInputs(args.Inputs); err != nil {
			a.stood = &proven
			return err
		}
	}
	a.accept(ctx, proven)
	return nil
}

// success is a claim that the page has borne out.
type success struct {
	evidence, answer string
	judged           bool
	inputs           namedValues
}

func (a *agent) accept(ctx context.Context, proven success) {
	a.Journal.Add(run.RawEvent{Kind: run.EventAction, Name: "finish", Text: say.Textf("The page shows the evidence: “%s”", clip.Runes(a.Masker.Mask(proven.evidence), 300))})
	a.result = &Result{Answer: proven.answer, Judged: proven.judged}
	if !proven.judged {
		a.result.Unlearnable = a.learner.Conclude(ctx, proven.inputs)
	}
}

// acceptUnanswered keeps a proven success if the model fails to answer the question about its inputs, and reports whether it did.
// That question only concerns the skill. A model that gives a reason against its success, or takes another step, has answered it.
func (a *agent) acceptUnanswered(ctx context.Context, err error) bool {
	failure := run.AsFailure(err)
	if a.stood == nil || failure == nil || !slices.Contains([]run.Reason{run.AgentLimit, run.ModelFailed, run.AgentGaveUp}, failure.Reason) {
		return false
	}
	a.accept(ctx, *a.stood)
	return true
}

// askAboutAnswer asks, once, about an answer that may only retell the page or the run, because any answer costs the skill.
func (a *agent) askAboutAnswer(ctx context.Context, answer string) error {
	if a.askedAboutAnswer {
		return nil
	}
	result := a.Session.Result()
	found, err := a.Session.Weigh(ctx, answer)
	if err != nil || !found.Shown && len(result.Outputs) == 0 && len(result.Writes) == 0 {
		return err
	}
	a.askedAboutAnswer = true
	return toolErrorf("the evidence stands, but a run with an answer cannot be replayed. If the answer only retells what you did or read, " +
		"call finish again without it. If an element shows it, read that element and finish without it. If you worked it out yourself, finish with judged true.")
}

// objection says why a claim of success does not stand. It is empty if the claim does.
func (a *agent) objection(ctx context.Context, evidence, answer string) (say.Text, error) {
	if evidence == "" || len(skill.References(evidence)) > 0 {
		return say.Textf("the evidence must be text from the page, without secrets"), nil
	}
	// Finishing leaves a field, which may close the suggestions that hold the evidence, or bring up the confirmation that is it.
	found, err := a.Session.Weigh(ctx, evidence)
	if err == nil {
		err = a.Session.Finish(ctx)
	}
	if err == nil && !found.Shown {
		found, err = a.Session.Weigh(ctx, evidence)
	}
	if failure := run.AsFailure(err); failure != nil && !failure.Reason.EndsRun() {
		return say.Textf("the run cannot end here (%s)", failure.Fact()), nil
	}
	if err != nil {
		return say.Text{}, err
	}
	claim := successClaim{evidence: found, isLabel: a.view.names[evidence], hasAnswer: answer != "", result: a.Session.Result(), replayWrites: a.replayWrites}
	if a.Replay != nil {
		claim.stepsLeft = a.Replay.Left
	}
	return claim.objection(), nil
}

// successClaim is what is known when the model says that the task is done.
type successClaim struct {
	evidence replay.Evidence
	// isLabel is set if the evidence is the name of an element that the model was shown.
	isLabel   bool
	hasAnswer bool
	result    run.Result
	// stepsLeft are those that a replay did not reach, and replayWrites counts the writes that it made.
	stepsLeft    []skill.Step
	replayWrites int
}

func (c successClaim) objection() say.Text {
	switch {
	case !c.evidence.Shown && c.isLabel:
		return say.Textf("that evidence is only an element's label, and not text that the page shows")
	case !c.evidence.Shown:
		return say.Textf("the page does not show that evidence, word for word")
	case c.evidence.Old && !c.onlyRead():
		return say.Textf("the page already showed that evidence before the last step, so it proves nothing")
	case c.result.LastWriteFailed():
		return say.Textf("the site did not accept the last write")
	case c.lacksWrite():
		return say.Textf("the recorded steps that were left save something, and nothing has been saved since")
	}
	for _, step := range c.stepsLeft {
		if _, read := c.result.Outputs[step.As]; step.Action.Has(skill.Outputs) && !read {
			return say.Textf("the output “%s” has not been read", step.As)
		}
	}
	return say.Text{}
}

// onlyRead reports whether the task was to find something out, so that the page need not have changed.
func (c successClaim) onlyRead() bool {
	return !c.evidence.Acted && (c.hasAnswer || len(c.result.Outputs) > 0)
}

func (c successClaim) lacksWrite() bool {
	saves := func(s skill.Step) bool { return s.Effect.Wrote() && !s.Effect.Popup }
	return len(c.result.Writes) == c.replayWrites && slices.ContainsFunc(c.stepsLeft, saves)
}
