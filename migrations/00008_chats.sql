-- +goose Up

-- A chat quotes runs, which are sealed, so all of its words are sealed too.
CREATE TABLE chats (
    id           text COLLATE "C" PRIMARY KEY,
    owner        text NOT NULL, -- one person or one token
    person_id    text COLLATE "C" REFERENCES people ON DELETE CASCADE,
    token_id     text COLLATE "C" REFERENCES api_tokens ON DELETE CASCADE,
    assistant_id text COLLATE "C" REFERENCES assistants ON DELETE CASCADE,
    head         bytea NOT NULL, -- sealed: the title, the subject and the draft
    recency      text COLLATE "C" NOT NULL, -- an id made at its last message
    created_at   timestamptz NOT NULL DEFAULT now(),
    updated_at   timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX chats_by_owner ON chats (owner, recency);

CREATE TABLE chat_messages (
    id          text COLLATE "C" PRIMARY KEY,
    chat_id     text COLLATE "C" NOT NULL REFERENCES chats ON DELETE CASCADE,
    place       bigint GENERATED ALWAYS AS IDENTITY,
    role        text NOT NULL CHECK (role IN ('user', 'internal', 'copilot')),
    status      text NOT NULL CHECK (status IN ('answering', 'done', 'stopped', 'failed')),
    flagged     boolean NOT NULL,
    rating      smallint NOT NULL DEFAULT 0 CHECK (rating BETWEEN -1 AND 1),
    process     integer NOT NULL, -- the one that writes an answer
    stop_asked  boolean NOT NULL DEFAULT false,
    body        bytea NOT NULL, -- sealed
    attachments bytea,          -- sealed: what came with a question
    evidence    bytea,          -- sealed: what the model saw for an answer
    created_at  timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX chat_messages_by_chat ON chat_messages (chat_id, place);
CREATE UNIQUE INDEX chat_messages_one_answer_at_a_time ON chat_messages (chat_id) WHERE status = 'answering';
ALTER TABLE chat_messages ALTER attachments SET STORAGE EXTERNAL, ALTER evidence SET STORAGE EXTERNAL;

CREATE TABLE chat_proposals (
    id         text COLLATE "C" PRIMARY KEY,
    message_id text COLLATE "C" NOT NULL REFERENCES chat_messages ON DELETE CASCADE,
    state      text NOT NULL CHECK (state IN ('open', 'applied', 'dismissed')),
    body       bytea NOT NULL -- sealed
);
CREATE INDEX chat_proposals_by_message ON chat_proposals (message_id);

-- What a chat has copied from. Any later answer may repeat the copy, so the whole chat goes when the original does.
CREATE TABLE chat_ties (
    chat_id    text COLLATE "C" NOT NULL REFERENCES chats ON DELETE CASCADE,
    host       text COLLATE "C" REFERENCES hosts ON DELETE CASCADE,
    run_id     text COLLATE "C" REFERENCES runs ON DELETE CASCADE,
    tracker_id text COLLATE "C" REFERENCES conversations ON DELETE CASCADE
);
CREATE UNIQUE INDEX chat_ties_once ON chat_ties (chat_id, coalesce(host, ''), coalesce(run_id, ''), coalesce(tracker_id, ''));
CREATE INDEX chat_ties_by_host ON chat_ties (host) WHERE host IS NOT NULL;
CREATE INDEX chat_ties_by_run ON chat_ties (run_id) WHERE run_id IS NOT NULL;
CREATE INDEX chat_ties_by_tracker ON chat_ties (tracker_id) WHERE tracker_id IS NOT NULL;

-- +goose StatementBegin
CREATE FUNCTION delete_tied_chat() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    DELETE FROM chats WHERE id = OLD.chat_id;
    RETURN NULL;
END $$;
-- +goose StatementEnd
CREATE TRIGGER delete_tied_chat AFTER DELETE ON chat_ties FOR EACH ROW EXECUTE FUNCTION delete_tied_chat();

CREATE TABLE guardrail_patterns (
    id         text COLLATE "C" PRIMARY KEY,
    pattern    text NOT NULL,
    is_regexp  boolean NOT NULL,
    made_by    text NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now(),
    UNIQUE (pattern, is_regexp)
);

-- A person shares a row with their tokens. It holds no word of what was refused.
CREATE TABLE guardrail_violators (
    id           text COLLATE "C" PRIMARY KEY,
    person_id    text COLLATE "C" REFERENCES people ON DELETE CASCADE, -- null for the admin token
    violations   timestamptz[] NOT NULL,
    paused_until timestamptz
);

-- +goose Down
DROP TABLE guardrail_violators, guardrail_patterns, chat_ties, chat_proposals, chat_messages, chats;
DROP FUNCTION delete_tied_chat;
