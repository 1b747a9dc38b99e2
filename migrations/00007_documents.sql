-- +goose Up

-- A shelf is one assistant's documents, those that are shared by all, or Rote's manual.
CREATE TABLE document_shelves (
    id           text COLLATE "C" PRIMARY KEY,
    assistant_id text COLLATE "C" REFERENCES assistants ON DELETE CASCADE,
    -- Changes with the shelf's text, and with its embeddings, so that each process knows when to read them again.
    version         text NOT NULL,
    vectors_version text NOT NULL DEFAULT ''
);

CREATE TABLE documents (
    id       text COLLATE "C" PRIMARY KEY,
    shelf_id text COLLATE "C" NOT NULL REFERENCES document_shelves ON DELETE CASCADE,
    path     text COLLATE "C" NOT NULL,
    title    text NOT NULL,
    summary  text NOT NULL,
    url      text NOT NULL,
    -- The name of the upload, or the address, that it came from.
    source   text NOT NULL,
    plain    boolean NOT NULL,
    size     integer NOT NULL,
    digest   text NOT NULL,
    -- The title and the path have the weight A, the summary B, and the words around other pages' links to it C.
    terms    tsvector NOT NULL,
    added_at timestamptz NOT NULL DEFAULT now(),
    UNIQUE (shelf_id, path)
);

CREATE TABLE document_sections (
    id          bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    document_id text COLLATE "C" NOT NULL REFERENCES documents ON DELETE CASCADE,
    position    integer NOT NULL,
    level       integer NOT NULL,
    headings    text[] NOT NULL,
    anchor      text NOT NULL,
    content     text NOT NULL,
    -- Its own heading has the weight A, those above it B, code C and prose D.
    terms       tsvector NOT NULL,
    UNIQUE (document_id, position)
);

CREATE TABLE document_vectors (
    section_id bigint NOT NULL REFERENCES document_sections ON DELETE CASCADE,
    model      text NOT NULL,
    -- One signed byte a dimension. It is empty for a text that the model refused.
    vector     bytea NOT NULL,
    PRIMARY KEY (section_id, model)
);

-- +goose Down
DROP TABLE document_vectors, document_sections, documents, document_shelves;
