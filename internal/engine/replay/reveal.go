package replay

import (
	"context"
	"errors"

	"rote/internal/engine/browser"
	"rote/internal/model/skill"
)

// revealer brings up an element that shows only on hover.
type revealer struct{ session *Session }

// reveal rests the pointer on whatever shows an element. Each rest is a step of its own, so that a replay does the same.
func (r revealer) reveal(ctx context.Context, el *browser.Element) error {
	const deepestMenu = 4
	s, rest := r.session, skill.PointerRest()
	for level := 0; el != nil && level < deepestMenu; level++ {
		host, err := r.hostOf(ctx, el, s.blanker.Pointing(rest))
		// Where the pointer has come to lie by chance, it will not lie in a replay with other values.
		justRested := len(s.history.taken) > 0 && s.history.last().step.Action == rest.Action
		if err != nil || host.Element == nil || host.InReach && justRested {
			return err
		}
		a := s.attempt(len(s.history.taken), rest, nil)
		a.located = located{describe: true, pointed: host.Element}
		if err := s.binding.perform(ctx, a); err != nil {
			return err
		}
	}
	return nil
}

// hostOf leaves it to the step itself to say that its element is gone, or that the page hangs.
func (r revealer) hostOf(ctx context.Context, el *browser.Element, values []string) (browser.HoverHost, error) {
	bounded, cancel := context.WithTimeout(ctx, r.session.waiter.stepTimeout)
	defer cancel()
	host, err := el.HoverHost(bounded, values)
	if errors.Is(err, browser.ErrStale) || bounded.Err() != nil {
		return browser.HoverHost{}, ctx.Err()
	}
	return host, err
}
