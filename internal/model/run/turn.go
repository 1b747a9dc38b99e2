package run

import (
	"time"
)

// ShownScene is a waiting run's scene as it is stored.
type ShownScene struct {
	Scene
	// Open is false once the turn has had its move.
	Open bool `json:"open"`
	// Pictures counts the pictures so far.
	Pictures int `json:"pictures"`
	// ReadAt is by the database's clock, which every server shares.
	ReadAt time.Time `json:"-"`
}

// MadeMove is a move with the person who made it.
type MadeMove struct {
	Move
	By string `json:"by"`
}
