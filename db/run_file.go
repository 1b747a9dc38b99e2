package db

import (
	"context"

	"github.com/jackc/pgx/v5"

	"rote/internal/model/run"
)

// AddFile seals and keeps a file, unless its run has been erased.
func (q runStore) AddFile(ctx context.Context, runID string, file run.File) error {
	id := NewID()
	return q.exec(ctx, `WITH added AS (
			INSERT INTO run_files (id, run_id, kind, size, name, content)
			SELECT $1, id, $3, $4, $5, $6 FROM runs WHERE id = $2 FOR KEY SHARE RETURNING run_id)
		SELECT pg_notify($7, run_id) FROM added`, id, runID, file.Kind, len(file.Data),
		q.sealer.Seal("file name "+id, []byte(file.Name)), q.sealer.Seal("file "+id, file.Data), RunChannel)
}

func (q runStore) scanFile(row pgx.CollectableRow) (file run.File, err error) {
	var name, content []byte
	if err = row.Scan(&file.ID, &file.Kind, &file.Size, &name, &content); err != nil {
		return file, err
	}
	if name, err = q.sealer.Open("file name "+file.ID, name); err == nil && content != nil {
		file.Data, err = q.sealer.Open("file "+file.ID, content)
	}
	file.Name = string(name)
	return file, err
}

// Files lists a run's files without their content.
func (q runStore) Files(ctx context.Context, runID string) ([]run.File, error) {
	return collect(ctx, q, q.scanFile, `SELECT id, kind, size, name, NULL::bytea FROM run_files WHERE run_id = `+visibleRun+` ORDER BY id`, runID, hiddenHosts(ctx))
}

// File returns one of a run's files with its content.
func (q runStore) File(ctx context.Context, runID, id string) (run.File, error) {
	return one(ctx, q, "file", q.scanFile, `SELECT id, kind, size, name, content FROM run_files
		WHERE run_id = `+visibleRun+` AND id = $3`, runID, hiddenHosts(ctx), id)
}
