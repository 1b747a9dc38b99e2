package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"rote/internal/app"
)

type backupCommand struct {
	File  string `arg:"" help:"The file to make, or - for standard output."`
	NoKey bool   `help:"Use no passphrase, and leave the sealing key out. A restore then needs your own copy of the key."`
	passphraseFlags
	storeFlags
}

// Run leaves either a whole backup or no file.
func (c backupCommand) Run(ctx context.Context, streams console) (err error) {
	if _, toTerminal := terminal(streams.out); c.File == "-" && toTerminal {
		return usageError("a backup is not text; name a file, or redirect standard output")
	}
	if _, err := os.Lstat(c.File); c.File != "-" && err == nil {
		return usageError("%s exists, and a backup replaces no file", c.File)
	}
	var passphrase string
	if !c.NoKey {
		if passphrase, err = c.newPassphrase(ctx, streams); err != nil {
			return exitError{exitUsage, err}
		}
	}
	var rows int64
	write := func(to io.Writer) (err error) {
		buffered := bufio.NewWriterSize(to, 1<<20)
		if rows, err = app.Backup(ctx, c.config(warnings(streams.err)), buffered, passphrase); err != nil {
			return err
		}
		return buffered.Flush()
	}
	if c.File == "-" {
		err = write(streams.out)
	} else {
		err = writeWhole(c.File, write)
	}
	if err != nil {
		return err
	}
	advice := "It holds the sealing key, and only the passphrase opens it."
	if c.NoKey {
		advice = "It is not encrypted, and cannot be restored without the sealing key. Keep a copy of that elsewhere."
	}
	fmt.Fprintf(streams.err, "The backup has %d rows. %s\n", rows, advice)
	return nil
}

// writeWhole gives a file its name only once it is on the disk. Only its owner may read it.
func writeWhole(path string, write func(io.Writer) error) error {
	file, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".partial-*")
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, errors.Unwrap(err))
	}
	defer os.Remove(file.Name())
	if err := errors.Join(write(file), file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}
