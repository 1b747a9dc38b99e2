package replay

import (
	"context"
	"slices"
	"strings"
	"sync"
	"time"

	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/model/skill"
	"rote/internal/platform/secret"
)

// secrets holds a run's secrets, and decides where they may be typed.
type secrets struct {
	// named may be typed on hosts only.
	named  map[string]string
	hosts  []string
	masker *secret.Masker
	ask    func(ctx context.Context, name string) (string, error)
	// values fill a template for the page, secrets and all.
	values *skill.Values

	// mu guards answers, which the page's hooks read.
	mu      sync.Mutex
	answers map[string]string
}

func newSecrets(options Options) *secrets {
	s := &secrets{named: options.Secrets, hosts: options.SecretHosts, masker: options.Masker, ask: options.Ask, answers: map[string]string{}}
	s.values = &skill.Values{Secret: s.valueOf}
	return s
}

func (s *secrets) missing(step skill.Step) *run.Failure {
	for _, reference := range step.References() {
		if reference.Asked {
			continue
		}
		value, known := s.named[reference.Name]
		if !known {
			return run.Fail(run.SecretMissing, "The secret %q is not set. Add it on the host's page, or pass it in the run's secrets.", reference.Name)
		}
		if _, err := secret.OneTimeCode(value, time.Now()); reference.OneTime && err != nil {
			return run.Fail(run.SecretMissing, "The secret %q cannot produce a one-time code: %s.", reference.Name, say.Own(err.Error()))
		}
	}
	return nil
}

// askFor has a person type each {{ask:name}} of a step that has no answer yet.
func (s *secrets) askFor(ctx context.Context, step skill.Step) error {
	for _, reference := range step.References() {
		if reference.Asked && s.valueOf(reference) == "" {
			value, err := s.ask(ctx, reference.Name)
			if err != nil {
				return err
			}
			s.answer(reference.Name, value)
		}
	}
	return nil
}

// valueOf resolves a reference at the last moment, which a one-time code needs.
func (s *secrets) valueOf(reference skill.Reference) string {
	if reference.Asked {
		s.mu.Lock()
		defer s.mu.Unlock()
		return s.answers[reference.Name]
	}
	value := s.named[reference.Name]
	if reference.OneTime {
		value, _ = secret.OneTimeCode(value, time.Now()) // preflight has tried the seed
		s.masker.Add(value, secret.Hidden)
	}
	return value
}

// hideTyped masks a literal or a slot's value that goes into a password-like field.
func (s *secrets) hideTyped(step skill.Step, concealed bool) {
	if step.Action.Has(skill.Types) && (concealed || step.TypesSecret()) && len(skill.References(step.Value)) == 0 {
		s.masker.Add(s.values.Fill(step.Value), secret.Hidden)
	}
}

// checkHost refuses to give a named secret to any page but those of its host and that host's identity providers.
func (s *secrets) checkHost(template, address string) *run.Failure {
	references, host := skill.References(template), skill.HostOf(address)
	if len(references) == 0 || slices.Contains(s.hosts, host) {
		return nil
	}
	return run.Fail(run.SecretNotAllowed, "The secret %q is only for %s, and this page is on %q. If that host signs people in, list it as an identity provider on the host's page.",
		references[0].Name, strings.Join(s.hosts, " and "), host)
}

// answer says what {{ask:name}} stands for in this run.
func (s *secrets) answer(name, value string) {
	s.masker.Add(value, secret.Hidden)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.answers[name] = value
}
