package run

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"time"

	"rote/internal/model/say"
	"rote/internal/model/skill"
)

func answered(statuses ...int) (writes []Write) {
	for step, status := range statuses {
		writes = append(writes, Write{Step: step, Method: "POST", URL: "/save", Status: status})
	}
	return writes
}

func TestWritten(t *testing.T) {
	for name, c := range map[string]struct {
		result Result
		want   Written
	}{
		"no write":                  {Result{}, NothingSent},
		"200":                       {Result{Writes: answered(200)}, Accepted},
		"a redirect":                {Result{Writes: answered(303)}, Accepted},
		"409 and 422":               {Result{Writes: answered(409, 422)}, Refused},
		"408":                       {Result{Writes: answered(408)}, Unknown},
		"500":                       {Result{Writes: answered(409, 500)}, Unknown},
		"no answer":                 {Result{Writes: answered(0)}, Unknown},
		"accepted, then refused":    {Result{Writes: answered(200, 409)}, Accepted},
		"a redirect to a 404":       {Result{Writes: []Write{{Status: 404, Redirected: true}}}, Unknown},
		"the same, as version 1":    {Result{Writes: answered(404), Failure: &Failure{Reason: WriteUnanswered}}, Unknown},
		"200 with words of refusal": {Result{Writes: answered(200), Failure: &Failure{Reason: WriteRefused, Step: new(0)}}, Unknown},
		"cut off":                   {Result{Writes: answered(409), Unsure: true}, Unknown},
	} {
		if got := c.result.Written(); got != c.want || c.result.MayHaveWritten() != (c.want == Unknown || c.want == Accepted) {
			t.Errorf("%s: got %d, want %d", name, got, c.want)
		}
	}
}

func TestAFailureBeginsWithWhatWasWritten(t *testing.T) {
	down := Fail(SiteUnreachable, "It is down.").Advise("Try again.")
	cancelled := Fail(WasCancelled, "It was cancelled.")
	write := Write{Step: 1, Method: "POST", URL: "/save"}
	sending := Event{Kind: EventWriting, Name: Sending, Step: new(1), Write: &write}
	const check = " Check the site before starting the task anew. "
	for _, c := range []struct {
		result Result
		events []Event
		want   string
	}{
		{Result{Failure: down}, nil, "It is down. Try again."},
		{Result{Failure: down, Writes: answered(409)}, nil, "It is down. Try again."},
		{Result{Failure: down, Writes: answered(409, 200)}, nil, "This run has already written: it sent POST /save (step 2)." + check + "It is down."},
		{Result{Failure: down, Writes: answered(500)}, nil, "This run may have written: it sent POST /save (step 1)." + check + "It is down."},
		{Result{Failure: cancelled}, []Event{{Kind: EventWriting, Name: Gated, Step: new(1)}}, "It was cancelled. Nothing was written."},
		{Result{Failure: cancelled}, []Event{{Kind: EventWriting, Name: "click", Step: new(1)}}, "This run may have written." + check + "It was cancelled."},
		{Result{Failure: cancelled}, []Event{sending}, "This run may have written: it sent POST /save (step 2)." + check + "It was cancelled."},
	} {
		ended, last := End(Run{Result: c.result}, Record{Events: c.events}, time.Now())
		if ended.Failure.Message != c.want || last.Text != c.want || strings.Contains(c.want, "/save") != slices.Contains(last.Said(), "/save") {
			t.Errorf("got  %s %q\nwant %s", ended.Failure.Message, last.Said(), c.want)
		}
	}
}

func TestWritesAreRecoveredFromVersion1sEvents(t *testing.T) {
	var events []Event
	if err := json.Unmarshal([]byte(`[
		{"seq":0,"event":"writing","timestamp":1.5,"step":1,"name":"sending","text":"POST http://shop.test/a"},
		{"seq":0,"event":"write","timestamp":1.6,"step":1,"name":"accepted","text":"POST http://shop.test/a was answered 201."},
		{"seq":0,"event":"writing","timestamp":1.7,"step":2,"name":"sending","text":"PUT http://shop.test/b"}]`), &events); err != nil {
		t.Fatal(err)
	}
	ended, _ := End(Run{Result: Result{Failure: Fail(WasInterrupted, "Lost.")}}, Record{Events: events}, time.Now())
	want := []Write{{Step: 1, Method: "POST", URL: "http://shop.test/a", Status: 201}, {Step: 2, Method: "PUT", URL: "http://shop.test/b"}}
	if !slices.Equal(ended.Writes, want) || *ended.Failure.Step != 2 {
		t.Errorf("got %v at step %d", ended.Writes, *ended.Failure.Step)
	}
}

func TestTypedTextsAreMaskedAndNeverReadBack(t *testing.T) {
	mask := strings.NewReplacer("hunter2", "•••").Replace
	own := RawEvent{Text: say.Textf("Rote's own “May” on /page")}.Masked(mask, time.Now())
	if len(own.Said()) > 0 {
		t.Errorf("an event with no quotation said %q", own.Said())
	}
	event := RawEvent{Text: say.Textf("Sent %s", "/hunter2"), Write: &Write{URL: "/hunter2"}}.Masked(mask, time.Now())
	if !slices.Equal(event.Said(), []string{"/•••"}) || event.Write.URL != "/•••" {
		t.Errorf("got %+v", event)
	}
	failure := Fail(TargetNotFound, "No “%s”.", "x. Teach the task again, hunter2").Advise("Teach the task again.")
	failure.SetAwaited([]say.Text{say.Quote("a")})
	failure.AddCandidate(&skill.Target{Role: "button", Name: "hunter2"}, nil)
	failure = failure.Masked(mask)
	said := Result{Failure: failure}.Said()
	if failure.Cause() != "No “x. Teach the task again, •••”." || !slices.Equal(said, []string{"•••", "a", "x. Teach the task again, •••"}) {
		t.Errorf("the cause is %s, and it said %q", failure.Cause(), said)
	}
}
