package replay

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"time"

	"rote/internal/engine/browser"
	"rote/internal/engine/wait"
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

// coverRank is dismissRank for a popup that teaching never saw, which may also be left as an interposed page is.
func coverRank(name, popupText string) int {
	const afterAllOthers = 4
	if rank := dismissRank(name, popupText); rank != 0 {
		return rank
	}
	// The rest of a text that was cut short may ask for consent, and a question is for a person to answer.
	if strings.HasSuffix(popupText, "…") || strings.ContainsAny(popupText, "?？") || skill.ExitRank(name, popupText) == 0 {
		return 0
	}
	return afterAllOthers
}

// popups closes what covers a step's target.
type popups struct {
	pointer    browser.Pointer
	gatekeeper *gatekeeper
	ledger     *ledger
	log        eventLog
}

// dismissals has the controls that one step has pressed to uncover its target, and when it pressed the last.
type dismissals struct {
	tried []browser.Identity
	at    time.Time
}

// dismiss presses one control of whatever covers the target. No write can leave meanwhile.
func (p *popups) dismiss(ctx context.Context, a *attempt, done *dismissals, aim browser.Aim) error {
	// The agent sees the popup and decides for itself. A popup that was just pressed needs time to go.
	if g := p.gatekeeper.state(); g.WithAgent() && !g.InCall() || len(done.tried) >= maxDismissals || time.Since(done.at) < 2*wait.Idle {
		return nil
	}
	cover, err := aim.FindCover(ctx)
	if err != nil || a.previous.Wrote() && !a.previous.Navigates && !aboutCookies.MatchString(cover.Text) {
		return err // it may be the site's answer to that write
	}
	controls := slices.DeleteFunc(cover.Controls, func(c browser.Control) bool {
		return coverRank(c.Name, cover.Text) == 0 || slices.Contains(done.tried, c.Element.Identity())
	})
	if len(controls) == 0 {
		return nil
	}
	control := slices.MinFunc(controls, func(x, y browser.Control) int {
		return coverRank(x.Name, cover.Text) - coverRank(y.Name, cover.Text)
	})
	at, err := control.Element.Aim(ctx, skill.Click)
	if err != nil || at.State != browser.Ready {
		return err
	}
	p.gatekeeper.dismissing()
	if err := p.pointer.Click(ctx, control.Element, at); err != nil {
		return err
	}
	done.tried, done.at = append(done.tried, control.Element.Identity()), time.Now()
	p.log.Add(a.event(run.EventPopup, "dismissed", "Pressed “%s” on a popup that covered %s.", control.Name, a.Target()))
	return nil
}

// isPopup reports whether a learned step only closed something that no earlier step had opened.
func isPopup(a *attempt) bool {
	if !a.Has(skill.Clicks) || a.located.floating == "" || !a.Seen.Removes || len(a.Template.Slots()) > 0 || dismissRank(a.Template.Target.Name, a.located.floating) == 0 {
		return false
	}
	if aboutCookies.MatchString(a.located.floating) {
		return true
	}
	unasked := a.previous == nil || a.previous.Navigates || a.previous.Popup
	return unasked && !a.Seen.Wrote()
}
