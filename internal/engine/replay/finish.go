package replay

import "context"

// Finish does what can only be done after a run's last step. Whoever chose the steps calls it before saying that the task is done.
// If it fails, more steps may follow, and it is called again.
func (s *Session) Finish(ctx context.Context) error {
	if err := s.leaver.before(ctx, nil); err != nil {
		return err
	}
	s.ledger.accountLate()
	if failure := s.gatekeeper.state().Suspected(); failure != nil {
		return failure
	}
	s.student.study(ctx, s.history.taken, s.offRoute())
	return nil
}
