package auth_test

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"rote/db"
	"rote/db/dbtest"
	"rote/internal/access/auth"
	"rote/internal/platform/fault"
	"rote/internal/platform/localpg/pgtest"
)

const password = "a long password"

func TestMain(m *testing.M) { os.Exit(pgtest.Main(m)) }

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func newService(t *testing.T) (*auth.Service, *db.DB) {
	store := dbtest.New(t)
	return must(auth.New(store, "")), store
}

func setUp(t *testing.T, service *auth.Service) auth.Actor {
	session := must(service.Setup(t.Context(), must(service.SetupToken(t.Context())), "Ada", password))
	return must(service.BySession(t.Context(), session.Secret))
}

func from(t *testing.T, address string) context.Context {
	return auth.WithVisit(t.Context(), auth.Visit{Address: address})
}

func hash(secret string) []byte {
	sum := sha256.Sum256([]byte(secret))
	return sum[:]
}

func TestSetupHasOneWinner(t *testing.T) {
	service, _ := newService(t)
	tokens := []string{must(service.SetupToken(t.Context())), must(service.SetupToken(t.Context()))}
	var winners atomic.Int32
	var group sync.WaitGroup
	for i := range 8 {
		group.Go(func() {
			_, err := service.Setup(t.Context(), tokens[i%2], fmt.Sprint("admin", i), password)
			if err == nil {
				winners.Add(1)
			} else if !fault.Is(err, fault.KindForbidden) {
				t.Errorf("a loser got %v", err)
			}
		})
	}
	group.Wait()
	if token := must(service.SetupToken(t.Context())); winners.Load() != 1 || token != "" {
		t.Errorf("%d winners, and then the token %q", winners.Load(), token)
	}
}

func TestWhatHasExpiredStopsWorking(t *testing.T) {
	service, store := newService(t)
	if err := store.People.AddSetupToken(t.Context(), hash("old"), -time.Second); err != nil {
		t.Fatal(err)
	}
	if _, err := service.Setup(t.Context(), "old", "ada", password); !fault.Is(err, fault.KindForbidden) {
		t.Errorf("an expired link: %v", err)
	}
	ada := must(service.Person(t.Context(), setUp(t, service).Name))
	must(store.Sessions.Add(t.Context(), db.NewSession{Person: ada, Hash: hash("old"), Expires: time.Now().Add(-time.Minute)}))
	check(store.People.SetPasswordLink(t.Context(), ada.ID, "", hash("old"), time.Now().Add(-time.Minute)))
	if _, err := service.Join(t.Context(), "old", password); !fault.Is(err, fault.KindForbidden) {
		t.Errorf("an expired invitation: %v", err)
	}
	if _, err := service.BySession(t.Context(), "old"); !fault.Is(err, fault.KindUnauthorized) {
		t.Errorf("an expired session: %v", err)
	}
	must(store.Sessions.CountAttempt(t.Context(), "ada", "here", -time.Second))
	if count := must(store.Sessions.CountAttempt(t.Context(), "ada", "here", time.Minute)); count != 1 {
		t.Errorf("an expired attempt still counts: %d", count)
	}
}

func TestSignIn(t *testing.T) {
	service, store := newService(t)
	setUp(t, service)
	if stored := must(store.People.Named(t.Context(), "ada")).PasswordHash; !strings.HasPrefix(stored, "$argon2id$") {
		t.Errorf("the password is stored as %q", stored)
	}
	_, wrongName := service.SignIn(from(t, "here"), "eve", password)
	_, wrongPassword := service.SignIn(from(t, "here"), "ada", "another password")
	if wrongName == nil || !errors.Is(wrongName, wrongPassword) {
		t.Errorf("a wrong name (%v) can be told from a wrong password (%v)", wrongName, wrongPassword)
	}
	session := must(service.SignIn(from(t, "here"), " ADA ", password))
	if actor := must(service.BySession(t.Context(), session.Secret)); actor.Name != "ada" || actor.Role != auth.Admin {
		t.Errorf("signed in as %+v", actor)
	}
}

func TestAttemptsAreLimitedForOneNetwork(t *testing.T) {
	service, _ := newService(t)
	setUp(t, service)
	for i := range 10 {
		if _, err := service.SignIn(from(t, fmt.Sprint("2001:db8::", i)), "ada", "a guess"); !fault.Is(err, fault.KindInvalid) {
			t.Fatal(err)
		}
	}
	if _, err := service.SignIn(from(t, "2001:db8::ff"), "ada", password); !errors.Is(err, auth.ErrTooManyAttempts) {
		t.Errorf("the eleventh attempt: %v", err)
	}
	if _, err := service.SignIn(from(t, "here"), "ada", password); err != nil {
		t.Errorf("the owner is locked out: %v", err)
	}
}

func TestAttemptsAreLimitedAcrossNames(t *testing.T) {
	service, store := newService(t)
	setUp(t, service)
	for range 99 {
		must(store.Sessions.CountAttempt(t.Context(), "", "from there", time.Minute))
	}
	// Signing in neither counts against the address nor clears its count.
	must(service.SignIn(from(t, "there"), "ada", password))
	for _, want := range []fault.Kind{fault.KindInvalid, fault.KindBusy} {
		if _, err := service.SignIn(from(t, "there"), string(want), password); !fault.Is(err, want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestTokens(t *testing.T) {
	service, _ := newService(t)
	ada := setUp(t, service)
	token := must(service.CreateToken(t.Context(), "laptop", "", ada))
	if actor := must(service.ByToken(t.Context(), token)); actor.Name != "token laptop" || actor.Role != auth.Admin {
		t.Errorf("the token is %+v", actor)
	}
	if _, err := service.CreateToken(t.Context(), "laptop", "", ada); !fault.Is(err, fault.KindInvalid) {
		t.Errorf("a second token of that name: %v", err)
	}
	listed := must(service.Tokens(auth.WithActor(t.Context(), ada), db.TokenFilter{})).Items
	if len(listed) != 1 || listed[0].LastUsedAt == nil {
		t.Fatalf("listed %+v", listed)
	}
	if err := service.RevokeToken(auth.WithActor(t.Context(), ada), listed[0].ID); err != nil {
		t.Fatal(err)
	}
	for _, wrong := range []string{token, "", "rote_"} {
		if _, err := service.ByToken(t.Context(), wrong); !fault.Is(err, fault.KindUnauthorized) {
			t.Errorf("%q: %v", wrong, err)
		}
	}
}

func TestAdminToken(t *testing.T) {
	for _, weak := range []string{strings.Repeat("x", 23), strings.Repeat(" ", 30), strings.Repeat("x\n", 20)} {
		if _, err := auth.New(nil, weak); err == nil || !strings.Contains(err.Error(), "ROTE_ADMIN_TOKEN") {
			t.Errorf("%q: %v", weak, err)
		}
	}
	// With no store, this also shows that the check asks nothing of the database.
	token := strings.Repeat("x", 24)
	if actor, err := must(auth.New(nil, token+"\n")).ByToken(t.Context(), token); err != nil || actor.Role != auth.Admin {
		t.Errorf("got %+v, %v", actor, err)
	}
}
