-- +goose Up

CREATE TABLE people (
    id            text COLLATE "C" PRIMARY KEY,
    name          text NOT NULL UNIQUE,
    role          text NOT NULL CHECK (role IN ('admin')),
    password_hash text NOT NULL, -- argon2id
    created_at    timestamptz NOT NULL DEFAULT now()
);

-- Each hash below is the SHA-256 of a long random secret.
CREATE TABLE setup_tokens (
    hash       bytea PRIMARY KEY,
    expires_at timestamptz NOT NULL
);

CREATE TABLE sessions (
    hash       bytea PRIMARY KEY,
    person_id  text COLLATE "C" NOT NULL REFERENCES people ON DELETE CASCADE,
    expires_at timestamptz NOT NULL
);

CREATE TABLE api_tokens (
    id           text COLLATE "C" PRIMARY KEY,
    name         text NOT NULL UNIQUE,
    hash         bytea NOT NULL UNIQUE,
    person_id    text COLLATE "C" NOT NULL REFERENCES people ON DELETE CASCADE,
    created_at   timestamptz NOT NULL DEFAULT now(),
    last_used_at timestamptz
);

-- The key is a keyed hash, since people sometimes type a password where the name goes.
CREATE TABLE password_attempts (
    key        bytea PRIMARY KEY,
    count      integer NOT NULL,
    expires_at timestamptz NOT NULL
);
CREATE INDEX password_attempts_by_expiry ON password_attempts (expires_at);

-- +goose Down
DROP TABLE password_attempts, api_tokens, sessions, setup_tokens, people;
