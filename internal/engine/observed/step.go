package observed

import (
	"slices"

	"rote/internal/model/say"
	"rote/internal/model/skill"
)

// Step is a step under way: what it is to do, and how the page stood just before its input.
type Step struct {
	// Index is -1 for opening the start address.
	Index    int
	Template skill.Step
	// Values are the task's. They fill templates for messages, and leave secrets as references.
	Values skill.Values
	// Rest are the steps that follow it.
	Rest []skill.Step
	// Learned is the effect to check. If it is nil, the effect is learned into Seen.
	Learned *skill.Effect
	Seen    skill.Effect
	// Corrected is set if a person corrected the step in this skill, so that it may send another write than it learned.
	Corrected bool

	// From is the tab's address, Before is the page, and Element is the step's target, each if it was looked at.
	From    string
	Before  Snapshot
	Element Status
	// After is the page once a step that is being learned has played out, and Confirmed is set if it gave a notice meanwhile.
	After     Snapshot
	Confirmed bool
	// Hung is set if the page stopped responding during the step.
	Hung bool
}

// Has reports whether the step's action has any of the traits.
func (s *Step) Has(traits skill.Trait) bool { return s.Template.Action.Has(traits) }

// NextHas is Has for the following step. One that may be skipped vouches for nothing.
func (s *Step) NextHas(traits skill.Trait) bool {
	if len(s.Rest) > 0 && s.Rest[0].Optional {
		traits &^= skill.Asserts
	}
	return len(s.Rest) > 0 && s.Rest[0].Action.Has(traits)
}

// OpensRun reports whether the step only opens the start address, and is none of the skill's.
func (s *Step) OpensRun() bool { return s.Index < 0 }

// Final reports whether no later step would notice that this one had no effect. An optional one would only be skipped.
func (s *Step) Final() bool {
	return !slices.ContainsFunc(s.Rest, func(later skill.Step) bool { return !later.Optional && later.Action.Has(skill.MayWrite|skill.Observes) })
}

// SubmitsLast reports whether the step may send a form, and is final.
func (s *Step) SubmitsLast() bool { return s.Has(skill.Submits) && s.Final() }

// MayGoUnsent reports whether a learned step's write was only a by-product, such as a validation before the real write.
func (s *Step) MayGoUnsent() bool {
	writesLater := slices.ContainsFunc(s.Rest, func(later skill.Step) bool {
		return later.Effect.Wrote() && !later.Optional && !later.Action.Has(skill.Types)
	})
	return s.Learned.Popup || s.Has(skill.Types) && writesLater
}

// MustWrite reports whether the step has learned a write without which it is not done.
func (s *Step) MustWrite() bool { return s.Learned.Wrote() && !s.MayGoUnsent() }

// Target names the step's target with the task's values.
func (s *Step) Target() say.Text { return s.Values.FillTarget(s.Template.Target).Words() }

// Subject is Target at the start of a sentence.
func (s *Step) Subject() say.Text { return s.Target().Capital() }
