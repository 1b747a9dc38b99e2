-- +goose Up
-- What a waiting run shows, and the move that answers it. The page itself lives in one worker; this lets any server reach it.
-- Unlogged, because a picture is replaced several times a second and is worthless after a crash.
CREATE UNLOGGED TABLE scenes (
    run_id     text COLLATE "C" PRIMARY KEY REFERENCES runs ON DELETE CASCADE,
    turn       integer NOT NULL,
    open       boolean NOT NULL, -- whether the turn still takes a move
    scene      bytea NOT NULL,   -- sealed
    picture    bytea,            -- sealed
    pictures   integer NOT NULL DEFAULT 0,
    move       bytea,            -- sealed; erased as the worker takes it
    watched_at timestamptz NOT NULL DEFAULT '-infinity'
);
ALTER TABLE scenes ALTER picture SET STORAGE EXTERNAL; -- sealed bytes do not compress

-- +goose Down
DROP TABLE scenes;
