package db

import (
	"context"

	"github.com/jackc/pgx/v5"

	"rote/internal/model/assistant"
	"rote/internal/model/paging"
)

func selectAssistantLogs(content string) string {
	return `SELECT id, assistant_id, name, ` + content + `, octet_length(content), problem_line > 0, problem, problem_line, created_at FROM assistant_logs`
}

// Save adds a log, or replaces the one with its id.
func (q assistantLogStore) Save(ctx context.Context, log assistant.Log) error {
	return q.exec(ctx, `INSERT INTO assistant_logs (id, assistant_id, name, content, problem, problem_line) VALUES ($1, $2, $3, $4, $5, $6)
		ON CONFLICT (id) DO UPDATE SET name = $3, content = $4, problem = $5, problem_line = $6`,
		log.ID, log.AssistantID, log.Name, log.Content, log.Problem, log.ProblemLine)
}

// Get returns one log.
func (q assistantLogStore) Get(ctx context.Context, id string) (assistant.Log, error) {
	return one(ctx, q, "log", pgx.RowToStructByPos[assistant.Log], selectAssistantLogs("content")+` WHERE id = $1`, id)
}

// AssistantLogFilter selects some of an assistant's logs.
type AssistantLogFilter struct {
	AssistantID string
	// Search is looked for in names and contents.
	Search      string
	WithContent bool
	After       string
	Limit       int
}

// List lists logs, newest first.
func (q assistantLogStore) List(ctx context.Context, filter AssistantLogFilter) (paging.Page[assistant.Log], error) {
	var c conditions
	c.and("assistant_id = ?", filter.AssistantID)
	if filter.Search != "" {
		c.and("("+holds("name")+" OR "+holds("content")+")", filter.Search, filter.Search)
	}
	if filter.After != "" {
		c.and("id < ?", filter.After)
	}
	content, size := "''", pageSize(filter.Limit)
	if filter.WithContent {
		content = "content"
	}
	found, err := collect(ctx, q, pgx.RowToStructByPos[assistant.Log], selectAssistantLogs(content)+c.where("id DESC", size), c.args...)
	return paged(found, size, func(log assistant.Log) string { return log.ID }), err
}

// Delete erases a log, and chats' copies of it. Call it in a transaction.
func (q assistantLogStore) Delete(ctx context.Context, id string) error {
	_, err := one(ctx, q, "log", pgx.RowTo[string], `DELETE FROM assistant_logs WHERE id = $1 RETURNING id`, id)
	if err != nil {
		return err
	}
	return q.all.Chats.ClearAll(ctx)
}
