-- +goose Up

-- A new skill inherits Ask first from one with the same steps, which must be found without reading all of a host's skills.
CREATE INDEX skills_that_ask_first ON skills (host) WHERE approve_writes;

-- +goose Down
DROP INDEX skills_that_ask_first;
