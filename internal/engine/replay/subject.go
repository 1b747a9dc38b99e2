package replay

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"rote/internal/engine/browser"
	"rote/internal/engine/observed"
	"rote/internal/engine/subject"
	"rote/internal/engine/wait"
	"rote/internal/model/skill"
)

// subjects keeps each step to the record, rows and filter that it was taught on. It looks at the page, and package subject decides.
type subjects struct {
	page   *browser.Page
	waiter *waiter
	log    eventLog
	notes  *subject.Notes

	// first and former are as in subject.Look.
	first, former []observed.Text
	// unsurveyed is set once a step has gone by without a survey, so that the notes cannot tell what the steps brought up.
	unsurveyed bool
	// moved is set once the page has shown a step's subject in another way than was taught.
	moved bool
}

// surveyed is what subjects knows of one step.
type surveyed struct {
	began time.Time
	// survey is the last one before the step's input, and address is that of its page. It is made in full only for learning.
	survey  observed.Survey
	address string
	full    bool
	reading observed.Reading
	// until is when the step was first done. What the page sent later is another step's.
	until observed.Moment
	// shown is the taught subject as this run's page has shown it.
	shown *skill.Subject
}

func newSubjects(page *browser.Page, waiter *waiter, log eventLog) *subjects {
	return &subjects{page: page, waiter: waiter, log: log, notes: subject.NewNotes(log.values.Slots)}
}

// opened begins the notes anew, at the template of a start address.
func (s *subjects) opened(address string) {
	values := s.notes.Values()
	*s = *newSubjects(s.page, s.waiter, s.log)
	s.notes.Revalue(values)
	s.notes.Opened(address)
}

// SubjectMoved reports whether Steps has a subject in a new place, which later runs need not wait to find.
func (s *Session) SubjectMoved() bool { return s.subjects.moved }

// await returns a *wait.Pending until the page is about what a learned step is meant for. For a new step, it notes what the page is about.
func (s *subjects) await(ctx context.Context, a *attempt, last bool) error {
	if err := s.survey(ctx, a); err != nil {
		return err
	}
	return s.check(ctx, a, nil, last)
}

// survey is the first half of await. A read step reads between the two, so that its reading is never older than the subject.
func (s *subjects) survey(ctx context.Context, a *attempt) error {
	full, blind := learnsNowOrLater(a), isBlindKey(a)
	if a.input.sent || taughtSubject(a) == nil && !full && !blind {
		return nil
	}
	if a.subject.began.IsZero() {
		a.subject.began = time.Now()
	}
	survey, err := s.page.Screen.Survey(ctx, s.request(taughtSubject(a), full), a.el)
	if err != nil {
		return err
	}
	if !survey.Ready || blind && s.nextPageComing() {
		return wait.ForLoad()
	}
	// A control that shows a secret must leave no trace in a skill.
	survey.Controls = slices.DeleteFunc(survey.Controls, func(c observed.Control) bool { return s.log.masker.Mask(c.Chosen) != c.Chosen })
	a.subject.survey, a.subject.address, a.subject.full = survey, s.page.URL(), full
	return nil
}

// check is the second half of await. reading is what a read step has found, and nil for any other step.
func (s *subjects) check(ctx context.Context, a *attempt, reading *observed.Reading, last bool) (err error) {
	if reading != nil {
		a.subject.reading = *reading
	}
	taught := taughtSubject(a)
	if taught == nil || a.input.sent {
		return nil
	}
	look := subject.Look{
		Survey: a.subject.survey, Reading: reading, Blind: isBlindKey(a), First: s.first, Former: s.former,
		Quiet: time.Since(a.subject.began) > 2*wait.Idle && !s.waiter.loading(), Last: last,
	}
	a.subject.shown, err = s.notes.Check(taught, look)
	if errors.Is(err, subject.ErrNeedsTexts) {
		look.Texts = append([]observed.Text{}, s.waiter.glance(ctx, a.el).Texts...)
		a.subject.shown, err = s.notes.Check(taught, look)
	}
	return err
}

func taughtSubject(a *attempt) *skill.Subject {
	if a.Learned == nil {
		return nil
	}
	return a.Learned.Subject
}

// learnsNowOrLater reports whether a step or a later one is learned in this run, for which every step before it must be surveyed.
func learnsNowOrLater(a *attempt) bool {
	return a.learning() || slices.ContainsFunc(a.Rest, func(later skill.Step) bool { return later.Effect == nil || len(later.Corrected) > 0 })
}

// isBlindKey reports whether a step presses a key on whatever has the focus, so that no target shows that its page is there.
func isBlindKey(a *attempt) bool {
	return a.Has(skill.UsesFocus) && a.el == nil && (a.Learned == nil || !a.Learned.InField)
}

func (s *subjects) nextPageComing() bool {
	return slices.ContainsFunc(s.page.Monitor.InFlight(), func(r observed.Request) bool { return r.LoadsPage() && r.Status == 0 })
}

func (s *subjects) request(taught *skill.Subject, full bool) browser.SurveyRequest {
	request := browser.SurveyRequest{Filters: full, Parts: full}
	if full {
		request.Values = s.notes.Values()
	}
	if taught == nil {
		return request
	}
	for _, place := range taught.Places {
		request.Places = append(request.Places, place.At)
	}
	for _, list := range taught.Narrowed {
		if list.At != "" {
			request.Places = append(request.Places, list.At)
		}
	}
	if len(request.Places) > 0 {
		request.Values = s.notes.Values()
	}
	request.Filters, request.Parts = full || len(taught.Filters) > 0, full || len(taught.Parts) > 0
	return request
}

// stepDone takes in a step that is done, and returns its effect with its subject.
func (s *subjects) stepDone(a *attempt, step skill.Step) *skill.Effect {
	effect, about := step.Effect, cmp.Or(a.subject.shown, step.Effect.Subject)
	if a.subject.full {
		s.notes.Saw(step, a.subject.survey)
	} else if a.Has(skill.MayWrite) && !a.outcome.skipped {
		s.unsurveyed = true
	}
	if a.subject.full && a.learning() && (about == nil || !s.unsurveyed) {
		about = s.notes.Learn(subject.Lesson{Step: step, Reading: a.subject.reading, Sent: s.sent(a), Address: a.subject.address})
	}
	s.notes.Did(step)
	if a.Before.Ready && (effect.Changes || effect.Navigates) {
		s.former = a.Before.Texts
		if s.first == nil {
			s.first = s.former
		}
	}
	switch {
	case about == effect.Subject:
		return effect
	case effect == a.Learned: // that one is the caller's
		effect = new(*effect)
	}
	effect.Subject, s.moved = about, s.moved || !a.learning()
	return effect
}

// sent returns the values that a step's requests carried to the site, other than those of reads.
func (s *subjects) sent(a *attempt) (values []string) {
	if !a.input.sent {
		return nil
	}
	a.subject.until = cmp.Or(a.subject.until, s.page.Monitor.Now())
	for _, r := range s.page.Monitor.Since(a.input.since, a.el).Requests {
		if r.OnlyReads() || r.NeedsNoAnswer() || r.At > a.subject.until {
			continue
		}
		for _, pair := range r.Body {
			values = append(values, pair.Value)
		}
	}
	return values
}
