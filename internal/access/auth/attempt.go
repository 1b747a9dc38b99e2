package auth

import (
	"context"
	"net/netip"
	"time"

	"rote/internal/model/people"
	"rote/internal/platform/fault"
)

// AttemptWindow is how long wrong passwords count against the limits.
const AttemptWindow = 15 * time.Minute

// Attempts are counted for a name from one address, and far more loosely for the name alone, so that a stranger
// cannot easily lock its owner out, and for the address alone, against one password tried on many names.
const (
	attemptsPerPair    = 10
	attemptsPerName    = 100
	attemptsPerAddress = 100
)

// ErrTooManyAttempts is the fault of a password that was not even checked.
var ErrTooManyAttempts = fault.New(fault.KindBusy, "Too many attempts to sign in. Wait 15 minutes and try again")

var errWrongPassword = fault.Invalid("", "The user name or password is wrong")

// checkPassword returns the person who has this name and password. A wrong name cannot be told from a wrong password.
func (s *Service) checkPassword(ctx context.Context, name, password string) (people.Person, error) {
	person, err := s.store.People.Named(ctx, name)
	if err != nil && !fault.Is(err, fault.KindNotFound) {
		return people.Person{}, err
	}
	// A name that nobody has stays out of the audit log, since it may be a password in the wrong field.
	noteActor(ctx, person.Name)
	network := networkOf(VisitOf(ctx).Address)
	if err := s.countAttempt(ctx, name, network); err != nil {
		return people.Person{}, err
	}
	matches, err := s.passwordMatches(ctx, password, person.PasswordHash)
	if err != nil {
		return people.Person{}, err
	}
	if !matches {
		return people.Person{}, refuse(ctx, "Wrong name or password", errWrongPassword)
	}
	return person, s.store.Sessions.ClearAttempts(ctx, name, network)
}

// countAttempt comes before the password is checked, so that attempts made at once cannot outrun the limit.
func (s *Service) countAttempt(ctx context.Context, name, network string) error {
	for _, limit := range []struct {
		name, network string
		most          int
	}{{name, network, attemptsPerPair}, {"", network, attemptsPerAddress}, {name, "", attemptsPerName}} {
		count, err := s.store.Sessions.CountAttempt(ctx, limit.name, limit.network, AttemptWindow)
		if err != nil {
			return err
		}
		if count > limit.most {
			return refuse(ctx, "Too many attempts", ErrTooManyAttempts)
		}
	}
	return nil
}

// networkOf counts an IPv6 address with the rest of its /64, which one machine can have to itself.
func networkOf(address string) string {
	if parsed, err := netip.ParseAddr(address); err == nil && parsed.Is6() {
		return netip.PrefixFrom(parsed, 64).Masked().String()
	}
	return "from " + address
}

// refuse puts a refusal in the audit log, and returns its error.
func refuse(ctx context.Context, why string, err error) error {
	NoteRefused(ctx)
	Note(ctx, "%s", why)
	return err
}
