-- +goose Up

ALTER TABLE skills ADD approve_writes boolean NOT NULL DEFAULT false;

-- A rollback needs both. wordings is null while the revision's slots are those of the skill's present wordings.
ALTER TABLE revisions ADD obstacle text NOT NULL DEFAULT '', ADD wordings text[];
UPDATE revisions r SET obstacle = s.obstacle FROM skills s WHERE s.id = r.skill_id AND s.rev = r.rev AND s.obstacle <> '';

-- +goose Down
ALTER TABLE revisions DROP obstacle, DROP wordings;
ALTER TABLE skills DROP approve_writes;
