-- +goose Up

-- Whom a run or a batch works for, as a scope.Holder. What they may see is looked up each time that the work goes on.
ALTER TABLE runs ADD holder text NOT NULL DEFAULT '';
ALTER TABLE batches ADD holder text NOT NULL DEFAULT '';

-- Work that is waiting knows its maker only by name. A revoked token's name can be used again, so a token counts only if it is
-- older than the work. Work whose maker is not found has no holder, and does not go on.
CREATE VIEW holders (name, holder, since) AS
    SELECT name, 'person:' || id, timestamptz '-infinity' FROM people
    UNION ALL SELECT 'token ' || name, 'token:' || id, created_at FROM api_tokens
    UNION ALL SELECT 'admin token', 'token:admin', '-infinity';

UPDATE batches b SET holder = h.holder FROM holders h
WHERE b.status = 'running' AND h.name = b.made_by AND h.since <= b.created_at;

UPDATE runs r SET holder = h.holder FROM holders h
WHERE r.status IN ('queued', 'running', 'waiting') AND h.name = r.made_by
    AND h.since <= least(r.created_at, (SELECT min(b.created_at) FROM batch_rows JOIN batches b ON b.id = batch_id WHERE run_id = r.id));

DROP VIEW holders;

-- A row keeps what its run read, for longer than the run is kept, so it needs its own note of whose skill took over.
ALTER TABLE batch_rows ADD other_host text COLLATE "C" REFERENCES hosts ON DELETE SET NULL;
CREATE INDEX batch_rows_by_other_host ON batch_rows (other_host) WHERE other_host IS NOT NULL;
UPDATE batch_rows SET other_host = r.other_host FROM runs r WHERE r.id = run_id AND r.other_host IS NOT NULL;

-- +goose Down
ALTER TABLE batch_rows DROP other_host;
ALTER TABLE batches DROP holder;
ALTER TABLE runs DROP holder;
