package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"runtime"
	"strings"
	"sync"
	"time"

	"rote/internal/admin/backup"
	"rote/internal/app"
)

type restoreCommand struct {
	File  string `arg:"" help:"The backup, or - for standard input."`
	Check bool   `help:"Only check that the backup is whole and opens."`
	passphraseFlags
	storeFlags
}

// Run restores all of a backup or nothing.
func (c restoreCommand) Run(ctx context.Context, streams console) error {
	from := streams.in
	if c.File != "-" {
		file, err := os.Open(c.File)
		if err != nil {
			return exitError{exitUsage, err}
		}
		defer file.Close()
		from = file
	}
	config := c.config(warnings(streams.err))
	passphrase := sync.OnceValues(func() (string, error) {
		text, _, err := c.passphrase(ctx, streams)
		if err != nil {
			return "", exitError{exitUsage, err}
		}
		return text, nil
	})
	// What can be read twice is checked first, so that a bad file does not even leave an empty data folder.
	if rewind, ok := rewinder(from); ok || c.Check {
		file, err := backup.Open(from, passphrase)
		if err == nil {
			err = app.VerifyBackup(config, file)
		}
		if err != nil {
			return err
		}
		if c.Check {
			fmt.Fprintf(streams.out, "The backup of %s is whole, and this Rote can restore it.\n", madeAt(file))
			return nil
		}
		if err := rewind(); err != nil {
			return err
		}
		runtime.GC() // or the second opening would add its 256 MB of scrypt to the first's
	}
	file, err := backup.Open(from, passphrase)
	if err != nil {
		return err
	}
	done, err := app.Restore(ctx, config, file)
	if err != nil {
		return err
	}
	fmt.Fprintf(streams.out, "Restored %d rows from the backup of %s.\n", done.Rows, madeAt(file))
	reportRestored(streams.out, done)
	return nil
}

func rewinder(from io.Reader) (rewind func() error, ok bool) {
	seeker, ok := from.(io.Seeker)
	if !ok {
		return nil, false
	}
	start, err := seeker.Seek(0, io.SeekCurrent) // fails on a pipe
	return func() error { _, err := seeker.Seek(start, io.SeekStart); return err }, err == nil
}

func madeAt(file *backup.Reader) string { return file.MadeAt.UTC().Format(time.DateTime) + " UTC" }

func reportRestored(out io.Writer, done app.Restored) {
	if done.KeyFile != "" {
		fmt.Fprintf(out, "The sealing key is now in %s.\n", done.KeyFile)
	}
	if done.OldKeyFile != "" {
		fmt.Fprintf(out, "The key of the unused install was moved to %s.\n", done.OldKeyFile)
	}
	if len(done.Foreign) > 0 {
		fmt.Fprintf(out, "Tables that are not Rote's were left out: %s.\n", printable(strings.Join(done.Foreign, ", ")))
	}
	if done.InterruptedRuns+done.PausedBatches > 0 {
		fmt.Fprintf(out, "Runs that are now interrupted: %d. Batches that are paused: %d. They may have gone on after the backup, so check the sites first.\n",
			done.InterruptedRuns, done.PausedBatches)
	}
	fmt.Fprintln(out, "Start Rote with rote serve.")
}
