package e2e

import (
	"fmt"
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/chromedp/cdproto/animation"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	. "rote/internal/e2e/rig"
	"rote/internal/model/run"
	"rote/internal/model/skill"
)

// approver is a person in front of a skill that asks first, and that writes twice.
type approver struct {
	*person
	rote *Rote
	site *Site
	// button is where Approve is, for both writes.
	button place
	runID  string
}

func newApprover(t *testing.T) *approver {
	a := &approver{rote: Start(t), site: NewSite(t, page(`<button id=pack>Pack</button> <button id=ship>Ship</button>`+
		js(`pack.onclick = () => post('/pack', 1).then(() => say('Packed')); ship.onclick = () => post('/ship', 1).then(() => say('Shipped'))`)))}
	taught := a.rote.Succeed(t, run.Request{Task: "Send the crate", URL: a.site.URL + "/", Steps: Steps(Click("#pack"), Click("#ship"))})
	Call[skill.Skill](t, a.rote.Client, http.MethodPost, "/skills/"+taught.Skill.ID+"/approval", args{"approve_writes": true})
	a.person = newPerson(t, a.rote.URL)
	a.becomesAdmin(a.rote.App.SetupLink)
	return a
}

func (a *approver) opensTheFirstWrite() {
	a.t.Helper()
	a.site.Change(nil)
	a.runID = sitAt(a.t, a.rote, run.Request{Task: "Send the crate", Host: a.site.Host}, run.NeedsConsent).run.ID
	a.opens("/runs/" + a.runID + "/coach")
	a.sees("Your move", "Now: Click the “Pack” button")
	a.button = Must(chromedp.Run(a.ctx, chromedp.Evaluate[place](`(box => ({X: box.x + box.width / 2, Y: box.y + box.height / 2}))(
		document.getElementById('move-approve').getBoundingClientRect())`)))
}

// approvesAndSeesTheNext returns the time at which the second write appeared.
func (a *approver) approvesAndSeesTheNext() time.Time {
	a.t.Helper()
	a.do("approving", chromedp.Evaluate[chromedp.Void](`new MutationObserver(() => { window.appeared ??= Date.now() }).observe(
		document.querySelector('.coach-panel'), {childList: true})`), chromedp.MouseClickXY(a.button.X, a.button.Y))
	a.sees("Now: Click the “Ship” button")
	return time.UnixMilli(Must(chromedp.Run(a.ctx, chromedp.Evaluate[int64](`window.appeared`))))
}

// madeAt waits for a time, and returns it as the stamp of an input. The page thus learns when the input was made, however late a busy machine delivers it.
func madeAt(at time.Time) input.TimeSinceEpoch {
	time.Sleep(time.Until(at))
	return input.TimeSinceEpoch(float64(at.UnixMilli()) / 1000)
}

func (a *approver) holdsEnter(stamp input.TimeSinceEpoch, repeats bool) {
	key := input.DispatchKeyEventParams{Type: "keyDown", Key: "Enter", Code: "Enter", Text: "\r", WindowsVirtualKeyCode: 13, Timestamp: stamp, AutoRepeat: &repeats}
	Must(chromedp.Call(a.ctx, input.DispatchKeyEvent, key))
}

// declines ends the run at the second write. If that has been approved, the run ends by itself.
func (a *approver) declines(after string) {
	a.t.Helper()
	time.Sleep(time.Second) // a move that the page has wrongly sent must arrive before this one
	eventually(a.t, "the next move", func() bool { return a.shows("Your move") || a.shows("Succeeded") })
	a.rote.Do(a.t, http.MethodPost, "/runs/"+a.runID+"/moves", run.Move{Turn: 2, Kind: run.Stop})
	ended := Call[run.Run](a.t, a.rote.Client, http.MethodGet, "/runs/"+a.runID+"?wait=60", nil)
	if writes := a.site.Writes(); !slices.Equal(writes, []string{"/pack 1"}) || ended.Status != run.Cancelled {
		a.t.Errorf("after %s, the run is %s and the site saw %q", after, ended.Status, writes)
	}
}

// looksFirst waits until the buttons that have just appeared take clicks.
func (p *person) looksFirst() {
	p.t.Helper()
	eventually(p.t, "the buttons to take clicks", func() bool {
		return Must(chromedp.Run(p.ctx, chromedp.Evaluate[bool](`!document.getAnimations().some(a => a.animationName === 'look-first')`)))
	})
}

// nearlyStopped is a speed at which a button stays as it is when it has just appeared, however slow the machine is.
const nearlyStopped = 1e-6

func (p *person) setsAnimationSpeed(speed float64) {
	Must(chromedp.Call(p.ctx, animation.SetPlaybackRate, animation.SetPlaybackRateParams{PlaybackRate: speed}))
}

// pressesInVain clicks a button that must not take the click yet, and then waits until it would.
func (p *person) pressesInVain(name string) {
	p.t.Helper()
	p.do("listening", chromedp.Evaluate[chromedp.Void](`addEventListener('submit', event => {
		event.preventDefault(); event.stopPropagation(); window.submitted = true }, {capture: true, signal: (window.listening = new AbortController()).signal})`))
	p.presses(name)
	if Must(chromedp.Run(p.ctx, chromedp.Evaluate[bool](`(listening.abort(), window.submitted === true)`))) {
		p.t.Errorf("%s took a click as soon as it appeared", name)
	}
	p.setsAnimationSpeed(1)
	p.looksFirst()
}

func TestADoubleClickApprovesOneWrite(t *testing.T) {
	t.Parallel()
	a := newApprover(t)
	// The gap counts from the next write's appearance, which is the worst case: a site that answers in no time.
	for _, gap := range []time.Duration{150 * time.Millisecond, 300 * time.Millisecond, 450 * time.Millisecond} {
		a.opensTheFirstWrite()
		stamp := madeAt(a.approvesAndSeesTheNext().Add(gap))
		a.do("clicking again", chromedp.MouseClickXY(a.button.X, a.button.Y, func(p *input.DispatchMouseEventParams) { p.Timestamp = stamp }))
		a.declines(fmt.Sprint("a second click at ", gap))
	}

	a.opensTheFirstWrite()
	appeared := a.approvesAndSeesTheNext()
	a.do("keeping the focus", chromedp.Focus(`//*[@id="move-approve"]`))
	a.holdsEnter(madeAt(appeared.Add(300*time.Millisecond)), false)
	a.sees("Your move")
	a.holdsEnter(0, true)
	a.declines("a doubled and then a held Enter")

	a.opensTheFirstWrite()
	a.approvesAndSeesTheNext()
	a.moves("Approve", "Succeeded", "approved the write: Click the “Pack” button", "approved the write: Click the “Ship” button")
	wantWrites(t, a.site, "/pack 1", "/ship 1")
}

func TestADoubleClickApprovesOneWriteWithoutScripts(t *testing.T) {
	t.Parallel()
	a := newApprover(t)
	a.opensTheFirstWrite()
	Must(chromedp.Call(a.ctx, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true}))
	Must(chromedp.Call(a.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-reduced-motion", Value: "reduce"}}}))
	a.opens("/runs/" + a.runID + "/coach")
	a.looksFirst()
	a.setsAnimationSpeed(nearlyStopped)
	a.do("approving", chromedp.MouseClickXY(a.button.X, a.button.Y))
	a.sees("Now: Click the “Ship” button")
	time.Sleep(time.Second) // as if the page had been slow to arrive, so that the server would take the move
	a.do("clicking again", chromedp.MouseClickXY(a.button.X, a.button.Y))
	a.declines("a second click on the next page")
}

func TestADoubleClickOnAskFirstLeavesItOn(t *testing.T) {
	t.Parallel()
	rote := Start(t)
	_, taught := teachPart(t, rote)
	p := newPerson(t, rote.URL)
	p.becomesAdmin(rote.App.SetupLink)
	p.opens("/skills/" + taught.Skill.ID)
	p.setsAnimationSpeed(nearlyStopped)
	p.presses("Ask first before each write")
	p.sees("Wait for approval")
	p.pressesInVain("Stop asking for approval")
	p.presses("Stop asking for approval")
	p.sees("Go out at once")
}
