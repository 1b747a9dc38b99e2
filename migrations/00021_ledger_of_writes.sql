-- +goose Up

-- The ledger of writes. A row is committed before its write leaves, and gets its outcome later.
CREATE TABLE run_writes (
    run_id     text COLLATE "C" NOT NULL REFERENCES runs ON DELETE CASCADE,
    attempt    integer NOT NULL,
    number     integer NOT NULL, -- its place among those of the attempt
    step       integer NOT NULL,
    method     text NOT NULL,
    address    bytea NOT NULL,   -- masked and sealed
    identity   bytea NOT NULL,   -- a keyed hash of what makes it the same write
    left_at    timestamptz NOT NULL,
    status     integer NOT NULL, -- 0 until the site has answered
    redirected boolean NOT NULL,
    outcome    text NOT NULL CHECK (outcome IN ('unknown', 'accepted', 'refused', 'struck')),
    PRIMARY KEY (run_id, attempt, number)
);

-- +goose Down
DROP TABLE run_writes;
