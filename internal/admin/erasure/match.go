package erasure

import (
	"slices"

	"rote/db"
)

// Effect is what erasing does to a match.
type Effect string

// The effects.
const (
	Delete Effect = "delete"
	// Mask hides the value, or takes it out, and keeps the rest.
	Mask Effect = "mask"
	// Stay is for what erasure reports and never changes.
	Stay Effect = "stay"
)

// Match is one thing that holds a value.
type Match struct {
	// ID is the same in every search, for as long as erasing would do the same to the same thing.
	ID     string    `json:"id"`
	Kind   db.Holder `json:"kind"`
	Effect Effect    `json:"effect"`
	// Link is the path of its page, if it has one.
	Link string `json:"link,omitempty"`
	Host string `json:"host,omitempty"`
	// Context shows the first place at which it holds the value.
	Context Excerpt `json:"context"`
	// Note says what the context cannot, such as a row's number or a skill's task.
	Note string `json:"note,omitempty"`
	key  string
	// sources has the keys of what a chat drew on, if that alone makes it a match.
	sources []string
}

// Excerpt is a mention with the text around it. It is empty where that text may be a secret.
type Excerpt struct {
	Before string `json:"before"`
	Text   string `json:"text"`
	After  string `json:"after"`
}

// Kind says what erasing does to the holders of one kind.
type Kind struct {
	Holder db.Holder
	Effect Effect
	// Title and Fate are for people.
	Title, Fate string
}

const deleted, masked = "Will be deleted.", "The value will be masked."

// Kinds has the rule for each holder, in the order in which matches are listed.
// db.Places says which columns belong to each.
var Kinds = []Kind{
	{db.HolderSkill, Delete, "Skills", "Will be deleted with their history and batches. If the task is taught again, it keeps Ask first, and rows that wrote are still held."},
	{db.HolderRun, Delete, "Runs", "Will be cancelled if need be, and deleted with their files and feedback."},
	{db.HolderBatchRow, Delete, "Batch rows", "Will be emptied. One that wrote is still held if it comes again."},
	{db.HolderBatch, Mask, "Batches", masked},
	{db.HolderConversation, Delete, "Conversations", deleted},
	{db.HolderChat, Delete, "Chats", "Will be deleted, whoever owns them."},
	{db.HolderDocument, Delete, "Documents", deleted},
	{db.HolderAssistantLog, Mask, "Assistants' logs", masked},
	{db.HolderAssistantFile, Mask, "Assistants' files", masked},
	{db.HolderAssistant, Mask, "Assistants' names", masked},
	{db.HolderRevision, Mask, "Revisions of skills", "Words that were only seen on a page will be dropped. An earlier revision that needs the value loses its steps."},
	{db.HolderWording, Delete, "Other wordings of skills", deleted},
	{db.HolderSkillHistory, Mask, "Skills' histories", masked},
	{db.HolderRasaAction, Delete, "Rasa actions", "Will be set back to the skill's default name and slots."},
	{db.HolderTool, Delete, "MCP tools", "Will be withdrawn. Their skills stay."},
	{db.HolderPack, Mask, "Packs", masked},
	{db.HolderCorrection, Delete, "Corrections", deleted},
	{db.HolderCorrectionSource, Mask, "Sources of corrections", masked},
	{db.HolderFeedback, Delete, "Feedback", deleted},
	{db.HolderSignIn, Delete, "Saved sign-ins", deleted},
	{db.HolderSecret, Delete, "Named secrets", "Will be deleted, because of their names."},
	{db.HolderWebhook, Mask, "Webhooks' names", masked},
	{db.HolderGuardrail, Delete, "Guardrail phrases", deleted},
	{db.HolderAuditEntry, Mask, "Entries of the audit log", masked},
	{db.HolderPracticeSite, Delete, "The practice site", "Will be set back to its sample data."},
	{db.HolderAccount, Stay, "People and tokens", "These stay, and so does the record of what they did."},
	{db.HolderHost, Stay, "Host names", "These stay. Forget the host, or take it off the list that names it."},
	{db.HolderAddress, Stay, "Addresses of webhooks and Rasa servers", "These stay until you change them."},
}

func rankOf(holder db.Holder) int {
	return slices.IndexFunc(Kinds, func(k Kind) bool { return k.Holder == holder })
}

// keysOf lists the keys of the matches of some kinds.
func keysOf(matches []Match, holders ...db.Holder) (keys []string) {
	for _, m := range matches {
		if slices.Contains(holders, m.Kind) {
			keys = append(keys, m.key)
		}
	}
	return keys
}
