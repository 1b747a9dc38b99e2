-- +goose Up

-- All three are null for what was stored before, until a process starts and works them out.
-- words finds a wording for a task without quotes. It is the sorted, keyed hashes of the wording's words.
-- terms and label_terms rank skills. They have stems with the weight A, and the words as they are spelled with the weight D.
ALTER TABLE wordings ADD words bytea, ADD terms tsvector;
ALTER TABLE skills ADD label_terms tsvector;

CREATE INDEX wordings_by_words ON wordings (words, host) WHERE words IS NOT NULL;
CREATE INDEX wordings_by_term ON wordings USING gin (terms) WITH (gin_pending_list_limit = 64);
CREATE INDEX skills_by_label_term ON skills USING gin (label_terms) WITH (gin_pending_list_limit = 64);

-- +goose Down
ALTER TABLE skills DROP label_terms;
ALTER TABLE wordings DROP words, DROP terms;
