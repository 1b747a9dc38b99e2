package replay

import (
	"context"
	"slices"
	"strings"
	"time"

	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/model/skill"
	"rote/internal/platform/secret"
)

// preflight finds a missing secret or file before the first step, when nothing has been written.
func (s *Session) preflight(steps []skill.Step) error {
	for i, step := range steps {
		if failure := s.missingInput(step); failure != nil {
			failure.Step = new(len(s.taken) + i)
			return failure
		}
		s.hideTyped(step, false)
	}
	return nil
}

func (s *Session) missingInput(step skill.Step) *run.Failure {
	for _, reference := range step.References() {
		if reference.Asked {
			continue
		}
		value, known := s.options.Secrets[reference.Name]
		if !known {
			return run.Fail(run.SecretMissing, "The secret %q is not set. Add it on the host's page, or pass it in the run's secrets.", reference.Name)
		}
		if _, err := secret.OneTimeCode(value, time.Now()); reference.OneTime && err != nil {
			return run.Fail(run.SecretMissing, "The secret %q cannot produce a one-time code: %s.", reference.Name, say.Own(err.Error()))
		}
	}
	if name := s.values.Fill(step.File); step.Action == skill.Upload {
		if _, given := s.options.Files[name]; !given {
			return run.Fail(run.FileMissing, "The run has no file named %q. Pass it in the run's files.", name)
		}
	}
	return nil
}

// askFor has a person type each {{ask:name}} of a step that has no answer yet.
func (s *Session) askFor(ctx context.Context, step skill.Step) error {
	for _, reference := range step.References() {
		if reference.Asked && s.secretValue(reference) == "" {
			value, err := s.options.Ask(ctx, reference.Name)
			if err != nil {
				return err
			}
			s.Answer(reference.Name, value)
		}
	}
	return nil
}

// secretValue resolves a reference at the last moment, which a one-time code needs.
func (s *Session) secretValue(reference skill.Reference) string {
	if reference.Asked {
		s.mu.Lock()
		defer s.mu.Unlock()
		return s.answers[reference.Name]
	}
	value := s.options.Secrets[reference.Name]
	if reference.OneTime {
		value, _ = secret.OneTimeCode(value, time.Now()) // preflight has tried the seed
		s.options.Masker.Add(value, secret.Hidden)
	}
	return value
}

// hideTyped masks a literal or a slot's value that goes into a password-like field.
func (s *Session) hideTyped(step skill.Step, concealed bool) {
	if step.Action == skill.Fill && (concealed || step.TypesSecret()) && len(skill.References(step.Value)) == 0 {
		s.options.Masker.Add(s.values.Fill(step.Value), secret.Hidden)
	}
}

// checkSecretHost refuses to give a named secret to any page but those of its host and that host's identity providers.
func (s *Session) checkSecretHost(template, address string) *run.Failure {
	references, host := skill.References(template), skill.HostOf(address)
	if len(references) == 0 || slices.Contains(s.options.SecretHosts, host) {
		return nil
	}
	return run.Fail(run.SecretNotAllowed, "The secret %q is only for %s, and this page is on %q. If that host signs people in, list it as an identity provider on the host's page.",
		references[0].Name, strings.Join(s.options.SecretHosts, " and "), host)
}
