-- +goose Up

CREATE TABLE packs (
    id          text COLLATE "C" PRIMARY KEY,
    name        text NOT NULL,
    description text NOT NULL,
    tags        text[] NOT NULL,
    category    text NOT NULL,
    enabled     boolean NOT NULL,
    everywhere  boolean NOT NULL, -- its corrections that name no host match on every host
    created_at  timestamptz NOT NULL DEFAULT now(),
    updated_at  timestamptz NOT NULL DEFAULT now()
);
CREATE UNIQUE INDEX packs_by_name ON packs (lower(name));

CREATE TABLE corrections (
    id         text COLLATE "C" PRIMARY KEY,
    pack_id    text COLLATE "C" NOT NULL REFERENCES packs ON DELETE CASCADE,
    host       text COLLATE "C" REFERENCES hosts ON DELETE CASCADE,
    type       text NOT NULL,
    fix        json NOT NULL,  -- not jsonb, which refuses \u0000
    identity   bytea NOT NULL, -- a hash that is equal for the same fix
    words      text NOT NULL,  -- what a search looks in
    enabled    boolean NOT NULL,
    flagged    boolean NOT NULL DEFAULT false, -- switched off because it kept failing
    applied    integer NOT NULL DEFAULT 0,
    succeeded  integer NOT NULL DEFAULT 0,
    streak     integer NOT NULL DEFAULT 0, -- failed uses in a row
    created_at timestamptz NOT NULL DEFAULT now(),
    updated_at timestamptz NOT NULL DEFAULT now(),
    UNIQUE (pack_id, identity)
);
CREATE INDEX corrections_by_pack ON corrections (pack_id, id);
CREATE INDEX corrections_by_host ON corrections (host);
CREATE INDEX corrections_flagged ON corrections (id) WHERE flagged;

CREATE TABLE correction_sources (
    id            bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    correction_id text COLLATE "C" NOT NULL REFERENCES corrections ON DELETE CASCADE,
    origin        text NOT NULL,
    session_id    text NOT NULL,
    workflow_id   text NOT NULL,
    node_id       text NOT NULL,
    made_by       text NOT NULL,
    created_at    timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX correction_sources_by_correction ON correction_sources (correction_id, id);

-- A use outlives its run, so that statistics do not shrink as old runs are erased.
CREATE TABLE correction_uses (
    correction_id text COLLATE "C" NOT NULL REFERENCES corrections ON DELETE CASCADE,
    run_id        text COLLATE "C" NOT NULL,
    host          text COLLATE "C" NOT NULL REFERENCES hosts ON DELETE CASCADE,
    skill_id      text COLLATE "C" NOT NULL,
    ok            boolean NOT NULL,
    created_at    timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (correction_id, run_id)
);
CREATE INDEX correction_uses_by_host ON correction_uses (host);
CREATE INDEX correction_uses_by_run ON correction_uses (run_id);

CREATE TABLE feedback (
    id            text COLLATE "C" PRIMARY KEY,
    host          text COLLATE "C" REFERENCES hosts ON DELETE CASCADE,
    run_id        text COLLATE "C" REFERENCES runs ON DELETE CASCADE, -- null for a run made elsewhere
    workflow_id   text NOT NULL,
    execution_id  text NOT NULL,
    verdict       text NOT NULL CHECK (verdict IN ('correct', 'partial', 'incorrect')),
    correction_id text COLLATE "C" REFERENCES corrections ON DELETE SET NULL,
    notice        text NOT NULL DEFAULT '',
    capture_error text NOT NULL DEFAULT '',
    uncaptured    json, -- the fix that could not be captured
    made_by       text NOT NULL,
    created_at    timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX feedback_by_run ON feedback (run_id);
CREATE INDEX feedback_by_host ON feedback (host);
CREATE INDEX feedback_by_correction ON feedback (correction_id);
CREATE INDEX feedback_uncaptured ON feedback (id) WHERE capture_error <> '';

-- +goose Down
DROP TABLE feedback, correction_uses, correction_sources, corrections, packs;
