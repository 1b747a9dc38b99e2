package replay

import (
	"context"
	"strings"

	"rote/internal/model/skill"
)

// Evidence is how a text stands as proof that a task was done.
type Evidence struct {
	// Shown is set if the page shows the text now.
	Shown bool
	// Old is set if it also did before the last productive step, or at the agent's start if there was none.
	Old bool
	// Acted is set if there has been a productive step.
	Acted bool
}

// Weigh looks for a text on the page as it is and as it was.
func (s *Session) Weigh(ctx context.Context, text string) (Evidence, error) {
	shown, err := s.page.Screen.ShowsText(ctx, text)
	// Spaces are left out, because neighbouring texts may have none between them on the screen.
	compact := func(text string) string { return strings.Join(strings.Fields(strings.ToLower(text)), "") }
	var spaced, joined strings.Builder
	for _, before := range s.baseline {
		spaced.WriteString(strings.ToLower(before.Text) + " ")
		joined.WriteString(compact(before.Text))
	}
	words := strings.Fields(strings.ToLower(text))
	old := skill.ContainsWhole(spaced.String(), strings.Join(words, " ")) || len(words) > 1 && strings.Contains(joined.String(), compact(text))
	return Evidence{Shown: shown, Old: old, Acted: s.acted}, err
}
