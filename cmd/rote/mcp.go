package main

import (
	"context"
	"errors"
	"fmt"

	"rote/internal/app/mcprelay"
)

type mcpCommand struct {
	serverFlags `embed:""`
}

// Run serves until its input ends. It outlasts a Rote that is away, since few clients start a program a second time.
func (c mcpCommand) Run(ctx context.Context, streams console) error {
	server, err := c.connect()
	if err != nil {
		return err
	}
	err = mcprelay.Serve(ctx, server, streams.in, streams.out, func(err error) {
		fmt.Fprintln(streams.err, "rote:", printable(err.Error()))
	})
	if errors.Is(err, mcprelay.ErrNeverReached) {
		return exitError{status: exitUnreachable}
	}
	return err
}
