package replay

import (
	"maps"
	"regexp"
	"slices"

	"rote/internal/engine/observed"
	"rote/internal/model/run"
	"rote/internal/model/skill"
)

// departure is a write that has left the browser.
type departure struct {
	request observed.Request
	by      *attempt
	step    skill.Step
	// replayed is set if its step had a learned effect, and led if a person did the step.
	replayed, led bool
}

var (
	freshName  = regexp.MustCompile(`(?i)csrf|xsrf|token|nonce|timestamp|idempotency|request_?id|viewstate`)
	freshValue = regexp.MustCompile(`^(?:[\w+/=-]{8,}|0\.\d{6,}|\d{4}-\d\d-\d\dT.*)$`)
)

// repeats reports whether a write is one that an earlier step has sent.
func (g gate) repeats(r observed.Request) bool {
	// Some pages reload themselves after each save by posting a form, which is the same every time.
	if r.Kind == observed.Document && slices.ContainsFunc(g.left, func(d departure) bool {
		return d.by == g.current && d.request.Kind == observed.Data && !d.request.Polling
	}) {
		return false
	}
	return slices.ContainsFunc(g.left, func(d departure) bool {
		earlier := d.request
		if d.by == g.current || !g.guards(d) || earlier.Method != r.Method || earlier.URL != r.URL || len(earlier.Fields) != len(r.Fields) {
			return false
		}
		// When the same thing is done again, what looks generated is taken to be so, whatever its name.
		again := d.replayed || sameTarget(d.step, g.step)
		return !slices.ContainsFunc(slices.Collect(maps.Keys(r.Fields)), func(name string) bool {
			before, present := earlier.Fields[name]
			generated := freshName.MatchString(name) || again && looksGenerated(before) && looksGenerated(r.Fields[name])
			return !present || before != r.Fields[name] && !generated
		})
	})
}

// guards reports whether an earlier write must not go again. One may if it was taught so, or if the same person sends both.
func (g gate) guards(d departure) bool {
	if g.learned != nil {
		return d.by.corrected && !d.replayed // a correction has had an earlier step do this one's work
	}
	return g.hosts != nil || g.corrected || g.led && !d.led
}

func looksGenerated(value string) bool {
	return freshValue.MatchString(value) && skill.Loose(value) != value
}

// account lists what a step has written and downloaded, and reports whether the site accepted a write.
func (s *Session) account(a *attempt) (accepted bool) {
	if !a.acted {
		return false
	}
	activity := s.page.Monitor.Since(a.since, a.el)
	s.observed, s.latest = s.page.Monitor.Now(), a
	own, _ := s.sortWrites(a, activity)
	for _, r := range own {
		accepted = accepted || r.Status/100 == 2 || r.Redirected
	}
	s.list(a, activity, own)
	s.collect(a, activity.Downloads)
	// A page that hangs tells nothing more, so a step that was to write may have done so unseen.
	s.unsure = s.unsure || a.hung && a.learned.Wrote() && !a.wrote
	return accepted
}

// accountLate looks at what the page has sent since the last step ended: that step's late writes, or its own background work.
func (s *Session) accountLate() {
	a := s.latest
	if a == nil {
		return
	}
	activity := s.page.Monitor.Since(s.observed, nil)
	activity.NavigatedAt = s.page.Monitor.Since(a.since, nil).NavigatedAt
	s.observed = s.page.Monitor.Now()
	own, _ := s.sortWrites(a, activity)
	own = slices.DeleteFunc(own, func(r observed.Request) bool {
		return r.Kind == observed.Data && !s.isLearned(a, r) && (r.Polling || a.wrote || a.step.Action == skill.Fill)
	})
	for _, r := range activity.Requests {
		// A replay does not wait for a page to settle, so a read between its steps may be the page still loading.
		if r.Kind == observed.Data && !among(own, r.At) && (a.learned == nil || isWrite(r)) {
			s.background[s.signature(r)] = true
		}
	}
	s.strayWrite = s.strayWrite || len(own) > 0 && !a.kept
	s.list(a, activity, own)
	s.flush(a)
}

func among(requests []observed.Request, at observed.Moment) bool {
	return slices.ContainsFunc(requests, func(r observed.Request) bool { return r.At == at })
}

var writeEventNames = map[run.Written]string{run.Accepted: "accepted", run.Refused: "refused", run.Unknown: "unanswered"}

// write describes a request as one of the step's writes. Its address is not masked.
func (a *attempt) write(r observed.Request) run.Write {
	return run.Write{Step: a.index, Method: r.Method, URL: withoutQuery(r.URL), Status: r.Status, Redirected: r.Redirected}
}

// list adds a step's own writes to the run's, and lets the gate forget the rest of what the step sent.
func (s *Session) list(a *attempt, activity observed.Activity, own []observed.Request) {
	for _, r := range own {
		if slices.ContainsFunc(s.writes, func(d departure) bool { return d.request.At == r.At }) {
			continue
		}
		write := a.write(r)
		words := describeRequest(r).Addf(" was answered %d", r.Status)
		if r.Status == 0 {
			words = describeRequest(r).Addf(" has no answer")
		}
		event := a.event(run.EventWrite, writeEventNames[write.Written()], "%s.", words)
		event.Write = &write
		a.wrote, s.writes = true, append(s.writes, departure{request: r, by: a})
		a.report, a.traffic = append(a.report, words.String()), append(a.traffic, event)
	}
	mayHaveLanded := slices.DeleteFunc(slices.Clone(own), func(r observed.Request) bool {
		return a.write(r).Written() == run.Refused || a.step.Action == skill.Fill
	})
	s.mu.Lock()
	defer s.mu.Unlock()
	s.gate.left = slices.DeleteFunc(s.gate.left, func(d departure) bool {
		return among(activity.Requests, d.request.At) && !among(mayHaveLanded, d.request.At)
	})
}

// flush adds the events of a step's writes and downloads, once the step has its own.
func (s *Session) flush(a *attempt) {
	for _, event := range a.traffic {
		s.options.Journal.Add(event)
	}
	a.traffic = nil
}

// sentWrites returns the run's writes, each with the site's latest answer.
func (s *Session) sentWrites() []run.Write {
	s.accountLate()
	latest := s.page.Monitor.Since(0, nil).Requests
	var writes []run.Write
	for _, d := range s.writes {
		r := d.request
		if i := slices.IndexFunc(latest, func(now observed.Request) bool { return now.At == r.At }); i >= 0 {
			r = latest[i]
		}
		write := d.by.write(r)
		write.URL = s.options.Masker.Mask(write.URL)
		writes = append(writes, write)
	}
	return writes
}
