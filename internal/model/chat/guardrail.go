package chat

import (
	"time"
)

// GuardrailPattern is something that no message to the copilot may hold.
type GuardrailPattern struct {
	ID      string
	Pattern string
	// IsRegexp is false for a plain phrase.
	IsRegexp  bool
	By        string
	CreatedAt time.Time
}

// Pause keeps a person, with their tokens, from sending messages.
type Pause struct {
	ID    string
	Name  string
	Until time.Time
}

// PauseRule pauses someone for Length once they have Violations within Window.
type PauseRule struct {
	Violations     int
	Window, Length time.Duration
}
