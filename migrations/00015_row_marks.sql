-- +goose Up

-- The rows that wrote, of the batches that went with an erased skill. They go only with their host.
CREATE TABLE row_marks (
    fingerprint bytea PRIMARY KEY, -- as in batch_rows: a keyed hash of the skill's id and the row's values
    host        text COLLATE "C" NOT NULL REFERENCES hosts ON DELETE CASCADE,
    number      integer NOT NULL,
    state       text NOT NULL
);
CREATE INDEX row_marks_by_host ON row_marks (host);

-- The id that an erased skill had, under each task that found it. With it, a skill that is taught again computes the same fingerprints,
-- and asks first if that one did.
CREATE TABLE erased_skills (
    host        text COLLATE "C" NOT NULL REFERENCES hosts ON DELETE CASCADE,
    wording_key bytea NOT NULL, -- as wordings.key, or empty for any task that is taught after erased_at
    skill_id    text COLLATE "C" NOT NULL,
    asked_first boolean NOT NULL,
    erased_at   timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (host, wording_key, skill_id)
);

-- +goose Down
DROP TABLE erased_skills, row_marks;
