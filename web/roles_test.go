package web

import (
	"crypto/rand"
	"crypto/sha256"
	"net/http"
	"net/netip"
	"net/url"
	"time"

	"rote/db"
	"rote/handlers"
	"rote/internal/access/auth"
	"rote/internal/model/people"
)

// noPassword is a hash that is quick to check and that nothing matches.
const noPassword = "$argon2id$v=19$m=8,t=1,p=1$AAAAAAAAAAA$AAAAAAAAAAA" //nolint:gosec // not a credential

// as returns the site as seen by a new person with a role. They have no usable password, which spares each test a slow hash.
// Call it after signedIn if the test needs that too, since set-up works only while there is nobody.
func (s *site) as(name string, role auth.Role) *site {
	person, session := people.Person{ID: db.NewID(), Name: name, Role: string(role), PasswordHash: noPassword}, rand.Text()
	hash := sha256.Sum256([]byte(session))
	must(s.DB.People.Add(s.t.Context(), person))
	must(s.DB.Sessions.Add(s.t.Context(), db.NewSession{Person: person, Hash: hash[:], Expires: time.Now().Add(time.Hour)}))
	other := s.asGuest()
	other.client.Jar.SetCookies(must(url.Parse(s.url)), []*http.Cookie{{Name: handlers.SessionCookie, Value: session}})
	return other
}

// actor is the person who is signed in.
func (s *site) actor() auth.Actor {
	for _, cookie := range s.client.Jar.Cookies(must(url.Parse(s.url))) {
		if cookie.Name == handlers.SessionCookie {
			return must(s.Auth.BySession(s.t.Context(), cookie.Value))
		}
	}
	return auth.Actor{}
}

// bearer makes a token with the role of the person who is signed in, and returns the header that carries it, for s.api.
func (s *site) bearer(name string) []string {
	return []string{"Authorization", "Bearer " + must(s.Auth.CreateToken(s.t.Context(), name, "", s.actor()))}
}

func behindProxy(d *Deps) { d.TrustedProxies = []netip.Prefix{netip.MustParsePrefix("127.0.0.1/32")} }
