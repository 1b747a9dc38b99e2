package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	. "rote/internal/e2e/rig"
	"rote/internal/model/run"
	"rote/internal/model/skill"
)

// reopening is a site whose Ship button can change, and so stop a run between two writes.
type reopening struct {
	*Site
	t      *testing.T
	rote   *Rote
	button atomic.Pointer[string]
	// orders counts those that the site has taken.
	orders atomic.Int32
}

const (
	shipButton    = `<button id=ship>Ship</button>`
	renamedButton = `<button name=draft value=1>Keep for later</button><button name=do value=lodge>Lodge</button>`
	postScript    = `<p role=status id=said></p><script>const post = (to, fields) => fetch(to, {method: 'POST', body: new URLSearchParams(fields)})</script>`
)

var (
	orderForm    = `<h1>Order</h1><form method=post action=/order>` + field("Part", "part") + `<button id=order>Order</button></form>`
	orderAndShip = Steps(Fill("[name=part]", "bolt"), Click("#order"), Click("#ship"))
)

// page serves a body with the present button in place of @BUTTON@, and the latest order's number in place of @ORDER@.
func (r *reopening) page(body string) http.HandlerFunc {
	return Render(func(*http.Request) string {
		return strings.NewReplacer("@BUTTON@", *r.button.Load(), "@ORDER@", fmt.Sprint(7000+r.orders.Load())).Replace(body)
	})
}

func (r *reopening) counting(then http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, request *http.Request) {
		r.orders.Add(1)
		then(w, request)
	}
}

func (r *reopening) teach(pages Pages, steps ...skill.Step) {
	r.t.Helper()
	r.Change(pages)
	r.rote.Succeed(r.t, run.Request{Task: `Order "bolt"`, URL: r.URL, Steps: steps})
	r.rote.Succeed(r.t, r.order("cog"))
	r.Change(nil)
}

func (r *reopening) order(part string) run.Request {
	return run.Request{Task: `Order "` + part + `"`, Host: r.Host, StepTimeoutMS: 1000}
}

// stop has a run miss the button, which then comes back.
func (r *reopening) stop() run.Run {
	r.t.Helper()
	r.button.Store(new(""))
	defer r.button.Store(new(shipButton))
	return r.rote.Fail(r.t, r.order("nut"), run.TargetNotFound)
}

// stopAndFix has a run miss a button that is renamed for good, and corrects its step.
func (r *reopening) stopAndFix() run.Run {
	r.t.Helper()
	r.button.Store(new(renamedButton))
	failed := r.rote.Fail(r.t, r.order("nut"), run.TargetNotFound)
	pointAt(r.t, r.rote, failed, "Lodge")
	return failed
}

func (r *reopening) cannotGoOn(failed run.Run) {
	r.t.Helper()
	r.Change(nil)
	if stopped := retried(r.t, r.rote, failed, run.Retry{}, run.Failed); stopped.Failure.Reason != run.CannotGoOn {
		r.t.Errorf("got:\n%s", r.rote.Story(r.t, stopped))
	}
	siteSaw(r.t, r.Site)
}

func (r *reopening) goesOn(failed run.Run, writes ...string) run.Run {
	r.t.Helper()
	done := retried(r.t, r.rote, failed, run.Retry{}, run.Succeeded)
	siteSaw(r.t, r.Site, writes...)
	return done
}

// scriptedOrder is one page that orders and ships by script. shipping is the script for the second.
func (r *reopening) scriptedOrder(shipping string) Pages {
	return Pages{"POST /ship": HTML("ok"), "POST /lodge": HTML("ok"), "POST /order": r.counting(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprintf(w, `{"id": "%d"}`, 7000+r.orders.Load())
	}), "/": r.page(postScript + `<h1>Order</h1>` + field("Part", "part") + `
		<button id=order onclick="post('/order', {part: document.querySelector('input').value}).then(r => r.json())
			.then(made => { window.made = made.id; said.textContent = 'The order was placed.' })">Order</button>
		<div onclick="` + shipping + `.then(() => said.textContent = 'It was shipped.')">@BUTTON@</div>`)}
}

var reopenedPages = map[string]func(r *reopening){
	"what an earlier run read is typed": func(r *reopening) {
		read := skill.Step{Action: skill.Read, Target: &skill.Target{CSS: "#no"}, As: "number"}
		r.teach(Pages{
			"/": r.page(`<dl><dt>Last order<dd id=no>@ORDER@</dl>` + orderForm), "POST /order": r.counting(Redirect("/ordered")), "POST /ship": Redirect("/done"),
			"/ordered": r.page(`<p role=status>Ordered.</p><form method=post action=/ship>` + field("After", "after") + `@BUTTON@</form>`),
		}, read, orderAndShip[0], orderAndShip[1], Fill("#after", "{{output:number}}"), orderAndShip[2])
		failed := r.stop()
		r.Change(nil)
		r.goesOn(failed, "/ship after=7002")
	},
	"a corrected write that has lost nothing may go elsewhere": func(r *reopening) {
		r.teach(r.scriptedOrder(`post(event.target.id ? '/ship' : '/lodge', {part: document.querySelector('input').value})`), orderAndShip...)
		r.goesOn(r.stopAndFix(), ordered, "/lodge part=nut")
	},
	"an id that only the script knew is lost": func(r *reopening) {
		r.teach(r.scriptedOrder(`post('/ship', {order: window.made || ''})`), orderAndShip...)
		r.cannotGoOn(r.stopAndFix())
	},
	"the page is now about a later order": func(r *reopening) {
		r.teach(Pages{"/": HTML(orderForm), "POST /order": r.counting(Redirect("/shipping")), "/shipping": r.page(
			`<h1>Shipping</h1><p>Order number @ORDER@</p><form method=post action=/ship><input type=hidden name=order value=@ORDER@>@BUTTON@</form>`)}, orderAndShip...)
		failed := r.stop()
		r.rote.Succeed(r.t, r.order("rivet"))
		r.cannotGoOn(failed)
	},
	"the page orders as it loads": func(r *reopening) {
		r.teach(Pages{"/": HTML(strings.Replace(orderForm, "method=post action=/order", "action=/placing", 1)), "POST /order": HTML("ok"),
			"/placing": r.page(postScript + `<h1>Your order</h1><form method=post action=/ship>@BUTTON@</form>
			<script>post('/order', {part: new URLSearchParams(location.search).get('part')}).then(() => said.textContent = 'The order was placed.')</script>`)}, orderAndShip...)
		r.goesOn(r.stop(), ordered, "/ship")
	},
	"a message was shown once, and read": func(r *reopening) {
		var shown atomic.Int32
		result := func(w http.ResponseWriter, request *http.Request) {
			message := `<p id=number>Order number @ORDER@</p>`
			if now := r.orders.Load(); shown.Swap(now) == now {
				message = ""
			}
			r.page(`<h1>Result</h1>`+message+`<form method=post action=/ship>@BUTTON@</form>`)(w, request)
		}
		r.teach(Pages{"/": HTML(orderForm), "POST /order": r.counting(Redirect("/result")), "/result": result},
			orderAndShip[0], orderAndShip[1], Read("#number", "number"), orderAndShip[2])
		if number := r.goesOn(r.stop(), ordered, "/ship").Outputs["number"].Text; number != "Order number 7003" {
			r.t.Errorf("it read %q", number)
		}
	},
	"the last step had a further write held": func(r *reopening) {
		ordering := func(more string) Pages {
			return Pages{"POST /order": HTML("ok"), "/": HTML(postScript + `<h1>Order</h1>` + field("Part", "part") + `<button id=order onclick="
				const part = document.querySelector('input').value; post('/order', {part}).then(() => { ` + more + `; said.textContent = 'The order was placed.' })">Order</button>`)}
		}
		r.teach(ordering(""), orderAndShip[:2]...)
		r.Change(ordering(`post('/commit', {part})`))
		failed := r.rote.Fail(r.t, r.order("nut"), run.WriteHeld)
		if next := Call[run.Run](r.t, r.rote.Client, http.MethodPost, "/runs/"+failed.ID+"/retry?wait=120", nil); next.Status == run.Succeeded {
			r.t.Errorf("it is done without its commit:\n%s", r.rote.Story(r.t, next))
		}
		siteSaw(r.t, r.Site, ordered)
	},
}

func TestAPageThatIsOpenedAgainAfterAWrite(t *testing.T) {
	t.Parallel()
	rote := Start(t)
	for name, test := range reopenedPages {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := &reopening{Site: NewSite(t, nil), t: t, rote: rote}
			r.button.Store(new(shipButton))
			test(r)
		})
	}
}
