package views

import (
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"rote/internal/automate/batches"
	"rote/internal/model/batch"
	"rote/internal/model/run"
)

// The forms of batches that can be refused.
const (
	FormBatchFile  FormID = "batch-file"
	FormBatchPlan  FormID = "batch-plan"
	FormBatchLimit FormID = "batch-limit"
)

const (
	// BatchRowsEvent tells a batch's page to load its rows again.
	BatchRowsEvent = "rows"
	// ColumnField begins the name of the field that chooses an input's column.
	ColumnField = "column-"
)

// BatchPath is the address of a batch's page.
func BatchPath(id string) string { return "/batches/" + url.PathEscape(id) }

// BatchRowsPath is BatchPath with a query's search, filter and page.
func BatchRowsPath(id string, query url.Values) string {
	return Listing{Path: BatchPath(id), Query: query}.from(query.Get("after"))
}

// BatchData is what a batch's page shows.
type BatchData struct {
	batch.Batch
	Rows    []batches.Row
	Listing Listing
	// Rehearsal has no ID if there was none.
	Rehearsal run.Run
	HostLimit int
	// NoWorker is set if the batch runs and no process takes runs.
	NoWorker bool
	HasModel bool
	Form     Form
}

// Batch shows a draft with its preview, or a started batch with its progress.
func Batch(d BatchData) Page {
	body := batchPage(d)
	if d.Status == batch.Draft {
		body = batchDraftPage(d)
	}
	return Page{Title: "Batch on " + d.Host, Section: SectionBatches, Body: body}
}

type badgeLook struct {
	tone    tone
	picture iconName
}

var batchLooks = map[batch.Status]badgeLook{
	batch.Draft: {plain, iconText}, batch.Running: {busy, iconSpinner}, batch.Paused: {warn, "M5.5 3.5v9M10.5 3.5v9"},
	batch.Finished: {good, iconDone}, batch.Cancelled: {plain, iconStopped},
}

var rowLooks = map[batch.RowState]badgeLook{
	batch.RowPending: {plain, iconClock}, batch.RowHeld: {warn, iconLock}, batch.RowInvalid: {bad, iconStopped}, batch.RowRunning: {busy, iconSpinner},
	batch.RowDone: {good, iconDone}, batch.RowFailed: {bad, iconFailed}, batch.RowRefused: {bad, iconShield}, batch.RowUncertain: {warn, iconWarning},
	batch.RowSkipped: {plain, iconStopped},
}

func rowStateOptions() []option {
	all := []option{{"", "Any state"}}
	for _, state := range batch.RowStates {
		all = append(all, option{string(state), capital(string(state))})
	}
	return all
}

// settledRows counts the rows that will not change by themselves.
func settledRows(c batch.Counts) int { return c.Total - c.Pending - c.Running }

// A stretch is a part of the progress bar, in rows.
type stretch struct {
	tone        tone
	from, width int
}

func stretches(c batch.Counts) []stretch {
	all := []stretch{
		{tone: good, width: c.Done}, {tone: bad, width: c.Failed + c.Refused + c.Invalid}, {tone: warn, width: c.Held + c.Uncertain},
		{tone: plain, width: c.Skipped}, {tone: busy, width: c.Running},
	}
	for i := 1; i < len(all); i++ {
		all[i].from = all[i-1].from + all[i-1].width
	}
	return all
}

func doneWords(c batch.Counts) string {
	return fmt.Sprintf("%s of %s done", number(c.Done), Count(c.Total, "row"))
}

// leftWords sums up the rows that a person may want to look at.
func leftWords(c batch.Counts) string {
	var parts []string
	for _, state := range []batch.RowState{batch.RowUncertain, batch.RowHeld, batch.RowRefused, batch.RowFailed, batch.RowInvalid} {
		if n := c.Of(state); n > 0 {
			parts = append(parts, number(n)+" "+string(state))
		}
	}
	return strings.Join(parts, " · ")
}

var decidedWords = map[batches.Action]string{
	batches.Confirm: "confirmed", batches.Skip: "skipped", batches.Retry: "sent to run again", batches.MarkDone: "marked done", batches.MarkNotDone: "marked not done",
}

// Decided says what a decision about rows did.
func Decided(action batches.Action, rows int) string {
	return Count(rows, "row") + " " + decidedWords[action] + "."
}

var rowActions = []struct {
	action batches.Action
	label  string
}{
	{batches.Confirm, "Confirm"}, {batches.Skip, "Skip"}, {batches.Retry, "Run again"}, {batches.MarkDone, "Mark done"}, {batches.MarkNotDone, "Mark not done"},
}

// decidePath keeps the rows' filter, so that the page returns to them.
func (d BatchData) decidePath() string {
	return Listing{Path: BatchPath(d.ID) + "/decide", Query: d.Listing.Query}.from(d.Listing.Query.Get("after"))
}

func (d BatchData) mapped() bool {
	return !slices.ContainsFunc(d.Inputs, func(in batch.Input) bool { return in.Column == 0 })
}

// otherCells shows the cells that the task does not.
func (d BatchData) otherCells(row batches.Row) string {
	var cells []string
	for i, cell := range row.Cells {
		if cell != "" && (row.Task == "" || !slices.ContainsFunc(d.Inputs, func(in batch.Input) bool { return in.Column == i+1 })) {
			cells = append(cells, shorten(cell, 40))
		}
	}
	return shorten(strings.Join(cells, " · "), 140)
}

func (d BatchData) columnInput(slot int) input {
	in := d.Inputs[slot]
	field := input{Name: ColumnField + strconv.Itoa(slot+1), Label: in.Label, Default: strconv.Itoa(in.Column), Options: []option{{"0", "Choose a column"}}}
	for i, name := range d.Layout.Columns {
		field.Options = append(field.Options, option{strconv.Itoa(i + 1), shorten(name, 60)})
	}
	field.Hint = "Fills value " + strconv.Itoa(slot+1) + " of the task."
	return field
}

// planForm moves a fault about an input's column to that input's field.
func (d BatchData) planForm() Form {
	f := d.Form.only(FormBatchPlan)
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

func (d BatchData) fallbackOptions() (all []option) {
	for _, fallback := range []run.Fallback{run.FallbackNone, run.FallbackAgent, run.FallbackCoach} {
		if fallback != run.FallbackAgent || d.HasModel {
			all = append(all, option{string(fallback), batchFallbacks[fallback]})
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

func hostLimitOptions() (all []option) {
	for n := 1; n <= batches.MaxHostLimit; n++ {
		all = append(all, option{strconv.Itoa(n), strconv.Itoa(n)})
	}
	return all
}

func layoutWords(l batch.Layout) string {
	words := l.Encoding + ", " + Count(len(l.Columns), "column")
	if len(l.Columns) > 1 {
		words += " split by " + string(l.Separator) + "s"
	}
	if l.Header == 0 {
		return words + ", no header."
	}
	words += fmt.Sprintf(", header in row %d.", l.Header)
	if l.TitleRows > 0 {
		words += " Left out above it: " + Count(l.TitleRows, "row") + "."
	}
	return words
}
