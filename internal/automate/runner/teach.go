package runner

import (
	"context"
	"maps"
	"slices"

	"rote/db"
	"rote/internal/engine/coach"
	"rote/internal/model/host"
	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/model/skill"
)

func (x *execution) newCoach() *coach.Coach {
	return coach.New(coach.Options{
		Task: x.task, Files: slices.Sorted(maps.Keys(x.request.Files)), Moves: x.waiter, Journal: x.journal, Masker: x.masker,
		Stepwise: x.request.Coach, Capture: x.capture,
		Draft: func(steps []skill.Step) (skill.Draft, error) { return skill.Distil(x.task, x.scriptFromStart(steps)) },
	})
}

// teach has a person do the task on the live page.
func (x *execution) teach(ctx context.Context) error {
	x.started(ctx, run.ViaDemonstration, "A person teaches the task on the live page.")
	if err := x.openStart(ctx); err != nil {
		return err
	}
	return x.learnFromPerson(ctx)
}

func (x *execution) learnFromPerson(ctx context.Context) error {
	if err := x.coach.Teach(ctx); err != nil {
		return err
	}
	x.learn(skill.FromCoach, x.host, x.scriptFromStart(x.session.Route()))
	return nil
}

// storeSecrets keeps the named secrets that a person gave while teaching, if the skill uses them.
func (x *execution) storeSecrets(ctx context.Context, q *db.Queries, news []run.RawEvent) ([]run.RawEvent, error) {
	if x.lesson == nil {
		return news, nil
	}
	for _, name := range slices.Sorted(maps.Keys(x.coach.Secrets)) {
		if !slices.ContainsFunc(x.lesson.Draft.Steps, func(s skill.Step) bool { return slices.Contains(s.References(), skill.Reference{Name: name}) }) {
			continue
		}
		if err := q.Secrets.Save(ctx, x.lesson.Host, host.Secret{Name: name, Source: host.SecretValue}, x.coach.Secrets[name]); err != nil {
			return nil, err
		}
		news = append(news, run.RawEvent{Kind: run.EventCoach, Name: "secret", Text: say.Textf("Saved the named secret “%s” for %s.", name, x.lesson.Host)})
	}
	return news, nil
}
