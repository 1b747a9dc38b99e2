-- +goose Up

-- How many runs a host is given at once before batches wait. Null is the default.
ALTER TABLE hosts ADD batch_limit integer;

CREATE TABLE batches (
    id            text COLLATE "C" PRIMARY KEY,
    host          text COLLATE "C" NOT NULL REFERENCES hosts ON DELETE CASCADE,
    skill_id      text COLLATE "C" NOT NULL REFERENCES skills ON DELETE CASCADE,
    task          text NOT NULL,    -- the wording whose slots the columns were mapped to
    status        text NOT NULL CHECK (status IN ('draft', 'running', 'paused', 'finished', 'cancelled', 'deleted')),
    content       bytea NOT NULL,   -- sealed: the file's name and columns, the mapping, the options, why it paused
    terms         bytea[] NOT NULL, -- keyed hashes of the words of its name and task
    turns         integer NOT NULL DEFAULT 0, -- how many runs it has started
    resumed_at    integer NOT NULL DEFAULT 0, -- the turn after which failures in a row count
    rehearsal_run text COLLATE "C" REFERENCES runs ON DELETE SET NULL,
    rehearsal_row integer NOT NULL DEFAULT 0,
    made_by       text NOT NULL,
    created_at    timestamptz NOT NULL DEFAULT now(),
    updated_at    timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX batches_by_host ON batches (host, id);
CREATE INDEX batches_by_skill ON batches (skill_id, id);
CREATE INDEX batches_by_status ON batches (status, id);
CREATE INDEX batches_by_rehearsal ON batches (rehearsal_run) WHERE rehearsal_run IS NOT NULL;

-- A row keeps its own outcome, so that it outlives its run. One that wrote also outlives its content and its batch's deletion.
CREATE TABLE batch_rows (
    batch_id    text COLLATE "C" NOT NULL REFERENCES batches ON DELETE CASCADE,
    number      integer NOT NULL, -- as a spreadsheet shows it
    state       text NOT NULL,
    content     bytea,            -- sealed: the cells, the outputs and the explanation; null once erased
    fingerprint bytea,            -- a keyed hash of the skill and the row's values
    wrote       boolean NOT NULL DEFAULT false, -- or may have
    confirmed   boolean NOT NULL DEFAULT false,
    turn        integer NOT NULL DEFAULT 0,
    run_id      text COLLATE "C" REFERENCES runs ON DELETE SET NULL,
    PRIMARY KEY (batch_id, number)
);
CREATE INDEX batch_rows_by_state ON batch_rows (batch_id, state, number);
CREATE INDEX batch_rows_by_turn ON batch_rows (batch_id, turn) WHERE turn > 0;
CREATE INDEX batch_rows_running ON batch_rows (batch_id) WHERE state = 'running';
CREATE INDEX batch_rows_by_fingerprint ON batch_rows (fingerprint) WHERE wrote OR state = 'running';
CREATE INDEX batch_rows_by_run ON batch_rows (run_id) WHERE run_id IS NOT NULL;

-- +goose Down
DROP TABLE batch_rows, batches;
ALTER TABLE hosts DROP batch_limit;
