// Package replay performs steps on a page. It learns what a new step does, and checks that a learned step does it again.
// It never calls a model.
package replay

import (
	"context"
	"slices"
	"time"

	"rote/internal/engine/browser"
	"rote/internal/engine/contract"
	"rote/internal/engine/evidence"
	"rote/internal/engine/gate"
	"rote/internal/engine/observed"
	"rote/internal/engine/traffic"
	"rote/internal/model/correction"
	"rote/internal/model/run"
	"rote/internal/model/skill"
	"rote/internal/platform/secret"
)

// Journal takes a run's events and its ledger of writes. It is used from several goroutines.
type Journal interface {
	// Add appends an event without waiting for it to be stored.
	Add(run.RawEvent)
	// Enter adds a write to the ledger in the same way, and returns its number. Only a keyed hash of identity is kept.
	Enter(write run.Write, identity string) (number int)
	// Settle gives an entry the site's answer.
	Settle(number int, answered run.Write)
	// Strike marks an entry as no write, until it is settled again.
	Strike(number int)
	// Confirm notes that an entry's step has passed its checks.
	Confirm(number int)
	// Mark keeps a checkpoint after the entries so far, with the browser's state unless that is nil.
	Mark(point run.Checkpoint, confirmed bool, state []byte)
	// Commit returns once every event and entry so far is stored.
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
	// Earlier is what the call's earlier runs have written, and State is the browser's as the last of them left it.
	Earlier gate.Earlier
	State   []byte
	// Masker learns of each secret that the session types.
	Masker *secret.Masker
	// Digest returns a keyed hash, which stands in a contract for a value that must not be stored.
	Digest func(string) string
	// Corrections returns those that may match on the host. It is called only when one is needed.
	Corrections func(context.Context) []correction.Correction
	// Rehearse stops the run before its first write.
	Rehearse bool
	// Consent, if set, is asked before each step that writes. An error stops the step.
	Consent func(context.Context, Proposal) error
	// Ask returns what a person types for {{ask:name}}.
	Ask func(ctx context.Context, name string) (string, error)
}

// Session is one run's work on one page. It takes each step through its parts, which do not know of it.
// Its methods return a *run.Failure when the page is not as a step needs it.
type Session struct {
	page    *browser.Page
	binding binding
	blanker *skill.Blanker
	log     eventLog
	sorter  *traffic.Sorter
	history history
	onward  onward
	marker  marker
	omitter omitter

	secrets     *secrets
	corrections *corrections
	gatekeeper  *gatekeeper
	waiter      *waiter
	signIn      *signIn
	locator     *locator
	fields      *fields
	ledger      *ledger
	subjects    *subjects
	trail       *trail
	student     *student
	actor       *actor
	reader      *reader
	verifier    *verifier
	leaver      *leaver
	performers  performers
	pageState   pageState
}

// New begins a session on a page. ctx bounds the session's work in the page's hooks.
func New(ctx context.Context, page *browser.Page, options Options) *Session {
	blanker := skill.NewBlanker(options.Task.Slots).Hiding(options.Secrets, options.Masker)
	log := eventLog{Journal: options.Journal, values: &skill.Values{}, masker: options.Masker}
	log.entries = &entries{journal: options.Journal, numbers: map[observed.Moment]int{}}
	s := &Session{page: page, blanker: blanker, log: log, secrets: newSecrets(options)}
	s.onward, s.marker = onward{session: s, state: options.State}, marker{session: s}
	values := s.secrets.values
	scene := contract.Scene{Files: options.Files, Digest: options.Digest, Now: time.Now()}
	s.gatekeeper = &gatekeeper{gate: gate.Gate{Consent: options.consent(), Earlier: options.Earlier}, ask: options.Consent, secrets: s.secrets, monitor: page.Monitor, log: log}
	s.trail = &trail{page: page, gatekeeper: s.gatekeeper, scene: scene, thorough: !options.Rehearse}
	s.sorter = traffic.NewSorter(s.trail)
	judge := &evidence.Judge{Blanker: blanker, Sorter: s.sorter, Memory: evidence.NewMemory(), SignedIn: options.SignedIn, StepTimeout: options.StepTimeout}

	s.corrections = &corrections{source: options.Corrections, values: log.values, log: log, checkInputs: s.checkInputs}
	s.waiter = &waiter{page: page, stepTimeout: options.StepTimeout, sorter: s.sorter, corrections: s.corrections}
	s.signIn = &signIn{screen: page.Screen, saved: options.SignedIn, waiter: s.waiter}
	s.fields = &fields{finder: page.Finder, values: values}
	s.ledger = &ledger{monitor: page.Monitor, sorter: s.sorter, gatekeeper: s.gatekeeper, trail: s.trail, log: log, wroteEarlier: len(options.Earlier.Landed) > 0, accounted: map[observed.Moment]bool{}}
	s.student = &student{page: page, binding: &s.binding, trail: s.trail, sorter: s.sorter, judge: judge, gatekeeper: s.gatekeeper, ledger: s.ledger, loads: map[string]*observed.Holdings{}}
	s.locator = &locator{
		finder: page.Finder, tabs: page.Tabs, values: values, blanker: blanker, log: log,
		waiter: s.waiter, signIn: s.signIn, corrections: s.corrections, gatekeeper: s.gatekeeper,
	}
	s.actor = &actor{
		page: page, values: values, blanker: blanker, files: options.Files, log: log, trail: s.trail,
		waiter: s.waiter, locator: s.locator, fields: s.fields, secrets: s.secrets, gatekeeper: s.gatekeeper, ledger: s.ledger,
		popups: &popups{pointer: page.Pointer, gatekeeper: s.gatekeeper, ledger: s.ledger, log: log},
	}
	s.reader = &reader{
		page: page, values: values, judge: judge, log: log, history: &s.history,
		gatekeeper: s.gatekeeper, pageGuard: &pageGuard{gatekeeper: s.gatekeeper, monitor: page.Monitor},
		waiter: s.waiter, locator: s.locator, signIn: s.signIn, ledger: s.ledger,
	}
	s.subjects = newSubjects(page, s.waiter, log)
	s.actor.subjects, s.reader.subjects = s.subjects, s.subjects
	twins := &twins{page: page, values: values, waiter: s.waiter}
	s.actor.twins, s.reader.twins = twins, twins
	s.verifier = &verifier{page: page, judge: judge, waiter: s.waiter, fields: s.fields, gatekeeper: s.gatekeeper}
	s.performers = newPerformers(s.actor, s.reader)
	s.leaver = &leaver{
		page: page, values: values, history: &s.history, log: log,
		fields: s.fields, waiter: s.waiter, verifier: s.verifier, gatekeeper: s.gatekeeper, ledger: s.ledger,
	}
	s.pageState = pageState{page: page, values: values, ledger: s.ledger, waiter: s.waiter, digest: options.Digest}
	s.omitter.session = s
	s.actor.omitter, s.actor.options = &s.omitter, optionLearner{session: s}
	s.locator.further = newFurther(s)
	s.locator.interposed = newInterposed(s)
	s.actor.widgets = newWidgets(s)
	s.binding = binding{session: s, begunWith: len(options.Task.Slots)}
	s.binding.set(options.Task)

	hooks := browser.Hooks{Allow: func(r observed.Request) observed.Permit { return s.gatekeeper.allow(ctx, r) }, Answer: s.gatekeeper.answer}
	page.Monitor.SetHooks(s.reader.pageGuard.around(hooks))
	return s
}

func (o Options) consent() gate.Consent {
	switch {
	case o.Rehearse:
		return gate.Rehearsal
	case o.Consent != nil:
		return gate.AskFirst
	}
	return gate.NotNeeded
}

// Page returns the session's page, for looking at it.
func (s *Session) Page() *browser.Page { return s.page }

// Plan says, before Open or GoOn, which steps are to be replayed from which address. taughtStart is the one that they were taught from.
// Steps that Rote has yet to learn in full are watched as closely as in teaching.
func (s *Session) Plan(steps []skill.Step, taughtStart, start string) {
	s.gatekeeper.tell(func(g *gate.Gate) { g.Expect(steps) })
	s.trail.scene.Start, s.trail.scene.OtherStart = s.log.values.FillURL(start), skill.OtherRecord(taughtStart, start)
	s.trail.thorough = s.trail.thorough && slices.ContainsFunc(steps, func(step skill.Step) bool {
		return step.Effect == nil || step.Effect.Edition < skill.Edition || len(step.Corrected)+len(step.Lent) > 0
	})
}

// Open goes to the address where the run starts, which may be a template. With learn, it also waits for the page to settle.
func (s *Session) Open(ctx context.Context, address string, learn bool) error {
	s.subjects.opened(s.Template(s.log.values.FillURL(address)))
	a := s.attempt(-1, skill.Step{Action: skill.Navigate, URL: address}, nil)
	if !learn && !s.trail.thorough {
		a.Learned = &skill.Effect{}
	}
	s.student.opening, s.trail.scene.Start = a, s.log.values.FillURL(address)
	return s.perform(ctx, a)
}

// Template blanks an address that the run was given, when nothing had been read.
func (s *Session) Template(address string) string {
	return s.blanker.For(s.binding.after(s.Task(), nil)).URL(address)
}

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
		a := s.attempt(i, step, templates[i+1:])
		a.located.describe = true
		if err := s.binding.perform(ctx, a); err != nil {
			return err
		}
	}
	if err := s.Finish(ctx); err != nil {
		return err
	}
	return s.history.checkDidSomething()
}

// Do performs one step on an element of an outline, or on none, and learns from it. It returns what the step did, in words.
func (s *Session) Do(ctx context.Context, step skill.Step, el *browser.Element) ([]string, error) {
	if err := (revealer{s}).reveal(ctx, el); err != nil {
		return nil, err
	}
	a := s.attempt(len(s.history.taken), s.blanker.Step(step), nil)
	a.located = located{describe: true, pointed: el}
	if err := s.preflight([]skill.Step{a.Template}); err != nil {
		return nil, err
	}
	err := s.binding.perform(ctx, a)
	return a.outcome.report, err
}

// Resume replays the steps that are not done.
func (s *Session) Resume(ctx context.Context, steps []skill.Step) (err error) {
	for err == nil && len(s.history.taken) < len(steps) {
		err = s.Next(ctx, steps)
	}
	if err != nil {
		return err
	}
	return s.Finish(ctx)
}

// Begin makes the checks that come before a replay's first step.
func (s *Session) Begin(ctx context.Context, steps []skill.Step) error {
	s.history.taken, s.fields.entered = nil, nil
	if err := s.preflight(steps); err != nil {
		return err
	}
	return s.signIn.check(ctx, steps)
}

// Next replays the first of the steps that is not done. One that has no effect yet learns one.
// A correction may change what the later ones expect, so steps must be the caller's own copy.
func (s *Session) Next(ctx context.Context, steps []skill.Step) error {
	i := len(s.history.taken)
	a := s.attempt(i, steps[i], steps[i+1:])
	if s.omitter.passOver(a, steps) {
		return nil
	}
	a.Learned, a.fixes.replayed = steps[i].Effect, true
	s.corrections.take(ctx, a)
	s.omitter.adapt(a)
	// A write after a corrected step may have changed with it.
	outdated := a.Learned != nil && (a.Learned.Edition < skill.Edition || a.Learned.Wrote() && s.corrections.revised)
	a.fixes.relearns = a.fixes.relearns || outdated && s.trail.thorough
	if a.fixes.borrowed {
		s.gatekeeper.tell((*gate.Gate).Borrowed)
	}
	return s.omitter.explain(s.orFillAgain(ctx, a, s.binding.perform(ctx, a)))
}
