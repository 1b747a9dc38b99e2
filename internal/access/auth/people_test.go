package auth_test

import (
	"context"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"rote/db"
	"rote/db/dbtest"
	"rote/internal/access/auth"
	"rote/internal/model/people"
	"rote/internal/platform/fault"
)

func tokenOf(link auth.Link) string {
	_, token, _ := strings.Cut(link.URL, "token=")
	return token
}

// addPerson skips the invitation and its slow hash, and returns the person as signed in with their name as the session's secret.
func addPerson(t *testing.T, service *auth.Service, store *db.DB, name string, role auth.Role) auth.Actor {
	person := people.Person{ID: db.NewID(), Name: name, Role: string(role), PasswordHash: "none"}
	must(store.People.Add(t.Context(), person))
	must(store.Sessions.Add(t.Context(), db.NewSession{Person: person, Hash: hash(name), Expires: time.Now().Add(time.Hour)}))
	return must(service.BySession(t.Context(), name))
}

func TestALinkHasOneWinner(t *testing.T) {
	service, _ := newService(t)
	token := tokenOf(must(service.Invite(t.Context(), "grace", "viewer")))
	var winners atomic.Int32
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			if _, err := service.Join(t.Context(), token, password); err == nil {
				winners.Add(1)
			} else if !fault.Is(err, fault.KindForbidden) {
				t.Errorf("a loser got %v", err)
			}
		})
	}
	if group.Wait(); winners.Load() != 1 {
		t.Errorf("%d winners", winners.Load())
	}
}

func TestAdminsCannotAllRemoveEachOther(t *testing.T) {
	service, store := newService(t)
	ctx := t.Context()
	removals := map[string]func(name string) error{
		"ada":   func(name string) error { return service.Change(ctx, name, auth.PersonChange{Role: "viewer"}) },
		"grace": func(name string) error { return service.Change(ctx, name, auth.PersonChange{Disabled: new(true)}) },
		"alan":  func(name string) error { _, err := service.Reset(ctx, name); return err },
	}
	for name := range removals {
		addPerson(t, service, store, name, auth.Admin)
	}
	must(service.Invite(ctx, "not-yet", "admin"))
	last := make(chan string, len(removals))
	var group sync.WaitGroup
	for name, remove := range removals {
		group.Go(func() {
			if remove(name) != nil {
				last <- name
			}
		})
	}
	if group.Wait(); len(last) != 1 {
		t.Fatalf("%d admins are left", len(last))
	}
	name := <-last
	for _, remove := range removals {
		if err := remove(name); !fault.Is(err, fault.KindConflict) {
			t.Errorf("removing the last admin: %v", err)
		}
	}
	if actor, err := service.BySession(ctx, name); err != nil || actor.Role != auth.Admin {
		t.Errorf("the last admin is now %+v, %v", actor, err)
	}
}

func TestAnAdminsLinksGoWithTheirRole(t *testing.T) {
	service, store := newService(t)
	addPerson(t, service, store, "ada", auth.Admin)
	for name, change := range map[string]auth.PersonChange{"demoted": {Role: "builder"}, "disabled": {Disabled: new(true)}} {
		maker := addPerson(t, service, store, name, auth.Admin)
		token := tokenOf(must(service.Invite(auth.WithActor(t.Context(), maker), "friend-of-"+name, "admin")))
		must(service.CheckLink(t.Context(), token))
		check(service.Change(t.Context(), name, change))
		if _, err := service.CheckLink(t.Context(), token); !fault.Is(err, fault.KindForbidden) {
			t.Errorf("the link of a %s admin: %v", name, err)
		}
	}
}

func TestATokenNeverHasMoreThanItsMaker(t *testing.T) {
	service, store := newService(t)
	addPerson(t, service, store, "ada", auth.Admin)
	grace := addPerson(t, service, store, "grace", auth.Admin)
	tokens := map[auth.Role]string{}
	for _, role := range auth.Roles() {
		tokens[role] = must(service.CreateToken(t.Context(), string(role), string(role), grace))
	}
	for i, makers := range auth.Roles() {
		check(service.Change(t.Context(), "grace", auth.PersonChange{Role: string(makers)}))
		for j, own := range auth.Roles() {
			if got, want := must(service.ByToken(t.Context(), tokens[own])).Role, auth.Roles()[min(i, j)]; got != want {
				t.Errorf("a %s's token made as %s is %s", makers, own, got)
			}
		}
	}
}

func TestASignInUnderWayLosesToAReset(t *testing.T) {
	service, store := newService(t)
	checked := must(service.Person(t.Context(), addPerson(t, service, store, "grace", auth.Builder).Name))
	must(service.Reset(t.Context(), "grace"))
	if must(store.Sessions.Add(t.Context(), db.NewSession{Person: checked, Hash: hash("late"), Expires: time.Now().Add(time.Hour)})) {
		t.Error("the old password started a session")
	}
}

func TestOpenRequestsEndInEveryProcess(t *testing.T) {
	here, store := newService(t)
	there := must(auth.New(store, ""))
	there.Listen(dbtest.Join(t, store))
	open := func(name string) context.Context {
		addPerson(t, here, store, name, auth.Builder)
		return must(there.Admit(t.Context(), auth.Request{Identify: there.BySession, Secret: name}))
	}
	bystander, requests := open("bystander"), map[string]context.Context{}
	for _, name := range []string{"disabled", "demoted", "reset", "signed-out"} {
		requests[name] = open(name)
	}
	token := must(here.CreateToken(t.Context(), "laptop", "", auth.ActorOf(requests["disabled"])))
	requests["token"] = must(there.Admit(t.Context(), auth.Request{Identify: there.ByToken, Secret: token}))
	// One change comes before the requests are followed, and the others after.
	check(here.EndSessions(t.Context(), "signed-out"))
	<-requests["signed-out"].Done()

	check(here.Change(t.Context(), "bystander", auth.PersonChange{Role: "admin"}))
	check(here.Change(t.Context(), "disabled", auth.PersonChange{Disabled: new(true)}))
	check(here.Change(t.Context(), "demoted", auth.PersonChange{Role: "viewer"}))
	must(here.Reset(t.Context(), "reset"))
	for name, request := range requests {
		select {
		case <-request.Done():
		case <-time.After(10 * time.Second):
			t.Errorf("the request %q is still open", name)
		}
	}
	if err := context.Cause(bystander); err != nil {
		t.Errorf("somebody who lost nothing: %v", err)
	}
}

func TestRecovery(t *testing.T) {
	service, store := newService(t)
	addPerson(t, service, store, "ada", auth.Admin)
	addPerson(t, service, store, "grace", auth.Viewer)
	link := must(service.Recover(dbtest.Context(t), auth.Recovery{}))
	must(service.BySession(t.Context(), "ada"))
	must(service.Join(t.Context(), tokenOf(link), password))
	if _, err := service.BySession(t.Context(), "ada"); err == nil {
		t.Error("the old sign-in outlived the link's use")
	}

	check(service.Change(t.Context(), "grace", auth.PersonChange{Disabled: new(true)}))
	if _, err := service.Recover(dbtest.Context(t), auth.Recovery{Name: "grace"}); !fault.Is(err, fault.KindConflict) {
		t.Errorf("a link for a disabled person: %v", err)
	}
	session := must(service.Join(dbtest.Context(t), tokenOf(must(service.Recover(dbtest.Context(t), auth.Recovery{Name: "grace", MakeAdmin: true}))), password))
	if actor := must(service.BySession(t.Context(), session.Secret)); actor.Role != auth.Admin {
		t.Errorf("recovered as %+v", actor)
	}
	if entries := must(service.AuditLog(dbtest.Context(t), db.AuditFilter{Actor: "command line"})).Items; len(entries) != 2 {
		t.Errorf("the audit log has %+v", entries)
	}
}
