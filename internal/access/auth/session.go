package auth

import (
	"context"
	"strings"
	"time"

	"rote/db"
	"rote/internal/model/people"
	"rote/internal/platform/fault"
)

// SessionLifetime is how long a sign-in lasts.
const SessionLifetime = 30 * 24 * time.Hour

var (
	errSignedOut = fault.New(fault.KindUnauthorized, "Sign in to go on")
	errDisabled  = fault.Invalid("", "An admin has disabled this account")
)

// Session is a person's sign-in.
type Session struct {
	// Secret is for the person's cookie. Only its hash is stored.
	Secret  string
	Expires time.Time
}

// SignIn checks a password and starts a session.
func (s *Service) SignIn(ctx context.Context, name, password string) (Session, error) {
	person, err := s.checkPassword(ctx, tidyName(name), password)
	if err != nil {
		return Session{}, err
	}
	if person.Status == people.Disabled {
		return Session{}, refuse(ctx, "The person is disabled", errDisabled)
	}
	return s.startSession(ctx, person)
}

func (s *Service) startSession(ctx context.Context, person people.Person) (Session, error) {
	noteActor(ctx, person.Name)
	visit, session := VisitOf(ctx), Session{Secret: newSecret(), Expires: time.Now().Add(SessionLifetime)}
	added, err := s.store.Sessions.Add(ctx, db.NewSession{
		Person: person, Hash: digest(session.Secret), Browser: browserOf(visit.UserAgent), Address: visit.Address, Expires: session.Expires,
	})
	if err == nil && !added {
		return Session{}, errWrongPassword
	}
	return session, err
}

// BySession returns the person whose session has this secret, or an unauthorized fault.
func (s *Service) BySession(ctx context.Context, secret string) (Actor, error) {
	if secret == "" {
		return Actor{}, errSignedOut
	}
	holder, err := s.store.Sessions.Use(ctx, digest(secret))
	if fault.Is(err, fault.KindNotFound) {
		return Actor{}, errSignedOut
	}
	return Actor{Name: holder.Name, Role: Role(holder.Role), PersonID: holder.PersonID, SessionID: holder.SessionID}, err
}

// Sessions lists a person's sign-ins, the last used first.
func (s *Service) Sessions(ctx context.Context, personID string) ([]people.Session, error) {
	return s.store.Sessions.All(ctx, personID)
}

// EndSession ends one of the request's own person's sign-ins. Ending one that is already over is no error.
func (s *Service) EndSession(ctx context.Context, id string) error {
	return s.revoke(ctx, func(q *db.Queries) error {
		ended, err := q.Sessions.Delete(ctx, ActorOf(ctx).PersonID, id)
		if !ended {
			NoteUnchanged(ctx)
		}
		return err
	})
}

// EndSessions ends all of a person's sign-ins but the request's own.
func (s *Service) EndSessions(ctx context.Context, name string) error {
	return s.changePerson(ctx, name, func(q *db.Queries, person people.Person) error {
		return q.Sessions.DeleteAll(ctx, person.ID, ActorOf(ctx).SessionID)
	})
}

// Each list is in the order in which to look, since a browser also names those that it descends from.
var (
	browserMarks = [][2]string{{"Edg", "Edge"}, {"OPR/", "Opera"}, {"Firefox/", "Firefox"}, {"FxiOS/", "Firefox"}, {"Chrome/", "Chrome"}, {"CriOS/", "Chrome"}, {"Safari/", "Safari"}}
	systemMarks  = [][2]string{{"Android", "Android"}, {"iPhone", "iPhone"}, {"iPad", "iPad"}, {"Windows", "Windows"}, {"Mac OS", "macOS"}, {"CrOS", "ChromeOS"}, {"Linux", "Linux"}}
)

// browserOf says just enough of a User-Agent for a person to know their own sign-ins.
func browserOf(userAgent string) string {
	first := func(marks [][2]string, prefix, otherwise string) string {
		for _, mark := range marks {
			if strings.Contains(userAgent, mark[0]) {
				return prefix + mark[1]
			}
		}
		return otherwise
	}
	return first(browserMarks, "", "A browser") + first(systemMarks, " on ", "")
}
