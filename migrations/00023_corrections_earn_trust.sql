-- +goose Up

-- Why a correction that had never worked was switched off. It is null for any other.
CREATE TYPE withdrawal AS ENUM ('failed', 'stopped', 'incorrect', 'replaced');
ALTER TABLE corrections ADD withdrawn withdrawal;

-- The revision of its skill against which a batch's failed row has counted. Its other rows do not count against that one.
CREATE TABLE counted_batches (
    batch_id text COLLATE "C" PRIMARY KEY REFERENCES batches ON DELETE CASCADE,
    rev      integer NOT NULL
);

-- +goose Down
DROP TABLE counted_batches;
ALTER TABLE corrections DROP withdrawn;
DROP TYPE withdrawal;
