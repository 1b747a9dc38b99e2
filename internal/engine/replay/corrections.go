package replay

import (
	"cmp"
	"context"
	"slices"
	"time"

	"rote/internal/model/correction"
	"rote/internal/model/run"
	"rote/internal/model/skill"
)

// Applied is a correction that a step has used.
type Applied struct {
	ID   string
	Step int
	// Failed is set if its step failed with it, and was not done with it again.
	Failed bool
	// waits is set if it only gave the step longer, and needless if the step then found its element by another correction.
	waits, needless bool
	// learned is the step's effect from before the correction, or nil.
	learned *skill.Effect
}

// Trials says how each step has fared with its corrections. It leaves out a correction whose step was passed over.
func (s *Session) Trials() (trials []correction.Trial) {
	for _, applied := range s.corrections.applied {
		trial := correction.Trial{ID: applied.ID, Step: applied.Step, Failed: applied.Failed, OnlyWaits: applied.waits}
		if applied.Step < len(s.history.taken) {
			done := s.history.taken[applied.Step]
			if passedOver := done.skipped || done.by == nil; !applied.Failed && (passedOver || applied.needless) {
				continue
			}
			trial.Wrote = done.step.Effect.Wrote()
			trial.Strayed = done.inert && done.step.Action.Has(skill.Clicks) || leadsElsewhere(applied.learned, done.step.Effect)
		}
		trials = append(trials, trial)
	}
	return trials
}

func leadsElsewhere(learned, seen *skill.Effect) bool {
	if learned == nil || seen == nil {
		return false
	}
	return cmp.Or(learned.Address, &skill.Path{}).Pattern != cmp.Or(seen.Address, &skill.Path{}).Pattern
}

// Retire makes the session pass over the marks of corrections that a person has replaced. One that it has applied has failed.
func (s *Session) Retire(ids []string) {
	cs := s.corrections
	cs.retired = append(cs.retired, ids...)
	for i := range cs.applied {
		cs.applied[i].Failed = cs.applied[i].Failed || slices.Contains(ids, cs.applied[i].ID)
	}
}

// corrections picks the corrections that a step may use, and keeps track of those that it did.
type corrections struct {
	// source is as Options.Corrections.
	source func(context.Context) []correction.Correction
	values *skill.Values
	// checkInputs refuses a step that needs a secret or a file which the run lacks.
	checkInputs func(skill.Step) *run.Failure
	log         eventLog

	applied []Applied
	retired []string
	// amendments are those that the session's steps came with.
	amendments []run.Amendment
	// revised is set if a correction changed a step.
	revised bool
}

// fixes is how corrections bear on one step.
type fixes struct {
	// replayed is set for a skill's own step, since no other may borrow.
	replayed bool
	// borrowed is set if it uses a correction that was made elsewhere.
	borrowed bool
	// relearns is set if its effect is learned afresh once it has passed the checks of the former one.
	relearns bool
	// formerField is the form name of the target that a borrowed one has replaced.
	formerField string
	// A step borrows a target, and more time, once at most.
	retargeted, extended bool
}

func (cs *corrections) all(ctx context.Context) []correction.Correction {
	if cs.source == nil {
		return nil
	}
	return cs.source(ctx)
}

// apply notes that a step uses a correction, and so that the skill gets the step as it now is if the run succeeds.
func (cs *corrections) apply(a *attempt, c correction.Correction) {
	cs.revised = true
	if cs.note(a, c) {
		cs.log.Add(a.event(run.EventCorrection, c.ID, "Used a correction: %s.", c.Filled(a.Template, cs.values.Slots).Words()))
	}
}

// note adds a correction to those that were applied, and reports whether it is new there.
func (cs *corrections) note(a *attempt, c correction.Correction) (isNew bool) {
	if i := slices.IndexFunc(cs.applied, func(earlier Applied) bool { return earlier.ID == c.ID }); i >= 0 {
		cs.applied[i].Failed = false
		return false
	}
	cs.applied = append(cs.applied, Applied{ID: c.ID, Step: a.Index, waits: c.Type == correction.TimingAdjust, learned: a.Template.Effect})
	return true
}

// blame notes that a step has failed with its corrections.
func (cs *corrections) blame(a *attempt) {
	for i := range cs.applied {
		cs.applied[i].Failed = cs.applied[i].Failed || cs.applied[i].Step == a.Index
	}
}

// take prepares a step that was corrected before it began. Its marks count even if the corrections have since been switched off.
func (cs *corrections) take(ctx context.Context, a *attempt) {
	inForce := func(marks []string) []string {
		return slices.DeleteFunc(slices.Clone(marks), func(id string) bool { return slices.Contains(cs.retired, id) })
	}
	own, lent := inForce(a.Template.Corrected), inForce(a.Template.Lent)
	a.Template.Corrected, a.Template.Lent = nil, nil
	for _, id := range slices.Concat(own, lent) {
		all := cs.all(ctx)
		if i := slices.IndexFunc(all, func(c correction.Correction) bool { return c.ID == id }); i >= 0 {
			cs.apply(a, all[i])
			copy(a.Rest, all[i].Reword(a.Rest))
		} else if id != "" { // a coach's fix that could not be kept has none
			cs.note(a, correction.Correction{ID: id})
		}
	}
	if len(lent) > 0 {
		cs.borrow(a)
	}
	if slices.ContainsFunc(own, cs.changesDeed) {
		cs.takeOwn(a)
	}
}

// changesDeed reports whether an applied correction may change what its step does. One that only waits leaves every check as it was.
func (cs *corrections) changesDeed(id string) bool {
	return !slices.ContainsFunc(cs.applied, func(applied Applied) bool { return applied.ID == id && applied.waits })
}

// takeOwn prepares a step that a person corrected in this very skill. It may send another write than it learned.
func (cs *corrections) takeOwn(a *attempt) {
	a.Corrected, cs.revised = true, true
	if a.Learned.Wrote() || a.Learned != nil && a.SubmitsLast() {
		a.fixes.relearns = true
	} else if a.Learned != nil { // the later steps show whether it did right
		a.Seen, a.Learned = skill.Effect{Kept: a.Learned.Kept}, nil
	}
}

// offer is a correction from a pack, with a step as it would have it.
type offer struct {
	correction.Correction
	step skill.Step
}

// offers lists the corrections of one type that would change a step, best first.
func (cs *corrections) offers(ctx context.Context, step skill.Step, kind correction.Type) (offers []offer) {
	for _, c := range correction.Matching(cs.all(ctx), step, cs.values.Slots) {
		if corrected, changed := c.Apply(step, cs.values.Slots); changed && c.Type == kind && cs.checkInputs(corrected) == nil {
			offers = append(offers, offer{c, corrected})
		}
	}
	return offers
}

// borrow notes that a step uses a correction that was made elsewhere. Its caller tells the gate.
func (cs *corrections) borrow(a *attempt) {
	a.fixes.borrowed, a.fixes.relearns, cs.revised = true, a.Learned != nil, true
	for i, applied := range cs.applied {
		cs.applied[i].needless = applied.needless || applied.waits && applied.Step == a.Index && a.fixes.extended
	}
}

// borrowTime returns how much longer a correction gives a step that has reached its deadline.
func (cs *corrections) borrowTime(ctx context.Context, a *attempt) time.Duration {
	if !a.fixes.replayed {
		return 0
	}
	offers := cs.offers(ctx, a.Template, correction.TimingAdjust)
	if len(offers) == 0 || a.fixes.extended {
		return 0
	}
	more := offers[0].step.WaitMS - a.Template.WaitMS
	cs.apply(a, offers[0].Correction)
	a.Template.WaitMS, a.fixes.extended = offers[0].step.WaitMS, true
	return time.Duration(more) * time.Millisecond
}

// lend gives the first of some steps its best correction of a type, and reports whether there was one.
func (cs *corrections) lend(ctx context.Context, steps []skill.Step, kind correction.Type) bool {
	step, values := steps[0], cs.values.Slots
	offers := cs.offers(ctx, step, kind)
	if len(offers) == 0 || slices.ContainsFunc(cs.all(ctx), func(c correction.Correction) bool {
		return c.Type == kind && slices.Contains(slices.Concat(step.Lent, step.Corrected), c.ID)
	}) {
		return false
	}
	steps[0], _ = offers[0].Lend(step, values)
	copy(steps, offers[0].At(step, nil).Reword(steps)) // the step says what a fix that names no old value replaces
	return true
}
