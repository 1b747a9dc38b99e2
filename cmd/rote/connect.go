package main

import (
	"errors"

	"rote/internal/app/client"
)

// serverFlags are those of each command that works on a Rote that is serving.
type serverFlags struct {
	Server string `env:"ROTE_URL" default:"http://127.0.0.1:8080" help:"Rote's address."`
	Token  string `env:"ROTE_TOKEN" placeholder:"TOKEN" help:"An API token from Settings. Prefer the variable: other users can see flags."`
}

func (f serverFlags) connect() (*client.Client, error) {
	server, err := client.New(f.Server, f.Token)
	if err != nil {
		return nil, exitError{exitUsage, err}
	}
	if f.Token == "" {
		return nil, exitError{exitUnreachable, errors.New("ROTE_TOKEN is not set; make an API token in Rote's Settings")}
	}
	return server, nil
}
