package e2e

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp"

	. "rote/internal/e2e/rig"
	"rote/internal/engine/browser"
	"rote/internal/practice"
)

type place struct{ X, Y float64 }

// measures finds the middle of an element on a page of the practice site, as a person's eye would on its picture.
func (p *person) measures(path, selector string) place {
	p.t.Helper()
	p.opens("/practice" + path)
	return Must(chromedp.Run(p.ctx, chromedp.Evaluate[place](fmt.Sprintf(`(box => ({X: (box.x + box.width / 2) / %d, Y: (box.y + box.height / 2) / %d}))(
		document.querySelector(%q).getBoundingClientRect())`, browser.Width, browser.Height, selector))))
}

// pointsAt clicks on the live page's picture with the mouse.
func (p *person) pointsAt(at place) {
	p.t.Helper()
	p.sees("Your move")
	onScreen := Must(chromedp.Run(p.ctx, chromedp.Evaluate[place](fmt.Sprintf(`(box => ({X: box.x + box.width * %f, Y: box.y + box.height * %f}))(
		document.getElementById('coach-picture').getBoundingClientRect())`, at.X, at.Y))))
	p.do("pointing", chromedp.MouseClickXY(onScreen.X, onScreen.Y))
}

func (p *person) moves(button string, then ...string) {
	p.t.Helper()
	p.sees("Your move")
	p.presses(button)
	p.sees(then...)
}

func TestTwoTasksAreTaughtByPointingAndOneCorrectionMendsBoth(t *testing.T) {
	t.Parallel()
	rote := Start(t)
	p := newPerson(t, rote.URL)
	p.becomesAdmin(rote.App.SetupLink)
	begins := func(task, way string) {
		p.opens("/")
		p.types("Task", task)
		p.types("Address", practice.URL+"orders")
		p.presses(way)
	}

	search, refund := p.measures("/orders", "[name=q]"), p.measures("/orders?q=1003", "td button")
	begins(`Refund order "1003"`, "Teach by pointing")
	p.pointsAt(search)
	p.types("Type into Search orders", "1003")
	p.moves("Type, then Enter", "Press Enter", "q=1003")
	p.do("reloading", chromedp.Reload())
	p.pointsAt(refund)
	p.sees("Click the “Refund” button")
	p.moves("Save skill", "Succeeded", "Saved as revision 1")

	// The second is taught from the list of elements, as by keyboard.
	begins(`Pay back "1005"`, "Teach by pointing")
	p.types("Find an element", "1005")
	p.moves("Find")
	eventually(t, "the list to narrow", func() bool { return !p.shows("1004") })
	p.sees("Your move")
	p.do("choosing the button", chromedp.SendKeys(`//ul//button[span[2]="Refund"]`, "\r"))
	p.sees("Click the “Refund” button")
	p.moves("Save skill", "Succeeded")
	p.runs(`Pay back "1006"`, "")
	p.sees("Succeeded", "now trusted")

	rote.App.Practice.SetRedesigned(true)
	renamed := p.measures("/orders?q=1007", "td button")
	p.runs(`Refund order "1007"`, "")
	p.sees("Failed", "Send money back")
	p.presses("Coach it")
	p.moves("Approve the rest", "The run has stopped")
	p.pointsAt(renamed)
	p.sees("→ the “Send money back” button")
	p.moves("Approve", "Succeeded", "made a correction")
	p.opens("/packs")
	p.presses("auto_captured_corrections")
	p.sees("Send money back", "1 of 1")

	p.runs(`Pay back "1008"`, "")
	p.sees("Succeeded", "0 model calls", "Used a correction")
	p.opens("/packs")
	p.presses("auto_captured_corrections")
	p.sees("2 of 2")
	for _, order := range rote.App.Practice.Orders() {
		if want := order.ID == 1003 || order.ID >= 1005 && order.ID <= 1008; want != (order.Status == practice.StatusRefunded) {
			t.Errorf("order %d is %s", order.ID, order.Status)
		}
	}
}
