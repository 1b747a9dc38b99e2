//go:build bench

package bench

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	. "rote/internal/e2e/rig"
	"rote/internal/engine/browser"
	"rote/internal/model/run"
	"rote/internal/model/skill"
)

// rest lets one contender finish tidying up before the next is timed.
const rest = 500 * time.Millisecond

// shipping is a form of three pages and a confirmation.
func shipping(b *testing.B, rote *Rote) *Site {
	input := func(label string) string {
		return fmt.Sprintf("<p><label>%s <input name=%s></label>", label, strings.ToLower(label))
	}
	second := HTML(`<form method=post action=/crate>` + input("Part") + `<p><label for=crate>Crate</label><select id=crate name=crate><option>Small<option>Large</select>` +
		`<p><label><input type=checkbox name=insured> Insured</label><button>Check</button></form>`)
	third := HTML(`<form method=post action=/ship>` + input("Remark") + `<button>Ship</button></form>`)
	site := NewSite(b, Pages{
		"/":             HTML(`<h1>Shipping</h1><form method=post action=/company>` + input("Company") + input("Port") + `<button>Next</button></form>`),
		"POST /company": second, "/company": second, "POST /crate": third, "/crate": third,
	})
	rote.Succeed(b, run.Request{Task: `Ship "bolt"`, URL: site.URL, Steps: Steps(
		Fill("[name=company]", "Harbour Mill"), Fill("[name=port]", "Bergen"), Click("button"),
		Fill("[name=part]", "bolt"), Select("#crate", "Large"), Check("[name=insured]"), Click("button"),
		Fill("[name=remark]", "Fragile"), Click("button"), Expect("The record was saved."),
	)})
	return site
}

// BenchmarkFlow times ten steps over four pages, from request to answer.
func BenchmarkFlow(b *testing.B) {
	rote, playwright := Start(b), startPeer(b)
	site := shipping(b, rote)
	checked := func(ship func(part string)) func(int) float64 {
		return func(round int) float64 {
			site.Change(nil)
			time.Sleep(rest)
			part := fmt.Sprint("cog-", round)
			ms := timed(func() { ship(part) })
			want := []string{"/company company=Harbour Mill&port=Bergen", "/crate crate=Large&insured=on&part=" + part, "/ship remark=Fragile"}
			if !slices.Equal(site.Writes(), want) {
				b.Fatalf("the site saw %q", site.Writes())
			}
			return ms
		}
	}
	ms := medians(21,
		checked(func(part string) { rote.Succeed(b, run.Request{Task: fmt.Sprintf("Ship %q", part), URL: site.URL}) }),
		checked(func(part string) { playwright.do(b, "flow", site.URL, part) }),
		func(int) float64 {
			time.Sleep(rest)
			page := Must(rote.App.Browser.NewPage(b.Context()))
			defer page.Close()
			return timed(func() {
				for _, path := range []string{"/", "/company", "/crate", "/done"} {
					load(b, page, site.URL+path)
				}
			})
		},
	)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(ms[0], "rote-ms")
	b.ReportMetric(ms[1], "playwright-ms")
	b.ReportMetric(ms[2], "bare-loads-ms")
	b.ReportMetric(ms[0]/ms[1], "rote/playwright")
	b.ReportMetric(ms[0]/ms[2], "rote/bare-loads")
}

func load(b *testing.B, page *browser.Page, address string) {
	err := page.Navigate(b.Context(), address)
	for err == nil {
		if shown, _ := page.Screen.Snapshot(b.Context(), nil); shown.Ready { // a page that is being replaced is not ready
			return
		}
		err = page.Pause(b.Context(), time.Millisecond)
	}
	b.Fatal(err)
}

// BenchmarkFind times finding one button among a thousand alike, and one link by name, on a page of 5,000 elements.
func BenchmarkFind(b *testing.B) {
	rote, playwright := Start(b), startPeer(b)
	site := NewSite(b, Pages{"/": Render(func(*http.Request) string {
		var rows strings.Builder
		for i := range 1000 {
			fmt.Fprintf(&rows, "<tr><td><a href=/parts/%d>part-%[1]d</a><td><button>Remove</button>", i)
		}
		return "<table><tr><th>Part<th>Action" + rows.String() + "</table>"
	})})
	page := Must(rote.App.Browser.NewPage(b.Context()))
	defer page.Close()
	load(b, page, site.URL)
	// The targets are described as teaching would describe them, and then filled with each round's value.
	find := func(selector string) func(int) float64 {
		described := Must(Must(page.Finder.Find(b.Context(), CSS(selector))).Describe(b.Context(), skill.Click, browser.Subject{Values: []string{"part-7"}}))
		template := skill.NewBlanker([]string{"part-7"}).Target(skill.Step{}, described.Target, true)
		return func(round int) float64 {
			target := skill.Values{Slots: []string{part(round)}}.FillTarget(template)
			return timed(func() { Must(page.Finder.Find(b.Context(), target)) })
		}
	}
	ms := medians(21,
		find("tr:nth-child(9) button"), func(round int) float64 { return playwright.do(b, "find", site.URL, part(round)) },
		find("tr:nth-child(9) a"), func(round int) float64 { return playwright.do(b, "findByName", site.URL, part(round)) },
	)
	b.ReportMetric(0, "ns/op")
	for i, kind := range []string{"row", "name"} {
		b.ReportMetric(ms[2*i], kind+"-rote-ms")
		b.ReportMetric(ms[2*i+1], kind+"-playwright-ms")
		b.ReportMetric(ms[2*i]/ms[2*i+1], kind+"-rote/playwright")
	}
}

func part(round int) string { return fmt.Sprint("part-", 100+37*round) }
