package replay

import "context"

// Finish does what can only be done after a run's last step. Whoever chose the steps calls it before saying that the task is done.
// If it fails, more steps may follow, and it is called again.
func (s *Session) Finish(_ context.Context) error {
	s.ledger.accountLate()
	return nil
}
