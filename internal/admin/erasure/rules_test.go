package erasure

import (
	"cmp"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"rote/db"
)

// textColumns lists every column that can hold text, but for foreign keys and the tables of libraries.
func (in install) textColumns() []string {
	return in.sql(`SELECT c.relname || '.' || attname FROM pg_class c JOIN pg_attribute ON attrelid = c.oid JOIN pg_type t ON t.oid = atttypid
		WHERE c.relnamespace = current_schema()::text::regnamespace AND c.relkind = 'r' AND c.relname !~ '^(river|goose)_' AND attnum > 0
		AND (SELECT typcategory FROM pg_type WHERE oid = coalesce(nullif(t.typelem, 0), t.oid)) NOT IN ('B', 'D', 'N', 'T')
		AND NOT EXISTS (SELECT FROM pg_constraint WHERE conrelid = c.oid AND contype = 'f' AND attnum = ANY(conkey)) ORDER BY 1`)
}

func TestEveryColumnOfTextHasOneRule(t *testing.T) {
	rules := map[string]string{}
	for _, place := range db.Places {
		if rankOf(place.Holder) < 0 {
			t.Errorf("Kinds does not say what erasing does to a %s", place.Holder)
		}
		for _, column := range place.Columns {
			rules[place.Table+"."+column.Name] = "searched"
		}
	}
	for reason, names := range db.Unsearched {
		for name := range strings.FieldsSeq(names) {
			if rules[name] != "" {
				t.Errorf("%s has two rules", name)
			}
			rules[name] = reason
		}
	}
	for _, name := range start(t).textColumns() {
		if rules[name] == "" {
			t.Errorf("erasure has no rule for %s: add it to db.Places or db.Unsearched", name)
		}
		delete(rules, name)
	}
	for name := range rules {
		t.Errorf("there is a rule for %s, which is no column of text", name)
	}
}

// addTextFields notes each field of text within a type, by the names of its struct and its own.
func addTextFields(found map[[2]string]bool, seen map[string]bool, of reflect.Type, field [2]string) {
	switch of.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map:
		addTextFields(found, seen, of.Elem(), field)
	case reflect.String, reflect.Uint8, reflect.Interface:
		found[field] = true
	case reflect.Struct:
		if seen[of.String()] {
			return
		}
		seen[of.String()] = true
		for member := range of.Fields() {
			addTextFields(found, seen, member.Type, [2]string{of.String(), member.Name})
		}
	}
}

func TestEveryFieldOfTextIsClassed(t *testing.T) {
	seen := map[string]bool{"time.Time": true, "db.storedEvent": true, "db.storedResult": true} // the last two list what was said in them
	stored := map[[2]string]bool{}
	for _, place := range db.Places {
		for _, column := range place.Columns {
			if column.Type != nil {
				addTextFields(stored, seen, column.Type, [2]string{})
			}
		}
	}
	for field := range stored {
		if fieldReaders[field] == nil {
			t.Errorf("fields does not say whether %s.%s was said, or is Rote's own", field[0], field[1])
		}
	}
	for field := range fieldReaders {
		if !stored[field] {
			t.Errorf("fields classes %v, which is no stored text", field)
		}
	}
}

// oneOfEach gives each searched table a row. Its sealed columns are filled afterwards.
const oneOfEach = `
	INSERT INTO hosts (name) VALUES ('h');
	INSERT INTO skills VALUES ('s', 'h', 'Refund', 'trusted', '', 1, 0, 0, 0, 0, 0, 0, false, '', '', 0, '', '', 0, 0, 0, 0);
	INSERT INTO wordings VALUES ('k', 'h', 's', 'Pay back', 1);
	INSERT INTO revisions VALUES ('s', 1, '{}', 'demonstration', 'r', 'ada');
	INSERT INTO skill_events (skill_id, kind, rev, made_by, why) VALUES ('s', 'learn', 1, 'ada', '');
	INSERT INTO rasa_actions VALUES ('s', 'a', '{}', '{}', false);
	INSERT INTO mcp_tools VALUES ('t', '', 's');
	INSERT INTO runs (id, host, status, via, subject, terms, made_by) VALUES ('r', 'h', 'succeeded', 'replay', '', '{}', 'ada');
	INSERT INTO run_events VALUES ('r', 1, 'user', '');
	INSERT INTO run_writes VALUES ('r', 1, 1, 0, 'POST', '', '', now(), 0, false, 'unknown');
	INSERT INTO run_files VALUES ('f', 'r', 'download', 1, '', '');
	INSERT INTO scenes (run_id, turn, open, scene) VALUES ('r', 1, true, '');
	INSERT INTO batches (id, host, skill_id, task, status, content, terms, made_by) VALUES ('b', 'h', 's', 'Refund', 'draft', '', '{}', 'ada');
	INSERT INTO batch_rows (batch_id, number, state) VALUES ('b', 2, 'pending');
	INSERT INTO host_secrets VALUES ('h', 'key', 'value', '');
	INSERT INTO sign_ins VALUES ('h', 'desk', 1, '', '');
	INSERT INTO people VALUES ('p', 'ada', 'admin', '');
	INSERT INTO sessions VALUES ('a', 'p', 'infinity');
	INSERT INTO api_tokens VALUES ('t', 'script', '', 'p');
	INSERT INTO audit_entries VALUES ('e', 'ada', 'Add pack', 'done', '', '');
	INSERT INTO audit_objects VALUES ('e', NULL, NULL, '', '', '');
	INSERT INTO allowed_hosts VALUES ('a', 'h', 'ada');
	INSERT INTO packs VALUES ('p', 'Fixes', '', '{}', '', true, false);
	INSERT INTO corrections VALUES ('c', 'p', 'h', 'other', '{}', '', '', true);
	INSERT INTO correction_sources (correction_id, origin, session_id, workflow_id, node_id, made_by) VALUES ('c', 'api', '', '', '', 'ada');
	INSERT INTO feedback (id, workflow_id, execution_id, verdict, made_by) VALUES ('f', '', '', 'correct', 'ada');
	INSERT INTO assistants (id, name) VALUES ('a', 'Bot');
	INSERT INTO assistant_files VALUES ('a', 'domain.yml', '');
	INSERT INTO assistant_logs VALUES ('l', 'a', 'a.log', '', '', 0);
	INSERT INTO conversations VALUES ('v', 'a', '', 'one', '', 1, 1, 0, '{}', '{}', '{}', '', 0, now());
	INSERT INTO conversation_events VALUES ('v', 1, 1, 'user', 0, '', '', false, '', '{}');
	INSERT INTO document_shelves VALUES ('a', 'a', '1');
	INSERT INTO documents VALUES ('d', 'a', 'a.md', '', '', '', '', false, 0, '', '');
	INSERT INTO document_sections (document_id, position, level, headings, anchor, content, terms) VALUES ('d', 0, 1, '{}', '', '', '');
	INSERT INTO chats (id, owner, person_id, head, recency) VALUES ('c', 'p', 'p', '', '1');
	INSERT INTO chat_messages (id, chat_id, role, status, flagged, process, body) VALUES ('q', 'c', 'user', 'done', false, 0, ''), ('m', 'c', 'copilot', 'done', false, 0, '');
	INSERT INTO chat_proposals VALUES ('p', 'm', 'open', '');
	INSERT INTO checkpoints VALUES ('r', 'r', '');
	INSERT INTO guardrail_patterns VALUES ('g', 'zebra', false, 'ada');
	INSERT INTO webhooks VALUES ('w', 'Pager', '{}', true, '');
	INSERT INTO practice_site DEFAULT VALUES`

const emptied = `DELETE FROM hosts; DELETE FROM people; DELETE FROM audit_entries; DELETE FROM allowed_hosts; DELETE FROM packs; DELETE FROM feedback;
	DELETE FROM assistants; DELETE FROM guardrail_patterns; DELETE FROM webhooks; DELETE FROM practice_site`

// sealedAs has SQL for the name under which each sealed column is stored.
var sealedAs = map[string]string{
	"runs.subject": "'run subject r'", "runs.request": "'run request r'", "runs.result": "'run result r'", "run_events.payload": "'run event r'",
	"run_files.name": "'file name f'", "run_files.content": "'file f'", "scenes.scene": "'scene r'", "scenes.move": "'move r'",
	"batches.content": "'batch b'", "batch_rows.content": "'batch row b 2'", "chats.head": "'chat c'", "chat_proposals.body": "'chat proposal p'",
	"chat_messages.body": "'chat message ' || id", "chat_messages.attachments": "'chat attachments ' || id", "chat_messages.evidence": "'chat evidence ' || id",
	"sign_ins.state": "'sign-in state h ' || name", "sign_ins.renewal": "'sign-in renewal h ' || name", "webhooks.endpoint": "'webhook w'",
	"practice_site.state": "'practice site'", "run_writes.address": "'run write r'", "checkpoints.content": "'checkpoints r'",
}

// samples has what a column holds, with %s for a name. Any other column holds the name alone.
var samples = map[string]string{
	"runs.subject": `{"task": "Call %s"}`, "runs.request": `{"task": "Call %s"}`, "runs.result": `{"outputs": {"who": "%s"}}`,
	"run_events.payload":  `{"event": "action", "text": "Saw %[1]s", "quotes": ["%[1]s"]}`,
	"checkpoints.content": `{"confirmed": {"done": [{"row": {"own": [{"Value": "%s"}]}}]}}`,
	"run_writes.address":  `{"url": "https://a.test/people/%s"}`,
	"scenes.scene":        `{"elements": [{"name": "%s"}]}`, "scenes.move": `{"value": "%s"}`,
	"batches.content": `{"name": "%s.csv"}`, "batch_rows.content": `{"cells": ["%s"]}`, "revisions.script": `{"steps": [{"action": "fill", "value": "%s"}]}`,
	"rasa_actions.inputs": `{"a": "%s"}`, "rasa_actions.outputs": `{"a": "%s"}`, "conversations.snapshot": `{"slots": {"name": "%s"}}`,
	"conversation_events.data": `{"event": "user", "text": "%s"}`, "chats.head": `{"title": "%s"}`, "chat_messages.body": `{"text": "%s"}`,
	"chat_messages.attachments": `[{"type": "log", "content": "%s"}]`, "chat_messages.evidence": `{"tool_calls": [{"name": "read_file", "result": "%s"}]}`,
	"chat_proposals.body": `{"edits": [{"new_text": "%s"}]}`, "corrections.fix": `{"description": "%s"}`, "feedback.uncaptured": `{"description": "%s"}`,
	"sign_ins.state": `{"origins": [{"local": {"user": "%s"}}]}`, "sign_ins.renewal": `{"task": "Sign in as %s"}`,
	"webhooks.endpoint": `{"url": "https://a.test/%s"}`, "practice_site.state": `{"Customers": [{"Name": "%s"}]}`, "audit_objects.page": "/settings/people/%s",
}

// fill puts a name into a column of every row.
func (in install) fill(table string, column db.Column, name string) {
	at := table + "." + column.Name
	text := fmt.Sprintf(cmp.Or(samples[at], "%s"), name)
	set := fmt.Sprintf(`UPDATE %s SET %s = `, table, column.Name)
	switch {
	case sealedAs[at] != "":
		for _, place := range in.sql(`SELECT ` + sealedAs[at] + ` FROM ` + table) {
			in.sql(set+`$1 WHERE `+sealedAs[at]+` = $2`, in.sealer.Seal(place, []byte(text)), place)
		}
	case column.Reading == db.ReadSenderKey:
		in.sql(set+`$1`, in.store.Conversations.SenderKey(name))
	case column.Reading == db.ReadSentence:
		in.sql(set+`$1`, "It showed “"+name+"”.")
	case column.List:
		in.sql(set+`$1`, []string{"other", name})
	case at == "hosts.name":
		in.sql(`INSERT INTO hosts (name) VALUES ($1)`, name)
	default:
		in.sql(set+`$1`, text)
	}
}

// everything returns all that the tables hold, with the sealed columns in clear.
func (in install) everything(tables []string) string {
	var all []string
	check(in.store.Erasure.EachStored(in.ctx, func(s db.Stored) { all = append(all, string(must(json.Marshal(s.Value)))) }))
	union := make([]string, len(tables))
	for i, table := range tables {
		union[i] = `SELECT t::text FROM ` + table + ` t`
	}
	return strings.Join(slices.Concat(all, in.sql(strings.Join(union, " UNION ALL "))), "\n")
}

func TestANameInAnySearchedColumnGoesOrIsReportedAsStaying(t *testing.T) {
	in := start(t)
	var tables []string
	for _, column := range in.textColumns() {
		tables = append(tables, strings.Split(column, ".")[0])
	}
	tables = slices.Compact(tables)
	for _, place := range db.Places {
		for _, column := range place.Columns {
			must(in.conn.Exec(in.ctx, emptied+";"+oneOfEach))
			if place.Table == "sign_ins" && column.Name == "name" { // it is part of the seal
				in.fill(place.Table, column, "Edda_Qvíst")
			}
			for at := range sealedAs {
				table, name, _ := strings.Cut(at, ".")
				in.fill(table, db.Column{Name: name}, "nobody")
			}
			spelling := "Edda_Qvíst"
			if column.Reading == db.ReadSenderKey {
				spelling = "Edda Qvist"
			}
			in.fill(place.Table, column, spelling)

			erased := in.erase("Edda Qvist")
			survives := strings.Contains(in.everything(tables), "Edda")
			stays := Kinds[rankOf(place.Holder)].Effect == Stay
			if survives != stays || (len(erased.Staying) > 0) != stays || (len(erased.Matches) == 0) != stays {
				t.Errorf("%s.%s: survives is %t; erased %v, staying %v", place.Table, column.Name, survives, erased.Matches, erased.Staying)
			}
		}
	}
}
