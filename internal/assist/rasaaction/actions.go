// Package rasaaction lets a Rasa assistant run skills as custom actions, with Rote as its action server. docs/rasa.md describes it.
package rasaaction

import (
	"cmp"
	"context"
	"log/slog"
	"maps"
	"regexp"
	"slices"
	"strings"

	"rote/db"
	"rote/internal/automate/runner"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
)

// idPrefix and a skill's id name its action, whatever other name it is given.
const idPrefix = "action_rote_"

var rasaName = regexp.MustCompile(`^[\pL\pN_][\pL\pN\pM_.-]{0,99}$`)

// Actions keeps the skills' actions, and answers Rasa's calls.
type Actions struct {
	log    *slog.Logger
	store  *db.DB
	runner *runner.Runner
}

// New returns the service.
func New(log *slog.Logger, store *db.DB, runs *runner.Runner) *Actions {
	return &Actions{log: log, store: store, runner: runs}
}

// Action is a skill's action, with a Rasa slot for each input and output that the skill has now.
type Action struct {
	skill.RasaAction
	Skill runner.Callable `json:"-"`
}

// Of returns a skill's action.
func (a *Actions) Of(ctx context.Context, skillID string) (Action, error) {
	skill, err := a.runner.Callable(ctx, skillID)
	if err != nil {
		return Action{}, err
	}
	stored, err := a.store.Skills.RasaAction(ctx, skillID)
	if err != nil && !fault.Is(err, fault.KindNotFound) {
		return Action{}, err
	}
	return complete(stored, skill), nil
}

// Save replaces a skill's action. What is left out or empty gets its default: a slot is named as its input or output is.
func (a *Actions) Save(ctx context.Context, skillID string, given skill.RasaAction) (Action, error) {
	skill, err := a.runner.Callable(ctx, skillID)
	if err != nil {
		return Action{}, err
	}
	if err := checkSlots("inputs", given.Inputs, func(name string) bool { _, ok := skill.Input(name); return ok }); err != nil {
		return Action{}, err
	}
	if err := checkSlots("outputs", given.Outputs, func(name string) bool { return slices.Contains(skill.Outputs(), name) }); err != nil {
		return Action{}, err
	}
	action := complete(given, skill)
	switch {
	case !rasaName.MatchString(action.Name) || strings.HasPrefix(action.Name, "utter_"):
		return Action{}, fault.Invalid("name", "must be up to 100 letters, digits and _ . - such as action_refund_order, and not begin with utter_")
	case strings.HasPrefix(action.Name, idPrefix) && action.Name != idPrefix+skillID:
		return Action{}, fault.Invalid("name", "cannot begin with %s, which is for skills' ids", idPrefix)
	case len(slices.Compact(slices.Sorted(maps.Values(action.Outputs)))) < len(action.Outputs):
		return Action{}, fault.Invalid("outputs", "must each have a slot of their own")
	}
	return action, a.store.Skills.SaveRasaAction(ctx, skillID, action.RasaAction)
}

func (a *Actions) named(ctx context.Context, name string) (Action, error) {
	skillID, byID := strings.CutPrefix(name, idPrefix)
	if !byID {
		var err error
		if skillID, err = a.store.Skills.OfRasaAction(ctx, name); err != nil {
			return Action{}, err
		}
	}
	return a.Of(ctx, skillID)
}

// complete fits what was stored to the skill, whose inputs may have been renamed since.
func complete(stored skill.RasaAction, s runner.Callable) Action {
	action := Action{Skill: s, RasaAction: skill.RasaAction{
		Name: cmp.Or(strings.TrimSpace(stored.Name), idPrefix+s.ID), Inputs: map[string]string{}, Outputs: map[string]string{}, OwnResponses: stored.OwnResponses,
	}}
	for _, name := range s.InputNames() {
		action.Inputs[name] = name
	}
	for _, name := range slices.Sorted(maps.Keys(stored.Inputs)) {
		if in, ok := s.Input(name); ok {
			action.Inputs[in.Name] = cmp.Or(strings.TrimSpace(stored.Inputs[name]), in.Name)
		}
	}
	for _, name := range s.Outputs() {
		action.Outputs[name] = cmp.Or(strings.TrimSpace(stored.Outputs[name]), name)
	}
	return action
}

func checkSlots(field string, slots map[string]string, known func(string) bool) error {
	for _, name := range slices.Sorted(maps.Keys(slots)) {
		switch slot := strings.TrimSpace(slots[name]); {
		case !known(name):
			return fault.Invalid(field, "has %.80q, which is not one of this skill's", name)
		case slot != "" && !rasaName.MatchString(slot):
			return fault.Invalid(field+"."+name, "must be a slot's name: up to 100 letters, digits and _ . -")
		case slices.Contains(OutcomeSlots(), slot), slot == PartialSlot:
			return fault.Invalid(field+"."+name, "cannot be %s, which Rote sets itself", slot)
		}
	}
	return nil
}
