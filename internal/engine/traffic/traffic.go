// Package traffic tells a step's own writes from the other requests of its page, by what they carry and do. It does no I/O.
package traffic

import (
	"slices"
	"strings"

	"golang.org/x/net/publicsuffix"

	"rote/internal/engine/contract"
	"rote/internal/engine/observed"
	"rote/internal/model/skill"
)

// Run is what a Sorter asks of the run that it sorts for.
type Run interface {
	// Scene returns all that the run has seen up to its present step.
	Scene() contract.Scene
	// SentAs returns the learned request that the gate took a request for.
	SentAs(observed.Request) (skill.Write, bool)
}

// Sorter sorts requests by what a run has seen of its page so far.
type Sorter struct {
	run Run
	// background has the signatures of the requests that the page sends by itself.
	background map[string]bool
	// known has what has been worked out of each request, since a step sorts them at each look.
	known map[observed.Moment]facts
}

type facts struct {
	signature string
	carries   contract.Carried
}

// NewSorter returns a Sorter that has seen nothing.
func NewSorter(run Run) *Sorter {
	return &Sorter{run: run, background: map[string]bool{}, known: map[observed.Moment]facts{}}
}

func (s *Sorter) factsOf(scene contract.Scene, r observed.Request) facts {
	known, found := s.known[r.At]
	if !found {
		known = facts{signature: contract.Signature(scene, r), carries: scene.Carries(r)}
		s.known[r.At] = known
	}
	return known
}

// NoteBackground records that the page sends such a request by itself.
func (s *Sorter) NoteBackground(r observed.Request) {
	s.background[contract.Signature(s.run.Scene(), r)] = true
}

// IsBackground reports whether the page is known to send such a request by itself.
func (s *Sorter) IsBackground(r observed.Request) bool {
	return len(s.background) > 0 && s.background[contract.Signature(s.run.Scene(), r)]
}

// IsLoad reports whether a request fetches data for the page once.
func IsLoad(r observed.Request) bool {
	return r.Kind == observed.Data && r.OnlyReads() && !r.Polling && r.Permit != observed.Write
}

// Classed is a request with the part that it played in its step.
type Classed struct {
	observed.Request
	Class skill.Class
	// Varies is set for a draft whose fields depend on when it is sent, so that it can have no contract.
	Varies bool
}

// Sort separates the writes that are a step's work from the other requests that came with it. Plain reads are in neither.
func (s *Sorter) Sort(step *observed.Step, activity observed.Activity) (own, others []observed.Request) {
	for _, c := range s.Classify(step, activity) {
		if c.Class.Changes() {
			own = append(own, c.Request)
		} else {
			others = append(others, c.Request)
		}
	}
	return own, others
}

// Classify gives each request of a step a class. In a replay the gate has done so, except for what teaching never saw.
func (s *Sorter) Classify(step *observed.Step, activity observed.Activity) []Classed {
	var classed []Classed
	var unknown []observed.Request
	for _, r := range activity.Requests {
		learned, isLearned := s.run.SentAs(r)
		switch {
		case r.Held:
		case step.Learned == nil:
			unknown = append(unknown, r)
		case isLearned:
			classed = append(classed, Classed{Request: r, Class: learned.Class})
		case r.Permit == observed.Write:
			unknown = append(unknown, r)
		}
	}
	if len(unknown) == 0 {
		return classed
	}
	activity.Requests = unknown
	return append(classed, s.byWhatTheyDo(s.run.Scene(), step, activity)...)
}

// Awaited returns the writes whose answers a step waits for. It leaves out those that their page abandoned, which will get none,
// and the drafts beside a write, of which a page may send any number.
func (s *Sorter) Awaited(step *observed.Step, activity observed.Activity) (awaited []observed.Request) {
	classed := s.Classify(step, activity)
	hasWrite := slices.ContainsFunc(classed, func(c Classed) bool { return c.Class == skill.ClassWrite })
	for _, c := range classed {
		if (c.Class == skill.ClassWrite || c.Class == skill.ClassDraft && !hasWrite) && !c.Abandoned() && !c.NeedsNoAnswer() {
			awaited = append(awaited, c.Request)
		}
	}
	return awaited
}

// SortLate returns a step's own writes among the requests that came after it had ended. It notes the rest as background.
func (s *Sorter) SortLate(step *observed.Step, activity observed.Activity, wroteAlready bool) []observed.Request {
	ended := *step
	ended.After, ended.Confirmed = observed.Snapshot{}, false // what the step showed was not the work of these
	own, _ := s.Sort(&ended, activity)
	own = slices.DeleteFunc(own, func(r observed.Request) bool {
		_, isLearned := s.run.SentAs(r)
		isEntry := s.factsOf(s.run.Scene(), r).carries == contract.Entered
		return r.Kind != observed.Document && !isLearned && !isEntry && (r.Polling || wroteAlready || step.Has(skill.Types))
	})
	for _, r := range activity.Requests {
		// A replay does not wait for a page to settle, so a read between its steps may be the page still loading.
		if r.Kind != observed.Document && r.Kind != observed.Script && !r.Among(own) && !r.Held && (step.Learned == nil || !r.OnlyReads()) {
			s.NoteBackground(r)
		}
	}
	return own
}

// Matches reports whether the gate let a request out as a given required write.
func (s *Sorter) Matches(_ *observed.Step, w skill.Write, r observed.Request) bool {
	return w.Required() && s.WasSentAs(w, r)
}

// WasSentAs reports whether the gate let a request out as a given learned one, of any class.
func (s *Sorter) WasSentAs(w skill.Write, r observed.Request) bool {
	sentAs, found := s.run.SentAs(r)
	return found && !r.Held && sentAs.Is(w)
}

// SameSite reports whether two addresses share their registered domain.
func SameSite(a, b string) bool { return SiteOf(a) == SiteOf(b) }

// SiteOf returns an address's registered domain.
func SiteOf(address string) string {
	if rest, isSocket := strings.CutPrefix(address, "ws"); isSocket {
		address = "http" + rest
	}
	name, _, _ := strings.Cut(skill.HostOf(address), ":")
	if domain, err := publicsuffix.EffectiveTLDPlusOne(name); err == nil && !strings.ContainsAny(name[len(name)-1:], "0123456789") {
		return domain
	}
	return name
}

// AtSite reports whether a request goes to the site of a step's page or frame.
func AtSite(step *observed.Step, r observed.Request) bool {
	return SameSite(r.URL, step.From) || step.Element.Origin != "" && SameSite(r.URL, step.Element.Origin)
}
