package scope

import (
	"errors"
	"slices"
)

// Loss is why a holder's work may not start, or go on after it has waited. It reads as the rest of a sentence after the holder's name.
type Loss string

// The ways to lose the right to work on a host.
const (
	PersonDisabled Loss = "whose access has ended"
	TokenRevoked   Loss = "whose access has ended, since the token was revoked"
	RoleLowered    Loss = "who is now only a viewer"
	HostRestricted Loss = "who no longer has access to its host"
)

func (l Loss) Error() string { return "the work is for somebody " + string(l) }

// AsLoss returns the loss that an error is, if it is one.
func AsLoss(err error) (Loss, bool) { return errors.AsType[Loss](err) }

// Standing is a holder's access at one moment.
type Standing struct {
	Scope
	// Ended is set if the person is disabled, or the token is revoked.
	Ended bool
	// Viewer is set if the holder's role only lets them look.
	Viewer bool
}

// CheckWork is the one rule for work that was left for later: it returns a Loss unless the holder could ask for that work now.
func (s Standing) CheckWork(hosts ...string) error {
	switch {
	case s.Ended && s.Holder.TokenID() != "":
		return TokenRevoked
	case s.Ended:
		return PersonDisabled
	case s.Viewer:
		return RoleLowered
	case slices.ContainsFunc(hosts, s.Hides):
		return HostRestricted
	}
	return nil
}
