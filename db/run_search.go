package db

import (
	"context"
	"slices"
	"strings"
	"unicode"

	"github.com/jackc/pgx/v5"

	"rote/internal/model/paging"
	"rote/internal/model/run"
	"rote/internal/model/scope"
	"rote/internal/model/skill"
)

const maxTerms = 100

// termsOf hashes what a run can be searched by, since its task is sealed: each word of its wording, and each whole slot value.
func (q runStore) termsOf(task skill.Task) [][]byte {
	terms := q.wordTerms(task.Wording)
	for _, value := range task.Slots[:min(len(task.Slots), maxTerms)] {
		terms = append(terms, q.Hash("slot value", value))
	}
	return terms
}

func (q runStore) wordTerms(text string) [][]byte {
	var spaced strings.Builder
	for _, r := range strings.ToLower(text) {
		switch {
		case unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana): // written without spaces
			spaced.WriteString(" " + string(r) + " ")
		case unicode.IsLetter(r) || unicode.IsNumber(r) || unicode.IsMark(r):
			spaced.WriteRune(r)
		default:
			spaced.WriteByte(' ')
		}
	}
	words := strings.Fields(spaced.String())
	words = words[:min(len(words), maxTerms)]
	slices.Sort(words)
	terms := [][]byte{}
	for _, word := range slices.Compact(words) {
		terms = append(terms, q.Hash("word", word))
	}
	return terms
}

// RunFilter narrows a list of runs.
type RunFilter struct {
	Host    string
	Status  run.Status
	SkillID string
	// Unhelped leaves out the runs that a person has helped.
	Unhelped bool
	// Search is whole words of the task's wording, an exact slot value, or words with values in quotes.
	Search string
	After  string
	Limit  int
}

// List lists runs, newest first, without their files.
func (q runStore) List(ctx context.Context, filter RunFilter) (paging.Page[run.Run], error) {
	var c conditions
	c.visible(ctx, "host")
	c.visible(ctx, "other_host")
	c.andGiven(`host = ?`, filter.Host)
	c.andGiven(`status = ?`, string(filter.Status))
	c.andGiven(`skill_id = ?`, filter.SkillID)
	c.andGiven(`id < ?`, filter.After)
	if filter.Unhelped {
		c.and(`NOT helped`)
	}
	if search := strings.TrimSpace(filter.Search); search != "" {
		asValue := [][]byte{q.Hash("slot value", search)}
		asTask := asValue
		if task, err := skill.ParseTask(search); err == nil && len(q.termsOf(task)) > 0 {
			asTask = q.termsOf(task)
		}
		c.and(`(terms @> ? OR terms @> ?)`, asTask, asValue)
	}
	runs, err := collect(ctx, q, q.scanRun, selectRuns+c.page("id DESC", filter.Limit), c.plannedAnew()...)
	return paged(runs, filter.Limit, func(r run.Run) string { return r.ID }), err
}

// QueuedRun is a queued run with whom it is for.
type QueuedRun struct {
	ID, Host, By string
	Holder       scope.Holder
}

// Queued lists every run that is queued, or will be once it has heard whether a write landed. The oldest comes first.
func (q runStore) Queued(ctx context.Context) ([]QueuedRun, error) {
	return collect(ctx, q, pgx.RowToStructByPos[QueuedRun], `SELECT id, host, made_by, holder FROM runs WHERE status = 'queued' OR asks_outcome ORDER BY id`)
}
