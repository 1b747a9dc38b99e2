package batches

import (
	"context"
	"slices"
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

// Create reads a file into a draft, with each input mapped to the column that its name points to. Nothing runs until Begin.
func (b *Batches) Create(ctx context.Context, upload Upload, by string) (batch.Batch, error) {
	c, err := b.Skill(ctx, upload.SkillID)
	if err != nil {
		return batch.Batch{}, err
	}
	table, err := upload.read(c.Inputs)
	if err != nil {
		return batch.Batch{}, err
	}
	current := batch.Batch{ID: db.NewID(), Host: c.Host, SkillID: c.ID, Status: batch.Draft, By: by}
	current.Name, current.Layout = upload.name(table.Layout), table.Layout
	current.Options.Fallback = run.FallbackNone
	followSkill(&current, c)
	for i, column := range matchColumns(table.Layout, c.Inputs) {
		current.Inputs[i].Column = column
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

// matchColumns picks each input's column. Where names do not tell, a file may have just the required inputs, in their order.
func matchColumns(layout batch.Layout, inputs []skill.PlacedInput) []int {
	columns := sheet.MatchColumns(layout, namesOf(inputs))
	if slices.ContainsFunc(columns, func(column int) bool { return column > 0 }) {
		return columns
	}
	required := slices.DeleteFunc(slices.Clone(inputs), func(in skill.PlacedInput) bool { return !in.Required })
	ofRequired := sheet.MatchColumns(layout, namesOf(required))
	for i, in := range inputs {
		if in.Required {
			columns[i], ofRequired = ofRequired[0], ofRequired[1:]
		}
	}
	return columns
}

func namesOf(inputs []skill.PlacedInput) [][]string {
	names := make([][]string, len(inputs))
	for i, in := range inputs {
		names[i] = append([]string{in.Label, in.Name}, in.Aliases...)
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
		err = conflict("The skill is memory-only, so a restart would strand its batch. Teach it with an input or a named secret in place of its sensitive text.")
	case c.Obstacle != "":
		err = conflict("The skill cannot be replayed. %s", c.Obstacle)
	case len(c.Inputs) == 0:
		err = conflict("The skill has no inputs, so every row would do the same. Teach it with its values in quotes, or by name.")
	}
	return c, err
}

// skillOf is Skill for a batch. A draft comes with the skill's present inputs, and any other must still fit them.
func (b *Batches) skillOf(ctx context.Context, id string) (batch.Batch, runner.Callable, error) {
	current, err := b.store.Batches.GetUncounted(ctx, id)
	if err != nil {
		return current, runner.Callable{}, err
	}
	c, err := b.Skill(ctx, current.SkillID)
	switch {
	case err != nil:
	case current.Status == batch.Draft:
		followSkill(&current, c)
	default:
		err = checkFits(current, c)
	}
	return current, c, err
}
