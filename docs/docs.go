// Package docs embeds Rote's manual, so that the copilot can search it and people can read it in the app.
package docs

import "embed"

// Files holds every page and image of the manual.
//
//go:embed *.md *.png
var Files embed.FS
