package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"rote/internal/app/client"
	"rote/internal/assist/assistants"
)

type syncCommand struct {
	Dir string `arg:"" help:"The project's folder. Models, virtual environments, keys and links that leave it are not sent."`

	Log       []string `placeholder:"FILE" sep:"none" help:"A training's or a test's output to add, or - for standard input. Repeatable."`
	Assistant string   `env:"ROTE_ASSISTANT" default:"default" help:"The assistant's name. A first upload makes it."`
	DryRun    bool     `help:"List the files that would be sent, and send nothing."`

	serverFlags `embed:""`
}

type namedLog struct {
	name    string
	content []byte
}

// Run reads everything first, so that a wrong path changes nothing on the server.
func (c syncCommand) Run(ctx context.Context, streams console) error {
	logs, err := c.readLogs(streams.in)
	if err != nil {
		return usageError("--log: %w", err)
	}
	project, err := packProject(c.Dir, streams.err)
	if err != nil {
		return exitError{exitUsage, err}
	}
	if c.DryRun {
		for _, path := range project.paths {
			fmt.Fprintln(streams.out, printable(path))
		}
		return nil
	}
	server, err := c.connect()
	if err != nil {
		return err
	}
	upload, err := server.UploadProject(ctx, c.Assistant, project.zip)
	if err != nil {
		return serverError(err)
	}
	reportUpload(streams.out, upload, server.AssistantPage(upload.AssistantID))
	for _, log := range logs {
		stored, err := server.UploadLog(ctx, c.Assistant, log.name, log.content)
		if err != nil {
			return serverError(fmt.Errorf("%s: %w", log.name, err))
		}
		fmt.Fprintf(streams.out, "Added %s: %s\n", printable(stored.Name), server.LogPage(stored))
		if stored.Problem != "" {
			fmt.Fprintf(streams.out, "  %s\n  Open the log, and press \"Explain this failure\".\n", printable(stored.Problem))
		}
	}
	return nil
}

func (c syncCommand) readLogs(stdin io.Reader) (logs []namedLog, err error) {
	for _, path := range c.Log {
		log := namedLog{name: filepath.Base(path)}
		if path == "-" {
			log.name = "Piped log"
			log.content, err = io.ReadAll(stdin)
		} else {
			log.content, err = os.ReadFile(filepath.Clean(path))
		}
		if err != nil {
			return nil, err
		}
		// A failure is at the end. The cut is a multiple of four bytes, which suits every encoding.
		log.content = log.content[max(0, len(log.content)-assistants.MaxLogBytes+3)&^3:]
		logs = append(logs, log)
	}
	return logs, nil
}

func reportUpload(out io.Writer, upload client.Upload, page string) {
	files := fmt.Sprintf("%d files", upload.Files)
	if upload.Files == 1 {
		files = "1 file"
	}
	if len(upload.Added)+len(upload.Modified)+len(upload.Removed) == 0 {
		files += ", none changed"
	}
	fmt.Fprintf(out, "Synced %s: %s\n", files, page)
	if len(upload.Added) == upload.Files && len(upload.Removed) == 0 {
		return
	}
	list := func(change string, paths []string) {
		for _, path := range paths {
			fmt.Fprintf(out, "  %-8s  %s\n", change, printable(path))
		}
	}
	list("added", upload.Added)
	list("modified", upload.Modified)
	list("removed", upload.Removed)
}
