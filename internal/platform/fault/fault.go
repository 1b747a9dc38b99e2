// Package fault has the few kinds of error that Rote shows to people. Any other error is internal, and its text stays in the log.
package fault

import (
	"errors"
	"fmt"
)

// Kind says what sort of thing went wrong. The web layer maps each kind to a status.
type Kind string

// The kinds of fault.
const (
	KindInvalid      Kind = "invalid"
	KindMalformed    Kind = "malformed"
	KindTooLarge     Kind = "too_large"
	KindNotFound     Kind = "not_found"
	KindConflict     Kind = "conflict"
	KindUnauthorized Kind = "unauthorized"
	KindForbidden    Kind = "forbidden"
	KindUnavailable  Kind = "unavailable"
	// KindBusy is for a request that may be sent again in a while.
	KindBusy Kind = "busy"
)

// Error is a fault whose message is safe to show.
type Error struct {
	Kind Kind
	// Field names the input at fault, such as "steps[2].target". It may be empty.
	Field   string
	Message string
}

func (e *Error) Error() string {
	if e.Field == "" {
		return e.Message
	}
	return e.Field + ": " + e.Message
}

// New returns a fault that concerns no single field.
func New(kind Kind, format string, args ...any) error {
	return &Error{Kind: kind, Message: fmt.Sprintf(format, args...)}
}

// Invalid reports a field whose value cannot be used.
func Invalid(field, format string, args ...any) error {
	return &Error{Kind: KindInvalid, Field: field, Message: fmt.Sprintf(format, args...)}
}

// NotFound reports something that does not exist.
func NotFound(format string, args ...any) error {
	return New(KindNotFound, format, args...)
}

// Is reports whether err is a fault of that kind.
func Is(err error, kind Kind) bool {
	found, ok := errors.AsType[*Error](err)
	return ok && found.Kind == kind
}

// IgnoreNotFound returns nil for a not-found fault, as when the thing worked on was erased meanwhile. Other errors pass through.
func IgnoreNotFound(err error) error {
	if Is(err, KindNotFound) {
		return nil
	}
	return err
}

// IgnoreRefusal returns nil for an invalid or conflicting change, where that change was only worth trying. Other errors pass through.
func IgnoreRefusal(err error) error {
	if Is(err, KindInvalid) || Is(err, KindConflict) {
		return nil
	}
	return err
}

// Under places a fault's field inside a parent field. Other errors pass through.
func Under(parent string, err error) error {
	found, ok := errors.AsType[*Error](err)
	if !ok {
		return err
	}
	if found.Field != "" {
		parent += "." + found.Field
	}
	return &Error{Kind: found.Kind, Field: parent, Message: found.Message}
}
