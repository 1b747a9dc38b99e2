// Command rote teaches an assistant a browser task once, and replays it with no model.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/alecthomas/kong"
)

// The exit statuses, as docs/cli.md lists them.
const (
	exitOK          = 0
	exitFailed      = 1
	exitUsage       = 2
	exitUnreachable = 3
	exitCancelled   = 4
)

type commands struct {
	Serve   serveCommand   `cmd:"" help:"Start Rote: the pages, the API and the browser."`
	Worker  workerCommand  `cmd:"" help:"Take runs from the database of a Rote that is serving."`
	Run     runCommand     `cmd:"" help:"Run a task on a Rote that is serving."`
	Batch   batchCommand   `cmd:"" help:"Run a skill over the rows of an .xlsx or a CSV, on a Rote that is serving."`
	Sync    syncCommand    `cmd:"" help:"Upload an assistant's project, and its logs, to a Rote that is serving."`
	MCP     mcpCommand     `cmd:"" name:"mcp" help:"Serve the MCP tools of a Rote that is serving, over standard input and output."`
	Admin   adminCommand   `cmd:"" help:"Recover access to Rote."`
	Backup  backupCommand  `cmd:"" help:"Write everything that Rote holds to one file."`
	Restore restoreCommand `cmd:"" help:"Load a backup into an empty install."`
	Doctor  doctorCommand  `cmd:"" help:"Check the settings, the database, Chromium and the model."`
	Version versionCommand `cmd:"" help:"Print the version."`
}

// console is a command's standard streams.
type console struct {
	in       io.Reader
	out, err io.Writer
}

// exitError ends the program with a status. cause is nil if the command has already said all there is to say.
type exitError struct {
	status int
	cause  error
}

func (e exitError) Error() string { return fmt.Sprint(e.cause) }

func usageError(format string, args ...any) error {
	return exitError{exitUsage, fmt.Errorf(format, args...)}
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// The first signal asks for a tidy end. A second one then has its usual effect.
	context.AfterFunc(ctx, stop)
	os.Exit(execute(ctx, os.Args[1:], console{os.Stdin, os.Stdout, os.Stderr}))
}

// ignoreEmptyVariables makes NAME= mean the default, as it does in a Compose file or an .env with blanks to fill.
func ignoreEmptyVariables(parser *kong.Kong) error {
	return kong.Visit(parser.Model, func(node kong.Visitable, next kong.Next) error {
		if flag, ok := node.(*kong.Flag); ok && len(flag.Envs) > 0 {
			if value, set := os.LookupEnv(flag.Envs[0]); set && value == "" {
				flag.Tag.Envs = nil
			}
		}
		return next(nil)
	})
}

// execute runs a command line and returns its exit status.
func execute(ctx context.Context, args []string, streams console) int {
	if len(args) == 0 {
		args = []string{"--help"}
	}
	helped := false
	parser := kong.Must(new(commands),
		kong.Name("rote"), kong.Description("Teach an assistant a browser task once. Rote repeats it with no model."),
		kong.Writers(streams.out, streams.err), kong.Exit(func(int) { helped = true }),
		kong.Bind(streams), kong.BindTo(ctx, (*context.Context)(nil)), serveDefaults(),
		kong.PostBuild(ignoreEmptyVariables),
	)
	command, err := parser.Parse(args)
	if helped {
		return exitOK
	}
	if err != nil {
		fmt.Fprintf(streams.err, "rote: %v\nSee rote --help.\n", err)
		return exitUsage
	}
	if err = command.Run(); err == nil {
		return exitOK
	}
	exit, ok := errors.AsType[exitError](err)
	if !ok {
		exit = exitError{exitFailed, err}
	}
	if exit.cause != nil {
		fmt.Fprintln(streams.err, "rote:", printable(exit.cause.Error()))
	}
	return exit.status
}
