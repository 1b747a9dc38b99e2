-- +goose Up

-- password_hash is empty from an invitation or a reset until its link is used. last_seen_at is null until the first sign-in.
ALTER TABLE people
    DROP CONSTRAINT people_role_check,
    ADD CONSTRAINT people_role_check CHECK (role IN ('admin', 'builder', 'viewer')),
    ADD disabled boolean NOT NULL DEFAULT false,
    ADD last_seen_at timestamptz;
UPDATE people SET last_seen_at = created_at;

ALTER TABLE api_tokens ADD role text NOT NULL DEFAULT 'admin' CHECK (role IN ('admin', 'builder', 'viewer'));

ALTER TABLE sessions
    ADD id text COLLATE "C" NOT NULL UNIQUE DEFAULT gen_random_uuid(),
    ADD browser text NOT NULL DEFAULT '',
    ADD address text NOT NULL DEFAULT '',
    ADD created_at timestamptz NOT NULL DEFAULT now(),
    ADD last_used_at timestamptz NOT NULL DEFAULT now();
CREATE INDEX sessions_by_person ON sessions (person_id);

-- An invitation or a reset: either lets its holder choose the person's password, once.
CREATE TABLE password_links (
    person_id  text COLLATE "C" PRIMARY KEY REFERENCES people ON DELETE CASCADE,
    hash       bytea NOT NULL UNIQUE,
    maker_id   text COLLATE "C" REFERENCES people ON DELETE CASCADE, -- null for the command line and the admin token
    expires_at timestamptz NOT NULL
);

ALTER TABLE hosts ADD restricted boolean NOT NULL DEFAULT false;
CREATE INDEX hosts_restricted ON hosts (name) WHERE restricted;

CREATE TABLE host_people (
    host      text COLLATE "C" NOT NULL REFERENCES hosts ON DELETE CASCADE,
    person_id text COLLATE "C" NOT NULL REFERENCES people ON DELETE CASCADE,
    PRIMARY KEY (host, person_id)
);

CREATE TABLE host_tokens (
    host     text COLLATE "C" NOT NULL REFERENCES hosts ON DELETE CASCADE,
    token_id text COLLATE "C" NOT NULL REFERENCES api_tokens ON DELETE CASCADE,
    PRIMARY KEY (host, token_id)
);

CREATE TABLE audit_entries (
    id         text COLLATE "C" PRIMARY KEY,
    actor      text NOT NULL, -- empty for a guest
    action     text NOT NULL,
    outcome    text NOT NULL CHECK (outcome IN ('done', 'refused', 'unfinished')),
    address    text NOT NULL,
    request_id text NOT NULL,
    repeat_key bytea UNIQUE,  -- gathers the like refusals of one minute
    times      integer NOT NULL DEFAULT 1,
    created_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX audit_entries_by_actor ON audit_entries (actor, id);
CREATE INDEX audit_refusals_by_age ON audit_entries (created_at) WHERE outcome = 'refused';

-- What an entry is about is kept apart, so that forgetting a host takes this and leaves who did what, and when.
CREATE TABLE audit_objects (
    entry_id text COLLATE "C" PRIMARY KEY REFERENCES audit_entries ON DELETE CASCADE,
    host     text COLLATE "C" REFERENCES hosts ON DELETE CASCADE,
    skill_id text COLLATE "C" REFERENCES skills ON DELETE SET NULL,
    object   text NOT NULL,
    page     text NOT NULL, -- the path of the object's page, or empty
    detail   text NOT NULL
);
CREATE INDEX audit_objects_by_host ON audit_objects (host) WHERE host IS NOT NULL;
CREATE INDEX audit_objects_by_skill ON audit_objects (skill_id) WHERE skill_id IS NOT NULL;

-- The private hosts that admins have allowed, besides those of ROTE_ALLOW_HOSTS.
CREATE TABLE allowed_hosts (
    id         text COLLATE "C" PRIMARY KEY,
    entry      text COLLATE "C" NOT NULL UNIQUE,
    made_by    text NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now()
);

-- +goose Down
DROP TABLE allowed_hosts, audit_objects, audit_entries, host_tokens, host_people, password_links;
ALTER TABLE hosts DROP restricted;
ALTER TABLE sessions DROP id, DROP browser, DROP address, DROP created_at, DROP last_used_at;
DROP INDEX sessions_by_person;
DELETE FROM api_tokens WHERE role <> 'admin';
ALTER TABLE api_tokens DROP role;
DELETE FROM people WHERE role <> 'admin' OR disabled OR password_hash = '';
ALTER TABLE people
    DROP disabled,
    DROP last_seen_at,
    DROP CONSTRAINT people_role_check,
    ADD CONSTRAINT people_role_check CHECK (role IN ('admin'));
