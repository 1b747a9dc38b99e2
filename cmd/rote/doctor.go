package main

import (
	"context"
	"fmt"
	"log/slog"
	"strings"

	"rote/internal/app/doctor"
)

// doctorCommand takes the settings of rote serve, so that it checks what that would meet.
type doctorCommand struct{ serveCommand }

// Run prints each finding as it is made.
func (c doctorCommand) Run(ctx context.Context, streams console) error {
	const columns = "%-8s %-12s %s\n"
	worst := doctor.OK
	for found := range doctor.Examine(ctx, c.config(slog.New(slog.DiscardHandler)), c.check()) {
		worst = max(worst, found.Level)
		fmt.Fprintf(streams.out, columns, found.Level, found.Part, printable(strings.Join(strings.Fields(found.Text), " ")))
		if found.Advice != "" {
			fmt.Fprintf(streams.out, columns, "", "", printable(found.Advice))
		}
	}
	switch {
	case ctx.Err() != nil:
		return exitError{exitCancelled, nil}
	case worst == doctor.Problem:
		fmt.Fprintln(streams.out, "\nRote cannot do its work until each problem is mended.")
		return exitError{exitFailed, nil}
	}
	fmt.Fprintln(streams.out, "\nRote can run with these settings.")
	return nil
}
