-- +goose Up

CREATE TABLE assistants (
    id            text COLLATE "C" PRIMARY KEY,
    name          text NOT NULL,
    mask_contacts boolean NOT NULL DEFAULT false,
    -- Whether the project's files are a Rasa project's.
    rasa_project  boolean NOT NULL DEFAULT false,
    -- Counts the uploads that changed something.
    uploads       integer NOT NULL DEFAULT 0,
    uploaded_at   timestamptz,
    server_url    text NOT NULL DEFAULT '',
    server_auth   text NOT NULL DEFAULT 'none',
    server_secret bytea, -- sealed
    created_at    timestamptz NOT NULL DEFAULT now()
);
CREATE UNIQUE INDEX assistants_by_name ON assistants (lower(name));

-- A file that the last upload removed stays until the next, so that it can be shown as a change.
CREATE TABLE assistant_files (
    assistant_id text COLLATE "C" NOT NULL REFERENCES assistants ON DELETE CASCADE,
    path         text COLLATE "C" NOT NULL,
    content      text NOT NULL,
    previous     text NOT NULL DEFAULT '',
    change       text NOT NULL DEFAULT '',
    -- Set if the content was changed in Rote since it was uploaded.
    edited       boolean NOT NULL DEFAULT false,
    -- A keyed hash of the bytes as they were uploaded, which also shows a change to a masked value.
    upload_hash  bytea,
    PRIMARY KEY (assistant_id, path)
);

CREATE TABLE assistant_logs (
    id           text COLLATE "C" PRIMARY KEY,
    assistant_id text COLLATE "C" NOT NULL REFERENCES assistants ON DELETE CASCADE,
    name         text NOT NULL,
    content      text NOT NULL,
    -- The line that says what went wrong, and its number. 0 if there is none.
    problem      text NOT NULL,
    problem_line integer NOT NULL,
    created_at   timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX assistant_logs_by_assistant ON assistant_logs (assistant_id, id);

CREATE TABLE conversations (
    id             text COLLATE "C" PRIMARY KEY,
    assistant_id   text COLLATE "C" NOT NULL REFERENCES assistants ON DELETE CASCADE,
    -- A keyed hash of the sender id, which may itself be masked.
    sender_key     bytea NOT NULL,
    sender_id      text NOT NULL,
    opening        text NOT NULL,
    events         integer NOT NULL,
    messages       integer NOT NULL,
    fallbacks      integer NOT NULL,
    intents        text[] NOT NULL,
    actions        text[] NOT NULL,
    flows          text[] NOT NULL,
    snapshot       text NOT NULL,
    snapshot_after integer NOT NULL,
    -- The time of the latest event, or of the import if the events have none.
    active_at      timestamptz NOT NULL,
    updated_at     timestamptz NOT NULL DEFAULT now(),
    UNIQUE (sender_key, assistant_id)
);
CREATE INDEX conversations_by_time ON conversations (active_at, id);
CREATE INDEX conversations_by_assistant ON conversations (assistant_id, active_at, id);

CREATE TABLE conversation_events (
    conversation_id text COLLATE "C" NOT NULL REFERENCES conversations ON DELETE CASCADE,
    seq             integer NOT NULL,
    -- Recognises the event when it is imported again.
    fingerprint     bigint NOT NULL,
    kind            text NOT NULL,
    at              double precision NOT NULL,
    name            text NOT NULL,
    text            text NOT NULL,
    fallback        boolean NOT NULL,
    -- What a search looks in, in lower case and without accents.
    words           text NOT NULL,
    data            text NOT NULL,
    PRIMARY KEY (conversation_id, seq)
);
CREATE INDEX conversation_events_by_fingerprint ON conversation_events (fingerprint);
CREATE INDEX conversation_fallbacks ON conversation_events (conversation_id, seq) WHERE fallback;

-- +goose Down
DROP TABLE conversation_events, conversations, assistant_logs, assistant_files, assistants;
