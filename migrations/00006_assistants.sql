-- +goose Up

CREATE TABLE assistants (
    id         text COLLATE "C" PRIMARY KEY,
    name       text NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now()
);
CREATE UNIQUE INDEX assistants_by_name ON assistants (lower(name));

-- +goose Down
DROP TABLE assistants;
