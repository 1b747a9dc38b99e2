package auth

import (
	"context"
	"fmt"
	"sync"

	"rote/internal/model/audit"
)

// Notes is what a request's handler has added to its audit entry.
type Notes struct {
	// Action replaces the words that come from the route.
	Action, Detail string
	// Actor names the person of a request that came with no session, such as a sign-in.
	Actor string
	// Unchanged keeps a request that succeeded out of the audit log.
	Unchanged bool
	// Refused marks a refusal that the answer's status does not show, such as a wrong password.
	Refused bool
	// About replaces the object that comes from the route.
	About *audit.Subject
}

type notepad struct {
	sync.Mutex
	Notes
}

type notesKey struct{}

// TakeNotes returns a context that collects notes, and a function that reads them.
func TakeNotes(ctx context.Context) (context.Context, func() Notes) {
	pad := new(notepad)
	return context.WithValue(ctx, notesKey{}, pad), func() Notes {
		pad.Lock()
		defer pad.Unlock()
		return pad.Notes
	}
}

func note(ctx context.Context, write func(*Notes)) {
	if pad, ok := ctx.Value(notesKey{}).(*notepad); ok {
		pad.Lock()
		defer pad.Unlock()
		write(&pad.Notes)
	}
}

// Note gives the request's audit entry a detail, such as a count. It is stored in clear, so it must hold no value, secret or task.
func Note(ctx context.Context, format string, args ...any) {
	note(ctx, func(n *Notes) { n.Detail = fmt.Sprintf(format, args...) })
}

// NoteAction names what the request did, as in "Deprecate skill", and has it recorded even on a route that is not audited.
func NoteAction(ctx context.Context, action string) { note(ctx, func(n *Notes) { n.Action = action }) }

// NoteUnchanged says that the request changed nothing, as with a preview.
func NoteUnchanged(ctx context.Context) { note(ctx, func(n *Notes) { n.Unchanged = true }) }

// NoteObject names what the request was about, with the path of its page if it has one.
func NoteObject(ctx context.Context, name, page string) {
	note(ctx, func(n *Notes) { n.About = &audit.Subject{Object: name, Page: page} })
}

// NoteHost says that the request was about something of a host's, so that the entry loses it when the host is forgotten.
func NoteHost(ctx context.Context, host, name, page string) {
	note(ctx, func(n *Notes) { n.About = &audit.Subject{Host: host, Object: name, Page: page} })
}

// NoteRefused records the request as refused, whatever its answer's status.
func NoteRefused(ctx context.Context) { note(ctx, func(n *Notes) { n.Refused = true }) }

func noteActor(ctx context.Context, name string) { note(ctx, func(n *Notes) { n.Actor = name }) }
