package replay

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"time"

	"rote/internal/engine/browser"
	"rote/internal/model/run"
	"rote/internal/model/skill"
)

// maxDismissals bounds the presses that one step spends on popups.
const maxDismissals = 4

var (
	closing = regexp.MustCompile(`(?i)^(?:[x×✕✖]|(?:close|dismiss)(?: (?:this )?(?:dialog|popup|banner|modal|window|message|notice|notification))?|no,? thanks?(?: you)?|not now|` +
		`(?:maybe|remind me) later|later|skip(?: (?:the )?(?:tour|intro|for now))?|got it|ok(?:ay)?,? got it|schließen|fermer|cerrar|закрыть|关闭|閉じる)[.!]?$`)
	refusingCookies  = regexp.MustCompile(`(?i)^(?:(?:reject|decline|deny|refuse)\b.*|(?:use |accept )?(?:only )?(?:necessary|essential)\b.*|ablehnen|refuser)$`)
	acceptingCookies = regexp.MustCompile(`(?i)^(?:(?:i )?(?:accept|agree|allow|understand)\b.*|ok(?:ay)?|akzeptieren|accepter)$`)
	aboutCookies     = regexp.MustCompile(`(?i)cookie`)
)

// dismissRank orders the controls that only close a popup, the most harmless first. It is 0 for any other control.
// "OK" and "Accept" agree to something, so they count only on a notice about cookies.
func dismissRank(name, popupText string) int {
	switch cookies := aboutCookies.MatchString(popupText); {
	case closing.MatchString(strings.TrimSpace(name)):
		return 1
	case cookies && refusingCookies.MatchString(name):
		return 2
	case cookies && acceptingCookies.MatchString(name):
		return 3
	}
	return 0
}

// dismiss presses one control of whatever covers the target. No write can leave meanwhile.
func (s *Session) dismiss(ctx context.Context, a *attempt, search *search, aim browser.Aim) error {
	if search.tried == nil {
		search.tried = map[browser.Identity]bool{}
	}
	// The agent sees the popup and decides for itself. A popup that was just pressed needs time to go.
	if s.watched() || len(search.tried) >= maxDismissals || time.Since(search.dismissed) < 2*lull {
		return nil
	}
	cover, err := aim.FindCover(ctx)
	if err != nil || skill.Alarming(cover.Text) && !aboutCookies.MatchString(cover.Text) && len(s.writes) > 0 {
		return err // it may be the site's answer to a write
	}
	controls := slices.DeleteFunc(cover.Controls, func(c browser.Control) bool {
		return dismissRank(c.Name, cover.Text) == 0 || search.tried[c.Element.Identity()]
	})
	if len(controls) == 0 {
		return nil
	}
	control := slices.MinFunc(controls, func(x, y browser.Control) int {
		return dismissRank(x.Name, cover.Text) - dismissRank(y.Name, cover.Text)
	})
	at, err := control.Element.Aim(ctx, skill.Click)
	if err != nil || at.State != browser.Ready {
		return err
	}
	s.mu.Lock()
	s.gate.current, s.gate.strict, s.gate.dismissing = nil, true, true
	s.mu.Unlock()
	if err := s.page.Pointer.Click(ctx, control.Element, at); err != nil {
		return err
	}
	search.tried[control.Element.Identity()], search.dismissed = true, time.Now()
	s.options.Journal.Add(a.event(run.EventPopup, "dismissed", "Pressed “%s” on a popup that covered %s.", control.Name, s.target(a)))
	return nil
}

// isPopup reports whether a learned step only closed something that no earlier step had opened.
func (s *Session) isPopup(a *attempt) bool {
	if a.step.Action != skill.Click || a.floating == "" || !a.seen.Removes || len(a.step.Slots()) > 0 || dismissRank(a.step.Target.Name, a.floating) == 0 {
		return false
	}
	if aboutCookies.MatchString(a.floating) {
		return true
	}
	unasked := len(s.taken) == 0 || s.taken[len(s.taken)-1].step.Effect.Navigates || s.taken[len(s.taken)-1].step.Effect.Popup
	return unasked && !a.seen.Wrote()
}
