-- +goose Up

-- A worker writes to a run only under the attempt that it claimed, so one that was given up for dead can do no harm.
ALTER TABLE runs ADD attempt integer NOT NULL DEFAULT 1,
    ADD pinned boolean NOT NULL DEFAULT false; -- it was queued for one process alone

-- The practice site's state, which servers and workers share. Unlogged, because it is sample data.
CREATE UNLOGGED TABLE practice_site (
    one   boolean PRIMARY KEY DEFAULT true CHECK (one),
    state bytea -- sealed
);

-- +goose StatementBegin
CREATE FUNCTION forget_practice() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    DELETE FROM practice_site;
    RETURN NULL;
END $$;
-- +goose StatementEnd

CREATE TRIGGER practice_forgotten AFTER DELETE ON hosts FOR EACH ROW
    WHEN (OLD.name = 'practice.rote.test') EXECUTE FUNCTION forget_practice();

-- +goose Down
DROP FUNCTION forget_practice CASCADE;
DROP TABLE practice_site;
ALTER TABLE runs DROP attempt, DROP pinned;
