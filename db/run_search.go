package db

import (
	"context"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/jackc/pgx/v5"

	"rote/internal/run"
	"rote/internal/skill"
)

const maxTerms = 100

// termsOf hashes what a run can be searched by, since its task is sealed: each word of its wording, and each whole slot value.
func (q *Queries) termsOf(task skill.Task) [][]byte {
	terms := q.wordTerms(task.Wording)
	for _, value := range task.Slots[:min(len(task.Slots), maxTerms)] {
		terms = append(terms, q.Hash("slot value", value))
	}
	return terms
}

func (q *Queries) wordTerms(text string) [][]byte {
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
	// Search is whole words of the task's wording, an exact slot value, or words with values in quotes.
	Search string
	After  string
	Limit  int
}

// Runs lists runs, newest first, without their files.
func (q *Queries) Runs(ctx context.Context, filter RunFilter) (Page[run.Run], error) {
	var c conditions
	for _, equal := range [][2]string{{"host = ?", filter.Host}, {"status = ?", string(filter.Status)}, {"skill_id = ?", filter.SkillID}, {"id < ?", filter.After}} {
		if equal[1] != "" {
			c.and(equal[0], equal[1])
		}
	}
	if search := strings.TrimSpace(filter.Search); search != "" {
		asValue := [][]byte{q.Hash("slot value", search)}
		asTask := asValue
		if task, err := skill.ParseTask(search); err == nil && len(q.termsOf(task)) > 0 {
			asTask = q.termsOf(task)
		}
		c.and(`(terms @> ? OR terms @> ?)`, asTask, asValue)
	}
	size := pageSize(filter.Limit)
	runs, err := collect(ctx, q, q.scanRun, selectRuns+c.where("id DESC", size), c.args...)
	return paged(runs, size, func(r run.Run) string { return r.ID }), err
}

// Tally sums up the runs that succeeded or failed in some period.
type Tally struct {
	Runs int `json:"runs"`
	// Replays counts the runs that succeeded by replay alone.
	Replays    int     `json:"replays"`
	Failures   int     `json:"failures"`
	ModelCalls int     `json:"model_calls"`
	Tokens     int     `json:"tokens"`
	Cost       float64 `json:"cost"`
	// Saved is what those replays took less than their skills' learning runs.
	Saved Effort `json:"saved"`
}

// DayTally is the tally of one day in UTC.
type DayTally struct {
	Day time.Time `json:"day"`
	Tally
}

// DailyTallies returns a tally for each of the last days, oldest first, empty days included.
func (q *Queries) DailyTallies(ctx context.Context, days int) ([]DayTally, error) {
	return collect(ctx, q, func(row pgx.CollectableRow) (d DayTally, err error) {
		err = row.Scan(&d.Day, &d.Runs, &d.Replays, &d.Failures, &d.ModelCalls, &d.Tokens, &d.Cost,
			&d.Saved.DurationMS, &d.Saved.ModelCalls, &d.Saved.Tokens, &d.Saved.Cost)
		return d, err
	}, `SELECT day, t.* FROM generate_series($1::int - 1, 0, -1) back,
		LATERAL (SELECT (now() AT TIME ZONE 'UTC')::date - back AS day) d,
		LATERAL (SELECT count(*), count(*) FILTER (WHERE status = 'succeeded' AND via = 'replay'), count(*) FILTER (WHERE status = 'failed'),
			coalesce(sum(model_calls), 0), coalesce(sum(prompt_tokens + completion_tokens), 0), coalesce(sum(cost), 0),
			coalesce(sum(saved_ms), 0), coalesce(sum(saved_calls), 0), coalesce(sum(saved_tokens), 0), coalesce(sum(saved_cost), 0)
			FROM runs WHERE status IN ('succeeded', 'failed')
			AND created_at >= day::timestamp AT TIME ZONE 'UTC' AND created_at < (day + 1)::timestamp AT TIME ZONE 'UTC') t
		ORDER BY day`, days)
}
