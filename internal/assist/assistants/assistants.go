// Package assistants is the service that keeps builders' projects: their files, logs and conversations.
package assistants

import (
	"cmp"
	"context"
	"net/http"
	"strings"
	"unicode"
	"unicode/utf8"

	"rote/db"
	"rote/internal/model/assistant"
	"rote/internal/platform/fault"
)

// DefaultName is the assistant that a request means when it names none.
const DefaultName = "default"

const maxNameLength = 80

// Options is what the service works with.
type Options struct {
	DB *db.DB
	// HTTP goes through the address guard.
	HTTP *http.Client
}

// Assistants holds every assistant.
type Assistants struct{ options Options }

// New returns the service.
func New(options Options) *Assistants { return &Assistants{options: options} }

// Get returns one assistant.
func (a *Assistants) Get(ctx context.Context, id string) (assistant.Assistant, error) {
	return a.options.DB.Assistants.Get(ctx, id)
}

// List returns every assistant, by name.
func (a *Assistants) List(ctx context.Context) ([]assistant.Assistant, error) {
	return a.options.DB.Assistants.All(ctx)
}

// Named finds an assistant by its name in any letter case. No name means DefaultName.
func (a *Assistants) Named(ctx context.Context, name string) (assistant.Assistant, error) {
	name = cmp.Or(tidyName(name), DefaultName)
	found, err := a.options.DB.Assistants.Named(ctx, name)
	if fault.Is(err, fault.KindNotFound) {
		err = fault.NotFound("There is no assistant named %q.", name)
	}
	return found, err
}

// Ensure is Named for an upload: it makes the assistant if there is none.
func (a *Assistants) Ensure(ctx context.Context, name string) (assistant.Assistant, error) {
	name = cmp.Or(tidyName(name), DefaultName)
	if err := checkName("assistant", name); err != nil {
		return assistant.Assistant{}, err
	}
	if _, err := a.options.DB.Assistants.Add(ctx, name); err != nil {
		return assistant.Assistant{}, err
	}
	return a.Named(ctx, name)
}

func tidyName(name string) string { return strings.Join(strings.Fields(name), " ") }

func checkName(field, name string) error {
	switch {
	case name == "":
		return fault.Invalid(field, "is missing")
	case utf8.RuneCountInString(name) > maxNameLength:
		return fault.Invalid(field, "is longer than %d characters", maxNameLength)
	case strings.ContainsFunc(name, unicode.IsControl):
		return fault.Invalid(field, "has a control character")
	}
	return nil
}
