package coach

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"rote/internal/engine/browser"
	"rote/internal/engine/replay"
	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/model/skill"
	"rote/internal/platform/secret"
)

// sitting is a coach with a made-up page, at which a person makes a list of moves and then goes away.
type sitting struct {
	*Coach

	moves []run.Move
	// wentAway is set once the run has waited with no move left.
	wentAway bool
	// scenes are those that the person was shown.
	scenes []run.Scene
	// did lists what reached the session, the page and the packs.
	did []string

	done   []skill.Step
	result run.Result
	// failures are what the next steps fail with.
	failures []*run.Failure
	crooked  say.Text
	elements map[string]*browser.Element
}

// usages are the page's elements, by their refs.
var usages = map[string]browser.Usage{
	"save":     {Name: "Save", Text: "Save"},
	"send":     {Name: "Send", Text: "Send"},
	"city":     {Name: "City", Kind: browser.TypedInto},
	"password": {Name: "Password", Kind: browser.TypedInto, Concealed: true},
	"size":     {Name: "Size", Kind: browser.ChosenFrom, Options: []string{"S", "L"}},
	"photo":    {Name: "Photo", Kind: browser.GivenAFile},
	"rush":     {Name: "Rush", Kind: browser.Toggled},
}

var errNobodyCame = run.Fail(run.NoCoach, "Nobody came.")

func sit(moves ...run.Move) *sitting {
	s := &sitting{moves: moves, elements: map[string]*browser.Element{}}
	for ref := range usages {
		s.elements[ref] = &browser.Element{}
	}
	s.Coach = New(Options{
		Task: skill.Task{Slots: []string{"bolt"}}, Files: []string{"photo.png"}, Moves: s, Journal: silentJournal{}, Masker: &secret.Masker{},
		Capture: func(_ context.Context, made Made) string {
			s.log("capture %s", made.Fix.Type)
			return "id"
		},
		Draft: func(steps []skill.Step) (skill.Draft, error) {
			return skill.Distil(skill.Task{}, skill.Script{Steps: steps})
		},
	})
	s.session, s.page = fakeSession{sitting: s}, fakePage{s}
	return s
}

func (s *sitting) log(format string, args ...any) {
	s.did = append(s.did, fmt.Sprintf(format, args...))
}

// Await refuses a move that is not open, as the runner does, and then takes the next.
func (s *sitting) Await(ctx context.Context, draw func(context.Context) (run.Scene, []byte)) (run.Move, string, error) {
	scene, _ := draw(ctx)
	s.scenes = append(s.scenes, scene)
	for len(s.moves) > 0 {
		move := s.moves[0]
		if s.moves = s.moves[1:]; move.Check(scene) == nil {
			return move, "ann", nil
		}
		s.log("refuse %s", move.Kind)
	}
	s.wentAway = true
	return run.Move{}, "", errNobodyCame
}

func (s *sitting) lastScene() run.Scene { return s.scenes[len(s.scenes)-1] }

// outcome is what was done and how it ended, in one line. A run that nobody ended is still waiting.
func (s *sitting) outcome(err error) string {
	end := "done"
	switch failure := run.AsFailure(err); {
	case s.wentAway:
		end = "waits for " + string(s.lastScene().Need)
		if entry := s.lastScene().Entry; entry != nil {
			end += " with " + string(entry.Kind)
		}
		if s.lastScene().Problem != "" {
			end += ", warned"
		}
	case failure != nil:
		end = string(failure.Reason)
	case err != nil:
		end = err.Error()
	}
	return strings.Join(append(s.did, end), "; ")
}

func (s *sitting) refOf(el *browser.Element) string {
	for ref, known := range s.elements {
		if known == el {
			return ref
		}
	}
	return ""
}

func (s *sitting) describe(el *browser.Element) *skill.Target {
	return &skill.Target{Role: "button", Name: usages[s.refOf(el)].Name}
}

// brief is a step's action, target and values.
func brief(step skill.Step) string {
	words := []string{string(step.Action)}
	for _, target := range []*skill.Target{step.Target, step.To} {
		if target != nil {
			words = append(words, target.Name)
		}
	}
	words = append(words, step.Value, step.URL, step.Key, step.File, step.Text, step.As, step.Dialog, step.Button)
	if step.Optional {
		words = append(words, "optional")
	}
	return strings.Join(strings.Fields(strings.Join(words, " ")), " ")
}

// perform does a step, unless it is to fail. A click on Save or Send writes.
func (s *sitting) perform(step skill.Step) error {
	s.log("%s", brief(step))
	if len(s.failures) > 0 {
		failure := s.failures[0]
		s.failures = s.failures[1:]
		return failure
	}
	step.Effect = &skill.Effect{Changes: true, Loads: []skill.Path{{}}}
	if step.Action == skill.Click && slices.Contains([]string{"Save", "Send"}, step.Target.Name) {
		step.Effect.Writes = []skill.Write{{Method: "POST"}}
		s.wrote(200)
	}
	s.done = append(s.done, step)
	return nil
}

func (s *sitting) wrote(status int) {
	s.result.Writes = append(s.result.Writes, run.Write{Step: len(s.done), Method: "POST", URL: "https://shop.test/save", Status: status})
}

type silentJournal struct{ replay.Journal }

func (silentJournal) Add(run.RawEvent) {}

type fakeSession struct{ sitting *sitting }

func (f fakeSession) Task() skill.Task                { return f.sitting.options.Task }
func (f fakeSession) Steps() []skill.Step             { return f.sitting.done }
func (f fakeSession) Route() []skill.Step             { return f.sitting.done }
func (f fakeSession) Result() run.Result              { return f.sitting.result }
func (f fakeSession) Crooked() say.Text               { return f.sitting.crooked }
func (fakeSession) Doubted() bool                     { return false }
func (fakeSession) Unlearnable() say.Text             { return say.Text{} }
func (fakeSession) Words(step skill.Step) string      { return brief(step) }
func (fakeSession) StepText(step skill.Step) say.Text { return step.Words() }
func (fakeSession) Lead()                             {}
func (fakeSession) Finish(context.Context) error      { return nil }
func (fakeSession) SecretNames() []string             { return []string{"known"} }
func (fakeSession) MayName(name, _ string) bool       { return name != "known" }
func (f fakeSession) AddSecret(name, _ string)        { f.sitting.log("keep %s", name) }
func (f fakeSession) Answer(name, _ string)           { f.sitting.log("answer %s", name) }

func (fakeSession) Screenshot(context.Context) ([]byte, error)             { return nil, nil }
func (fakeSession) BoxOf(context.Context, *browser.Element, bool) *run.Box { return nil }

func (f fakeSession) Shown(led bool) (shown []replay.Shown) {
	for i, step := range f.sitting.done {
		shown = append(shown, replay.Shown{Step: step, Removable: led && f.Removable()[i]})
	}
	return shown
}

func (f fakeSession) Removable() (may []bool) {
	for _, step := range f.sitting.done {
		may = append(may, !step.Effect.Wrote())
	}
	return may
}

func (f fakeSession) Forget(place int) bool {
	if place < 0 || place >= len(f.sitting.done) || !f.Removable()[place] {
		return false
	}
	f.sitting.log("forget %d", place)
	f.sitting.done = slices.Delete(f.sitting.done, place, place+1)
	return true
}

func (f fakeSession) Do(_ context.Context, step skill.Step, el *browser.Element) ([]string, error) {
	if el != nil {
		step.Target = f.sitting.describe(el)
	}
	return nil, f.sitting.perform(step)
}

func (f fakeSession) Next(_ context.Context, steps []skill.Step) error {
	return f.sitting.perform(steps[len(f.sitting.done)])
}

func (fakeSession) Vouch(context.Context, []skill.Step) {}

func (f fakeSession) Skip(step skill.Step) {
	f.sitting.log("skip %s", brief(step))
	f.sitting.done = append(f.sitting.done, step)
}

func (f fakeSession) Locate(_ context.Context, step skill.Step) *browser.Element {
	return f.sitting.elements[strings.ToLower(step.Target.Name)]
}

func (fakeSession) Draft(_ context.Context, step skill.Step, _ *browser.Element) (skill.Step, error) {
	return step, nil
}

func (f fakeSession) Retarget(_ context.Context, step skill.Step, el *browser.Element) (skill.Step, *browser.Element, error) {
	step.Target = f.sitting.describe(el)
	return step, el, nil
}

func (f fakeSession) Destination(_ context.Context, _, onto *browser.Element) (*skill.Target, error) {
	return f.sitting.describe(onto), nil
}

type fakePage struct{ sitting *sitting }

func (fakePage) URL() string                                      { return "https://shop.test/" }
func (fakePage) Outline(context.Context) (browser.Outline, error) { return browser.Outline{}, nil }
func (p fakePage) Ref(el *browser.Element) string                 { return p.sitting.refOf(el) }
func (p fakePage) Element(ref string) *browser.Element            { return p.sitting.elements[ref] }

func (p fakePage) Scroll(_ context.Context, down int) error {
	p.sitting.log("look %d down", down)
	return nil
}

func (p fakePage) ElementAt(context.Context, float64, float64) (*browser.Element, error) {
	return p.sitting.elements["save"], nil
}

func (p fakePage) UsageOf(_ context.Context, el *browser.Element) (browser.Usage, error) {
	usage := usages[p.sitting.refOf(el)]
	usage.Element = el
	return usage, nil
}

func (fakePage) BoxOf(context.Context, *browser.Element) (browser.Box, error) {
	return browser.Box{Width: browser.Width / 2, Height: browser.Height / 2}, nil
}
