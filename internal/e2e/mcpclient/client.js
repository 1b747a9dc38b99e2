// @ts-check
// Calls each of Rote's tools with an official TypeScript client, which checks every result against its tool's schema.
// Usage: node client.js 1|2 http|stdio SITE_URL, with ROTE_URL and ROTE_TOKEN set, and ROTE_PROGRAM for stdio.
import assert from "node:assert/strict";

const [major, way, site] = process.argv.slice(2);
const { ROTE_URL = "", ROTE_TOKEN = "", ROTE_PROGRAM = "" } = process.env;
const { Client, StreamableHTTPClientTransport, StdioClientTransport } = major === "2"
  ? { ...(await import("@modelcontextprotocol/client")), ...(await import("@modelcontextprotocol/client/stdio")) }
  : {
    ...(await import("@modelcontextprotocol/sdk/client/index.js")),
    ...(await import("@modelcontextprotocol/sdk/client/streamableHttp.js")),
    ...(await import("@modelcontextprotocol/sdk/client/stdio.js")),
  };

const headers = { Authorization: `Bearer ${ROTE_TOKEN}` };
// The second major version then speaks the protocol of 2026-07-28, which has no initialize.
const client = new Client({ name: "rote-test", version: "1" }, major === "2" ? { versionNegotiation: { mode: { pin: "2026-07-28" } } } : {});
client.onerror = (/** @type {Error} */ error) => assert.fail(error);
await client.connect(way === "stdio"
  ? new StdioClientTransport({ command: ROTE_PROGRAM, args: ["mcp"], env: { ROTE_URL, ROTE_TOKEN } })
  : new StreamableHTTPClientTransport(new URL("/mcp", ROTE_URL), { requestInit: { headers } }));

/**
 * @param {string} name
 * @param {Record<string, unknown>} args
 * @param {boolean} [fails]
 * @returns {Promise<any>} the structured result
 */
async function call(name, args, fails = false) {
  const result = await client.callTool({ name, arguments: args });
  assert.equal(result.isError ?? false, fails, JSON.stringify(result.content));
  return result.structuredContent;
}

assert.equal((await client.listTools()).tools.length, 7);

const steps = [
  { action: "fill", target: { css: "#tag" }, value: "red" },
  { action: "click", target: { role: "button", name: "Save" } },
  { action: "read", target: { css: "h1" }, as: "heading" },
];
const { host } = await call("run_task", { task: 'Add tag "red"', url: `${site}/`, steps });
const [skill] = (await call("list_skills", { host })).items;
assert.deepEqual([skill.inputs, skill.outputs], [["tag"], ["heading"]]);

const name = `add_tag_${major}_${way}`;
const offered = await fetch(`${ROTE_URL}/api/v1/skills/${skill.id}/tool`, { method: "PUT", headers, body: JSON.stringify({ name }) });
assert.equal(offered.status, 200);
const tool = (await client.listTools()).tools.find((/** @type {{name: string}} */ listed) => listed.name === name);
assert.deepEqual([tool.inputSchema.required, tool.inputSchema.properties.tag.type, tool.annotations.readOnlyHint], [["tag"], "string", false]);
await call(name, {}, true);
const once = { tag: "amber", idempotency_key: name };
const [first, again] = await Promise.all([call(name, once), call(name, once)]);
assert.deepEqual([first.status, first.outputs, again.id], ["succeeded", { heading: "Finished" }, first.id]);

const started = await call("run_task", { skill_id: skill.id, inputs: { tag: "blue" }, wait_seconds: 0 });
const replayed = await call("get_run", { id: started.id });
assert.deepEqual([replayed.status, replayed.via, replayed.outputs], ["succeeded", "replay", { heading: "Finished" }]);

const green = { skill_id: skill.id, inputs: { tag: "green" }, url: `${site}/redesigned`, step_timeout_ms: 1500 };
const failed = await call("run_task", green, true);
assert.equal(failed.may_have_written, false);
const meant = failed.failure.candidates.find((/** @type {{words: string}} */ candidate) => candidate.words.includes("Keep it"));
assert.deepEqual((await call("add_correction", { run_id: failed.id, corrected_target: meant.target })).revised, [skill.id]);
assert.equal((await call("retry_run", { id: failed.id })).status, "succeeded");

assert.match((await call("search_docs", { query: "MCP tools" })).items[0].url, /\/manual\/mcp/);
assert.equal((await call("deprecate_skill", { id: skill.id })).deprecated, true);
await call("run_task", green, true);
assert.equal((await client.listTools()).tools.length, 7);
await client.close();
