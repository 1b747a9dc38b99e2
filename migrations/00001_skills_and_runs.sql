-- +goose Up

-- One row, which tells whether a sealing key is the one that this database was made with.
CREATE TABLE sealing_key (
    only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    proof    bytea NOT NULL
);

-- Everything that came from a host hangs from its row, so deleting the row forgets the host.
CREATE TABLE hosts (
    name               text COLLATE "C" PRIMARY KEY,
    identity_providers text[] NOT NULL DEFAULT '{}',
    created_at         timestamptz NOT NULL DEFAULT now()
);

CREATE TABLE skills (
    id               text COLLATE "C" PRIMARY KEY,
    host             text COLLATE "C" NOT NULL REFERENCES hosts ON DELETE CASCADE,
    task             text NOT NULL, -- empty for a memory-only skill
    state            text NOT NULL CHECK (state IN ('probation', 'trusted', 'quarantine')),
    why              text NOT NULL,
    rev              integer NOT NULL,
    replays          integer NOT NULL,
    fails            integer NOT NULL,
    streak           integer NOT NULL,
    excused          integer NOT NULL,
    confirmations    integer NOT NULL,
    lifetime_replays integer NOT NULL,
    deprecated       boolean NOT NULL,
    obstacle         text NOT NULL,
    sensitive        text NOT NULL,
    owner            integer NOT NULL, -- the process that holds a memory-only skill, else 0
    essence          bytea NOT NULL,   -- a keyed hash of the current steps
    shape            bytea NOT NULL,   -- the same without slot numbers, to find foundations
    learning_ms      integer NOT NULL,
    learning_calls   integer NOT NULL,
    learning_tokens  integer NOT NULL,
    learning_cost    double precision NOT NULL,
    standing         bigint NOT NULL GENERATED ALWAYS AS (
        CASE state WHEN 'trusted' THEN 1 WHEN 'probation' THEN 2 ELSE 3 END * 10000000000 - replays) STORED,
    created_at       timestamptz NOT NULL DEFAULT now(),
    updated_at       timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX skills_listing ON skills (host, standing, id);
CREATE INDEX skills_foundations ON skills (shape) WHERE state = 'trusted';
CREATE INDEX skills_concerns ON skills (updated_at DESC) WHERE NOT deprecated
    AND (state = 'quarantine' OR excused >= 3 OR obstacle <> '' OR rev >= 3 AND lifetime_replays < rev - 1);

CREATE TABLE wordings (
    key               bytea NOT NULL, -- a keyed hash of the signature
    host              text COLLATE "C" NOT NULL,
    skill_id          text COLLATE "C" NOT NULL REFERENCES skills ON DELETE CASCADE,
    wording           text NOT NULL,  -- empty for a memory-only skill
    signature_version integer NOT NULL,
    created_at        timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (key, host)
);
CREATE INDEX wordings_by_skill ON wordings (skill_id);

CREATE TABLE revisions (
    skill_id   text COLLATE "C" NOT NULL REFERENCES skills ON DELETE CASCADE,
    rev        integer NOT NULL,
    script     json, -- null for a memory-only revision; not jsonb, which refuses \u0000
    origin     text NOT NULL,
    run_id     text NOT NULL,
    made_by    text NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (skill_id, rev)
);

CREATE TABLE foundations (
    skill_id      text COLLATE "C" NOT NULL REFERENCES skills ON DELETE CASCADE,
    foundation_id text COLLATE "C" NOT NULL REFERENCES skills ON DELETE CASCADE,
    PRIMARY KEY (skill_id, foundation_id)
);
CREATE INDEX foundations_upward ON foundations (foundation_id);

CREATE TABLE skill_events (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    skill_id   text COLLATE "C" NOT NULL REFERENCES skills ON DELETE CASCADE,
    kind       text NOT NULL,
    rev        integer NOT NULL,
    made_by    text NOT NULL,
    why        text NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX skill_events_by_skill ON skill_events (skill_id, id);

CREATE TABLE runs (
    id                text COLLATE "C" PRIMARY KEY,
    host              text COLLATE "C" NOT NULL REFERENCES hosts ON DELETE CASCADE,
    other_host        text COLLATE "C" REFERENCES hosts ON DELETE CASCADE, -- whose skill took over from the agent
    status            text NOT NULL,
    via               text NOT NULL,
    subject           bytea NOT NULL,   -- sealed: the task and the start address
    request           bytea,            -- sealed: steps, secrets and files; erased when the run ends
    result            bytea,            -- sealed: outputs, writes and the failure
    terms             bytea[] NOT NULL, -- keyed hashes of the task's words and slot values
    idempotency_key   bytea UNIQUE,
    request_hash      bytea,
    process           integer NOT NULL DEFAULT 0, -- the process that runs it, or that alone can
    cancel_asked      boolean NOT NULL DEFAULT false,
    skill_id          text COLLATE "C",
    skill_rev         integer NOT NULL DEFAULT 0,
    skill_state       text NOT NULL DEFAULT '',
    duration_ms       integer NOT NULL DEFAULT 0,
    model_calls       integer NOT NULL DEFAULT 0,
    prompt_tokens     integer NOT NULL DEFAULT 0,
    completion_tokens integer NOT NULL DEFAULT 0,
    cost              double precision NOT NULL DEFAULT 0,
    saved_ms          integer NOT NULL DEFAULT 0,
    saved_calls       integer NOT NULL DEFAULT 0,
    saved_tokens      integer NOT NULL DEFAULT 0,
    saved_cost        double precision NOT NULL DEFAULT 0,
    made_by           text NOT NULL,
    created_at        timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX runs_by_host ON runs (host, id);
CREATE INDEX runs_by_other_host ON runs (other_host) WHERE other_host IS NOT NULL;
CREATE INDEX runs_by_status ON runs (status, id);
CREATE INDEX runs_by_skill ON runs (skill_id, id);
CREATE INDEX runs_by_time ON runs (created_at);
CREATE INDEX runs_by_term ON runs USING gin (terms);

CREATE TABLE run_events (
    run_id  text COLLATE "C" NOT NULL REFERENCES runs ON DELETE CASCADE,
    seq     integer NOT NULL,
    kind    text NOT NULL,
    payload bytea NOT NULL, -- sealed
    PRIMARY KEY (run_id, seq)
);

CREATE TABLE run_files (
    id      text COLLATE "C" PRIMARY KEY,
    run_id  text COLLATE "C" NOT NULL REFERENCES runs ON DELETE CASCADE,
    kind    text NOT NULL,
    size    integer NOT NULL,
    name    bytea NOT NULL, -- sealed
    content bytea NOT NULL  -- sealed
);
CREATE INDEX run_files_by_run ON run_files (run_id);
ALTER TABLE run_files ALTER content SET STORAGE EXTERNAL; -- sealed bytes do not compress

CREATE TABLE host_secrets (
    host       text COLLATE "C" NOT NULL REFERENCES hosts ON DELETE CASCADE,
    name       text NOT NULL,
    source     text NOT NULL CHECK (source IN ('value', 'variable', 'file')),
    binding    text NOT NULL, -- the variable's or the file's name
    value      bytea,         -- sealed
    updated_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (host, name)
);

CREATE TABLE sign_ins (
    host       text COLLATE "C" NOT NULL REFERENCES hosts ON DELETE CASCADE,
    name       text NOT NULL,
    version    integer NOT NULL,
    state      bytea NOT NULL, -- sealed: cookies and storage
    renewal    bytea NOT NULL, -- sealed: the task and address that sign in again
    rejected   bytea[] NOT NULL DEFAULT '{}', -- keyed hashes of credentials that the site refused
    renewer    integer NOT NULL DEFAULT 0,    -- the process that is renewing it
    problem    text NOT NULL DEFAULT '',
    updated_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (host, name)
);

-- +goose Down
DROP TABLE sign_ins, host_secrets, run_files, run_events, runs, skill_events, foundations, revisions, wordings, skills, hosts, sealing_key;
