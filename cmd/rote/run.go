package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"time"

	"rote/internal/app/client"
	"rote/internal/model/run"
)

// cancelTimeout is how long to wait for a cancelled run to end.
const cancelTimeout = 15 * time.Second

type runCommand struct {
	Task string `arg:"" help:"What to do. Quoted values are inputs: 'Refund order \"1042\"'."`

	Input       []string      `short:"i" placeholder:"NAME=VALUE" sep:"none" help:"A value by name, which need not be in the task. Repeatable."`
	InputFile   []string      `placeholder:"NAME=PATH" sep:"none" help:"The same, with the text of a file as the value. Repeatable."`
	URL         string        `placeholder:"URL" help:"Where the run starts. Default: the task's first address, then the skill's own."`
	Host        string        `placeholder:"HOST" help:"The host whose skill to replay, when there is no address."`
	Steps       string        `placeholder:"FILE" help:"Demonstrate the task with the steps in this JSON file, or - for standard input."`
	Fallback    string        `placeholder:"agent|coach|none" help:"Who takes over when no skill can finish. Default: the agent, if the server has a model."`
	Teach       bool          `help:"Teach the task by pointing, on the page whose address is printed."`
	Coach       bool          `help:"Wait for a coach before each step, on the page whose address is printed."`
	Rehearse    bool          `help:"Replay up to the first write, and send none."`
	SignIn      string        `placeholder:"NAME" help:"Start with this saved sign-in."`
	SaveSignIn  string        `placeholder:"NAME" help:"If the run succeeds, save its cookies and storage under this name."`
	AllowHost   []string      `placeholder:"HOST" help:"Another host that the agent may visit. Repeatable."`
	File        []string      `placeholder:"PATH" sep:"none" help:"A file that upload steps can name by its base name. Repeatable."`
	Secret      []string      `placeholder:"NAME=VARIABLE" sep:"none" help:"Fill {{secret:NAME}} from an environment variable. Repeatable."`
	Downloads   string        `placeholder:"DIR" help:"Save the run's downloads in this folder."`
	StepTimeout time.Duration `placeholder:"5s" help:"The longest wait for a step's target, and again for its effect."`
	JSON        bool          `help:"Print the ended run as JSON."`
	Quiet       bool          `short:"q" help:"Print no progress."`

	serverFlags `embed:""`
}

// Run submits the task, follows the run to its end, and reports it.
func (c runCommand) Run(ctx context.Context, streams console) error {
	request, err := c.request(streams.in)
	if err != nil {
		return exitError{exitUsage, err}
	}
	server, err := c.connect()
	if err != nil {
		return err
	}
	// A folder that cannot be made must show before the run has changed anything.
	if c.Downloads != "" {
		if err := os.MkdirAll(c.Downloads, 0o750); err != nil {
			return usageError("--downloads: %w", err)
		}
	}
	// A submission that was abandoned half-way could start a run that nobody cancels.
	queued, err := server.Submit(context.WithoutCancel(ctx), request)
	if err != nil {
		return serverError(err)
	}
	ended, err := c.follow(ctx, server, queued.ID, streams)
	if err != nil {
		return serverError(fmt.Errorf("%w. The run may still be going: %s", err, server.Page(queued.ID)))
	}
	if err := c.report(ended, server.Page(ended.ID), streams); err != nil {
		return err
	}
	if err := c.saveDownloads(context.WithoutCancel(ctx), server, ended, streams.err); err != nil {
		return err
	}
	switch ended.Status {
	case run.Succeeded:
		return nil
	case run.Failed:
		return exitError{status: exitFailed}
	default:
		return exitError{status: exitCancelled}
	}
}

// follow prints progress until the run ends. If ctx ends first, it cancels the run and waits for that,
// because the run may yet succeed.
func (c runCommand) follow(ctx context.Context, server *client.Client, id string, streams console) (run.Run, error) {
	seq := 0
	progress := func(event run.Event) {
		if seq = event.Seq; !c.Quiet {
			printEvent(streams.err, event)
		}
		if event.Kind == run.EventWaiting {
			fmt.Fprintf(streams.err, "     Answer at %s/coach\n", server.Page(id))
		}
	}
	ended, err := server.Follow(ctx, id, seq, progress)
	if err == nil || ctx.Err() == nil {
		return ended, err
	}
	fmt.Fprintln(streams.err, "Cancelling the run…")
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), cancelTimeout)
	defer cancel()
	if err := server.Cancel(ctx, id); err != nil {
		return ended, err
	}
	return server.Follow(ctx, id, seq, progress)
}

func serverError(err error) error {
	if problem, ok := errors.AsType[*client.Problem](err); ok {
		switch problem.Status {
		case http.StatusBadRequest, http.StatusRequestEntityTooLarge, http.StatusUnprocessableEntity:
			return exitError{exitUsage, err}
		case http.StatusNotFound, http.StatusConflict:
			return exitError{exitFailed, err}
		}
	}
	return exitError{exitUnreachable, err}
}
