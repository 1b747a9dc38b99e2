package replay

import (
	"context"
	"slices"
	"strings"

	"rote/internal/engine/browser"
	"rote/internal/engine/origin"
	"rote/internal/model/say"
	"rote/internal/model/skill"
)

// maxGuesses bounds the slots that one run adds on a guess.
const maxGuesses = 30

// Learner does the agent's steps in a session, so that they become a skill that replays with other values.
//
// A task in plain words does not say which of them are values, and the agent may say so only at the end. By then the pages
// are gone. So each part of the task that a step uses gets a slot at once, on a guess, and the step is learned as if that
// part were quoted. Conclude keeps the slots that the agent names, and spells the others out again.
type Learner struct {
	session *Session
	options LearnerOptions
	// given is the task as the caller gave it, and early has the names that the agent gave before its first step.
	given skill.Task
	early []skill.NamedValue
	// around has the name of each step's element, and the texts of its rows.
	around map[*attempt][]string
	copier copier
}

// LearnerOptions say what a Learner may make of a task.
type LearnerOptions struct {
	// Fixed is set if the steps go on from a skill's, whose inputs stay as they are.
	Fixed bool
	// Watched is set if a person may take the run over, who would be shown a guess as an input.
	Watched bool
	// Known are the texts other than the task from which the agent may type, such as those of the steps that it was told of.
	Known []string
}

// NewLearner returns a Learner for the steps that the agent has yet to take.
func NewLearner(s *Session, options LearnerOptions) *Learner {
	return &Learner{session: s, options: options, given: s.Task(), around: map[*attempt][]string{}, copier: copier{session: s, known: options.Known}}
}

// Do is Session.Do for a step of the agent's.
func (l *Learner) Do(ctx context.Context, step skill.Step, el *browser.Element) ([]string, error) {
	s := l.session
	if err := l.copier.addNamedOutputs(step); err != nil {
		return nil, err
	}
	var around browser.Surroundings
	if el != nil {
		around, _ = el.Surroundings(ctx, step.Action) // the step itself says why an element cannot be used
	}
	if around.Type == "date" { // the step spells a date as its field takes it
		task := s.Task()
		if date := origin.Respelled(task.Wording+"; "+strings.Join(task.Slots, "; "), step.Value); date != "" {
			step.Value = date
		}
	}
	l.guess(step, around)
	doubt, err := l.copier.trace(ctx, step, el, around)
	if err != nil {
		return nil, err
	}
	l.copier.remember(ctx, step)

	before := s.history.count
	report, err := s.Do(ctx, step, el)
	if len(s.history.taken) > 0 && s.history.last().number > before {
		done := s.history.last()
		l.around[done.by] = append(around.Rows, around.Name)
		if doubt != "" && done.positional.IsEmpty() {
			done.positional = say.Textf("step %d uses a text that %s", len(s.history.taken), doubt)
			if step.Action.Has(skill.Types) { // typing the field again takes this step's place, so the skill can still be saved
				report = append(report, "a replay could not tell where this text comes from. If one element shows it, read that element, "+
					"and fill this field again with {{output:name}}")
			}
		}
	}
	return report, err
}

// guess adds a slot for each part of the task that a step is about to use.
func (l *Learner) guess(step skill.Step, around browser.Surroundings) {
	if l.options.Fixed || l.options.Watched {
		return
	}
	s := l.session
	task, start := s.Task(), s.trail.scene.Start
	for _, value := range mentions(l.given.Wording, step, around, start) {
		// Once the agent has named the values, all that is left to guess is how the page spells them.
		respellsName := slices.ContainsFunc(l.early, func(named skill.NamedValue) bool { return strings.EqualFold(named.Value, value) })
		if (l.early == nil || respellsName) && !slices.Contains(task.Slots, value) && len(task.Slots) < len(l.given.Slots)+maxGuesses {
			task = task.Adding(skill.Input{Required: true}, value)
		}
	}
	if len(task.Slots) > len(s.Task().Slots) {
		l.rebind(task)
	}
}

// rebind gives the session a task with more slots, of which the start address may hold some.
func (l *Learner) rebind(task skill.Task) {
	s := l.session
	s.binding.set(task)
	if len(s.history.all()) == 0 {
		s.subjects.opened(s.Template(s.trail.scene.Start))
	}
}

// mentions returns the parts of a task that a step enters, or by which it may pick its element or its page.
func mentions(task string, step skill.Step, around browser.Surroundings, start string) []string {
	task = skill.LiteralPart(task) // a reference to a secret is no value, and in a slot it would be typed as it stands
	values := slices.Concat(origin.Dates(task), origin.Mentioned(task, skill.LiteralPart(step.Value)))
	for _, piece := range slices.Concat(origin.AddressPieces(start), origin.AddressPieces(step.URL)) {
		if skill.ContainsWhole(task, piece) {
			values = append(values, origin.Mentioned(task, piece)...)
		}
	}
	switch {
	case step.Action.Has(skill.Outputs):
	case step.Action.Has(skill.SetsField) && !step.Action.Has(skill.Ticks): // a field's name says what it is for
		values = append(values, origin.SharedNames(task, around.Name)...)
	default:
		values = append(values, origin.Mentioned(task, around.Name)...)
	}
	for _, text := range around.Rows {
		values = append(values, origin.Mentioned(task, text)...)
	}
	for _, title := range around.Titles {
		values = append(values, origin.SharedNames(task, title)...)
	}
	return values
}
