package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"rote/internal/app/client"
	"rote/internal/automate/batches"
	"rote/internal/format/sheet"
	"rote/internal/model/batch"
	"rote/internal/model/run"
	"rote/internal/model/skill"
)

type batchCommand struct {
	File  string `arg:"" help:"An .xlsx or a CSV, with a row for each run."`
	Skill string `required:"" placeholder:"ID" help:"The skill's id, which ends the address of its page."`

	Sheet     string            `placeholder:"NAME" help:"A workbook's sheet, by name or number. Needed if several hold data."`
	Dates     string            `placeholder:"dd/mm/yyyy" help:"The order of a workbook's dates that have none of their own. Default: yyyy-mm-dd."`
	Header    string            `placeholder:"ROW" help:"The number of the row that names the columns, or none."`
	Separator string            `placeholder:"NAME" help:"A CSV's separator: comma, semicolon, tab, bar or none."`
	Encoding  string            `placeholder:"NAME" help:"The encoding of a CSV that is not Unicode, such as windows-1251."`
	Column    map[string]string `placeholder:"INPUT=COLUMN" mapsep:"none" help:"Fill an input from a column, by its name or number. Repeatable."`
	Fallback  string            `placeholder:"agent|coach|none" help:"Who takes over a row on which the replay stops. Default: none."`
	SignIn    string            `placeholder:"NAME" help:"Start each row with this saved sign-in."`
	Start     bool              `help:"Run the rows, and wait for them. Without it, the batch stays a draft."`
	Results   string            `placeholder:"DIR" help:"Save the results in this folder, in the file's format. Needs --start."`

	serverFlags `embed:""`
}

// Run makes a draft and shows it. With --start, it then follows the batch until it stops.
func (c batchCommand) Run(ctx context.Context, streams console) error {
	file, err := c.upload()
	if err != nil {
		return exitError{exitUsage, err}
	}
	if err := c.prepareResults(); err != nil {
		return err
	}
	server, err := c.connect()
	if err != nil {
		return err
	}
	current, err := server.UploadBatch(ctx, file)
	if err != nil {
		return serverError(err)
	}
	fmt.Fprintln(streams.out, server.BatchPage(current.ID))
	current, err = server.PlanBatch(ctx, current.ID, c.plan())
	if err != nil {
		return serverError(err)
	}
	printReading(streams.out, current)
	if c.Start {
		if current, err = runBatch(ctx, server, current.ID, streams.err); err != nil {
			return serverError(err)
		}
	}
	return c.report(context.WithoutCancel(ctx), server, current, streams.out)
}

// upload reads one byte past the limit, for the server to refuse.
func (c batchCommand) upload() (batches.Upload, error) {
	upload := batches.Upload{
		SkillID: c.Skill, Name: filepath.Base(c.File), Sheet: c.Sheet, Dates: c.Dates, Header: c.Header, Separator: c.Separator, Encoding: c.Encoding,
	}
	file, err := os.Open(filepath.Clean(c.File))
	if err != nil {
		return upload, err
	}
	defer file.Close()
	upload.Content, err = io.ReadAll(io.LimitReader(file, sheet.MaxBytes+1))
	return upload, err
}

func (c batchCommand) plan() batches.Plan {
	plan := batches.Plan{Columns: map[string]skill.InputValue{}, SignIn: c.SignIn, Fallback: run.Fallback(c.Fallback)}
	for input, column := range c.Column {
		plan.Columns[input] = skill.InputValue(column)
	}
	return plan
}

// prepareResults makes the folder now, since one that cannot be made must show before any row has run.
func (c batchCommand) prepareResults() error {
	if c.Results == "" {
		return nil
	}
	if !c.Start {
		return usageError("--results needs --start")
	}
	if err := os.MkdirAll(c.Results, 0o750); err != nil {
		return usageError("--results: %w", err)
	}
	return nil
}

// runBatch starts a draft and returns it once it has stopped. If ctx ends first, it pauses the batch.
func runBatch(ctx context.Context, server *client.Client, id string, progress io.Writer) (batch.Batch, error) {
	// A start that was abandoned half-way could leave a batch running that nobody pauses.
	lasting := context.WithoutCancel(ctx)
	current, err := server.StartBatch(lasting, id)
	if err != nil {
		return current, err
	}
	for err == nil && batches.Busy(current) {
		fmt.Fprintln(progress, countWords(current))
		current, err = server.AwaitBatch(ctx, id)
	}
	if err != nil && ctx.Err() != nil {
		fmt.Fprintln(progress, "Pausing the batch…")
		if _, err = server.PauseBatch(lasting, id); err == nil {
			current, err = server.AwaitBatch(lasting, id)
		}
	}
	if err != nil {
		return current, fmt.Errorf("%w. The batch may still be going: %s", err, server.BatchPage(id))
	}
	return current, nil
}

func (c batchCommand) report(ctx context.Context, server *client.Client, b batch.Batch, out io.Writer) error {
	if err := printRows(ctx, server, b, out); err != nil {
		return serverError(err)
	}
	if !c.Start {
		fmt.Fprintln(out, "Nothing has run. Start it on its page, or give --start.")
		return nil
	}
	if err := c.saveResults(ctx, server, b, out); err != nil {
		return err
	}
	if b.Counts.Done < b.Counts.Total {
		return exitError{status: exitFailed}
	}
	return nil
}

func (c batchCommand) saveResults(ctx context.Context, server *client.Client, b batch.Batch, out io.Writer) error {
	if c.Results == "" {
		return nil
	}
	content, err := server.BatchResults(ctx, b.ID)
	if err != nil {
		return serverError(err)
	}
	path, err := saveNew(c.Results, b.ResultsName(), content)
	if err != nil {
		return fmt.Errorf("--results: %w", err)
	}
	fmt.Fprintln(out, "Saved", path)
	return nil
}
