-- +goose Up

-- A call is a chain of runs, and has the id of its first.
ALTER TABLE runs
    ADD call_id      text COLLATE "C",               -- null in a call's first run
    ADD call_number  integer NOT NULL DEFAULT 1,     -- its place in the chain
    ADD next_run     text COLLATE "C",               -- stays when that run is erased, so that the gap shows
    ADD asks_outcome boolean NOT NULL DEFAULT false, -- it waits, with no worker, to hear whether an earlier write landed
    ADD marked_done  boolean NOT NULL DEFAULT false, -- a person has finished its call in some other way
    ADD landed       boolean;                        -- what a person has said of its writes whose outcome is unknown
CREATE UNIQUE INDEX runs_by_call ON runs (call_id, call_number) WHERE call_id IS NOT NULL;
CREATE INDEX runs_that_ask_outcome ON runs (created_at) WHERE asks_outcome;

-- Set once the write's step has passed all its checks.
ALTER TABLE run_writes ADD confirmed boolean NOT NULL DEFAULT false;

-- Where a call's next run can go on after the writes so far.
CREATE TABLE checkpoints (
    call_id text COLLATE "C" PRIMARY KEY,
    run_id  text COLLATE "C" NOT NULL REFERENCES runs ON DELETE CASCADE,
    content bytea NOT NULL, -- sealed: the steps that are done, the address, and the browser's cookies and storage
    kept_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX checkpoints_by_run ON checkpoints (run_id);

-- +goose Down
DROP TABLE checkpoints;
ALTER TABLE run_writes DROP confirmed;
ALTER TABLE runs DROP call_id, DROP call_number, DROP next_run, DROP asks_outcome, DROP marked_done, DROP landed;
