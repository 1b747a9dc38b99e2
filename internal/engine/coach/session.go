package coach

import (
	"context"

	"rote/internal/engine/browser"
	"rote/internal/engine/replay"
	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/model/skill"
)

// session is what a coach needs of a *replay.Session, where each method is described.
// It and page are all that the coach knows of a browser, so that its decisions can be tested without one.
type session interface {
	Task() skill.Task
	Steps() []skill.Step
	Route() []skill.Step
	Result() run.Result
	Shown(led bool) []replay.Shown
	Doubted() bool
	Crooked() say.Text
	Unlearnable() say.Text
	Words(skill.Step) string
	StepText(skill.Step) say.Text

	Lead()
	Do(context.Context, skill.Step, *browser.Element) ([]string, error)
	Next(context.Context, []skill.Step) error
	Skip(skill.Step)
	Vouch(ctx context.Context, rest []skill.Step)
	Forget(place int) bool
	Finish(context.Context) error

	Locate(context.Context, skill.Step) *browser.Element
	Draft(context.Context, skill.Step, *browser.Element) (skill.Step, error)
	Retarget(context.Context, skill.Step, *browser.Element) (skill.Step, *browser.Element, error)
	Destination(ctx context.Context, dragged, onto *browser.Element) (*skill.Target, error)
	BoxOf(ctx context.Context, el *browser.Element, show bool) *run.Box
	Screenshot(context.Context) ([]byte, error)

	SecretNames() []string
	MayName(name, value string) bool
	AddSecret(name, value string)
	Answer(name, value string)
}

// namer is what a coach needs of a replay.Namer.
type namer interface {
	Name(name, value string) error
	Do(ctx context.Context, step skill.Step, el *browser.Element, proposed skill.Inputs) ([]string, error)
}

// page is how a person looks at the live page and points at it. None of this is a step.
type page interface {
	URL() string
	Outline(context.Context) (browser.Outline, error)
	Scroll(ctx context.Context, down int) error
	ElementAt(ctx context.Context, x, y float64) (*browser.Element, error)
	UsageOf(context.Context, *browser.Element) (browser.Usage, error)
	BoxOf(context.Context, *browser.Element) (browser.Box, error)
	// Ref gives an element a short name, and Element returns the one that has a name, or nil.
	Ref(*browser.Element) string
	Element(ref string) *browser.Element
}

// livePage is a page in a browser.
type livePage struct {
	page *browser.Page
	refs browser.Refs
}

func (p *livePage) URL() string { return p.page.URL() }

func (p *livePage) Outline(ctx context.Context) (browser.Outline, error) {
	return p.page.Finder.Outline(ctx)
}

func (p *livePage) Scroll(ctx context.Context, down int) error {
	return p.page.Pointer.Scroll(ctx, nil, 0, down)
}

func (p *livePage) ElementAt(ctx context.Context, x, y float64) (*browser.Element, error) {
	return p.page.Finder.ElementAt(ctx, x, y)
}

func (*livePage) UsageOf(ctx context.Context, el *browser.Element) (browser.Usage, error) {
	return el.UsageOf(ctx)
}

func (*livePage) BoxOf(ctx context.Context, el *browser.Element) (browser.Box, error) {
	return el.BoxOf(ctx, false)
}

func (p *livePage) Ref(el *browser.Element) string { return p.refs.Of(el) }

func (p *livePage) Element(ref string) *browser.Element { return p.refs.Element(ref) }
