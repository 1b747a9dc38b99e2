package batches

import (
	"context"
	"strconv"
	"strings"

	"rote/db"
	"rote/internal/automate/runner"
	"rote/internal/format/sheet"
	"rote/internal/model/batch"
	"rote/internal/model/run"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
)

const maxNameLength = 200

// Upload is a file to run a skill over. The fields after Content are needed only for a file that is unclear.
type Upload struct {
	SkillID string
	Name    string
	Content []byte
	// Header is the number of the header's row, or "none".
	Header    string
	Separator string
	Encoding  string
	// Sheet and Dates are for a workbook, as in sheet.Options.
	Sheet string
	Dates string
}

// Create reads a file into a draft, with each slot mapped to the column that its name points to. Nothing runs until Begin.
func (b *Batches) Create(ctx context.Context, upload Upload, by string) (batch.Batch, error) {
	c, err := b.Skill(ctx, upload.SkillID)
	if err != nil {
		return batch.Batch{}, err
	}
	table, err := upload.read(c.Inputs)
	if err != nil {
		return batch.Batch{}, err
	}
	current := batch.Batch{ID: db.NewID(), Host: c.Host, SkillID: c.ID, Task: c.Task, Status: batch.Draft, By: by}
	current.Name, current.Layout = upload.name(table.Layout), table.Layout
	current.Options.Fallback = run.FallbackNone
	current.SkillTitle = c.Title
	for i, column := range sheet.MatchColumns(table.Layout, namesOf(c.Inputs)) {
		current.Inputs = append(current.Inputs, batch.Input{Name: c.Inputs[i].Name, Label: c.Inputs[i].Label, Column: column})
	}
	rows := make([]batch.Row, len(table.Rows))
	for i, row := range table.Rows {
		rows[i] = batch.Row{Number: row.Number, RowContent: batch.RowContent{Cells: row.Cells, Flaw: row.Flaw, Hidden: row.Hidden}}
	}
	if err := review(ctx, b.store.Queries, &current, c, rows); err != nil {
		return batch.Batch{}, err
	}
	err = b.store.Tx(ctx, func(q *db.Queries) error {
		if err := q.Hosts.Lock(ctx, c.Host); err != nil {
			return err
		}
		if _, err := q.Skills.Get(ctx, c.ID); err != nil { // its host may just have been forgotten
			return err
		}
		if err := q.Batches.Save(ctx, current); err != nil {
			return err
		}
		return q.Batches.SaveRows(ctx, current.ID, rows...)
	})
	if err != nil {
		return batch.Batch{}, err
	}
	return b.Get(ctx, current.ID)
}

func (u Upload) name(layout batch.Layout) string {
	name := []rune(strings.Join(strings.Fields(u.Name), " "))
	switch {
	case len(name) > 0:
		return string(name[:min(len(name), maxNameLength)])
	case layout.IsWorkbook():
		return "rows.xlsx"
	}
	return "rows.csv"
}

func (u Upload) read(inputs []skill.PlacedInput) (table sheet.Table, err error) {
	options := sheet.Options{Separator: batch.Separator(u.Separator), Encoding: u.Encoding, Sheet: u.Sheet, Dates: u.Dates}
	if header := strings.TrimSpace(u.Header); strings.EqualFold(header, "none") {
		options.Header = sheet.NoHeader
	} else if options.Header, err = strconv.Atoi(header); header != "" && (err != nil || options.Header < 1) {
		return table, fault.Invalid("header", "must be a row's number, or none")
	}
	for _, names := range namesOf(inputs) {
		options.Expected = append(options.Expected, names...)
	}
	return sheet.Read(u.Content, options)
}

func namesOf(inputs []skill.PlacedInput) [][]string {
	names := make([][]string, len(inputs))
	for i, in := range inputs {
		names[i] = append([]string{in.Label}, in.Aliases...)
	}
	return names
}

// Skill returns a skill with its inputs. If it cannot run over a batch, the error is a conflict that says why.
func (b *Batches) Skill(ctx context.Context, id string) (runner.Callable, error) {
	if id == "" {
		return runner.Callable{}, fault.Invalid("skill", "is missing; give the id of the skill to run")
	}
	c, err := b.runner.Callable(ctx, id)
	switch {
	case err != nil:
	case c.Deprecated:
		err = conflict("The skill is deprecated. Restore it to run it.")
	case c.State == skill.Quarantine:
		err = conflict("The skill is in quarantine. Teach it again, or release it.")
	case !c.Persisted:
		err = conflict("The skill is memory-only, so a restart would strand its batch. Teach it with a slot or a named secret in place of its sensitive text.")
	case c.Obstacle != "":
		err = conflict("The skill cannot be replayed. %s", c.Obstacle)
	case len(c.Inputs) == 0:
		err = conflict("The skill has no slots, so every row would do the same. Teach it with its values in quotes.")
	}
	return c, err
}

// skillOf is Skill for a batch, whose columns are mapped to the slots of one wording.
func (b *Batches) skillOf(ctx context.Context, id string) (batch.Batch, runner.Callable, error) {
	batch, err := b.store.Batches.GetUncounted(ctx, id)
	if err != nil {
		return batch, runner.Callable{}, err
	}
	c, err := b.Skill(ctx, batch.SkillID)
	if err == nil && c.Task != batch.Task {
		err = conflict("The skill's task has changed since this file was uploaded. Upload it again: the rows that are done will be held.")
	}
	return batch, c, err
}
