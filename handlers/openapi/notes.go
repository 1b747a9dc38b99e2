package openapi

import (
	"maps"
	"reflect"
	"slices"
)

// A note says of a type what Go cannot. Each part is optional, and a test fails on a field that the type has lost.
type note struct {
	of any
	// name replaces the one that comes from the Go name.
	name, about string
	// needs lists the fields that a request must have.
	needs  []string
	fields words
	// shapes stand in for the Go types of fields that a handler decodes later.
	shapes map[string]any
	// mayBeEmpty is set for a type that is sometimes {}.
	mayBeEmpty bool
	// keepsFields is set for a type that makes its own JSON, with just the fields that it declares.
	keepsFields bool
}

// words describes fields, by their names in JSON.
type words map[string]string

var notes = byType(slices.Concat(runNotes, skillNotes, hostNotes, batchNotes, packNotes, assistantNotes, documentNotes, chatNotes, callerNotes, peopleNotes))

func byType(all []note) map[reflect.Type]note {
	found := map[reflect.Type]note{}
	for _, n := range all {
		found[reflect.TypeOf(n.of)] = n
	}
	return found
}

func needs(fields ...string) []string { return fields }

func (w words) and(more words) words {
	maps.Copy(more, w)
	return more
}
