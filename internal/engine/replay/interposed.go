package replay

import (
	"context"
)

// interposed leaves a page that stands in the way of a step.
type interposed struct{}

// healing is what the heals of one step have tried.
type healing struct{}

func newInterposed(*Session) *interposed { return &interposed{} }

func (*interposed) leave(context.Context, *attempt, bool) error { return nil }
