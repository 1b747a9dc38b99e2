package db

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"rote/internal/format/rasa"
)

// Assistant is a builder's project.
type Assistant struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// Rasa is set if it has a Rasa project's files, a Rasa server or any conversation.
	Rasa bool `json:"rasa"`
	// MaskContacts has e-mail addresses and phone numbers masked in its conversations and logs.
	MaskContacts bool `json:"mask_contacts"`
	// Uploads counts the uploads of its project that changed something.
	Uploads    int        `json:"uploads"`
	UploadedAt *time.Time `json:"uploaded_at"`
	ServerURL  string     `json:"server_url"`
	ServerAuth rasa.Auth  `json:"server_auth"`
	CreatedAt  time.Time  `json:"created_at"`
}

// AssistantSummary is an assistant with counts of what it holds.
type AssistantSummary struct {
	Assistant
	Files         int `json:"files"`
	Logs          int `json:"logs"`
	Conversations int `json:"conversations"`
	// Chats counts everyone's chats about it, and ChatOwners the people and tokens whose they are.
	Chats      int `json:"-"`
	ChatOwners int `json:"-"`
}

const (
	assistantColumns = `id, name, rasa_project OR server_url <> '' OR EXISTS (SELECT FROM conversations WHERE assistant_id = a.id),
		mask_contacts, uploads, uploaded_at, server_url, server_auth, created_at`
	selectAssistants         = `SELECT ` + assistantColumns + ` FROM assistants a`
	selectAssistantSummaries = `SELECT ` + assistantColumns + `, (SELECT count(*) FROM assistant_files WHERE assistant_id = a.id AND change <> 'removed'),
		(SELECT count(*) FROM assistant_logs WHERE assistant_id = a.id), (SELECT count(*) FROM conversations WHERE assistant_id = a.id),
		(SELECT count(*) FROM chats WHERE assistant_id = a.id), (SELECT count(DISTINCT owner) FROM chats WHERE assistant_id = a.id) FROM assistants a`
)

// AddAssistant makes an assistant, and reports false if the name is taken in any letter case.
func (q *Queries) AddAssistant(ctx context.Context, name string) (bool, error) {
	return q.changed(ctx, `INSERT INTO assistants (id, name) VALUES ($1, $2) ON CONFLICT DO NOTHING`, NewID(), name)
}

// Assistant returns one assistant.
func (q *Queries) Assistant(ctx context.Context, id string) (Assistant, error) {
	return one(ctx, q, "assistant", pgx.RowToStructByPos[Assistant], selectAssistants+` WHERE id = $1`, id)
}

// LockAssistant returns an assistant, and makes other changes to what it holds wait for this transaction.
func (q *Queries) LockAssistant(ctx context.Context, id string) (Assistant, error) {
	return one(ctx, q, "assistant", pgx.RowToStructByPos[Assistant], selectAssistants+` WHERE id = $1 FOR NO KEY UPDATE`, id)
}

// AssistantNamed finds an assistant by its name in any letter case.
func (q *Queries) AssistantNamed(ctx context.Context, name string) (Assistant, error) {
	return one(ctx, q, "assistant", pgx.RowToStructByPos[Assistant], selectAssistants+` WHERE lower(name) = lower($1)`, name)
}

// Assistants lists every assistant by name.
func (q *Queries) Assistants(ctx context.Context) ([]Assistant, error) {
	return collect(ctx, q, pgx.RowToStructByPos[Assistant], selectAssistants+` ORDER BY lower(name)`)
}

// AssistantSummary returns one assistant with its counts.
func (q *Queries) AssistantSummary(ctx context.Context, id string) (AssistantSummary, error) {
	return one(ctx, q, "assistant", pgx.RowToStructByPos[AssistantSummary], selectAssistantSummaries+` WHERE id = $1`, id)
}

// AssistantSummaries lists a page of the assistants whose names hold a text.
func (q *Queries) AssistantSummaries(ctx context.Context, search, after string, limit int) (Page[AssistantSummary], error) {
	var c conditions
	c.and("strpos(lower(name), lower(?)) > 0 AND lower(name) > lower(?)", search, after)
	size := pageSize(limit)
	found, err := collect(ctx, q, pgx.RowToStructByPos[AssistantSummary], selectAssistantSummaries+c.where("lower(name)", size), c.args...)
	return paged(found, size, func(a AssistantSummary) string { return a.Name }), err
}

// UpdateAssistant sets an assistant's name and masking, and reports false if another has the name.
func (q *Queries) UpdateAssistant(ctx context.Context, a Assistant) (bool, error) {
	const uniqueViolation = "23505"
	err := q.exec(ctx, `UPDATE assistants SET name = $2, mask_contacts = $3 WHERE id = $1`, a.ID, a.Name, a.MaskContacts)
	if refusal, ok := errors.AsType[*pgconn.PgError](err); ok && refusal.Code == uniqueViolation {
		return false, nil
	}
	return err == nil, err
}

// DeleteAssistant erases an assistant and all that it holds, and other chats' copies of that. Call it in a transaction.
func (q *Queries) DeleteAssistant(ctx context.Context, id string) error {
	_, err := one(ctx, q, "assistant", pgx.RowTo[string], `DELETE FROM assistants WHERE id = $1 RETURNING id`, id)
	if err != nil {
		return err
	}
	return q.ClearChats(ctx)
}

// A credential opens only for the address that it was given for.
func serverPlace(id, url string) string { return "rasa server " + id + " " + url }

// SaveAssistantServer stores where an assistant's conversations are pulled from. The zero server clears it.
func (q *Queries) SaveAssistantServer(ctx context.Context, id string, server rasa.Server) error {
	return q.exec(ctx, `UPDATE assistants SET server_url = $2, server_auth = coalesce(nullif($3, ''), 'none'), server_secret = $4 WHERE id = $1`,
		id, server.URL, server.Auth, q.sealer.Seal(serverPlace(id, server.URL), []byte(server.Credential)))
}

// AssistantServer returns an assistant's Rasa server, with its credential unsealed.
func (q *Queries) AssistantServer(ctx context.Context, id string) (rasa.Server, error) {
	return one(ctx, q, "assistant", func(row pgx.CollectableRow) (server rasa.Server, err error) {
		var credential []byte
		if err = row.Scan(&server.URL, &server.Auth, &credential); err == nil && credential != nil {
			credential, err = q.sealer.Open(serverPlace(id, server.URL), credential)
		}
		server.Credential = string(credential)
		return server, err
	}, `SELECT server_url, server_auth, server_secret FROM assistants WHERE id = $1`, id)
}
