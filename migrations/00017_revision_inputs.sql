-- +goose Up

-- The inputs of a revision, in the order of its slots. They are null for a memory-only revision, and for one that was
-- stored before, whose inputs are worked out from its steps when it is read.
ALTER TABLE revisions ADD input_names text[], ADD input_types text[];

-- +goose Down
ALTER TABLE revisions DROP input_names, DROP input_types;
