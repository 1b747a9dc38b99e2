package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"

	"rote/internal/access/auth"
	"rote/internal/app"
	"rote/internal/model/scope"
	"rote/internal/platform/fault"
)

type adminCommand struct {
	Link adminLinkCommand `cmd:"" help:"Print a link that sets a person's password, to get back in."`
}

type adminLinkCommand struct {
	Name      string `arg:"" optional:"" help:"The person's user name. Default: the only admin."`
	MakeAdmin bool   `help:"Add, enable or promote the person, so that they are an admin."`
	storeFlags
	addressFlags
}

// Run prints the link alone on standard output, so that a script can take it.
func (c adminLinkCommand) Run(ctx context.Context, streams console) (err error) {
	if err := c.check(); err != nil {
		return exitError{exitUsage, err}
	}
	store, err := app.OpenStore(ctx, c.config(warnings(streams.err)))
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, store.Close()) }()
	service, err := auth.New(store.DB, "")
	if err != nil {
		return err
	}
	link, err := service.Recover(scope.EveryHost(ctx), auth.Recovery{Name: c.Name, MakeAdmin: c.MakeAdmin, Origin: c.origin()})
	if _, refused := errors.AsType[*fault.Error](err); refused {
		return exitError{exitUsage, err}
	}
	if err != nil {
		return err
	}
	purpose := "makes the first admin"
	if link.Name != "" {
		purpose = "sets the password of " + link.Name
	}
	fmt.Fprintf(streams.err, "This link %s. It works once, for an hour, while Rote is serving:\n", purpose)
	fmt.Fprintln(streams.out, link.URL)
	return nil
}

func (c adminLinkCommand) check() error {
	if c.MakeAdmin && c.Name == "" {
		return errors.New("--make-admin needs a user name, as in: rote admin link ada --make-admin")
	}
	// Opening a mistyped folder would make a new install there, and a link that leads nowhere.
	if _, err := os.Stat(filepath.Join(c.Data, "postgres")); c.DatabaseURL == "" && err != nil {
		return fmt.Errorf("there is no database in %s; give the ROTE_DATA or DATABASE_URL that rote serve has, as the same user", c.Data)
	}
	return c.addressFlags.check()
}

func (c adminLinkCommand) origin() string {
	if c.PublicURL != "" {
		return strings.TrimRight(c.PublicURL, "/")
	}
	if host, port, err := net.SplitHostPort(c.Listen); err == nil && (host == "" || net.ParseIP(host).IsUnspecified()) {
		return "http://localhost:" + port
	}
	return "http://" + c.Listen
}
