// Package packs is the service that captures corrections, keeps them in packs and counts their uses.
package packs

import (
	"log/slog"

	"rote/db"
	"rote/internal/automate/library"
)

// Settings says where a correction goes when no pack is named.
type Settings struct {
	// DefaultPack is a pack's name or id.
	DefaultPack string
	// NoAutoPack keeps the automatic pack from being made.
	NoAutoPack bool
}

// Options is what the service works with.
type Options struct {
	Log     *slog.Logger
	DB      *db.DB
	Library *library.Library
	Settings
}

// Packs holds the corrections of every host.
type Packs struct {
	options Options
	store   *db.DB
}

// New returns the service.
func New(options Options) *Packs { return &Packs{options: options, store: options.DB} }
