package auth

import "rote/db"

// Listen makes the service hear of access that any process has taken away.
func (s *Service) Listen(process *db.Process) {}
