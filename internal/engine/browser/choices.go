package browser

import (
	"context"

	"rote/internal/engine/observed"
)

// Choices lists the options of a <select>, or those beside a radio button or an option. With more than most, it lists none.
func (el *Element) Choices(ctx context.Context, most int) (observed.Choices, error) {
	return ask[observed.Choices](ctx, el.world, "choices", el.handle, most)
}
