// Package migrations embeds the goose files. A released file is never edited.
package migrations

import "embed"

// Files holds every migration.
//
//go:embed *.sql
var Files embed.FS
