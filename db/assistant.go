package db

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"rote/internal/format/rasa"
	"rote/internal/model/assistant"
	"rote/internal/model/paging"
)

const (
	assistantColumns = `id, name, rasa_project OR server_url <> '' OR EXISTS (SELECT FROM conversations WHERE assistant_id = a.id),
		mask_contacts, uploads, uploaded_at, server_url, server_auth, created_at`
	selectAssistants         = `SELECT ` + assistantColumns + ` FROM assistants a`
	selectAssistantSummaries = `SELECT ` + assistantColumns + `, (SELECT count(*) FROM assistant_files WHERE assistant_id = a.id AND change <> 'removed'),
		(SELECT count(*) FROM assistant_logs WHERE assistant_id = a.id), (SELECT count(*) FROM conversations WHERE assistant_id = a.id),
		(SELECT count(*) FROM chats WHERE assistant_id = a.id), (SELECT count(DISTINCT owner) FROM chats WHERE assistant_id = a.id) FROM assistants a`
)

// Add makes an assistant, and reports false if the name is taken in any letter case.
func (q assistantStore) Add(ctx context.Context, name string) (bool, error) {
	return q.changed(ctx, `INSERT INTO assistants (id, name) VALUES ($1, $2) ON CONFLICT DO NOTHING`, NewID(), name)
}

// Get returns one assistant.
func (q assistantStore) Get(ctx context.Context, id string) (assistant.Assistant, error) {
	return one(ctx, q, "assistant", pgx.RowToStructByPos[assistant.Assistant], selectAssistants+` WHERE id = $1`, id)
}

// Lock returns an assistant, and makes other changes to what it holds wait for this transaction.
func (q assistantStore) Lock(ctx context.Context, id string) (assistant.Assistant, error) {
	return one(ctx, q, "assistant", pgx.RowToStructByPos[assistant.Assistant], selectAssistants+` WHERE id = $1 FOR NO KEY UPDATE`, id)
}

// Named finds an assistant by its name in any letter case.
func (q assistantStore) Named(ctx context.Context, name string) (assistant.Assistant, error) {
	return one(ctx, q, "assistant", pgx.RowToStructByPos[assistant.Assistant], selectAssistants+` WHERE lower(name) = lower($1)`, name)
}

// All lists every assistant by name.
func (q assistantStore) All(ctx context.Context) ([]assistant.Assistant, error) {
	return collect(ctx, q, pgx.RowToStructByPos[assistant.Assistant], selectAssistants+` ORDER BY lower(name)`)
}

// Summary returns one assistant with its counts.
func (q assistantStore) Summary(ctx context.Context, id string) (assistant.Summary, error) {
	return one(ctx, q, "assistant", pgx.RowToStructByPos[assistant.Summary], selectAssistantSummaries+` WHERE id = $1`, id)
}

// Summaries lists a page of the assistants whose names hold a text.
func (q assistantStore) Summaries(ctx context.Context, search, after string, limit int) (paging.Page[assistant.Summary], error) {
	var c conditions
	c.and("strpos(lower(name), lower(?)) > 0 AND lower(name) > lower(?)", search, after)
	size := pageSize(limit)
	found, err := collect(ctx, q, pgx.RowToStructByPos[assistant.Summary], selectAssistantSummaries+c.where("lower(name)", size), c.args...)
	return paged(found, size, func(a assistant.Summary) string { return a.Name }), err
}

// Update sets an assistant's name and masking, and reports false if another has the name.
func (q assistantStore) Update(ctx context.Context, a assistant.Assistant) (bool, error) {
	const uniqueViolation = "23505"
	err := q.exec(ctx, `UPDATE assistants SET name = $2, mask_contacts = $3 WHERE id = $1`, a.ID, a.Name, a.MaskContacts)
	if refusal, ok := errors.AsType[*pgconn.PgError](err); ok && refusal.Code == uniqueViolation {
		return false, nil
	}
	return err == nil, err
}

// Delete erases an assistant and all that it holds, and other chats' copies of that. Call it in a transaction.
func (q assistantStore) Delete(ctx context.Context, id string) error {
	_, err := one(ctx, q, "assistant", pgx.RowTo[string], `DELETE FROM assistants WHERE id = $1 RETURNING id`, id)
	if err != nil {
		return err
	}
	return q.all.Chats.ClearAll(ctx)
}

// A credential opens only for the address that it was given for.
func serverPlace(id, url string) string { return "rasa server " + id + " " + url }

// SaveServer stores where an assistant's conversations are pulled from. The zero server clears it.
func (q assistantStore) SaveServer(ctx context.Context, id string, server rasa.Server) error {
	return q.exec(ctx, `UPDATE assistants SET server_url = $2, server_auth = coalesce(nullif($3, ''), 'none'), server_secret = $4 WHERE id = $1`,
		id, server.URL, server.Auth, q.sealer.Seal(serverPlace(id, server.URL), []byte(server.Credential)))
}

// Server returns an assistant's Rasa server, with its credential unsealed.
func (q assistantStore) Server(ctx context.Context, id string) (rasa.Server, error) {
	return one(ctx, q, "assistant", func(row pgx.CollectableRow) (server rasa.Server, err error) {
		var credential []byte
		if err = row.Scan(&server.URL, &server.Auth, &credential); err == nil && credential != nil {
			credential, err = q.sealer.Open(serverPlace(id, server.URL), credential)
		}
		server.Credential = string(credential)
		return server, err
	}, `SELECT server_url, server_auth, server_secret FROM assistants WHERE id = $1`, id)
}
