package scope

import (
	"strings"

	"rote/internal/platform/fault"
)

// Holder tells one person or token from every other. A name would not, since a revoked token's name can be used again.
// Its text is stored. The empty Holder is nobody, and has no access.
type Holder string

// The holders that are not stored as a person or a token. Both see every host.
const (
	AdminToken Holder = "token:admin"
	Rote       Holder = "rote"
)

const (
	personPrefix = "person:"
	tokenPrefix  = "token:"
)

// ErrAccessEnded means that a holder has no scope any more.
var ErrAccessEnded = fault.New(fault.KindUnauthorized, "the person was disabled, or the token was revoked")

// Person returns the holder for a person's id.
func Person(id string) Holder { return Holder(personPrefix + id) }

// Token returns the holder for a token's id.
func Token(id string) Holder { return Holder(tokenPrefix + id) }

// SeesEveryHost reports whether no change of access can hide a host from the holder.
func (h Holder) SeesEveryHost() bool { return h == AdminToken || h == Rote }

// PersonID is empty unless the holder is a person.
func (h Holder) PersonID() string { return h.idAfter(personPrefix) }

// TokenID is empty unless the holder is a token.
func (h Holder) TokenID() string { return h.idAfter(tokenPrefix) }

func (h Holder) idAfter(prefix string) string {
	id, found := strings.CutPrefix(string(h), prefix)
	if !found {
		return ""
	}
	return id
}
