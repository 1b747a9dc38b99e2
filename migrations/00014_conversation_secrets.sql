-- +goose Up
-- Sealed: the passwords that a conversation has revealed, so that they are masked where later events repeat them.
ALTER TABLE conversations ADD COLUMN secrets bytea;

-- +goose Down
ALTER TABLE conversations DROP COLUMN secrets;
