package replay

import (
	"context"
	"errors"

	"rote/internal/engine/browser"
	"rote/internal/model/skill"
)

// Reveal rests the pointer on whatever shows an element only on hover. Each rest is a step of its own, so that a replay does the same.
// It comes before Do, and does nothing for an element that is in reach anyway, or for none.
func (s *Session) Reveal(ctx context.Context, el *browser.Element) error {
	const deepestMenu = 4
	for level := 0; el != nil && level < deepestMenu; level++ {
		host, err := s.hoverHostOf(ctx, el)
		// Where the pointer has come to lie by chance, it will not lie in a replay with other values.
		if err != nil || host.Element == nil || host.InReach && s.justHovered() {
			return err
		}
		a := s.attempt(len(s.history.taken), skill.Step{Action: skill.Hover, Target: &skill.Target{}}, nil)
		a.located = located{describe: true, pointed: host.Element}
		if err := s.perform(ctx, a); err != nil {
			return err
		}
	}
	return nil
}

// hoverHostOf leaves it to the step itself to say that its element is gone, or that the page hangs.
func (s *Session) hoverHostOf(ctx context.Context, el *browser.Element) (browser.HoverHost, error) {
	bounded, cancel := context.WithTimeout(ctx, s.waiter.stepTimeout)
	defer cancel()
	host, err := el.HoverHost(bounded)
	if errors.Is(err, browser.ErrStale) || bounded.Err() != nil {
		return browser.HoverHost{}, ctx.Err()
	}
	return host, err
}

func (s *Session) justHovered() bool {
	return len(s.history.taken) > 0 && s.history.last().step.Action == skill.Hover
}
