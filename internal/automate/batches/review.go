package batches

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"rote/db"
	"rote/internal/automate/runner"
	"rote/internal/format/sheet"
	"rote/internal/model/batch"
	"rote/internal/model/skill"
	"rote/internal/platform/secret"
)

// review sorts the rows of a draft into those that will run, those that are held and those that cannot run.
func review(ctx context.Context, q *db.Queries, b *batch.Batch, c runner.Callable, rows []batch.Row) error {
	b.SecretColumns = secretColumns(*b, c)
	for i := range rows {
		row := &rows[i]
		if row.Erased {
			continue
		}
		row.State, row.Message, row.Twin, row.Fingerprint = batch.RowPending, "", nil, nil
		if row.Message = problemOf(*b, c, *row); row.Message != "" {
			row.State = batch.RowInvalid
		} else if b.Mapped() {
			row.Fingerprint = fingerprint(q, b.SkillID, askedBy(*b, *row))
		}
	}
	twins, err := writtenTwins(ctx, q, *b, rows...)
	if err != nil {
		return err
	}
	for i, row := range rows {
		if row.State != batch.RowPending || row.Fingerprint == nil {
			continue
		}
		twin, repeats := twins[string(row.Fingerprint)]
		doubts := doubtsAbout(*b, row)
		switch {
		case repeats:
			hold(&rows[i], b.ID, twin)
			rows[i].Message = strings.Join(slices.Insert(doubts, 0, rows[i].Message), " ")
		case len(doubts) > 0:
			rows[i].State, rows[i].Message = batch.RowHeld, strings.Join(doubts, " ")
		default:
			twins[string(row.Fingerprint)] = batch.RowRef{BatchID: b.ID, Number: row.Number, State: row.State}
		}
	}
	return nil
}

func reviewStored(ctx context.Context, q *db.Queries, batch *batch.Batch, c runner.Callable) error {
	rows, err := q.Batches.Rows(ctx, batch.ID, db.RowFilter{})
	if err != nil {
		return err
	}
	if err := review(ctx, q, batch, c, rows); err != nil {
		return err
	}
	return q.Batches.SaveRows(ctx, batch.ID, rows...)
}

// problemOf says why a row cannot run, or returns "". It quotes no value, since one may be a secret.
func problemOf(b batch.Batch, c runner.Callable, row batch.Row) string {
	if row.Flaw != "" || !b.Mapped() {
		return row.Flaw
	}
	cells := cellsFor(b, c, row)
	if strings.Join(cells, "") == "" {
		labels := make([]string, len(c.Inputs))
		for i, in := range c.Inputs {
			labels[i] = in.Label
		}
		return "It has no value for " + strings.Join(labels, " or ") + "."
	}
	for i, cell := range cells {
		if problem := problemOfCell(c, i, cell); problem != "" {
			return fmt.Sprintf("%s %s.", c.Inputs[i].Label, problem)
		}
	}
	return ""
}

// problemOfCell says, as a clause that follows its label, why a cell cannot be the value of one of a skill's inputs.
func problemOfCell(c runner.Callable, i int, cell string) string {
	damage, unsuitable := sheet.Damage(cell), c.CheckValue(i, cell)
	switch {
	case strings.Contains(cell, secret.Hidden):
		return "was hidden when this file was downloaded; put the real value back"
	case damage != "":
		return damage
	case unsuitable != nil:
		return unsuitable.Error()
	case c.Inputs[i].Type == skill.FileInput && c.Inputs[i].Given(cell) != "":
		return "names a file, and a batch has no files to upload"
	}
	return ""
}

// doubtsAbout says, in sentences, why a row that could run may not be meant to. It is asked only of a draft's rows,
// so a row that a person has confirmed is not held for the same again.
func doubtsAbout(b batch.Batch, row batch.Row) (doubts []string) {
	if row.Hidden {
		doubts = append(doubts, "It is hidden or filtered out in its sheet.")
	}
	for _, in := range b.Inputs {
		if in.Cell(row) == "" && !in.Optional {
			doubts = append(doubts, in.Label+" is blank.")
		}
	}
	return doubts
}

// fingerprint is the same for rows that ask the same of a skill. It overlooks letter case and spacing,
// because holding a row costs one click, and doing it twice cannot be undone.
func fingerprint(q *db.Queries, skillID string, values []string) []byte {
	parts := []string{skillID}
	for _, value := range values {
		parts = append(parts, folded(value))
	}
	return q.Hash("batch row", parts...)
}

// writtenTwins finds, by each row's fingerprint, an earlier row with its values that wrote, may have, or is running.
// That row may have been run by an erased skill whose place this one took.
func writtenTwins(ctx context.Context, q *db.Queries, b batch.Batch, rows ...batch.Row) (map[string]batch.RowRef, error) {
	erasedSkills, err := q.Erasure.SkillsReplacedBy(ctx, b.SkillID)
	if err != nil {
		return nil, err
	}
	var asked, own [][]byte
	for _, row := range rows {
		if row.Fingerprint == nil {
			continue
		}
		asked, own = append(asked, row.Fingerprint), append(own, row.Fingerprint)
		values, cells := askedBy(b, row), cellsOf(b.Inputs, row)
		for _, id := range erasedSkills {
			asked, own = append(asked, fingerprint(q, id, values)), append(own, row.Fingerprint)
		}
		if !slices.Equal(values, cells) { // as it was known while each of its inputs was required
			asked, own = append(asked, fingerprint(q, b.SkillID, cells)), append(own, row.Fingerprint)
		}
	}
	written, err := q.Batches.WrittenRows(ctx, asked)
	twins := map[string]batch.RowRef{}
	for i := range slices.Backward(asked) { // a twin of the present skill comes last, and wins
		if twin, found := written[string(asked[i])]; found {
			twins[string(own[i])] = twin
		}
	}
	return twins, err
}

func folded(text string) string {
	return strings.Join(strings.Fields(cases.Fold().String(norm.NFKC.String(text))), " ")
}

var twinWords = map[batch.RowState]string{
	batch.RowDone: "has done", batch.RowRunning: "was just running", batch.RowUncertain: "may have done", batch.RowRefused: "was refused with",
}

func hold(row *batch.Row, batchID string, twin batch.RowRef) {
	row.State, row.Twin, row.Reason = batch.RowHeld, &twin, ""
	if row.Message = fmt.Sprintf("It has the same values as row %d.", twin.Number); twin.BatchID != batchID {
		row.Message = fmt.Sprintf("Another batch %s the same values, in its row %d.", twinWords[twin.State], twin.Number)
	}
}

// secretColumns lists the columns that are named like a password, or that the skill types into such a field.
func secretColumns(batch batch.Batch, c runner.Callable) (columns []int) {
	for i, name := range batch.Layout.Columns {
		if secret.PasswordLike(name) {
			columns = append(columns, i+1)
		}
	}
	for _, step := range c.Steps {
		if !step.TypesSecret() {
			continue
		}
		for _, slot := range (skill.Step{Value: step.Value}).Slots() {
			for i, in := range batch.Inputs {
				if batch.SlotOf(i) == slot && in.Column > 0 {
					columns = append(columns, in.Column)
				}
			}
		}
	}
	slices.Sort(columns)
	return slices.Compact(columns)
}
