-- +goose Up

CREATE TABLE webhooks (
    id         text COLLATE "C" PRIMARY KEY,
    name       text NOT NULL,
    events     text[] NOT NULL,
    enabled    boolean NOT NULL,
    endpoint   bytea NOT NULL, -- sealed: the address, which may hold a token, and the signing secrets
    created_at timestamptz NOT NULL DEFAULT now()
);
CREATE UNIQUE INDEX webhooks_by_name ON webhooks (lower(name));

-- A delivery only points at its subject. Its body is made for each attempt, so it holds no copy of anybody's data.
CREATE TABLE webhook_deliveries (
    webhook_id text COLLATE "C" NOT NULL REFERENCES webhooks ON DELETE CASCADE,
    id         text COLLATE "C" NOT NULL,
    kind       text NOT NULL,
    host       text COLLATE "C" REFERENCES hosts ON DELETE CASCADE, -- null for a test
    subject_id text NOT NULL,
    state      text NOT NULL DEFAULT 'pending' CHECK (state IN ('pending', 'delivered', 'failed')),
    failures   integer NOT NULL DEFAULT 0, -- how far along the schedule of retries it is
    attempts   jsonb NOT NULL DEFAULT '[]',
    due_at     timestamptz CHECK ((due_at IS NOT NULL) = (state = 'pending')),
    created_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (webhook_id, id)
);
CREATE INDEX webhook_deliveries_due ON webhook_deliveries (due_at) WHERE state = 'pending';
CREATE INDEX webhook_deliveries_by_host ON webhook_deliveries (host);
CREATE INDEX webhook_deliveries_by_age ON webhook_deliveries (created_at);

-- How a Rasa assistant calls a skill. A skill with no row has an action too, named after its id.
CREATE TABLE rasa_actions (
    skill_id      text COLLATE "C" PRIMARY KEY REFERENCES skills ON DELETE CASCADE,
    name          text NOT NULL UNIQUE,
    inputs        jsonb NOT NULL, -- the Rasa slot of each input
    outputs       jsonb NOT NULL, -- and of each output
    own_responses boolean NOT NULL
);

-- +goose Down
DROP TABLE rasa_actions, webhook_deliveries, webhooks;
