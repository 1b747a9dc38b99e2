package agent

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"time"

	"rote/internal/engine/browser"
	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/model/skill"
	"rote/internal/platform/clip"
	"rote/internal/platform/fault"
	"rote/internal/platform/llm"
)

// maxLookWait is the longest that a plain look waits for the page to change.
const maxLookWait = time.Second

// toolError is a call that failed in a way that the model can mend.
type toolError string

func (e toolError) Error() string { return string(e) }

func toolErrorf(format string, args ...any) error { return toolError(fmt.Sprintf(format, args...)) }

// arguments has those of every tool.
type arguments struct {
	Ref, To, URL, Key, Direction, Text, As, File, Dialog, Button string
	Value                                                        looseText
	Checked                                                      *bool
	Amount, From, Count                                          float64
	Find, Search, ID, Reason                                     string
	All, Links, Optional, Success, Judged                        bool
	Inputs                                                       namedValues
	Evidence, Answer                                             looseText
}

// looseText also takes a number, which models often send for a numeric field.
type looseText string

func (t *looseText) UnmarshalJSON(data []byte) error {
	var number json.Number
	if json.Unmarshal(data, (*string)(t)) == nil {
		return nil
	}
	err := json.Unmarshal(data, &number)
	*t = looseText(number)
	return err
}

// call runs one tool and returns what to tell the model.
func (a *agent) call(ctx context.Context, call llm.ToolCall) (string, error) {
	var args arguments
	if err := json.Unmarshal([]byte(call.Arguments), &args); err != nil {
		return "", toolErrorf("the arguments do not fit the tool's schema.")
	}
	switch call.Name {
	case "finish":
		return "", a.finish(ctx, args)
	case "name_inputs":
		return a.nameInputs(ctx, args.Inputs)
	case "look":
		a.view.from, a.view.find = int(args.From), args.Find
		if args.From == 0 && args.Find == "" {
			return "The page is below.", a.Session.Page().Pause(ctx, maxLookWait)
		}
		return "The page is below.", nil
	case "list_skills":
		return a.listSkills(ctx, args.Search)
	case "run_skill":
		return a.runSkill(ctx, call.Arguments)
	case "deprecate_skill":
		return a.deprecate(ctx, args)
	}
	if !isTool(call.Name) {
		return "", toolErrorf("there is no tool named %q.", clip.Runes(call.Name, 40))
	}
	return a.step(ctx, stepOf(skill.Action(call.Name), args, a.Session.Page().URL()))
}

func isTool(name string) bool {
	return slices.ContainsFunc(tools(), func(tool llm.Tool) bool { return tool.Name == name })
}

// toolWords names a tool that the model chose. A name that it made up is its own word.
func toolWords(name string) say.Text {
	if isTool(name) {
		return say.Textf("%s", say.Own(name))
	}
	return say.Quote(clip.Runes(name, 40))
}

// stepOf returns the step that a call of an action's tool asks for, on the page at the given address.
func stepOf(action skill.Action, args arguments, pageURL string) skill.Step {
	step := skill.Step{
		Action: action, Value: string(args.Value), Checked: args.Checked, Key: args.Key, Direction: args.Direction, Amount: int(args.Amount),
		Text: args.Text, As: args.As, File: args.File, Dialog: args.Dialog, Optional: args.Optional,
	}
	if ref := strings.Trim(args.Ref, "[] "); ref != "" && action.Has(skill.NeedsTarget|skill.MayHaveTarget) {
		step.Target = &skill.Target{Ref: ref}
	}
	if ref := strings.Trim(args.To, "[] "); ref != "" && action.Has(skill.Drops) {
		step.To = &skill.Target{Ref: ref}
	}
	if action.Has(skill.TakesAddress) {
		step.URL = absolute(args.URL, pageURL)
	}
	if action.Has(skill.Clicks) {
		step.Count, step.Button = int(args.Count), args.Button
	}
	if action.Has(skill.Outputs) {
		step.All, step.Links = args.All, args.Links
	}
	return step
}

// checkStep refuses a step that is incomplete or leaves the run's hosts, in the terms of the model's tools.
func checkStep(step skill.Step, hosts []string) error {
	if step.Target == nil && step.Action.Has(skill.NeedsTarget) {
		return toolErrorf("ref is missing.")
	}
	if step.To == nil && step.Action.Has(skill.Drops) {
		return toolErrorf("to is missing.")
	}
	if err := step.Validate(); err != nil {
		return toolErrorf("%s.", err)
	}
	if host := skill.HostOf(step.URL); step.Action.Has(skill.TakesAddress) && !slices.Contains(hosts, host) {
		return toolErrorf("this run may not visit %s.", host)
	}
	return nil
}

// element returns what a target points at, which is nil for no target.
func (a *agent) element(target *skill.Target) (*browser.Element, error) {
	if target == nil {
		return nil, nil
	}
	el := a.view.refs.Element(target.Ref)
	if el == nil {
		return nil, toolErrorf("the page has no element %q. Use a ref from the page below.", clip.Runes(target.Ref, 40))
	}
	return el, nil
}

// destination describes where a drag is to end.
func (a *agent) destination(ctx context.Context, step skill.Step, dragged *browser.Element) (*skill.Target, error) {
	el, err := a.element(step.To)
	if el == nil {
		return nil, err
	}
	to, err := a.Session.Destination(ctx, dragged, el)
	if refusal, refused := errors.AsType[*fault.Error](err); refused {
		return nil, toolError(refusal.Error())
	}
	return to, err
}

func (a *agent) step(ctx context.Context, step skill.Step) (string, error) {
	el, err := a.element(step.Target)
	if err = cmp.Or(err, checkStep(step, a.Hosts)); err != nil {
		return "", err
	}
	if step.To, err = a.destination(ctx, step, el); err != nil {
		return "", err
	}
	if err := a.checkSecrets(ctx, step, el); err != nil {
		return "", err
	}
	reviewed, chosen, err := a.Review(ctx, step, el)
	if reviewed == nil {
		return "", cmp.Or(err, toolErrorf("the person who coaches this run skipped that step. Go on without it, or find another way."))
	}
	report, err := a.learner.Do(ctx, *reviewed, chosen)
	for i := range report {
		report[i] = a.safeText(report[i])
	}
	if err != nil {
		return "", a.mendable(err, report)
	}
	if host := skill.HostOf(a.Session.Page().URL()); host != a.host {
		a.host = host
		if a.Yield != nil && !a.Session.Changed() && a.Yield(ctx, host) {
			return "", ErrYielded
		}
	}
	// Refs mean nothing once their page is gone, so the result says what the step was.
	steps := a.Session.Steps()
	return strings.Join(append([]string{"Done: " + a.safeText(a.Session.Words(steps[len(steps)-1]))}, report...), "; "), nil
}

// mendable turns a step's failure into a tool's, with what the step did, unless it ends the run.
func (a *agent) mendable(err error, report []string) error {
	if refusal, refused := errors.AsType[*fault.Error](err); refused {
		return toolErrorf("%s.", refusal)
	}
	failure := run.AsFailure(err)
	if failure == nil || failure.Reason.EndsRun() {
		return err
	}
	return toolError(strings.Join(append([]string{closingTag.Replace(clip.Runes(a.Masker.Mask(failure.Cause()), 1000))}, report...), "; "))
}

func absolute(address, pageURL string) string {
	if here, err := url.Parse(skill.CleanURL(pageURL)); err == nil && strings.HasPrefix(address, "/") && !strings.HasPrefix(address, "//") {
		return here.Scheme + "://" + here.Host + address
	}
	return address
}

// checkSecrets keeps a page from talking the agent into giving a secret away.
// A secret that the task does not name may only be typed into a form that signs in.
func (a *agent) checkSecrets(ctx context.Context, step skill.Step, el *browser.Element) error {
	for _, reference := range step.References() {
		if strings.Contains(a.Task, reference.String()) {
			continue
		}
		if step.Action.Has(skill.Types) {
			status, err := el.Inspect(ctx)
			if err != nil {
				return err
			}
			if status.Gone || status.SignsIn || reference.OneTime && status.SingleLine {
				continue
			}
		}
		return toolErrorf("the task does not name %s, so it can only be typed into a sign-in form.", reference)
	}
	return nil
}
