//go:build model

// Package model gives the agent's tasks to a real model endpoint. Run it with `make test-model`.
package model

import (
	"maps"
	"net/http"
	"os"
	"slices"
	"strconv"
	"testing"

	"rote/internal/app"
	. "rote/internal/e2e/rig"
	"rote/internal/model/run"
	"rote/internal/platform/llm"
	"rote/internal/platform/localpg/pgtest"
	"rote/internal/practice"
)

func TestMain(m *testing.M) { os.Exit(pgtest.Main(m)) }

// start runs a Rote of its own for each task, so that one task's mistakes cannot fail another.
func start(t *testing.T) *Rote {
	t.Helper()
	config := llm.Config{BaseURL: os.Getenv("OPENAI_BASE_URL"), APIKey: os.Getenv("OPENAI_API_KEY"), Model: os.Getenv("ROTE_MODEL")}
	if config.Model == "" {
		t.Fatal("No model is set. Set ROTE_MODEL and OPENAI_API_KEY, and OPENAI_BASE_URL for an endpoint other than OpenAI's.")
	}
	return Start(t, func(c *app.Config) { c.Model = config })
}

// perform runs a task that must succeed in the given way and leave a skill. It waits as long as the agent's own limits allow.
func perform(t *testing.T, rote *Rote, via run.Via, task string, secrets map[string]string) run.Run {
	t.Helper()
	request := run.Request{Task: task, URL: practice.URL, Secrets: secrets, Fallback: run.FallbackAgent}
	got := Call[run.Run](t, rote.Client, http.MethodPost, "/runs", request)
	for !got.Status.Ended() {
		got = Call[run.Run](t, rote.Client, http.MethodGet, "/runs/"+got.ID+"?wait=60", nil)
	}
	t.Logf("%-12s %2d calls, %6d prompt and %4d completion tokens: %s", got.Via, got.ModelCalls, got.PromptTokens, got.CompletionTokens, task)
	if got.Status != run.Succeeded || got.Via != via || got.Skill == nil || (got.ModelCalls == 0) != (via == run.ViaReplay) {
		t.Fatalf("%s via %s with skill %v, want a success via %s with a skill\n%s", got.Status, got.Via, got.Skill, via, rote.Story(t, got))
	}
	return got
}

func TestRefundAndHandOver(t *testing.T) {
	rote := start(t)
	var refunded []int
	refund := func(via run.Via, id int) {
		t.Helper()
		perform(t, rote, via, `Refund order "`+strconv.Itoa(id)+`"`, nil)
		refunded = append(refunded, id)
		for _, order := range rote.App.Practice.Orders() {
			if order.Refunds > 1 || (order.Refunds == 1) != slices.Contains(refunded, order.ID) {
				t.Fatalf("after refunding %v, order %d has %d refunds", refunded, order.ID, order.Refunds)
			}
		}
	}
	// The orders lie on different pages of the list, so a skill that pages does not replay.
	refund(run.ViaAgent, 1142)
	refund(run.ViaReplay, 1007)
	rote.App.Practice.SetRedesigned(true)
	refund(run.ViaReplayAgent, 1055)
	refund(run.ViaReplay, 1200)
}

func TestAddCustomer(t *testing.T) {
	rote := start(t)
	want := rote.App.Practice.Customers()
	add := func(via run.Via, name, city, plan string) {
		t.Helper()
		perform(t, rote, via, `Add the customer "`+name+`" in "`+city+`" on the plan "`+plan+`", with the newsletter`, nil)
		want = append(want, practice.Customer{Name: name, City: city, Plan: plan, Newsletter: true})
		if got := rote.App.Practice.Customers(); !slices.Equal(got, want) {
			t.Fatalf("the site has the customers\n%v, want\n%v", got, want)
		}
	}
	add(run.ViaAgent, "Harbour Mill", "Bergen", "Plus")
	add(run.ViaReplay, "Fjord Ceramics", "Tromsø", "Premium")
}

func TestSignInAndRead(t *testing.T) {
	rote := start(t)
	read := func(via run.Via) {
		t.Helper()
		got := perform(t, rote, via, "Sign in and read the sales by customer", map[string]string{"user": practice.User, "password": practice.Password})
		want := revenues(rote.App.Practice.Orders())
		// The model names the output, so any that holds the whole report will do.
		for _, output := range got.Outputs {
			if isReport(output, want) {
				return
			}
		}
		t.Fatalf("read %v, want the revenues %v", got.Outputs, want)
	}
	read(run.ViaAgent)
	// The task has no values to vary, so a refund changes the answer instead.
	rote.Succeed(t, run.Request{Task: "Refund this order", URL: practice.URL + "orders?q=1142", Steps: Steps(ClickNamed("button", "Refund"))})
	read(run.ViaReplay)
}

func revenues(orders []practice.Order) map[string]practice.Money {
	byCustomer := map[string]practice.Money{}
	for _, order := range orders {
		if order.Status != practice.StatusRefunded {
			byCustomer[order.Customer] += order.Total
		}
	}
	return byCustomer
}

func isReport(output run.Output, want map[string]practice.Money) bool {
	customer, revenue := slices.Index(output.Columns, "Customer"), slices.Index(output.Columns, "Revenue")
	if customer < 0 || revenue < 0 {
		return false
	}
	got := map[string]string{}
	for _, row := range output.Rows {
		got[row[customer]] = row[revenue]
	}
	return maps.EqualFunc(got, want, func(shown string, sum practice.Money) bool { return shown == sum.String() })
}
