package replay

import (
	"slices"

	"rote/internal/engine/browser"
	"rote/internal/engine/gate"
	"rote/internal/engine/observed"
	"rote/internal/engine/traffic"
	"rote/internal/model/run"
	"rote/internal/model/skill"
)

// ledger lists what a run's steps have written and downloaded.
type ledger struct {
	monitor    *browser.Monitor
	sorter     *traffic.Sorter
	gatekeeper *gatekeeper
	trail      *trail
	log        eventLog

	writes []listedWrite
	// marked is how many of them the last checkpoint came after.
	marked int
	// wroteEarlier is set if an earlier run of the call has written.
	wroteEarlier bool
	// earlier are the writes that the site refused before a second try.
	earlier   []run.Write
	downloads []run.File
	// latest is the last step that sent input, and began is when the first one did.
	latest *attempt
	began  observed.Moment
	// accounted has the requests that have been looked at. One that was still at the gate then shows up later, out of its order.
	accounted map[observed.Moment]bool
	// strayWrite is set if a step wrote after it had been given up, so that the steps taken are not the whole task.
	strayWrite bool
	// unsure is set if a step may have written although no write was seen.
	unsure bool
}

type listedWrite struct {
	request  observed.Request
	by       *attempt
	identity string
}

func (l *ledger) wrote() bool { return len(l.writes) > 0 || l.wroteEarlier }

// confirm notes that a step has passed. Its writes have then landed, and so have those that it sends late.
func (l *ledger) confirm(a *attempt) {
	a.outcome.passed = true
	for _, w := range l.writes {
		if w.by == a {
			l.log.entries.confirm(w.request)
		}
	}
}

// account lists what a step has written and downloaded, and reports whether the site accepted a write.
func (l *ledger) account(a *attempt) (accepted bool) {
	if !a.input.sent {
		return false
	}
	activity := l.monitor.Since(a.input.since, a.el)
	if l.latest == nil {
		l.began = a.input.since
	}
	l.latest, a.outcome.activity = a, activity
	own, _ := l.sorter.Sort(&a.Step, activity)
	for _, r := range own {
		accepted = accepted || r.Status/100 == 2 || r.Redirected
	}
	l.list(a, activity, own)
	l.collect(a, activity.Downloads)
	// A page that hangs tells nothing more, so a step that was to write may have done so unseen.
	l.unsure = l.unsure || a.Hung && a.Learned.Wrote() && !a.outcome.wrote
	return accepted
}

// accountLate looks at what the page has sent since the last step ended: that step's late writes, or its own background work.
func (l *ledger) accountLate() {
	a := l.latest
	if a == nil {
		return
	}
	activity := l.monitor.Since(l.began, nil)
	activity.Requests = slices.DeleteFunc(activity.Requests, func(r observed.Request) bool { return l.accounted[r.At] })
	activity.NavigatedAt = l.monitor.Since(a.input.since, nil).NavigatedAt
	own := l.sorter.SortLate(&a.Step, activity, a.outcome.wrote)
	l.strayWrite = l.strayWrite || len(own) > 0 && !a.outcome.kept
	l.list(a, activity, own)
	if a.outcome.passed {
		l.confirm(a)
	}
	l.flush(a)
}

var writeEventNames = map[run.Written]string{run.Accepted: "accepted", run.Refused: "refused", run.Unknown: "unanswered"}

// list adds a step's own writes to the run's, and lets the gate forget the rest of what the step sent.
func (l *ledger) list(a *attempt, activity observed.Activity, own []observed.Request) {
	for _, r := range own {
		if slices.ContainsFunc(l.writes, func(w listedWrite) bool { return w.request.At == r.At }) {
			continue
		}
		write, sent := a.write(r), l.gatekeeper.state().SentWrite(r)
		l.log.entries.settle(r, write, sent.Identity())
		if r.Permit != observed.Write { // it left as a read, and must not leave again
			l.gatekeeper.tell(func(g *gate.Gate) { g.Record(sent) })
		}
		l.trail.noteWrite(a)
		words := r.Words().Addf(" was answered %d", r.Status)
		if r.Status == 0 {
			words = r.Words().Addf(" has no answer")
		}
		event := a.event(run.EventWrite, writeEventNames[write.Written()], "%s.", words)
		event.Write = &write
		a.outcome.wrote, l.writes = true, append(l.writes, listedWrite{request: r, by: a, identity: sent.Identity()})
		a.outcome.report, a.outcome.events = append(a.outcome.report, words.String()), append(a.outcome.events, event)
	}
	for _, r := range activity.Requests {
		// A link is known to be a write only once the gate has said so.
		l.accounted[r.At] = r.Permit != observed.Refuse || r.Ended || r.Status != 0
		if !slices.ContainsFunc(l.writes, func(w listedWrite) bool { return w.request.At == r.At }) {
			l.log.entries.strike(r)
		}
	}
	mayHaveLanded := slices.DeleteFunc(slices.Clone(own), func(r observed.Request) bool {
		return a.write(r).Written() == run.Refused || a.Has(skill.Types)
	})
	harmless := slices.DeleteFunc(slices.Clone(activity.Requests), func(r observed.Request) bool { return r.Among(mayHaveLanded) })
	l.gatekeeper.tell(func(g *gate.Gate) { g.Release(harmless) })
}

// reclass takes off the list what a step's lesson has shown to be no write.
func (l *ledger) reclass(a *attempt, classed []traffic.Classed) {
	for _, c := range classed {
		at := slices.IndexFunc(l.writes, func(w listedWrite) bool { return w.request.At == c.At && w.by == a })
		if at >= 0 && !c.Class.Changes() {
			l.writes = slices.Delete(l.writes, at, at+1)
			l.marked = min(l.marked, len(l.writes))
			l.log.entries.strike(c.Request)
		}
	}
}

// sentAllWrites reports whether a step that failed had sent each write that it was taught, and had none held or refused.
func (l *ledger) sentAllWrites(a *attempt) bool {
	stopped, held := l.gatekeeper.verdicts(a)
	required := a.Template.RequiredWrites()
	sent := slices.DeleteFunc(slices.Clone(l.writes), func(w listedWrite) bool { return w.by != a })
	isRefused := func(w listedWrite) bool { return a.write(w.request).Written() == run.Refused }
	if stopped != nil || held != nil || slices.ContainsFunc(sent, isRefused) {
		return false
	}
	gate := l.gatekeeper.state()
	isUnsent := func(write skill.Write) bool {
		return !slices.ContainsFunc(sent, func(w listedWrite) bool {
			as, _, known := gate.SentAs(w.request)
			return known && as.Endpoint() == write.Endpoint()
		})
	}
	if a.Corrected { // it may send other writes than it was taught
		return len(sent) >= len(required)
	}
	return !slices.ContainsFunc(required, isUnsent)
}

// wroteBy reports whether a GET of an address has been a write.
func (l *ledger) wroteBy(address string) bool {
	return slices.ContainsFunc(l.writes, func(w listedWrite) bool { return w.request.OnlyReads() && w.request.URL == address })
}

// flush adds the events of a step's writes and downloads, once the step has its own.
func (l *ledger) flush(a *attempt) {
	for _, event := range a.outcome.events {
		l.log.Add(event)
	}
	a.outcome.events = nil
}

// allWrites returns the run's writes, each with the site's latest answer.
func (l *ledger) allWrites() []run.Write {
	l.accountLate()
	latest := l.monitor.Since(0, nil).Requests
	writes := slices.Concat(l.earlier)
	for _, w := range l.writes {
		r := w.request
		if i := slices.IndexFunc(latest, func(now observed.Request) bool { return now.At == r.At }); i >= 0 {
			r = latest[i]
		}
		write := w.by.write(r)
		l.log.entries.settle(r, write, w.identity)
		write.URL = l.log.masker.Mask(write.URL)
		writes = append(writes, write)
	}
	return writes
}

func (l *ledger) collect(a *attempt, downloads []observed.Download) {
	for _, download := range downloads {
		if data, err := l.monitor.Collect(download); err == nil && download.Ended && !download.Failed {
			l.downloads = append(l.downloads, run.File{Kind: run.Download, Name: l.log.masker.Mask(download.Name), Size: len(data), Data: data})
			a.outcome.report = append(a.outcome.report, "downloaded "+download.Name)
			a.outcome.events = append(a.outcome.events, a.event(run.EventDownload, "", "Kept “%s” (%d bytes).", download.Name, len(data)))
		}
	}
}
