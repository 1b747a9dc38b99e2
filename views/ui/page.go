// Package ui holds the layout and the parts that every screen is made of, styled by static/css.
// A screen is a function that returns a Page, in the package of its area beside this one.
package ui

import (
	"context"

	"github.com/a-h/templ"

	"rote/internal/access/auth"
)

// Section is an entry of the main menu, named by its path.
type Section string

// The sections of the main menu.
const (
	SectionHome          Section = "/"
	SectionSkills        Section = "/skills"
	SectionHosts         Section = "/hosts"
	SectionRuns          Section = "/runs"
	SectionBatches       Section = "/batches"
	SectionPacks         Section = "/packs"
	SectionCopilot       Section = "/chats"
	SectionConversations Section = "/conversations"
	SectionAssistants    Section = "/assistants"
	SectionManual        Section = "/manual"
	SectionSettings      Section = "/settings"
)

// Page is a screen without its frame.
type Page struct {
	// Title is kept in browsers' history, so it never holds a slot's value.
	Title   string
	Section Section
	Body    templ.Component
}

// Viewer is what every page knows about its request.
type Viewer struct {
	// Name is empty for a guest.
	Name string
	Role auth.Role
	// CSRF is the token that each form must send back.
	CSRF string
}

type viewerKey struct{}

// WithViewer makes the viewer known to the pages that are rendered with the returned context.
func WithViewer(ctx context.Context, viewer Viewer) context.Context {
	return context.WithValue(ctx, viewerKey{}, viewer)
}

// ViewerOf returns the viewer of a request. Before one is known, it is a guest.
func ViewerOf(ctx context.Context) Viewer {
	viewer, _ := ctx.Value(viewerKey{}).(Viewer)
	return viewer
}

// MayBuild reports whether the viewer may change things, so that a page can leave out the forms that would be refused.
func MayBuild(ctx context.Context) bool { return ViewerOf(ctx).Role.Covers(auth.Builder) }

// IsAdmin reports whether the viewer is an admin.
func IsAdmin(ctx context.Context) bool { return ViewerOf(ctx).Role.Covers(auth.Admin) }

// htmxConfig suits htmx to the CSP, keeps pages out of the browser's storage, and swaps error replies too.
const htmxConfig = `{"allowEval":false,"allowScriptTags":false,"includeIndicatorStyles":false,"disableInheritance":true,` +
	`"historyCacheSize":0,"refreshOnHistoryMiss":true,"responseHandling":[{"code":"50[24]","swap":false,"error":true},{"code":"...","swap":true}]}`

// PracticePath is where people see the practice site.
const PracticePath = "/practice"

// The names of the events that begin and end a stream. RefusedEvent ends one whose page may no longer be shown; see app.js.
const (
	SnapshotEvent = "snapshot"
	CloseEvent    = "close"
	RefusedEvent  = "refused"
)
