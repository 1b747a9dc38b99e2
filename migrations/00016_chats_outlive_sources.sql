-- +goose Up

-- A chat outlives the runs, conversations, logs and files that it copied from. Its copies are sealed, so SQL cannot take them
-- out: these triggers mark the chat, whichever statement deletes the original, and Rote clears each marked chat.
ALTER TABLE chats ADD lost_origin boolean NOT NULL DEFAULT false;
CREATE INDEX chats_that_lost_an_origin ON chats (id) WHERE lost_origin;
CREATE INDEX chats_by_assistant ON chats (assistant_id) WHERE assistant_id IS NOT NULL;

DROP TRIGGER delete_tied_chat ON chat_ties;
DROP FUNCTION delete_tied_chat;

-- +goose StatementBegin
CREATE FUNCTION untie_chat() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF OLD.host IS NOT NULL THEN -- forgetting a host is an erasure
        DELETE FROM chats WHERE id = OLD.chat_id;
    ELSE
        UPDATE chats SET lost_origin = true WHERE id = OLD.chat_id AND NOT lost_origin;
    END IF;
    RETURN NULL;
END $$;
-- +goose StatementEnd
CREATE TRIGGER untie_chat AFTER DELETE ON chat_ties FOR EACH ROW EXECUTE FUNCTION untie_chat();

-- Any answer about an assistant may have quoted its logs and files.
-- +goose StatementBegin
CREATE FUNCTION mark_assistant_chats() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    UPDATE chats SET lost_origin = true WHERE assistant_id = OLD.assistant_id AND NOT lost_origin;
    RETURN NULL;
END $$;
-- +goose StatementEnd
CREATE TRIGGER mark_assistant_chats AFTER DELETE ON assistant_logs FOR EACH ROW EXECUTE FUNCTION mark_assistant_chats();
CREATE TRIGGER mark_assistant_chats AFTER DELETE ON assistant_files FOR EACH ROW EXECUTE FUNCTION mark_assistant_chats();

-- +goose Down
DROP FUNCTION untie_chat, mark_assistant_chats CASCADE;
DROP INDEX chats_by_assistant;
ALTER TABLE chats DROP lost_origin;

-- +goose StatementBegin
CREATE FUNCTION delete_tied_chat() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    DELETE FROM chats WHERE id = OLD.chat_id;
    RETURN NULL;
END $$;
-- +goose StatementEnd
CREATE TRIGGER delete_tied_chat AFTER DELETE ON chat_ties FOR EACH ROW EXECUTE FUNCTION delete_tied_chat();
