-- +goose Up
-- What assistants are offered as MCP tools of their own. All tools share one set of names, whatever each of them runs.
CREATE TABLE mcp_tools (
    name        text COLLATE "C" PRIMARY KEY,
    description text NOT NULL,
    skill_id    text COLLATE "C" UNIQUE REFERENCES skills ON DELETE CASCADE,
    CONSTRAINT mcp_tools_run_one_thing CHECK (num_nonnulls(skill_id) = 1)
);
CREATE UNIQUE INDEX mcp_tools_by_name ON mcp_tools (lower(name));

-- +goose Down
DROP TABLE mcp_tools;
