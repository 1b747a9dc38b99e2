package db

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
)

// AssistantLog is the output of a training, a test or a server, with its secrets masked.
type AssistantLog struct {
	ID          string `json:"id"`
	AssistantID string `json:"assistant_id"`
	Name        string `json:"name"`
	Content     string `json:"content,omitempty"`
	Size        int    `json:"size"`
	// Failed is set if a line reports an error. Problem is that line, and ProblemLine its number from 1.
	Failed      bool      `json:"failed"`
	Problem     string    `json:"problem,omitempty"`
	ProblemLine int       `json:"problem_line,omitempty"`
	CreatedAt   time.Time `json:"created_at"`
}

func selectAssistantLogs(content string) string {
	return `SELECT id, assistant_id, name, ` + content + `, octet_length(content), problem_line > 0, problem, problem_line, created_at FROM assistant_logs`
}

// SaveAssistantLog adds a log, or replaces the one with its id.
func (q *Queries) SaveAssistantLog(ctx context.Context, log AssistantLog) error {
	return q.exec(ctx, `INSERT INTO assistant_logs (id, assistant_id, name, content, problem, problem_line) VALUES ($1, $2, $3, $4, $5, $6)
		ON CONFLICT (id) DO UPDATE SET name = $3, content = $4, problem = $5, problem_line = $6`,
		log.ID, log.AssistantID, log.Name, log.Content, log.Problem, log.ProblemLine)
}

// AssistantLog returns one log.
func (q *Queries) AssistantLog(ctx context.Context, id string) (AssistantLog, error) {
	return one(ctx, q, "log", pgx.RowToStructByPos[AssistantLog], selectAssistantLogs("content")+` WHERE id = $1`, id)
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

// AssistantLogs lists logs, newest first.
func (q *Queries) AssistantLogs(ctx context.Context, filter AssistantLogFilter) (Page[AssistantLog], error) {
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
	found, err := collect(ctx, q, pgx.RowToStructByPos[AssistantLog], selectAssistantLogs(content)+c.where("id DESC", size), c.args...)
	return paged(found, size, func(log AssistantLog) string { return log.ID }), err
}

// DeleteAssistantLog erases a log, and chats' copies of it. Call it in a transaction.
func (q *Queries) DeleteAssistantLog(ctx context.Context, id string) error {
	_, err := one(ctx, q, "log", pgx.RowTo[string], `DELETE FROM assistant_logs WHERE id = $1 RETURNING id`, id)
	if err != nil {
		return err
	}
	return q.ClearChats(ctx)
}
