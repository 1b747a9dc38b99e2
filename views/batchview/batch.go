package batchview

import (
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"rote/internal/automate/batches"
	"rote/internal/model/batch"
	"rote/internal/model/run"
	"rote/internal/platform/clip"
	"rote/views/ui"
)

// The forms of batches that can be refused.
const (
	FormBatchFile  ui.FormID = "batch-file"
	FormBatchPlan  ui.FormID = "batch-plan"
	FormBatchLimit ui.FormID = "batch-limit"
)

const (
	// BatchRowsEvent tells a batch's page to load its rows again.
	BatchRowsEvent = "rows"
	// ColumnField begins the name of the field that chooses an input's column.
	ColumnField = "column-"
)

// BatchRowsPath is BatchPath with a query's search, filter and page.
func BatchRowsPath(id string, query url.Values) string {
	return ui.Listing{Path: ui.BatchPath(id), Query: query}.From(query.Get("after"))
}

// BatchData is what a batch's page shows.
type BatchData struct {
	batch.Batch
	Rows    []batches.Row
	Listing ui.Listing
	// Rehearsal has no ID if there was none.
	Rehearsal run.Run
	HostLimit int
	// NoWorker is set if the batch runs and no process takes runs.
	NoWorker bool
	HasModel bool
	Form     ui.Form
}

// Batch shows a draft with its preview, or a started batch with its progress.
func Batch(d BatchData) ui.Page {
	body := batchPage(d)
	if d.Status == batch.Draft {
		body = batchDraftPage(d)
	}
	return ui.Page{Title: "Batch on " + d.Host, Section: ui.SectionBatches, Body: body}
}

type badgeLook struct {
	tone    ui.Tone
	picture ui.IconName
}

var batchLooks = map[batch.Status]badgeLook{
	batch.Draft: {ui.Plain, ui.IconText}, batch.Running: {ui.Busy, ui.IconSpinner}, batch.Paused: {ui.Warn, "M5.5 3.5v9M10.5 3.5v9"},
	batch.Finished: {ui.Good, ui.IconDone}, batch.Cancelled: {ui.Plain, ui.IconStopped},
}

var rowLooks = map[batch.RowState]badgeLook{
	batch.RowPending: {ui.Plain, ui.IconClock}, batch.RowHeld: {ui.Warn, ui.IconLock}, batch.RowInvalid: {ui.Bad, ui.IconStopped}, batch.RowRunning: {ui.Busy, ui.IconSpinner},
	batch.RowDone: {ui.Good, ui.IconDone}, batch.RowFailed: {ui.Bad, ui.IconFailed}, batch.RowRefused: {ui.Bad, ui.IconShield}, batch.RowUncertain: {ui.Warn, ui.IconWarning},
	batch.RowSkipped: {ui.Plain, ui.IconStopped},
}

// settledRows counts the rows that will not change by themselves.
func settledRows(c batch.Counts) int { return c.Total - c.Pending - c.Running }

// A stretch is a part of the progress bar, in rows.
type stretch struct {
	tone        ui.Tone
	from, width int
}

func stretches(c batch.Counts) []stretch {
	all := []stretch{
		{tone: ui.Good, width: c.Done}, {tone: ui.Bad, width: c.Failed + c.Refused + c.Invalid}, {tone: ui.Warn, width: c.Held + c.Uncertain},
		{tone: ui.Plain, width: c.Skipped}, {tone: ui.Busy, width: c.Running},
	}
	for i := 1; i < len(all); i++ {
		all[i].from = all[i-1].from + all[i-1].width
	}
	return all
}

func doneWords(c batch.Counts) string {
	return fmt.Sprintf("%s of %s done", ui.Number(c.Done), ui.Count(c.Total, "row"))
}

// leftWords sums up the rows that a person may want to look at.
func leftWords(c batch.Counts) string {
	var parts []string
	for _, state := range []batch.RowState{batch.RowUncertain, batch.RowHeld, batch.RowRefused, batch.RowFailed, batch.RowInvalid} {
		if n := c.Of(state); n > 0 {
			parts = append(parts, ui.Number(n)+" "+string(state))
		}
	}
	return strings.Join(parts, " · ")
}

var decidedWords = map[batches.Action]string{
	batches.Confirm: "confirmed", batches.Skip: "skipped", batches.Retry: "sent to run again", batches.MarkDone: "marked done", batches.MarkNotDone: "marked not done",
}

// Decided says what a decision about rows did.
func Decided(action batches.Action, rows int) string {
	return ui.Count(rows, "row") + " " + decidedWords[action] + "."
}

var rowActions = []struct {
	action batches.Action
	label  string
}{
	{batches.Confirm, "Confirm"}, {batches.Skip, "Skip"}, {batches.Retry, "Run again"}, {batches.MarkDone, "Mark done"}, {batches.MarkNotDone, "Mark not done"},
}

// decidePath keeps the rows' filter, so that the page returns to them.
func (d BatchData) decidePath() string {
	return ui.Listing{Path: ui.BatchPath(d.ID) + "/decide", Query: d.Listing.Query}.From(d.Listing.Query.Get("after"))
}

// otherCells shows the cells that the task does not.
func (d BatchData) otherCells(row batches.Row) string {
	var cells []string
	for i, cell := range row.Cells {
		if cell != "" && (row.Task == "" || !slices.ContainsFunc(d.InTask(), func(in batch.Input) bool { return in.Column == i+1 })) {
			cells = append(cells, clip.Runes(cell, 40))
		}
	}
	return clip.Runes(strings.Join(cells, " · "), 140)
}

func (d BatchData) columnInput(slot int) ui.Input {
	in := d.Inputs[slot]
	field := ui.Input{Name: ColumnField + strconv.Itoa(d.SlotOf(slot)+1), Label: in.Label, Default: strconv.Itoa(in.Column), Options: []ui.Option{{Value: "0", Label: noColumnWords(in)}}}
	for i, name := range d.Layout.Columns {
		field.Options = append(field.Options, ui.Option{Value: strconv.Itoa(i + 1), Label: clip.Runes(name, 60)})
	}
	return field
}

// noColumnWords says what becomes of an input that has no column.
func noColumnWords(in batch.Input) string {
	switch {
	case !in.Optional:
		return "Choose a column"
	case in.Default != "":
		return "None: use “" + clip.Runes(in.Default, 40) + "”"
	}
	return "None: leave it out"
}

// planForm moves a fault about an input's column to that input's field.
func (d BatchData) planForm() ui.Form {
	f := d.Form.Only(FormBatchPlan)
	for slot, in := range d.Inputs {
		if f.Fault != nil && f.Fault.Field == "columns."+in.Name {
			moved := *f.Fault
			moved.Field, f.Fault = d.columnInput(slot).Name, &moved
		}
	}
	return f
}

func (d BatchData) planFields() []string {
	fields := []string{"url", "sign_in", "fallback", "step_timeout_ms"}
	for slot := range d.Inputs {
		fields = append(fields, d.columnInput(slot).Name)
	}
	return fields
}

var batchFallbacks = map[run.Fallback]string{
	run.FallbackNone: "None: the row fails", run.FallbackAgent: "The agent takes over", run.FallbackCoach: "Wait for a person to coach",
}

func (d BatchData) fallbackOptions() (all []ui.Option) {
	for _, fallback := range []run.Fallback{run.FallbackNone, run.FallbackAgent, run.FallbackCoach} {
		if fallback != run.FallbackAgent || d.HasModel {
			all = append(all, ui.Option{Value: string(fallback), Label: batchFallbacks[fallback]})
		}
	}
	return all
}

func (d BatchData) stepTimeout() string {
	if d.Options.StepTimeoutMS == 0 {
		return ""
	}
	return strconv.Itoa(d.Options.StepTimeoutMS)
}

func hostLimitOptions() (all []ui.Option) {
	for n := 1; n <= batches.MaxHostLimit; n++ {
		all = append(all, ui.Option{Value: strconv.Itoa(n), Label: strconv.Itoa(n)})
	}
	return all
}

func layoutWords(l batch.Layout) string {
	source := l.Encoding
	if l.IsWorkbook() {
		source = "Excel, sheet “" + clip.Runes(l.Sheet, 60) + "”"
	}
	words := source + ", " + ui.Count(len(l.Columns), "column")
	if len(l.Columns) > 1 && !l.IsWorkbook() {
		words += " split by " + string(l.Separator) + "s"
	}
	if l.Header == 0 {
		return words + ", no header."
	}
	words += fmt.Sprintf(", header in row %d.", l.Header)
	if l.TitleRows > 0 {
		words += " Left out above it: " + ui.Count(l.TitleRows, "row") + "."
	}
	return words
}
