package auth

import (
	"context"
	"slices"
	"strings"

	"rote/internal/platform/fault"
)

// Role says what a person or token may do.
type Role string

// The roles. Each may do all that the next one may.
const (
	Admin   Role = "admin"
	Builder Role = "builder"
	Viewer  Role = "viewer"
)

// Roles lists the roles, from the least to the most.
func Roles() []Role { return []Role{Viewer, Builder, Admin} }

// Covers reports whether this role may do all that another may.
func (r Role) Covers(least Role) bool {
	return slices.Index(Roles(), r) >= slices.Index(Roles(), least)
}

// Require refuses a request whose person or token has a lesser role.
func Require(ctx context.Context, least Role) error {
	if actor := ActorOf(ctx); !actor.Role.Covers(least) {
		return fault.New(fault.KindForbidden, "this needs the role %s, and %s has the role %s", least, actor.Name, actor.Role)
	}
	return nil
}

func parseRole(text string) (Role, error) {
	role := Role(strings.ToLower(strings.TrimSpace(text)))
	if !slices.Contains(Roles(), role) {
		return "", fault.Invalid("role", "must be admin, builder or viewer")
	}
	return role, nil
}
