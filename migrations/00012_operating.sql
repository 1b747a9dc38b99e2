-- +goose Up

-- A run that retention deletes stays in the figures of Home and Hosts.
DROP TRIGGER tally_removed ON runs;
CREATE TRIGGER tally_removed AFTER DELETE ON runs REFERENCING OLD TABLE AS changed
    WHEN (current_setting('rote.keep_tallies', true) IS DISTINCT FROM 'on') EXECUTE FUNCTION tally_runs('-1');

CREATE INDEX screenshots_by_age ON run_files (id) WHERE kind = 'screenshot';

-- The metrics of runs, whichever process ended them. They name no host, and only ever grow. As in run_tallies, one key may
-- have several rows, so that no transaction waits for another.
CREATE TABLE run_totals (
    status      text NOT NULL,
    via         text NOT NULL,
    within_ms   integer NOT NULL, -- the least bound of the histogram that these runs kept
    runs        bigint NOT NULL,
    duration_ms bigint NOT NULL
);
CREATE INDEX run_totals_by_key ON run_totals (status, via, within_ms);

-- +goose StatementBegin
CREATE FUNCTION total_run() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
    bound integer := (SELECT min(ms) FROM unnest('{100, 250, 500, 1000, 2500, 5000, 10000, 30000, 60000, 180000, 900000, 2147483647}'::integer[]) ms
        WHERE ms >= NEW.duration_ms);
BEGIN
    WITH folded AS (
        DELETE FROM run_totals WHERE ctid = ANY (ARRAY(
            SELECT ctid FROM run_totals WHERE (status, via, within_ms) = (NEW.status, NEW.via, bound) FOR UPDATE SKIP LOCKED)) RETURNING *
    )
    INSERT INTO run_totals SELECT NEW.status, NEW.via, bound, 1 + coalesce(sum(runs), 0), NEW.duration_ms + coalesce(sum(duration_ms), 0) FROM folded;
    RETURN NULL;
END $$;
-- +goose StatementEnd

CREATE TRIGGER total_ended AFTER UPDATE OF status ON runs FOR EACH ROW
    WHEN (OLD.status IN ('queued', 'running', 'waiting') AND NEW.status NOT IN ('queued', 'running', 'waiting')) EXECUTE FUNCTION total_run();

-- +goose Down
DROP FUNCTION total_run CASCADE;
DROP TABLE run_totals;
DROP INDEX screenshots_by_age;
DROP TRIGGER tally_removed ON runs;
CREATE TRIGGER tally_removed AFTER DELETE ON runs REFERENCING OLD TABLE AS changed EXECUTE FUNCTION tally_runs('-1');
