package main

import (
	"errors"

	"rote/internal/app/client"
)

// connect returns the client of a command that works on a Rote that is serving.
func connect(address, token string) (*client.Client, error) {
	server, err := client.New(address, token)
	if err != nil {
		return nil, exitError{exitUsage, err}
	}
	if token == "" {
		return nil, exitError{exitUnreachable, errors.New("ROTE_TOKEN is not set; make an API token in Rote's Settings")}
	}
	return server, nil
}
