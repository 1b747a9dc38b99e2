-- +goose Up

-- The idempotency keys of erased runs, so that a call that is sent again does not write again. They go only with their host.
CREATE TABLE erased_keys (
    idempotency_key bytea PRIMARY KEY, -- as in runs: a keyed hash of the caller and the key
    host            text COLLATE "C" NOT NULL REFERENCES hosts ON DELETE CASCADE
);
CREATE INDEX erased_keys_by_host ON erased_keys (host);

-- +goose Down
DROP TABLE erased_keys;
