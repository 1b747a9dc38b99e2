package batches

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strconv"
	"strings"

	"rote/db"
	"rote/internal/automate/runner"
	"rote/internal/model/batch"
	"rote/internal/model/run"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
)

// Plan says how the rows of a draft are to be run.
type Plan struct {
	// Columns gives inputs their column, by its number from 1 or its name. 0 is none, and an input that is left out keeps its column.
	Columns map[string]skill.InputValue `json:"columns,omitempty"`
	// The rest is given to each row's run. The default fallback is none, even with a model.
	URL           string       `json:"url,omitempty"`
	SignIn        string       `json:"sign_in,omitempty"`
	Fallback      run.Fallback `json:"fallback,omitempty"`
	StepTimeoutMS int          `json:"step_timeout_ms,omitempty"`
}

// SetPlan changes the mapping and replaces the options of a draft, and looks at its rows again.
func (b *Batches) SetPlan(ctx context.Context, id string, plan Plan) error {
	current, c, err := b.skillOf(ctx, id)
	if err != nil {
		return err
	}
	options := batch.Options{
		URL: strings.TrimSpace(plan.URL), SignIn: strings.TrimSpace(plan.SignIn), Fallback: cmp.Or(plan.Fallback, run.FallbackNone), StepTimeoutMS: plan.StepTimeoutMS,
	}
	// The runner judges the options now, so that no row fails for them later.
	trial, err := callFor(c, options, trialValues(c))
	if err == nil {
		_, err = b.runner.Prepare(ctx, trial, current.By)
	}
	if err != nil {
		return err
	}
	return b.change(ctx, id, func(q *db.Queries, current *batch.Batch) error {
		if current.Status != batch.Draft {
			return conflict("This batch has been started, so its columns and options can no longer change.")
		}
		before := slices.Clone(current.Inputs)
		followSkill(current, c)
		if err := mapColumns(current, c, plan.Columns); err != nil {
			return err
		}
		if options != current.Options || !slices.Equal(before, current.Inputs) {
			current.Options, current.RehearsalRun, current.RehearsalRow = options, "", 0
		}
		return reviewStored(ctx, q, current, c)
	})
}

// trialValues returns a value that each input takes.
func trialValues(c runner.Callable) []string {
	values := make([]string, len(c.Inputs))
	for i, in := range c.Inputs {
		candidates := slices.Concat([]string{"x", "1", "2027-03-31", "a@example.com", in.Shape}, in.Options)
		values[i] = candidates[max(0, slices.IndexFunc(candidates, func(value string) bool { return c.CheckValue(i, value) == nil }))]
	}
	return values
}

func mapColumns(draft *batch.Batch, c runner.Callable, columns map[string]skill.InputValue) error {
	names := draft.Layout.Columns
	for _, name := range slices.Sorted(maps.Keys(columns)) {
		in, known := c.Input(name)
		if !known {
			return fault.Invalid("columns", "has %.80q, which is not an input of the skill", name)
		}
		chosen := strings.TrimSpace(string(columns[name]))
		column, err := strconv.Atoi(chosen)
		if err != nil || column < 0 || column > len(names) {
			if column = 1 + slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, chosen) }); column == 0 {
				return fault.Invalid("columns."+in.Name, "is %.80q, but the file's columns are %.400s", chosen, strings.Join(names, ", "))
			}
		}
		draft.Inputs[slices.IndexFunc(draft.Inputs, func(own batch.Input) bool { return own.Number == in.Number })].Column = column
	}
	return nil
}

// checkMapped names the first input that needs a column and has none.
func checkMapped(batch batch.Batch) error {
	for _, in := range batch.Inputs {
		if in.LacksColumn() {
			return fault.Invalid("columns."+in.Name, "needs a column; choose the one that holds it")
		}
	}
	return nil
}

func callFor(c runner.Callable, options batch.Options, values []string) (run.Call, error) {
	return c.Call(values, run.Request{URL: options.URL, SignIn: options.SignIn, Fallback: options.Fallback, StepTimeoutMS: options.StepTimeoutMS})
}

// Rehearse replays one row up to its first write, which is not sent. Row 0 is the first that is waiting to run.
func (b *Batches) Rehearse(ctx context.Context, id string, number int, by string) (run.Run, error) {
	current, c, err := b.skillOf(ctx, id)
	if err = cmp.Or(err, checkMapped(current)); err != nil {
		return run.Run{}, err
	}
	filter := db.RowFilter{Numbers: []int{number}}
	if number == 0 {
		filter = db.RowFilter{States: []batch.RowState{batch.RowPending}, Limit: 1}
	}
	rows, err := b.store.Batches.Rows(ctx, id, filter)
	switch {
	case err != nil:
		return run.Run{}, err
	case len(rows) == 0 && number == 0:
		return run.Run{}, conflict("No row is waiting to run, so there is none to rehearse.")
	case len(rows) == 0:
		return run.Run{}, errNoSuchRow(number)
	case rows[0].Erased || rows[0].State != batch.RowPending && rows[0].State != batch.RowFailed:
		return run.Run{}, conflict("Row %d is %s. Only a row that is pending or failed can be rehearsed.", number, rows[0].State)
	}
	call, err := callFor(c, current.Options, cellsFor(current, c, rows[0]))
	if err != nil {
		return run.Run{}, err
	}
	call.Rehearse, call.Fallback = true, run.FallbackNone
	started, err := b.runner.Submit(ctx, call, by, "")
	if err != nil {
		return started, err
	}
	return started, b.change(ctx, id, func(_ *db.Queries, batch *batch.Batch) error {
		batch.RehearsalRun, batch.RehearsalRow = started.ID, rows[0].Number
		return nil
	})
}

func errNoSuchRow(number int) error { return fault.NotFound("This batch has no row %d.", number) }
