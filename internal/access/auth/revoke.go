package auth

import (
	"context"
	"time"

	"rote/db"
	"rote/internal/model/scope"
	"rote/internal/platform/fault"
)

const (
	// followAfter spares nearly every request a second look, and lets one that takes away its own access finish.
	followAfter = 300 * time.Millisecond
	// recheckEvery bounds how long an expiry, or a notification that was lost, goes unseen.
	recheckEvery = 15 * time.Second
)

var (
	errDemoted      = fault.New(fault.KindForbidden, "your role was changed while this request was open")
	errHostsChanged = fault.New(fault.KindUnavailable, "a host was restricted while this request was open; send it again")
)

// Listen makes the service hear of access that any process has taken away. Call it before serving.
func (s *Service) Listen(process *db.Process) { s.process = process }

// Request is how a request proves who is behind it.
type Request struct {
	// Identify is BySession or ByToken, and Secret is what to ask it about.
	Identify func(ctx context.Context, secret string) (Actor, error)
	Secret   string
	// Repeatable marks a request that changes nothing, and so can be ended in order that it is sent again.
	Repeatable bool
}

// grant is what a request may do and see.
type grant struct {
	actor Actor
	scope scope.Scope
}

// Admit returns a context that names who is behind a request and has their scope. A request that is not admitted has no scope.
// It is cancelled, with a fault as its cause, when that access is taken away in any process. ctx must end with the request.
func (s *Service) Admit(ctx context.Context, request Request) (context.Context, error) {
	granted, err := s.grantOf(ctx, request)
	if err != nil {
		return ctx, err
	}
	ctx, cancel := context.WithCancelCause(scope.With(WithActor(ctx, granted.actor), granted.scope))
	time.AfterFunc(followAfter, func() { cancel(s.awaitLoss(ctx, request, granted)) })
	return ctx, nil
}

func (s *Service) grantOf(ctx context.Context, request Request) (g grant, err error) {
	if g.actor, err = request.Identify(ctx, request.Secret); err != nil {
		return g, err
	}
	g.scope, err = s.store.Hosts.ScopeOf(ctx, g.actor.Holder())
	return g, err
}

// awaitLoss returns why a request no longer has what it was granted, or nil once it has ended.
func (s *Service) awaitLoss(ctx context.Context, request Request, granted grant) error {
	var changed <-chan struct{}
	if s.process != nil {
		var stop func()
		changed, stop = s.process.Signal(db.AccessChannel, "")
		defer stop()
	}
	ctx, _ = TakeNotes(ctx) // a second look adds nothing to the request's audit entry
	for ctx.Err() == nil {
		switch now, err := s.grantOf(ctx, request); {
		case fault.Is(err, fault.KindUnauthorized):
			return err
		case err != nil: // the database is away, which takes nothing from anybody
		case !now.actor.Role.Covers(granted.actor.Role):
			return errDemoted
		case request.Repeatable && now.scope.HidesMoreThan(granted.scope):
			return errHostsChanged
		}
		select {
		case <-changed:
		case <-time.After(recheckEvery):
		case <-ctx.Done():
		}
	}
	return nil
}

// revoke makes a change that may take access away, and has every process look at its open requests again.
func (s *Service) revoke(ctx context.Context, change func(*db.Queries) error) error {
	return s.store.Tx(ctx, func(q *db.Queries) error {
		if err := change(q); err != nil {
			return err
		}
		return q.Notify(ctx, db.AccessChannel, "")
	})
}
