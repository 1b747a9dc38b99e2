package coach

import (
	"context"

	"rote/internal/model/say"
)

// FinishByHand is Teach for a task that Rote cannot go on with. why is shown to the person first.
func (c *Coach) FinishByHand(ctx context.Context, why say.Text) error {
	c.problem = why.String()
	return c.Teach(ctx)
}
