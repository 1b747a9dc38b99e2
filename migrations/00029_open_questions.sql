-- +goose Up

-- Set while a builder has yet to say whether an input of the revision stands inside a longer text by chance.
ALTER TABLE revisions ADD asks boolean NOT NULL DEFAULT false;
CREATE INDEX revisions_that_ask ON revisions (skill_id, rev) WHERE asks;

-- +goose Down
ALTER TABLE revisions DROP asks;
