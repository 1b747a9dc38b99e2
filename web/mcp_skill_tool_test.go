package web

import (
	"encoding/json"
	"fmt"
	"html"
	"maps"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"rote/db/dbtest"
	"rote/internal/access/auth"
	"rote/internal/automate/library"
	"rote/internal/model/host"
	"rote/internal/model/run"
	"rote/internal/model/skill"
)

// claimSkill has an input of each type, one with the name of an option, and one whose name is not ASCII.
const claimSkill = `{"host": "` + shop + `", "task": "File a claim for order \"…\"", "start": "http://` + shop + `/", "tool": {"name": "file_claim"},
	"inputs": [
		{"name": "order", "label": "Order", "type": "code", "shape": "T-9", "required": true, "example": "T-7", "description": "As on the invoice."},
		{"name": "sum", "label": "Sum", "type": "number", "required": true, "example": "12.5"},
		{"name": "reason", "label": "Reason", "type": "choice", "options": ["Late", "Lost"], "binding": true, "default": "Late"},
		{"name": "urgent", "label": "Urgent", "type": "boolean", "default": "false"},
		{"name": "due", "label": "Due", "type": "date"},
		{"name": "receipt", "label": "Receipt", "type": "file"},
		{"name": "rehearse", "label": "Rehearse", "type": "text", "example": "it's $(true) \"so\""},
		{"name": "größe", "label": "Größe", "type": "number", "default": "1,200"}],
	"steps": [
		{"action": "fill", "target": {"css": "#order"}, "value": "{{slot:1}}"}, {"action": "fill", "target": {"css": "#sum"}, "value": "{{slot:2}}"},
		{"action": "select", "target": {"css": "#reason"}, "value": "{{slot:3}}"}, {"action": "fill", "target": {"css": "#urgent"}, "value": "{{slot:4}}"},
		{"action": "fill", "target": {"css": "#due"}, "value": "{{slot:5}}"}, {"action": "upload", "target": {"css": "#receipt"}, "file": "{{slot:6}}"},
		{"action": "fill", "target": {"css": "#play"}, "value": "{{slot:7}}"}, {"action": "fill", "target": {"css": "#size"}, "value": "{{slot:8}}"},
		{"action": "click", "target": {"css": "#send"}}, {"action": "read", "target": {"css": "h1"}, "as": "claim"}]}`

func readingSkill(task, tool string) string {
	return fmt.Sprintf(`{"host": %q, "task": %q, "start": "http://%[1]s/", "tool": {"name": %[3]q},
		"steps": [{"action": "read", "target": {"css": "h1"}, "as": "total"}]}`, shop, task, tool)
}

func libraryOf(skills ...string) string {
	return `{"format": "rote.library", "version": 1, "skills": [` + strings.Join(skills, ",") + `]}`
}

// imported returns the id of the first skill.
func (s *site) imported(skills ...string) string {
	s.t.Helper()
	return s.api("POST", "/skills/import", libraryOf(skills...)).is(200).find(`"id":"(\w+)"`)
}

// queued returns the call of a run, as its worker gets it.
func (s *site) queued(id string) run.Call {
	return must(s.DB.Runs.Claim(dbtest.Context(s.t), id, 1)).Call
}

func asJSON(text string) (value any) {
	check(json.Unmarshal([]byte(text), &value))
	return value
}

func TestASkillsToolHasItsInputsAsItsSchema(t *testing.T) {
	s := newSite(t)
	id := s.imported(claimSkill, readingSkill("Look at the total", "total"))
	s.api("PUT", "/skills/"+id+"/tool", `{"name": "file_claim", "description": "For damaged goods."}`).is(200)
	tools := s.assistant("Bearer " + adminToken).tools
	claim := tools["file_claim"]
	schema := claim.InputSchema.(map[string]any)
	properties := schema["properties"].(map[string]any)
	for key, want := range map[string]string{
		"order":  `{"type": "string", "title": "Order", "examples": ["T-7"], "description": "As on the invoice. It has the shape T-9, where 9 stands for digits and a for letters"}`,
		"sum":    `{"type": "number", "title": "Sum", "description": "Sum", "examples": [12.5]}`,
		"reason": `{"type": "string", "title": "Reason", "description": "Reason", "enum": ["Late", "Lost"], "default": "Late"}`,
		"urgent": `{"type": "boolean", "title": "Urgent", "description": "Urgent", "default": false}`,
		"due":    `{"type": "string", "title": "Due", "description": "Due", "format": "date"}`,
		sizeKey:  `{"type": "number", "title": "Größe", "description": "Größe. Default: 1,200"}`,
	} {
		if diff := cmp.Diff(asJSON(want), properties[key]); diff != "" {
			t.Errorf("%s: %s", key, diff)
		}
	}
	wantKeys := []string{"due", "idempotency_key", sizeKey, "order", "reason", "receipt", "rehearse", "rote_rehearse", "sum", "urgent", "wait_seconds"}
	if keys := slices.Sorted(maps.Keys(properties)); !slices.Equal(keys, wantKeys) || !cmp.Equal(schema["required"], []any{"order", "sum"}) {
		t.Errorf("it takes %q, and needs %q", keys, schema["required"])
	}
	if !strings.HasPrefix(claim.Description, "For damaged goods.\nDoes this task on "+shop+": File a claim for order ‹Order›") {
		t.Errorf("its description is %q", claim.Description)
	}
	if outputs := string(must(json.Marshal(claim.OutputSchema))); !strings.Contains(outputs, `"properties":{"claim":`) {
		t.Errorf("its result does not name its output: %s", outputs)
	}
	for name, writes := range map[string]bool{"file_claim": true, "total": false} {
		if hints := tools[name].Annotations; hints.ReadOnlyHint == writes || hints.IdempotentHint == writes || *hints.DestructiveHint != writes {
			t.Errorf("%s has the hints %+v", name, hints)
		}
	}
	builtIn := slices.DeleteFunc(slices.Sorted(maps.Keys(tools)), func(name string) bool { return name == "file_claim" || name == "total" })
	if !slices.Equal(builtIn, skill.BuiltInTools) {
		t.Errorf("the built-in tools are %q, but the names that no skill may take are %q", builtIn, skill.BuiltInTools)
	}
}

// sizeKey stands for the input größe. Assistants keep it, so it must not change.
const sizeKey = "input_d353a267"

func TestASkillsToolRunsItOnceWithItsValuesByName(t *testing.T) {
	s := newSite(t)
	s.imported(claimSkill)
	a := s.assistant("Bearer " + adminToken)
	const arguments = `{"sum": 12.50, "order": 7, "urgent": true, "due": null, "receipt": {"name": "r.txt", "text": "paid"}, "rehearse": "Act 1",
		"` + sizeKey + `": "3", "idempotency_key": "k", "wait_seconds": 0}`
	id := a.call("file_claim", arguments).is(toolOK, "Not done yet").id()
	a.call("file_claim", arguments).is(toolOK, id)
	a.call("file_claim", strings.Replace(arguments, "12.50", "13", 1)).is(toolError, "Idempotency-Key")

	call, values := s.queued(id), map[string]string{}
	for _, in := range call.Inputs {
		values[in.Name] = in.Value
	}
	want := map[string]string{"order": "7", "sum": "12.50", "reason": "", "urgent": "true", "due": "", "receipt": "r.txt", "rehearse": "Act 1", "größe": "3"}
	if diff := cmp.Diff(want, values); diff != "" || call.Rehearse || string(call.Files["r.txt"]) != "paid" {
		t.Errorf("%s the call is %+v", diff, call.Request)
	}
	r := must(s.DB.Runs.Get(dbtest.Context(t), id))
	r.Outputs = map[string]run.Output{"claim": {Text: "C-1"}}
	s.endRun(r, run.Succeeded)
	a.call("file_claim", arguments).is(toolOK, id, "Done.", `"claim":"C-1"`)

	if id := a.call("file_claim", `{"order": "1", "sum": 1, "rote_rehearse": true, "wait_seconds": 0}`).is(toolOK).id(); !s.queued(id).Rehearse {
		t.Error("the option that an input has displaced is lost")
	}
}

func TestASkillsToolRefusesABadValueByName(t *testing.T) {
	s := newSite(t)
	s.imported(claimSkill)
	a := s.assistant("Bearer " + adminToken)
	a.call("file_claim", `{"order": "1"}`).is(toolError, "sum: is missing")
	a.call("file_claim", `{"order": "1", "sum": "quincetree"}`).is(toolError, "sum: must be a number").lacks("quincetree")
	for more, why := range map[string]string{
		`"reason": "quincetree"`:                           "reason: must be one of: Late, Lost",
		`"urgent": "quincetree"`:                           "urgent: must be true or false",
		`"due": ["quincetree"]`:                            "due: must be text",
		`"dew": "quincetree"`:                              `"dew", but this skill takes order, sum`,
		`"größe": 1, "` + sizeKey + `": 2`:                 "given twice",
		`"receipt": "quincetree"`:                          "receipt: must be a file",
		`"receipt": {"name": "a"}`:                         "receipt: needs either",
		`"receipt": {"name": "a", "base64": "quincetree"}`: "receipt.base64",
		`"wait_seconds": "quincetree"`:                     "wait_seconds",
	} {
		a.call("file_claim", `{"order": "1", "sum": 1, `+more+`}`).is(toolError, why).lacks("quincetree")
	}
	s.api("GET", "/runs", "").is(200, `"items":[]`)
}

func TestNoAgentTakesOverAToolThatOnlyReads(t *testing.T) {
	s := newSite(t)
	s.imported(readingSkill("Look at the total", "total"))
	id := s.assistant("Bearer "+adminToken).call("total", `{"wait_seconds": 0}`).is(toolOK).id()
	if fallback := s.queued(id).Fallback; fallback != run.FallbackNone {
		t.Errorf("its fallback is %q", fallback)
	}
}

func TestASkillsToolFollowsRolesHostsAndDeprecation(t *testing.T) {
	s := newSite(t)
	id := s.imported(readingSkill("Look at the quincetree", "total"))
	isOffered := func(authorization string) bool { return s.assistant(authorization).tools["total"] != nil }
	isUnknown := func(authorization, name string) bool {
		_, err := s.assistant(authorization).session.CallTool(t.Context(), &sdk.CallToolParams{Name: name})
		return err != nil && strings.Contains(err.Error(), "unknown tool")
	}
	admin, builder, viewer := "Bearer "+adminToken, s.as("bob", auth.Builder).bearer("builder")[1], s.as("vi", auth.Viewer).bearer("viewer")[1]
	if !isOffered(builder) || isOffered(viewer) {
		t.Error("the tool is not offered to builders alone")
	}
	s.assistant(viewer).call("total", `{}`).is(toolError, "needs the role builder")
	s.api("GET", "/audit?outcome=refused", "").is(200, `"action":"Run skill"`).lacks("quincetree")

	check(s.Hosts.SetAccess(dbtest.Context(t), shop, host.Access{Restricted: true}))
	if isOffered(builder) || !isUnknown(builder, "total") || !isUnknown(admin, "rote.skill") {
		t.Error("a restricted host's tool, or the stand-in, shows")
	}

	a := s.assistant(admin)
	started := a.call("total", `{"idempotency_key": "k", "wait_seconds": 0}`).is(toolOK).id()
	s.api("DELETE", "/skills/"+id, "").is(200)
	a.call("total", `{"wait_seconds": 0}`).is(toolError, "deprecated")
	a.call("total", `{"idempotency_key": "k", "wait_seconds": 0}`).is(toolOK, started)
	if isOffered(admin) {
		t.Error("a deprecated skill's tool is offered")
	}
	s.api("POST", "/skills/"+id+"/restore", "").is(200)
	if !isOffered(admin) {
		t.Error("a restored skill's tool is not offered")
	}
	s.api("DELETE", "/skills/"+id+"/tool", "").is(204)
	if isOffered(admin) || !isUnknown(admin, "total") {
		t.Error("a withdrawn tool is still there")
	}
}

func TestToolsAreListedInPages(t *testing.T) {
	s := newSite(t)
	var skills []string
	for n := range library.ToolsPerPage + 1 {
		skills = append(skills, readingSkill(fmt.Sprintf("Look at shelf%d", n), fmt.Sprintf("shelf%d", n)))
	}
	s.imported(skills...)
	a := s.assistant("Bearer " + adminToken)
	first := must(a.session.ListTools(t.Context(), nil))
	last := must(a.session.ListTools(t.Context(), &sdk.ListToolsParams{Cursor: first.NextCursor}))
	if len(a.tools) != len(skills)+len(skill.BuiltInTools) || len(last.Tools) != 1 || last.NextCursor != "" {
		t.Errorf("%d tools in all, and %d on the last page", len(a.tools), len(last.Tools))
	}
}

func TestAToolTravelsWithItsSkill(t *testing.T) {
	s := newSite(t)
	id := s.imported(readingSkill("Look at the total", "total"), readingSkill("Look at the tax", "tax"))
	s.api("PUT", "/skills/"+id+"/tool", `{"name": "total", "description": "With tax."}`).is(200)
	file := s.api("GET", "/skills/export", "").is(200).body
	s.api("DELETE", "/hosts/"+shop, "").is(200)
	s.imported(readingSkill("Count the taxis", "TAX"))

	s.api("POST", "/skills/import?preview=true", file).is(200, `"tools_added":1`, "The tool tax is left out")
	if s.assistant("Bearer " + adminToken).tools["total"] != nil {
		t.Error("a preview has offered a tool")
	}
	s.api("POST", "/skills/import", file).is(200, `"added":2`)
	if tools := s.assistant("Bearer " + adminToken).tools; tools["tax"] != nil || !strings.HasPrefix(tools["total"].Description, "With tax.") {
		t.Errorf("the tools are %q", slices.Sorted(maps.Keys(tools)))
	}
	s.api("POST", "/skills/import", libraryOf(readingSkill("Look at the total", "sum"))).is(200, "keeps its tool total")
	s.api("POST", "/skills/import", libraryOf(readingSkill("Look up", "twin"), readingSkill("Look down", "Twin"))).is(200, "The tool Twin is left out")
	s.api("POST", "/skills/import", libraryOf(readingSkill("Look away", "run_task"))).is(422, "skills[0].tool.name")
}

func TestListSkillsRanksBySomeOfTheWords(t *testing.T) {
	s := newSite(t)
	claim, refund := s.imported(claimSkill), s.record(`Refund order "1042"`, refundLog)
	total := s.imported(readingSkill("Look at the total", "total"))
	a := s.assistant("Bearer " + adminToken)
	a.call("list_skills", `{"query": "refunds"}`).is(toolOK, refund).lacks(claim, total)
	a.call("list_skills", `{"query": "efun"}`).is(toolOK, refund).lacks(claim)
	a.call("list_skills", `{"query": "totals"}`).is(toolOK, `"writes":false`, `"tool":"total"`)
	const query = `{"query": "refund an order for a customer", "limit": 1`
	next := a.call("list_skills", query+`}`).is(toolOK, refund).lacks(claim).find(`"next":"(\w+)"`)
	a.call("list_skills", query+`, "after": "`+next+`"}`).is(toolOK, claim, `"next":""`, `"writes":true`,
		`{"name":"reason","label":"Reason","type":"choice","required":false,"default":"Late","options":["Late","Lost"]}`)
	a.call("list_skills", query+`, "state": "trusted"}`).is(toolOK, `"items":[]`)
	a.call("list_skills", query+`, "after": "-1"}`).is(toolError, "after")
}

func TestRunTaskTakesNamedValuesAndReportsSuggestions(t *testing.T) {
	s := newSite(t)
	refund, a := s.record(`Refund order "1042"`, refundLog), s.assistant("Bearer "+adminToken)
	const arguments = `{"task": "Pay back order 7", "host": "` + shop + `", "inputs": {"order": 7}, "idempotency_key": "k", "wait_seconds": 0}`
	id := a.call("run_task", arguments).is(toolOK).id()
	if inputs := s.queued(id).Inputs; !slices.Equal(inputs, []run.Input{{Name: "order", Value: "7"}}) {
		t.Errorf("the call has the inputs %v", inputs)
	}
	r := must(s.DB.Runs.Get(dbtest.Context(t), id))
	r.Failure = &run.Failure{Reason: run.NoSkill, Suggestions: []run.Suggestion{{ID: refund, Task: "Refund order ‹Order›"}}}
	s.endRun(r, run.Failed)
	a.call("run_task", arguments).is(toolError, "nothing was changed", "its id as skill_id", `"suggestions":[{"id":"`+refund)
}

func TestTheCurlOnASkillsPageIsACallThatRoteTakes(t *testing.T) {
	s := newSite(t)
	id := s.imported(claimSkill)
	command := html.UnescapeString(s.as("vi", auth.Viewer).get("/skills/" + id).is(200).find(`(?s)<code>(curl .*?)</code>`))
	body := string(must(exec.CommandContext(t.Context(), "sh", "-c", `curl() { printf %s "$5"; }; `+command).Output()))
	const want = `{"inputs": {"order": "T-7", "sum": 12.5, "reason": "Late", "urgent": false, "due": "2027-03-31", "receipt": "example.pdf", ` +
		`"rehearse": "it's $(true) \"so\"", "größe": "1,200"}, "files": {"example.pdf": "CONTENT IN BASE64"}}`
	if body != want {
		t.Errorf("the shell gives curl %s", body)
	}
	s.api("POST", "/skills/"+id+"/runs", strings.Replace(body, "CONTENT IN BASE64", "cGFpZA==", 1)).is(202)
}
