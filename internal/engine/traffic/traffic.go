// Package traffic tells a step's own writes from the other requests of its page. It does no I/O.
package traffic

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"golang.org/x/net/publicsuffix"

	"rote/internal/engine/observed"
	"rote/internal/model/skill"
)

// Sorter sorts requests by what a run has seen of its page so far.
type Sorter struct {
	blanker *skill.Blanker
	// background has the signatures of the requests that the page sends by itself.
	background map[string]bool
	// incidental are the requests that came with any step of the skill without being its work.
	incidental []skill.Write
}

// NewSorter returns a Sorter that has seen nothing.
func NewSorter(blanker *skill.Blanker) *Sorter {
	return &Sorter{blanker: blanker, background: map[string]bool{}}
}

// NoteIncidental takes in the incidental requests that a skill's steps have learned.
func (s *Sorter) NoteIncidental(steps []skill.Step) {
	for _, step := range steps {
		if step.Effect != nil {
			s.incidental = append(s.incidental, slices.DeleteFunc(slices.Clone(step.Effect.Writes), func(w skill.Write) bool { return w.Required() })...)
		}
	}
}

// NoteBackground records that the page sends such a request by itself.
func (s *Sorter) NoteBackground(r observed.Request) { s.background[signature(r)] = true }

// IsBackground reports whether the page is known to send such a request by itself.
func (s *Sorter) IsBackground(r observed.Request) bool { return s.background[signature(r)] }

// signature is what a request has in common with its repeats.
func signature(r observed.Request) string {
	return fmt.Sprint(r.Method, skill.Loose(observed.WithoutQuery(r.URL)), r.Operation(), slices.Sorted(maps.Keys(r.Fields)))
}

// IsWrite reports whether a request has left, and may change something.
func IsWrite(r observed.Request) bool { return !r.Held && !r.OnlyReads() && !r.NeedsNoAnswer() }

// IsLoad reports whether a request fetches data for the page once.
func IsLoad(r observed.Request) bool {
	return r.Kind == observed.Data && r.OnlyReads() && !r.Polling && !r.IsBeacon()
}

// Sort separates the writes that are a step's work from those that merely came with it.
func (s *Sorter) Sort(step *observed.Step, activity observed.Activity) (own, incidental []observed.Request) {
	writes := slices.DeleteFunc(slices.Clone(activity.Requests), func(r observed.Request) bool { return !IsWrite(r) })
	repeats := map[string]int{}
	for _, r := range writes {
		repeats[signature(r)]++
	}
	var doubtful []observed.Request
	for _, r := range writes {
		byNextPage := activity.NavigatedAt != 0 && r.At > activity.NavigatedAt
		switch {
		case step.OpensRun() || !step.Has(skill.MayWrite):
			incidental = append(incidental, r)
		case r.Kind == observed.Document || s.IsLearned(step, r):
			own = append(own, r)
		case s.IsBackground(r) || s.isLearnedIncidental(step, r) || byNextPage || r.Polling && repeats[signature(r)] > 1:
			incidental = append(incidental, r)
		case r.Polling || LooksLikeReport(step, r) || !SameSite(r.URL, step.From) && !SameSite(r.URL, step.Element.Origin):
			doubtful = append(doubtful, r)
		default:
			own = append(own, r)
		}
	}
	// What looks like polling or a report is the step's work after all if it sent nothing else, and has something to show for it.
	sentNothing := len(own) == 0 && step.Has(skill.Submits) && !activity.Navigated
	for _, r := range doubtful {
		if sentNothing && mayBeWork(step, r) {
			own = append(own, r)
		} else {
			incidental = append(incidental, r)
		}
	}
	return own, incidental
}

// Awaited returns a step's own writes, except those that their page abandoned, which will get no answer.
func (s *Sorter) Awaited(step *observed.Step, activity observed.Activity) []observed.Request {
	own, _ := s.Sort(step, activity)
	return slices.DeleteFunc(own, observed.Request.Abandoned)
}

// SortLate returns a step's own writes among the requests that came after it had ended. It notes the rest as background.
func (s *Sorter) SortLate(step *observed.Step, activity observed.Activity, wroteAlready bool) []observed.Request {
	own, _ := s.Sort(step, activity)
	own = slices.DeleteFunc(own, func(r observed.Request) bool {
		return r.Kind == observed.Data && !s.IsLearned(step, r) && (r.Polling || wroteAlready || step.Has(skill.Types))
	})
	for _, r := range activity.Requests {
		// A replay does not wait for a page to settle, so a read between its steps may be the page still loading.
		if r.Kind == observed.Data && !r.Among(own) && (step.Learned == nil || IsWrite(r)) {
			s.NoteBackground(r)
		}
	}
	return own
}

// mayBeWork reports whether a doubtful request has something to show for it. A page that hung had no chance to show anything.
func mayBeWork(step *observed.Step, r observed.Request) bool {
	switch {
	case len(step.Seen.Notices) > 0:
		return true
	case r.Polling:
		return step.Final() || step.Values.AppearIn(fmt.Sprint(r.Fields))
	}
	return step.Hung && !LooksLikeReport(step, r)
}

// LooksLikeReport goes by the path, unless the task's own value put the word there.
func LooksLikeReport(step *observed.Step, r observed.Request) bool {
	return (r.IsBeacon() || r.MayBeBeacon()) && !step.Values.AppearIn(r.Path())
}

// IsLearned reports whether a request is one that the step must send.
func (s *Sorter) IsLearned(step *observed.Step, r observed.Request) bool {
	return step.Learned != nil && slices.ContainsFunc(step.Learned.Writes, func(w skill.Write) bool { return s.Matches(step, w, r) })
}

// Matches reports whether a request is a given learned write. Where background work shares the endpoint, the fields tell the two apart.
func (s *Sorter) Matches(step *observed.Step, w skill.Write, r observed.Request) bool {
	if !IsWrite(r) || !w.Required() || !SameCall(s.blanker, step, w, r) {
		return false
	}
	return s.blanker.SameFields(w, r.Request) || !s.isLearnedIncidental(step, r)
}

func (s *Sorter) isLearnedIncidental(step *observed.Step, r observed.Request) bool {
	return slices.ContainsFunc(s.incidental, func(w skill.Write) bool {
		return SameCall(s.blanker, step, w, r) && s.blanker.SameFields(w, r.Request)
	})
}

// SameCall reports whether a request has the method, path and operation of a learned write.
func SameCall(blanker *skill.Blanker, step *observed.Step, w skill.Write, r observed.Request) bool {
	r.URL = blanker.Fold(r.URL)
	return w.SameCall(r.Request, blanker.Fold(step.From), len(step.Template.Target.SlotTexts()) > 0)
}

// SameSite reports whether two addresses share their registered domain.
func SameSite(a, b string) bool {
	site := func(address string) string {
		name, _, _ := strings.Cut(skill.HostOf(address), ":")
		if domain, err := publicsuffix.EffectiveTLDPlusOne(name); err == nil {
			return domain
		}
		return name
	}
	return site(a) == site(b)
}
