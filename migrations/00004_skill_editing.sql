-- +goose Up

ALTER TABLE skills ADD approve_writes boolean NOT NULL DEFAULT false;

-- A rollback needs both. wordings is null while the revision's slots are those of the skill's present wordings.
ALTER TABLE revisions ADD obstacle text NOT NULL DEFAULT '', ADD wordings text[];
UPDATE revisions r SET obstacle = s.obstacle FROM skills s WHERE s.id = r.skill_id AND s.rev = r.rev AND s.obstacle <> '';

-- Each filter of the Skills and Runs pages reads only the rows that it shows.
CREATE INDEX skills_by_state ON skills (state, host, standing, id) WHERE NOT deprecated;
CREATE INDEX skills_deprecated ON skills (host, standing, id) WHERE deprecated;
CREATE INDEX runs_by_host_status ON runs (host, status, id);
ALTER INDEX runs_by_term SET (gin_pending_list_limit = 64); -- every search reads the whole pending list

-- +goose StatementBegin
DO $$
BEGIN
    CREATE EXTENSION IF NOT EXISTS pg_trgm;
    CREATE INDEX skills_by_words ON skills USING gin (lower(task || ' ' || host COLLATE "default") gin_trgm_ops) WITH (gin_pending_list_limit = 64);
EXCEPTION WHEN insufficient_privilege OR undefined_file OR feature_not_supported OR undefined_object THEN
    RAISE NOTICE 'without pg_trgm, a search of the skills reads all of them';
END $$;
-- +goose StatementEnd

-- Home and Hosts read these sums, which triggers keep. One key may have several rows: a transaction folds those that no
-- other holds into its own, so that none ever waits for a tally.
CREATE TABLE skill_tallies (
    host   text COLLATE "C" NOT NULL REFERENCES hosts ON DELETE CASCADE,
    state  text NOT NULL, -- a skill's state, or deprecated
    skills bigint NOT NULL
);
CREATE INDEX skill_tallies_by_host ON skill_tallies (host, state);

CREATE TABLE run_tallies ( -- of the runs that have ended, by the day in UTC on which they were made
    host         text COLLATE "C" NOT NULL REFERENCES hosts ON DELETE CASCADE,
    day          date NOT NULL,
    status       text NOT NULL,
    runs         bigint NOT NULL,
    replays      bigint NOT NULL,
    model_calls  bigint NOT NULL,
    tokens       bigint NOT NULL,
    cost         numeric NOT NULL,
    saved_ms     bigint NOT NULL,
    saved_calls  bigint NOT NULL,
    saved_tokens bigint NOT NULL,
    saved_cost   numeric NOT NULL
);
CREATE INDEX run_tallies_by_host ON run_tallies (host, day, status);
CREATE INDEX run_tallies_by_day ON run_tallies (day);

INSERT INTO skill_tallies SELECT host, CASE WHEN deprecated THEN 'deprecated' ELSE state END, count(*) FROM skills GROUP BY 1, 2;
INSERT INTO run_tallies SELECT host, (created_at AT TIME ZONE 'UTC')::date, status, count(*), count(*) FILTER (WHERE via = 'replay'),
    sum(model_calls), sum(prompt_tokens + completion_tokens), sum(cost::numeric), sum(saved_ms), sum(saved_calls), sum(saved_tokens), sum(saved_cost::numeric)
    FROM runs WHERE status NOT IN ('queued', 'running', 'waiting') GROUP BY 1, 2, 3;

-- +goose StatementBegin
CREATE FUNCTION tally_skills() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
    changes skill_tallies[];
    change  skill_tallies;
BEGIN
    IF TG_OP <> 'DELETE' THEN
        changes := ARRAY(SELECT (host, CASE WHEN deprecated THEN 'deprecated' ELSE state END, 1)::skill_tallies FROM added);
    END IF;
    IF TG_OP <> 'INSERT' THEN
        changes := changes || ARRAY(SELECT (host, CASE WHEN deprecated THEN 'deprecated' ELSE state END, -1)::skill_tallies FROM removed);
    END IF;
    FOR change IN SELECT host, state, sum(skills) FROM unnest(changes) GROUP BY 1, 2 HAVING sum(skills) <> 0 LOOP
        WITH folded AS (
            DELETE FROM skill_tallies WHERE ctid = ANY (ARRAY(
                SELECT ctid FROM skill_tallies WHERE (host, state) = (change.host, change.state) FOR UPDATE SKIP LOCKED)) RETURNING skills
        )
        INSERT INTO skill_tallies SELECT name, change.state, change.skills + (SELECT coalesce(sum(skills), 0) FROM folded) FROM hosts WHERE name = change.host;
    END LOOP;
    RETURN NULL;
END $$;
-- +goose StatementEnd

CREATE TRIGGER tally_added AFTER INSERT ON skills REFERENCING NEW TABLE AS added EXECUTE FUNCTION tally_skills();
CREATE TRIGGER tally_changed AFTER UPDATE ON skills REFERENCING NEW TABLE AS added OLD TABLE AS removed EXECUTE FUNCTION tally_skills();
CREATE TRIGGER tally_removed AFTER DELETE ON skills REFERENCING OLD TABLE AS removed EXECUTE FUNCTION tally_skills();

-- +goose StatementBegin
CREATE FUNCTION tally_runs() RETURNS trigger LANGUAGE plpgsql AS $$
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

CREATE TRIGGER tally_added AFTER INSERT ON runs REFERENCING NEW TABLE AS changed EXECUTE FUNCTION tally_runs('1');
CREATE TRIGGER tally_changed_from AFTER UPDATE ON runs REFERENCING OLD TABLE AS changed EXECUTE FUNCTION tally_runs('-1');
CREATE TRIGGER tally_changed_to AFTER UPDATE ON runs REFERENCING NEW TABLE AS changed EXECUTE FUNCTION tally_runs('1');
CREATE TRIGGER tally_removed AFTER DELETE ON runs REFERENCING OLD TABLE AS changed EXECUTE FUNCTION tally_runs('-1');

-- +goose Down
DROP FUNCTION tally_runs, tally_skills CASCADE;
DROP TABLE run_tallies, skill_tallies;
DROP INDEX IF EXISTS skills_by_words, runs_by_host_status, skills_deprecated, skills_by_state;
ALTER TABLE revisions DROP obstacle, DROP wordings;
ALTER TABLE skills DROP approve_writes;
