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
	// SkillDeprecated is set if the skill that the run replays has been deprecated since it began.
	SkillDeprecated bool `json:"skill_deprecated"`
	// Warned is set once somebody has been told so.
	Warned bool `json:"-"`
	// ReadAt is by the database's clock, which every server shares.
	ReadAt time.Time `json:"-"`
}

// NeedsWarning reports whether a move would go on with a deprecated skill before anybody has been told of that.
func (s ShownScene) NeedsWarning(move MoveKind) bool {
	return s.SkillDeprecated && !s.Warned && move != Stop
}

// MadeMove is a move with the person who made it.
type MadeMove struct {
	Move
	By string `json:"by"`
}
