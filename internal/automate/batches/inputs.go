package batches

import (
	"slices"

	"rote/internal/automate/runner"
	"rote/internal/model/batch"
)

// A batch gives its columns to inputs by name, so that its skill may be reworded, and its inputs renamed or added to, while it runs.

const uploadAgain = "Upload the file again: the rows that are done will be held."

// inputsNow returns the skill's present inputs, each with the column that the batch has for it.
// lost is the label of an input that has a column and is no longer plainly one of them, or "".
func inputsNow(b batch.Batch, c runner.Callable) (inputs []batch.Input, lost string) {
	for _, in := range c.Inputs {
		inputs = append(inputs, batch.NewInput(in))
	}
	for i, had := range b.Inputs {
		slot := c.Script.Inputs.Find(had.Name)
		at := slices.IndexFunc(inputs, func(in batch.Input) bool { return in.Number == slot+1 })
		switch {
		case had.Column == 0:
		case at < 0, slot != b.SlotOf(i): // a name may have passed from one input to another
			lost = had.Label
		default:
			inputs[at].Column = had.Column
		}
	}
	return inputs, lost
}

// followSkill gives a draft its skill's present task and inputs. The columns that were chosen stay with their inputs.
func followSkill(draft *batch.Batch, c runner.Callable) {
	draft.Inputs, _ = inputsNow(*draft, c)
	draft.Task, draft.Blanks = c.Task, c.Wording.Slots
}

// checkFits says why the rows of a batch that has started can no longer fill its skill's inputs.
func checkFits(b batch.Batch, c runner.Callable) error {
	inputs, lost := inputsNow(b, c)
	if lost != "" {
		return conflict("The skill's inputs have changed since this batch started, so Rote cannot tell where %s goes. %s", lost, uploadAgain)
	}
	if at := slices.IndexFunc(inputs, batch.Input.LacksColumn); at >= 0 {
		return conflict("The skill now needs %s, for which this batch has no column. %s", inputs[at].Label, uploadAgain)
	}
	return nil
}

// cellsFor returns a row's cell for each of the skill's present inputs.
func cellsFor(b batch.Batch, c runner.Callable, row batch.Row) []string {
	inputs, _ := inputsNow(b, c)
	return cellsOf(inputs, row)
}

func cellsOf(inputs []batch.Input, row batch.Row) []string {
	cells := make([]string, len(inputs))
	for i, in := range inputs {
		cells[i] = in.Cell(row)
	}
	return cells
}

// askedBy returns the values that make a row the row that it is. Optional inputs at the end count only if they have a value of
// their own, so that a row which was done before the skill gained one is still known.
func askedBy(b batch.Batch, row batch.Row) []string {
	values, end := make([]string, len(b.Inputs)), 0
	for i, in := range b.Inputs {
		if values[i] = in.Value(row); !in.Optional || folded(values[i]) != folded(in.Value(batch.Row{})) {
			end = i + 1
		}
	}
	return values[:end]
}
