-- +goose Up

-- A run that a person helped is no replay, whatever its via. The events of earlier runs are sealed, so those count as they did.
ALTER TABLE runs ADD helped boolean NOT NULL DEFAULT false;

-- Whether anybody has been told that the waiting run's skill is deprecated.
ALTER TABLE scenes ADD warned boolean NOT NULL DEFAULT false;

-- +goose StatementBegin
CREATE FUNCTION mark_helped() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    NEW.helped := true;
    RETURN NEW;
END $$;
-- +goose StatementEnd

-- A run that has ended can succeed only on a person's word.
CREATE TRIGGER succeeded_later BEFORE UPDATE OF status ON runs FOR EACH ROW
    WHEN (OLD.status IN ('failed', 'cancelled', 'interrupted') AND NEW.status = 'succeeded') EXECUTE FUNCTION mark_helped();

-- +goose StatementBegin
CREATE OR REPLACE FUNCTION tally_runs() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
    sign   integer := TG_ARGV[0];
    change run_tallies;
BEGIN
    FOR change IN SELECT host, (created_at AT TIME ZONE 'UTC')::date, status, sum(sign), sum(sign * (via = 'replay' AND NOT helped)::integer),
        sign * sum(model_calls), sign * sum(prompt_tokens + completion_tokens), sign * sum(cost::numeric),
        sign * sum(saves * saved_ms), sign * sum(saves * saved_calls), sign * sum(saves * saved_tokens), sign * sum(saves * saved_cost::numeric)
        FROM (SELECT *, (NOT helped)::integer AS saves FROM changed) ended WHERE status NOT IN ('queued', 'running', 'waiting') GROUP BY 1, 2, 3
    LOOP
        WITH folded AS (
            DELETE FROM run_tallies WHERE ctid = ANY (ARRAY(
                SELECT ctid FROM run_tallies WHERE (host, day, status) = (change.host, change.day, change.status) FOR UPDATE SKIP LOCKED)) RETURNING *
        )
        INSERT INTO run_tallies SELECT host, day, status, sum(runs), sum(replays), sum(model_calls), sum(tokens), sum(cost),
            sum(saved_ms), sum(saved_calls), sum(saved_tokens), sum(saved_cost)
        FROM (TABLE folded UNION ALL SELECT (change).*) parts WHERE EXISTS (SELECT FROM hosts WHERE name = change.host) GROUP BY 1, 2, 3;
    END LOOP;
    RETURN NULL;
END $$;
-- +goose StatementEnd

-- +goose Down
-- The tallies follow this update, and so agree with the earlier rule again.
UPDATE runs SET helped = false WHERE helped;

-- +goose StatementBegin
CREATE OR REPLACE FUNCTION tally_runs() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
    sign   integer := TG_ARGV[0];
    change run_tallies;
BEGIN
    FOR change IN SELECT host, (created_at AT TIME ZONE 'UTC')::date, status, sum(sign), sum(sign * (via = 'replay')::integer),
        sign * sum(model_calls), sign * sum(prompt_tokens + completion_tokens), sign * sum(cost::numeric),
        sign * sum(saved_ms), sign * sum(saved_calls), sign * sum(saved_tokens), sign * sum(saved_cost::numeric)
        FROM changed WHERE status NOT IN ('queued', 'running', 'waiting') GROUP BY 1, 2, 3
    LOOP
        WITH folded AS (
            DELETE FROM run_tallies WHERE ctid = ANY (ARRAY(
                SELECT ctid FROM run_tallies WHERE (host, day, status) = (change.host, change.day, change.status) FOR UPDATE SKIP LOCKED)) RETURNING *
        )
        INSERT INTO run_tallies SELECT host, day, status, sum(runs), sum(replays), sum(model_calls), sum(tokens), sum(cost),
            sum(saved_ms), sum(saved_calls), sum(saved_tokens), sum(saved_cost)
        FROM (TABLE folded UNION ALL SELECT (change).*) parts WHERE EXISTS (SELECT FROM hosts WHERE name = change.host) GROUP BY 1, 2, 3;
    END LOOP;
    RETURN NULL;
END $$;
-- +goose StatementEnd

DROP FUNCTION mark_helped CASCADE;
ALTER TABLE scenes DROP warned;
ALTER TABLE runs DROP helped;
