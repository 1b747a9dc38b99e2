package db

import (
	"context"
	"encoding/binary"
	"time"

	"github.com/jackc/pgx/v5"
)

// retirable leaves a run whose batch has yet to take its outcome.
const retirable = `NOT ` + unended + ` AND NOT EXISTS (SELECT FROM batch_rows WHERE run_id = runs.id AND state = 'running')`

// RetireRuns deletes up to limit of the ended runs that were made before a time, oldest first, and leaves them in the tallies.
func (db *DB) RetireRuns(ctx context.Context, before time.Time, limit int) (deleted int64, err error) {
	type group struct {
		Host string
		IDs  []string
	}
	groups, err := collect(ctx, db.Queries, pgx.RowToStructByPos[group], `SELECT host, array_agg(id) FROM (
		SELECT host, id FROM runs WHERE created_at < $1 AND `+retirable+` ORDER BY created_at LIMIT $2) old GROUP BY host`, before, limit)
	if err != nil {
		return 0, err
	}
	for _, g := range groups {
		// The host's lock keeps this apart from forgetting the host, from its batches, and from another process that does the same.
		err := db.Tx(ctx, func(q *Queries) error {
			if err := q.Hosts.Lock(ctx, g.Host); err != nil {
				return err
			}
			if err := q.exec(ctx, `SET LOCAL rote.keep_tallies = on`); err != nil {
				return err
			}
			tag, err := q.conn.Exec(ctx, `DELETE FROM runs WHERE id = ANY($1)`, g.IDs)
			if err != nil {
				return err
			}
			deleted += tag.RowsAffected()
			return q.Chats.ClearAll(ctx)
		})
		if err != nil {
			return deleted, err
		}
	}
	return deleted, nil
}

// RetireScreenshots deletes up to limit of the screenshots that were taken before a time, oldest first.
func (q runStore) RetireScreenshots(ctx context.Context, before time.Time, limit int) (int64, error) {
	tag, err := q.conn.Exec(ctx, `DELETE FROM run_files WHERE id = ANY (ARRAY(
		SELECT id FROM run_files WHERE kind = 'screenshot' AND id < $1 ORDER BY id LIMIT $2 FOR UPDATE SKIP LOCKED))`, firstIDAt(before), limit)
	return tag.RowsAffected(), err
}

// firstIDAt sorts before each id that NewID makes from that time on.
func firstIDAt(moment time.Time) string {
	return idEncoding.EncodeToString(binary.BigEndian.AppendUint64(nil, uint64(max(moment.UnixMicro(), 0))<<8))
}
