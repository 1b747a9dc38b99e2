package assistant

import (
	"time"
)

// Document is a stored page, without its text.
type Document struct {
	ID string `json:"id"`
	// Shelf is an assistant's id, SharedShelf or ManualShelf.
	Shelf   string `json:"-"`
	Path    string `json:"path"`
	Title   string `json:"title"`
	Summary string `json:"summary"`
	// URL is the page's public address, if it has one.
	URL string `json:"url"`
	// Source is the name of the upload, or the address, that it came from.
	Source string `json:"source"`
	// Plain is true for plain text, and false for Markdown.
	Plain bool `json:"plain"`
	// Size is that of its text, in bytes.
	Size    int       `json:"size"`
	AddedAt time.Time `json:"added_at"`
}

// DocumentSource is an upload or an address, with what remains of it on a shelf.
type DocumentSource struct {
	Name            string
	Documents, Size int
	AddedAt         time.Time
}
