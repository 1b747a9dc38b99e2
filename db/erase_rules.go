package db

import (
	"rote/internal/model/batch"
	"rote/internal/model/chat"
	"rote/internal/model/correction"
	"rote/internal/model/host"
	"rote/internal/model/run"
	"rote/internal/model/skill"
	"rote/internal/model/webhook"
)

const (
	runLink          = `'/runs/' || run_id`
	runHost          = `(SELECT host FROM runs WHERE runs.id = run_id)`
	skillLink        = `'/skills/' || skill_id`
	skillHost        = `(SELECT host FROM skills WHERE skills.id = skill_id)`
	skillTask        = `(SELECT task FROM skills WHERE skills.id = skill_id)`
	revisionKey      = `skill_id || ' ' || rev`
	currentRevision  = `rev = (SELECT rev FROM skills WHERE skills.id = skill_id)`
	namedOnHost      = `host || ' ' || name`
	buildersDocument = `shelf_id <> '` + ManualShelf + `'`
)

// Places lists all that erasure searches. A holder's first place is its own table, from which it is deleted.
// Every column that can hold text is here or in Unsearched, and a test holds that.
var Places = []Place{
	{Holder: HolderRun, Table: "runs", key: "id", host: "host", link: `'/runs/' || id`, Columns: []Column{
		typed[subject]("subject").sealed(`'run subject ' || id`),
		typed[storedResult]("result").sealed(`'run result ' || id`),
		typed[Claim]("request").sealed(`'run request ' || id`).secret(),
	}},
	{Holder: HolderRun, Table: "run_events", key: "run_id", host: runHost, link: runLink, Columns: []Column{
		typed[storedEvent]("payload").sealed(`'run event ' || run_id`),
	}},
	{Holder: HolderRun, Table: "run_writes", key: "run_id", host: runHost, link: runLink, Columns: []Column{
		typed[storedAddress]("address").sealed(`'run write ' || run_id`),
	}},
	{Holder: HolderRun, Table: "run_files", key: "run_id", host: runHost, link: runLink, where: `kind = 'download'`, Columns: []Column{
		said("name").sealed(`'file name ' || id`), said("content").read(ReadFile).sealed(`'file ' || id`),
	}},
	{Holder: HolderRun, Table: "checkpoints", key: "run_id", host: runHost, link: runLink, Columns: []Column{
		typed[run.Checkpoints]("content").sealed(`'checkpoints ' || run_id`).secret(),
	}},
	{Holder: HolderRun, Table: "scenes", key: "run_id", host: runHost, link: runLink, Columns: []Column{
		typed[run.Scene]("scene").sealed(`'scene ' || run_id`), typed[run.Move]("move").sealed(`'move ' || run_id`).secret(),
	}},

	{Holder: HolderBatch, Table: "batches", key: "id", host: "host", link: `'/batches/' || id`, Columns: []Column{
		typed[batch.Content]("content").sealed(`'batch ' || id`),
	}},
	// While a batch has its skill's task, that goes only with the skill.
	{
		Holder: HolderBatch, Table: "batches", key: "id", host: "host", link: `'/batches/' || id`,
		where: `task <> ` + skillTask, Columns: []Column{said("task")},
	},
	{Holder: HolderBatchRow, Table: "batch_rows", key: `batch_id || ' ' || number`, link: `'/batches/' || batch_id`, Columns: []Column{
		typed[batch.RowContent]("content").sealed(`'batch row ' || batch_id || ' ' || number`),
	}},

	{Holder: HolderSkill, Table: "skills", key: "id", host: "host", link: `'/skills/' || id`, Columns: []Column{said("task"), said("title")}},
	{Holder: HolderRevision, Table: "revisions", key: revisionKey, host: skillHost, link: skillLink, where: currentRevision, Columns: []Column{
		typed[skill.Script]("script").read(ReadCurrentScript),
	}},
	{Holder: HolderRevision, Table: "revisions", key: revisionKey, host: skillHost, link: skillLink, where: "NOT " + currentRevision, Columns: []Column{
		typed[skill.Script]("script"),
	}},
	// The wording that is a skill's task goes only with the skill.
	{
		Holder: HolderWording, Table: "wordings", key: `host || ' ' || encode(key, 'hex')`, host: "host", link: skillLink,
		where: `wording <> ` + skillTask, Columns: []Column{said("wording")},
	},
	{Holder: HolderSkillHistory, Table: "skills", key: "id", host: "host", link: `'/skills/' || id`, Columns: []Column{sentence("why"), sentence("obstacle")}},
	{Holder: HolderSkillHistory, Table: "skill_events", key: "skill_id", host: skillHost, link: skillLink, Columns: []Column{sentence("why")}},
	{Holder: HolderSkillHistory, Table: "revisions", key: "skill_id", host: skillHost, link: skillLink, Columns: []Column{
		sentence("obstacle"), said("wordings").list(),
	}},
	{Holder: HolderRasaAction, Table: "rasa_actions", key: "skill_id", link: skillLink + ` || '/rasa-action'`, Columns: []Column{
		named("name"), said("inputs").read(ReadJSON), said("outputs").read(ReadJSON),
	}},
	{Holder: HolderTool, Table: "mcp_tools", key: "name", host: skillHost, link: skillLink, Columns: []Column{named("name"), said("description")}},

	{Holder: HolderConversation, Table: "conversations", key: "id", link: `'/conversations/' || id`, Columns: []Column{
		named("sender_id"), said("sender_key").read(ReadSenderKey), said("snapshot").read(ReadTracker),
	}},
	{Holder: HolderConversation, Table: "conversation_events", key: "conversation_id", link: `'/conversations/' || conversation_id`, Columns: []Column{
		said("data").read(ReadTracker),
	}},

	// A chat has no link, since only its owner can open it.
	{Holder: HolderChat, Table: "chats", key: "id", Columns: []Column{typed[sealedChatHead]("head").sealed(`'chat ' || id`)}},
	{Holder: HolderChat, Table: "chat_messages", key: "chat_id", where: `role <> 'copilot'`, Columns: []Column{
		typed[chat.Body]("body").sealed(`'chat message ' || id`), typed[[]chat.Attachment]("attachments").sealed(`'chat attachments ' || id`),
	}},
	{Holder: HolderChat, Table: "chat_messages", key: "chat_id", where: `role = 'copilot'`, Columns: []Column{
		typed[chat.Body]("body").read(ReadAnswer).sealed(`'chat message ' || id`), typed[chat.Evidence]("evidence").sealed(`'chat evidence ' || id`),
	}},
	{Holder: HolderChat, Table: "chat_proposals", key: `(SELECT chat_id FROM chat_messages m WHERE m.id = message_id)`, Columns: []Column{
		typed[chat.Proposal]("body").sealed(`'chat proposal ' || id`),
	}},

	{Holder: HolderDocument, Table: "documents", key: "id", link: `'/documents/' || id`, where: buildersDocument, Columns: []Column{
		said("title"), said("path"), said("summary"), said("url"), said("source"),
	}},
	{
		Holder: HolderDocument, Table: "document_sections", key: "document_id", link: `'/documents/' || document_id`,
		where:   `document_id IN (SELECT id FROM documents WHERE ` + buildersDocument + `)`,
		Columns: []Column{said("content"), said("headings").list(), said("anchor")},
	},
	{Holder: HolderAssistant, Table: "assistants", key: "id", link: `'/assistants/' || id`, Columns: []Column{{Name: "name", Reading: ReadName, unique: true}}},
	// The path is masked last, since it is part of the key.
	{Holder: HolderAssistantFile, Table: "assistant_files", key: `assistant_id || ' ' || path`, link: `'/assistants/' || assistant_id`, Columns: []Column{
		said("content"), said("previous"), {Name: "path", unique: true},
	}},
	{Holder: HolderAssistantLog, Table: "assistant_logs", key: "id", link: `'/assistants/' || assistant_id || '/logs/' || id`, Columns: []Column{
		named("name"), said("content"), said("problem"),
	}},

	{Holder: HolderPack, Table: "packs", key: "id", link: `'/packs/' || id`, Columns: []Column{
		{Name: "name", Reading: ReadName, unique: true}, named("description"), named("tags").list(), named("category"),
	}},
	{Holder: HolderCorrection, Table: "corrections", key: "id", link: `'/corrections/' || id`, Columns: []Column{typed[correction.Fix]("fix")}},
	{Holder: HolderCorrectionSource, Table: "correction_sources", key: "id::text", link: `'/corrections/' || correction_id`, Columns: []Column{
		named("session_id"), named("workflow_id"), named("node_id"),
	}},
	{Holder: HolderFeedback, Table: "feedback", key: "id", link: runLink, Columns: []Column{
		named("workflow_id"), named("execution_id"), sentence("notice"), sentence("capture_error"), typed[correction.Fix]("uncaptured"),
	}},

	{Holder: HolderSignIn, Table: "sign_ins", key: namedOnHost, host: "host", link: `'/hosts'`, Columns: []Column{
		said("name"), typed[host.Renewal]("renewal").sealed(`'sign-in renewal ' || ` + namedOnHost), sentence("problem"),
		said("state").read(ReadBrowserState).sealed(`'sign-in state ' || ` + namedOnHost).secret(),
	}},
	{Holder: HolderSecret, Table: "host_secrets", key: namedOnHost, host: "host", link: `'/hosts'`, Columns: []Column{said("name"), said("binding")}},
	{Holder: HolderWebhook, Table: "webhooks", key: "id", link: `'/settings/webhooks/' || id`, Columns: []Column{{Name: "name", unique: true}}},
	{Holder: HolderGuardrail, Table: "guardrail_patterns", key: "id", link: `'/settings/guardrails'`, Columns: []Column{said("pattern")}},
	{Holder: HolderAuditEntry, Table: "audit_objects", key: "entry_id", link: `'/settings/audit'`, Columns: []Column{
		named("object"), sentence("detail"), {Name: "page", Reading: ReadPage, cleared: true},
	}},
	{Holder: HolderPracticeSite, Table: "practice_site", key: "one::text", Columns: []Column{
		said("state").read(ReadPracticeSite).sealed(`'` + practicePlace + `'`),
	}},

	{Holder: HolderAccount, Table: "people", link: `'/settings/people'`, Columns: []Column{said("name")}},
	{Holder: HolderAccount, Table: "api_tokens", Columns: []Column{said("name")}},
	{Holder: HolderAccount, Table: "sessions", Columns: []Column{said("address")}},
	{Holder: HolderAccount, Table: "audit_entries", link: `'/settings/audit'`, Columns: []Column{said("actor"), said("address")}},
	madeBy("runs"), madeBy("revisions"), madeBy("skill_events"), madeBy("batches"), madeBy("correction_sources"), madeBy("feedback"),
	madeBy("guardrail_patterns"), madeBy("allowed_hosts"),
	{Holder: HolderHost, Table: "hosts", link: `'/hosts'`, Columns: []Column{said("name"), said("identity_providers").list()}},
	{Holder: HolderHost, Table: "allowed_hosts", link: `'/settings'`, Columns: []Column{said("entry")}},
	{Holder: HolderAddress, Table: "assistants", key: "id", link: `'/assistants/' || id`, Columns: []Column{said("server_url").secret()}},
	{Holder: HolderAddress, Table: "webhooks", key: "id", link: `'/settings/webhooks/' || id`, Columns: []Column{
		typed[webhook.Endpoint]("endpoint").sealed(`'webhook ' || id`).secret(),
	}},
}

func madeBy(table string) Place {
	return Place{Holder: HolderAccount, Table: table, Columns: []Column{said("made_by")}}
}

// Unsearched lists the other columns that can hold text, under the reason why erasure leaves them out.
// A foreign key needs no entry, since it only repeats the column that it points at.
var Unsearched = map[string]string{
	"it is an id that Rote made": `allowed_hosts.id api_tokens.id assistant_logs.id assistants.id audit_entries.id audit_entries.request_id
		batches.holder batches.id chat_messages.id chat_proposals.id chats.id chats.owner chats.recency checkpoints.call_id conversations.id correction_uses.run_id
		correction_uses.skill_id corrections.id document_shelves.id document_shelves.vectors_version document_shelves.version documents.id
		erased_skills.skill_id feedback.id guardrail_patterns.id guardrail_violators.id packs.id people.id revisions.run_id run_files.id
		runs.call_id runs.holder runs.id runs.next_run runs.skill_id sessions.id skills.id webhook_deliveries.id webhook_deliveries.subject_id webhooks.id`,
	"it has only Rote's own words": `api_tokens.role assistant_files.change assistants.server_auth audit_entries.action audit_entries.outcome
		batch_rows.state batches.status chat_messages.role chat_messages.status chat_proposals.state correction_sources.origin corrections.type corrections.withdrawn
		document_vectors.model feedback.verdict host_secrets.source people.role revisions.origin row_marks.state run_events.kind run_files.kind
		run_tallies.status run_totals.status run_totals.via runs.skill_state runs.status runs.via sessions.browser skill_events.kind
		skill_tallies.state skills.sensitive skills.state webhook_deliveries.attempts webhook_deliveries.kind webhook_deliveries.state
		run_writes.method run_writes.outcome webhooks.events`,
	"it is made from a searched column, and goes or changes with it": `batches.terms conversation_events.kind conversation_events.name
		conversation_events.text conversation_events.words conversations.actions conversations.flows conversations.intents conversations.opening
		corrections.words document_sections.terms document_vectors.vector documents.terms runs.terms skills.label_terms
		wordings.terms wordings.words`,
	"it is a hash": `api_tokens.hash assistant_files.upload_hash audit_entries.repeat_key batch_rows.fingerprint corrections.identity
		documents.digest erased_keys.idempotency_key erased_skills.wording_key password_attempts.key password_links.hash people.password_hash row_marks.fingerprint
		runs.idempotency_key runs.request_hash sealing_key.proof sessions.hash setup_tokens.hash sign_ins.rejected skills.essence skills.shape
		run_writes.identity wordings.key`,
	"it is a credential, which a search could be used to guess": `assistants.server_secret conversations.secrets host_secrets.value`,
	"it repeats the name of a host":                             `wordings.host`,
	"it is a picture":                                           `scenes.picture`,
}
