// Package replay performs steps on a page. It learns what a new step does, and checks that a learned step does it again.
// It never calls a model.
package replay

import (
	"context"
	"slices"
	"sync"
	"time"

	"rote/internal/engine/browser"
	"rote/internal/engine/observed"
	"rote/internal/model/correction"
	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/model/skill"
	"rote/internal/platform/secret"
)

// Journal takes a run's events. It is used from several goroutines.
type Journal interface {
	// Add appends an event without waiting for it to be stored.
	Add(run.RawEvent)
	// Commit returns once every event so far is stored.
	Commit(context.Context) error
}

// Options are what a session knows of its run.
type Options struct {
	Task skill.Task
	// Secrets are the named secrets, which may be typed on SecretHosts only.
	Secrets     map[string]string
	SecretHosts []string
	Files       map[string][]byte
	StepTimeout time.Duration
	// SignedIn is set if the page starts from a saved sign-in.
	SignedIn bool
	Journal  Journal
	// Masker learns of each secret that the session types.
	Masker *secret.Masker
	// Corrections returns those that may match on the host. It is called only when one is needed.
	Corrections func(context.Context) []correction.Correction
	// Rehearse stops the run before its first write.
	Rehearse bool
	// Consent, if set, is asked before each step that writes. An error stops the step.
	Consent func(context.Context, Proposal) error
	// Ask returns what a person types for {{ask:name}}.
	Ask func(ctx context.Context, name string) (string, error)
}

// Session is one run's work on one page. Its methods return a *run.Failure when the page is not as a step needs it.
type Session struct {
	page    *browser.Page
	options Options
	blanker *skill.Blanker
	values  skill.Values

	taken []*taken
	// entered are the fields that were filled since the last write.
	entered   []*entry
	outputs   map[string]run.Output
	writes    []departure
	downloads []run.File
	heals     []say.Text
	applied   []Applied
	// earlier are the writes that the site refused before a second try.
	earlier []run.Write
	// revised is set if a heal or a correction changed a step.
	revised bool
	// background has the signatures of the requests that the page sends by itself.
	background map[string]bool
	// asides are the requests that came with any step of the skill without being its work.
	asides []skill.Write
	// strayWrite is set if a step wrote after it had been given up, so that the steps taken are not the whole task.
	strayWrite bool
	// unsure is set if a step may have written although no write was seen.
	unsure bool
	// latest is the last step that sent input.
	latest *attempt
	// observed is how far the page's activity has been accounted for.
	observed observed.Moment
	// baseline is the page's text before the last productive step, and acted is set once there has been one.
	baseline []observed.Text
	acted    bool

	// mu guards what the page's hooks read.
	mu      sync.Mutex
	gate    gate
	answers map[string]string
}

// taken is a step that was done, as a template with its effect.
type taken struct {
	step skill.Step
	// from and to are the tab's address before and after it.
	from, to string
	// doubted is set if the site accepted its write and then seemed to refuse it.
	doubted bool
	// inert is set if it did nothing at all to the page.
	inert bool
	// positional is as in attempt.
	positional say.Text
}

// New begins a session on a page. ctx bounds the session's work in the page's hooks.
func New(ctx context.Context, page *browser.Page, options Options) *Session {
	s := &Session{
		page: page, options: options, outputs: map[string]run.Output{}, background: map[string]bool{}, answers: map[string]string{},
		blanker: skill.NewBlanker(options.Task.Slots).Hiding(options.Secrets, options.Masker),
	}
	s.values = skill.Values{Slots: options.Task.Slots, Secret: s.secretValue}
	page.Monitor.SetHooks(browser.Hooks{Allow: func(r observed.Request) bool { return s.allow(ctx, r) }, Answer: s.answer})
	return s
}

// Page returns the session's page, for looking at it.
func (s *Session) Page() *browser.Page { return s.page }

// Open goes to the address where the run starts, which may be a template. With learn, it also waits for the page to settle.
func (s *Session) Open(ctx context.Context, address string, learn bool) error {
	a := &attempt{index: -1, step: skill.Step{Action: skill.Navigate, URL: address}}
	if !learn {
		a.learned = &skill.Effect{}
	}
	return s.perform(ctx, a)
}

// Template blanks an address that the run was given.
func (s *Session) Template(address string) string { return s.blanker.URL(address) }

// Demonstrate performs the steps of a demonstration and learns from them.
func (s *Session) Demonstrate(ctx context.Context, steps []skill.Step) error {
	templates := make([]skill.Step, len(steps))
	for i, step := range steps {
		templates[i] = s.blanker.Step(step)
	}
	if err := s.preflight(templates); err != nil {
		return err
	}
	for i, step := range templates {
		if err := s.perform(ctx, &attempt{index: i, step: step, rest: templates[i+1:], describe: true}); err != nil {
			return err
		}
	}
	return nil
}

// Do performs one step on an element of an outline, or on none, and learns from it. It returns what the step did, in words.
func (s *Session) Do(ctx context.Context, step skill.Step, el *browser.Element) ([]string, error) {
	a := &attempt{index: len(s.taken), step: s.blanker.Step(step), describe: true, pointed: el}
	if err := s.preflight([]skill.Step{a.step}); err != nil {
		return nil, err
	}
	err := s.perform(ctx, a)
	return a.report, err
}

// Replay performs a skill's steps and checks each.
func (s *Session) Replay(ctx context.Context, steps []skill.Step) error {
	if err := s.Begin(ctx, steps); err != nil {
		return err
	}
	return s.Resume(ctx, steps)
}

// Resume replays the steps that are not done.
func (s *Session) Resume(ctx context.Context, steps []skill.Step) (err error) {
	for err == nil && len(s.taken) < len(steps) {
		err = s.Next(ctx, steps)
	}
	return err
}

// Begin makes the checks that come before a replay's first step.
func (s *Session) Begin(ctx context.Context, steps []skill.Step) error {
	s.taken, s.entered = nil, nil
	if err := s.preflight(steps); err != nil {
		return err
	}
	for _, step := range steps {
		if step.Effect != nil {
			s.asides = append(s.asides, slices.DeleteFunc(slices.Clone(step.Effect.Writes), func(w skill.Write) bool { return !w.Incidental })...)
		}
	}
	return s.checkSignedIn(ctx, steps)
}

// Next replays the first of the steps that is not done. One that has no effect yet learns one.
// A correction may change what the later ones expect, so steps must be the caller's own copy.
func (s *Session) Next(ctx context.Context, steps []skill.Step) error {
	i := len(s.taken)
	a := &attempt{index: i, step: steps[i], rest: steps[i+1:], learned: steps[i].Effect, replayed: true}
	s.takeCorrections(ctx, a)
	return s.perform(ctx, a)
}

// Steps returns the steps done so far, as templates with their effects.
func (s *Session) Steps() []skill.Step { return stepsOf(s.taken) }

func stepsOf(all []*taken) []skill.Step {
	steps := make([]skill.Step, len(all))
	for i, t := range all {
		steps[i] = t.step
	}
	return steps
}

// Words is StepText as people read it.
func (s *Session) Words(step skill.Step) string { return s.StepText(step).String() }

// StepText says what a template does with this run's values. Named secrets stay as references.
func (s *Session) StepText(step skill.Step) say.Text {
	if step.Target != nil { // which page it was goes without saying
		target := *step.Target
		target.Within = slices.DeleteFunc(slices.Clone(target.Within), func(scope skill.Scope) bool { return scope.Kind == skill.OnPage })
		step.Target = &target
	}
	return s.shown().FillStep(step).Words().Masked(s.options.Masker.Mask)
}

func (s *Session) shown() skill.Values { return skill.Values{Slots: s.options.Task.Slots} }

// Revised reports whether a heal or a correction changed the steps.
func (s *Session) Revised() bool { return s.revised }

// Unlearnable completes "No skill was made, because …". It is empty if the steps may become one.
func (s *Session) Unlearnable() say.Text {
	if s.strayWrite {
		return say.Textf("a step wrote after it had been given up")
	}
	kept := s.taken
	if s.guided() { // detours are not learned, so they are no obstacle
		kept = s.route()
	}
	for _, t := range kept {
		if !t.positional.IsEmpty() {
			return t.positional
		}
	}
	return say.Text{}
}

// Downloads returns the files that the steps downloaded.
func (s *Session) Downloads() []run.File { return s.downloads }

// Result returns what the session read, wrote and healed, with secrets masked.
func (s *Session) Result() run.Result {
	mask := s.options.Masker.Mask
	result := run.Result{Outputs: map[string]run.Output{}, Writes: slices.Concat(s.earlier, s.sentWrites()), Unsure: s.unsure}
	for _, applied := range s.applied {
		result.Corrections = append(result.Corrections, applied.ID)
	}
	for name, output := range s.outputs {
		result.Outputs[name] = output.Masked(mask)
	}
	for _, heal := range s.heals {
		result.AddHeal(heal.Masked(mask))
	}
	return result
}

// Screenshot returns the tab as a JPEG with secrets covered.
func (s *Session) Screenshot(ctx context.Context) ([]byte, error) {
	return s.page.Screen.Screenshot(ctx, s.options.Masker)
}
