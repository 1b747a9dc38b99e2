package replay

import (
	"context"
	"maps"
	"slices"

	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/model/skill"
)

// Steps returns the steps done so far, as templates with their effects.
func (s *Session) Steps() []skill.Step { return stepsOf(s.history.taken) }

// Route returns the steps that an agent or a person took, without their slips and detours. Nothing that wrote, read or
// downloaded is dropped, except a write that the site refused and that a later step made good.
func (s *Session) Route() []skill.Step { return stepsOf(s.history.route()) }

// Changed reports whether any step so far has done more than move between pages.
func (s *Session) Changed() bool { return s.ledger.wrote() || s.history.didMoreThanMove() }

// Words is StepText as people read it.
func (s *Session) Words(step skill.Step) string { return s.StepText(step).String() }

// StepText says what a template does with this run's values. Named secrets stay as references.
func (s *Session) StepText(step skill.Step) say.Text { return s.log.stepText(step) }

// Revised reports whether a heal or a correction changed the steps.
func (s *Session) Revised() bool { return s.locator.revised || s.corrections.revised }

// Applied lists the corrections that the session has used.
func (s *Session) Applied() []Applied { return s.corrections.applied }

// Unlearnable completes "No skill was made, because …". It is empty if the steps may become one.
func (s *Session) Unlearnable() say.Text {
	if s.ledger.strayWrite {
		return say.Textf("a step wrote after it had been given up")
	}
	kept := s.history.taken
	if s.gatekeeper.state().Guided() { // detours are not learned, so they are no obstacle
		kept = s.history.route()
	}
	if s.gatekeeper.state().WithAgent() && !s.Crooked().IsEmpty() { // a person is warned, and decides
		return say.Textf("no straight path could be made of the agent's steps")
	}
	for _, t := range kept {
		if !t.positional.IsEmpty() {
			return t.positional
		}
	}
	return say.Text{}
}

// Downloads returns the files that the steps downloaded.
func (s *Session) Downloads() []run.File { return s.ledger.downloads }

// Result returns what the session read, wrote and healed, with secrets masked.
func (s *Session) Result() run.Result {
	mask := s.log.masker.Mask
	result := s.results()
	result.Writes, result.Unsure = s.ledger.allWrites(), s.ledger.unsure
	for _, applied := range s.corrections.applied {
		result.Corrections = append(result.Corrections, applied.ID)
	}
	for _, heal := range s.locator.heals {
		result.AddHeal(heal.Masked(mask))
	}
	return result
}

// results returns a result that has only what the steps have read, those of an earlier run too.
func (s *Session) results() run.Result {
	result := run.Result{Outputs: map[string]run.Output{}, Partial: slices.Clone(s.onward.from.Partial)}
	maps.Copy(result.Outputs, s.onward.from.Outputs)
	for name, output := range outputsOf(s.history.reads()) {
		result.Outputs[name] = output.list.Output().Masked(s.log.masker.Mask)
		if output.goesOn {
			result.Partial = append(result.Partial, name)
		}
	}
	slices.Sort(result.Partial)
	return result
}

// Screenshot returns the tab as a JPEG with secrets covered.
func (s *Session) Screenshot(ctx context.Context) ([]byte, error) {
	return s.page.Screen.Screenshot(ctx, s.log.masker)
}
