package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"
	"unicode"

	"rote/internal/app/client"
	"rote/internal/model/run"
)

// printable keeps a page's text from steering the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' {
			return ' '
		}
		return r
	}, text)
}

func printEvent(w io.Writer, event run.Event) {
	if event.Text == "" || slices.Contains([]run.EventKind{run.EventUser, run.EventWriting, run.EventSlot, run.EventMiss, run.EventEnded}, event.Kind) {
		return
	}
	mark := ""
	if event.Kind == run.EventAction && event.Step != nil {
		mark = fmt.Sprintf("%d.", *event.Step+1)
	}
	fmt.Fprintf(w, "%4s %s\n", mark, printable(event.Text))
}

// report puts what a script would read on standard output, and the outcome in words on standard error.
func (c runCommand) report(r run.Run, page string, streams console) error {
	if !c.Quiet || r.Status != run.Succeeded || len(r.Partial) > 0 {
		fmt.Fprintln(streams.err, printable(outcome(r))+page)
	}
	if c.JSON {
		encoder := json.NewEncoder(streams.out)
		encoder.SetIndent("", "  ")
		encoder.SetEscapeHTML(false)
		return encoder.Encode(r)
	}
	table := tabwriter.NewWriter(streams.out, 0, 0, 2, ' ', 0)
	for _, name := range slices.Sorted(maps.Keys(r.Outputs)) {
		printOutput(table, name, r.Outputs[name].Masked(printable))
	}
	return table.Flush()
}

func outcome(r run.Run) string {
	var text strings.Builder
	fmt.Fprintf(&text, "Run %s in %d ms. Via: %s. Model calls: %d.\n", r.Status, r.DurationMS, cmp.Or(r.Via, "none"), r.ModelCalls)
	if f := r.Failure; f != nil {
		if f.Step != nil {
			fmt.Fprintf(&text, "Step %d: ", *f.Step+1)
		}
		fmt.Fprintf(&text, "%s (%s)\n", f.Message, f.Reason)
		for _, awaited := range f.Awaited {
			fmt.Fprintf(&text, "  awaited: %s\n", awaited)
		}
		for _, d := range f.Differences {
			fmt.Fprintf(&text, "  held: %q was taught as %q, and would have been sent as %q\n", d.Field, d.Expected, d.Sent)
		}
		for _, candidate := range f.Candidates {
			fmt.Fprintf(&text, "  nearest: %s\n", candidate.Words)
		}
		for _, suggestion := range f.Suggestions {
			fmt.Fprintf(&text, "  did you mean: %s (skill %s)\n", suggestion.Task, suggestion.ID)
		}
	}
	if len(r.Partial) > 0 {
		fmt.Fprintln(&text, run.PartialNote(r.Partial))
	}
	if r.Note != "" {
		fmt.Fprintln(&text, r.Note)
	}
	if r.Skill != nil {
		fmt.Fprintf(&text, "Skill: revision %d, %s.\n", r.Skill.Rev, r.Skill.State)
	}
	return text.String()
}

func printOutput(w io.Writer, name string, output run.Output) {
	if output.Items == nil && output.Columns == nil {
		fmt.Fprintf(w, "%s: %s\n", name, output.Text)
		return
	}
	fmt.Fprintf(w, "%s:\n", name)
	for _, item := range output.Items {
		fmt.Fprintf(w, "  - %s\n", item)
	}
	if output.Columns != nil {
		for _, row := range append([][]string{output.Columns}, output.Rows...) {
			fmt.Fprintf(w, "  %s\n", strings.ReplaceAll(strings.Join(row, "\t"), "\n", " "))
		}
	}
}

func (c runCommand) saveDownloads(ctx context.Context, server *client.Client, r run.Run, log io.Writer) error {
	for _, file := range r.Files {
		if c.Downloads == "" || file.Kind != run.Download {
			continue
		}
		data, err := server.File(ctx, r.ID, file.ID)
		if err != nil {
			return serverError(err)
		}
		path, err := saveNew(c.Downloads, file.Name, data)
		if err != nil {
			return fmt.Errorf("--downloads: %w", err)
		}
		if !c.Quiet {
			fmt.Fprintln(log, "Saved", path)
		}
	}
	return nil
}

// saveNew writes a file whose name a site chose. It stays inside the folder, is not hidden, and replaces nothing.
func saveNew(folder, name string, data []byte) (string, error) {
	name = strings.NewReplacer("/", "_", `\`, "_", "\n", "_").Replace(printable(name))
	name = cmp.Or(strings.TrimLeft(name, ". "), "download")
	extension := filepath.Ext(name)
	path := filepath.Join(folder, name)
	for number := 2; ; number++ {
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o640)
		if errors.Is(err, os.ErrExist) {
			path = filepath.Join(folder, fmt.Sprintf("%s (%d)%s", strings.TrimSuffix(name, extension), number, extension))
			continue
		}
		if err != nil {
			return "", err
		}
		_, err = file.Write(data)
		return path, errors.Join(err, file.Close())
	}
}
