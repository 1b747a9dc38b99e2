package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/term"
	"golang.org/x/text/unicode/norm"

	"rote/internal/format/filein"
)

const (
	passphraseVariable = "ROTE_BACKUP_PASSPHRASE"
	minPassphrase      = 12
	maxPassphraseFile  = 4 << 10
)

var errNoPassphrase = errors.New("a passphrase is needed: set " + passphraseVariable + ", give --passphrase-file, or run this in a terminal")

// passphraseFlags have no flag for the passphrase itself, since anybody on a machine can read a command line.
type passphraseFlags struct {
	PassphraseFile string `env:"ROTE_BACKUP_PASSPHRASE_FILE" placeholder:"PATH" help:"A file that holds the passphrase. Default: ROTE_BACKUP_PASSPHRASE, or else a prompt."`
}

// passphrase reads the same whichever way it comes: without the space around it, and with its accents composed.
func (f passphraseFlags) passphrase(ctx context.Context, streams console) (text string, typed bool, err error) {
	switch text = os.Getenv(passphraseVariable); {
	case f.PassphraseFile != "":
		text, err = readPassphraseFile(f.PassphraseFile)
	case text == "":
		text, err = prompt(ctx, streams, "Passphrase: ")
		typed = true
	}
	if text = norm.NFC.String(strings.TrimSpace(text)); err == nil && text == "" {
		err = errors.New("the passphrase is empty")
	}
	return text, typed, err
}

func (f passphraseFlags) newPassphrase(ctx context.Context, streams console) (string, error) {
	text, typed, err := f.passphrase(ctx, streams)
	switch {
	case errors.Is(err, errNoPassphrase):
		return "", fmt.Errorf("%w. With --no-key, the backup needs none", err)
	case err != nil:
		return "", err
	case utf8.RuneCountInString(text) < minPassphrase:
		return "", fmt.Errorf("the passphrase needs %d characters or more", minPassphrase)
	case !typed:
		return text, nil
	}
	again, err := prompt(ctx, streams, "The same again: ")
	if err == nil && norm.NFC.String(strings.TrimSpace(again)) != text {
		err = errors.New("the two passphrases differ")
	}
	return text, err
}

func readPassphraseFile(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", fmt.Errorf("--passphrase-file: %w", err)
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxPassphraseFile+1))
	if err != nil {
		return "", fmt.Errorf("--passphrase-file: %w", err)
	}
	text, err := filein.Text(data)
	if err != nil || len(data) > maxPassphraseFile || strings.ContainsAny(strings.TrimSpace(text), "\r\n") {
		return "", fmt.Errorf("--passphrase-file: %s must be one line of text, of %d bytes at most", path, maxPassphraseFile)
	}
	return text, nil
}

func terminal(stream any) (fd int, ok bool) {
	file, ok := stream.(*os.File)
	if !ok {
		return 0, false
	}
	return int(file.Fd()), term.IsTerminal(int(file.Fd()))
}

// prompt reads a line without showing it. Ctrl-C ends ctx, and the terminal must then get its echo back.
func prompt(ctx context.Context, streams console, question string) (string, error) {
	fd, ok := terminal(streams.in)
	if !ok {
		return "", errNoPassphrase
	}
	before, err := term.GetState(fd)
	if err != nil {
		return "", err
	}
	fmt.Fprint(streams.err, question)
	defer fmt.Fprintln(streams.err)
	var line []byte
	read := make(chan error, 1)
	go func() {
		var err error
		line, err = term.ReadPassword(fd)
		read <- err
	}()
	select {
	case err := <-read:
		return string(line), err
	case <-ctx.Done():
		return "", errors.Join(errors.New("no passphrase was typed"), term.Restore(fd, before))
	}
}
