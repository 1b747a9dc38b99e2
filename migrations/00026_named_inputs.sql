-- +goose Up

-- A revision's inputs are a part of its script.
ALTER TABLE revisions DROP input_names, DROP input_types;

-- The task with its inputs' labels; empty for a memory-only skill. It is null until Rote, at its next start, has given
-- the skill's revisions their inputs.
ALTER TABLE skills ADD title text;
CREATE INDEX skills_without_inputs ON skills (id) WHERE title IS NULL;

-- +goose Down
ALTER TABLE skills DROP title;
ALTER TABLE revisions ADD input_names text[], ADD input_types text[];
