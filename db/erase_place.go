package db

import "reflect"

// Holder is a kind of thing in which erasure may find a value.
type Holder string

// The holders. Their names are part of the API.
const (
	HolderRun              Holder = "run"
	HolderBatchRow         Holder = "batch_row"
	HolderBatch            Holder = "batch"
	HolderSkill            Holder = "skill"
	HolderRevision         Holder = "revision"
	HolderWording          Holder = "wording"
	HolderSkillHistory     Holder = "skill_history"
	HolderRasaAction       Holder = "rasa_action"
	HolderTool             Holder = "tool"
	HolderConversation     Holder = "conversation"
	HolderChat             Holder = "chat"
	HolderDocument         Holder = "document"
	HolderAssistant        Holder = "assistant"
	HolderAssistantFile    Holder = "assistant_file"
	HolderAssistantLog     Holder = "assistant_log"
	HolderPack             Holder = "pack"
	HolderCorrection       Holder = "correction"
	HolderCorrectionSource Holder = "correction_source"
	HolderFeedback         Holder = "feedback"
	HolderSignIn           Holder = "sign_in"
	HolderSecret           Holder = "secret"
	HolderWebhook          Holder = "webhook"
	HolderGuardrail        Holder = "guardrail"
	HolderAuditEntry       Holder = "audit_entry"
	HolderPracticeSite     Holder = "practice_site"
	HolderAccount          Holder = "account"
	HolderHost             Holder = "host"
	HolderAddress          Holder = "address"
)

// Reading says which parts of a stored value were said by people or sites.
type Reading int

// The readings.
const (
	// ReadSaid is a text that was said as a whole.
	ReadSaid Reading = iota
	// ReadName is a name or a description, which Rote makes up if nobody gives one.
	ReadName
	// ReadSentence is Rote's own, and may quote what was said.
	ReadSentence
	// ReadPage is the path of one of Rote's pages.
	ReadPage
	// ReadJSON is a document of somebody else's making, whose values were said.
	ReadJSON
	// ReadTracker is an event or a state in Rasa's format.
	ReadTracker
	// ReadFile is a file's bytes.
	ReadFile
	// ReadSenderKey is a keyed hash, as SenderKey makes it.
	ReadSenderKey
	// ReadBrowserState is cookies and storage.
	ReadBrowserState
	// ReadPracticeSite is that site's state.
	ReadPracticeSite
	// ReadTyped is JSON of Rote's making, which is decoded into the column's Type.
	ReadTyped
	// ReadAnswer is ReadTyped for the body of the copilot's message.
	ReadAnswer
	// ReadCurrentScript is ReadTyped for the steps that a skill has now.
	ReadCurrentScript
)

// Place is some columns of a table, which erasure searches on behalf of a holder.
type Place struct {
	Holder  Holder
	Table   string
	Columns []Column
	// key, host and link are SQL for a row's holder, its host and the path of its page. With no key, each text is its own holder.
	// A link never has a name in it, since that could be the value. where narrows the rows.
	key, host, link, where string
}

// Column is a column that erasure searches.
type Column struct {
	Name    string
	Reading Reading
	Type    reflect.Type
	// List is set for an array of texts.
	List bool
	// Secret is set if what surrounds a match may be a credential.
	Secret bool
	// sealedAs is SQL for the name under which a value is sealed.
	sealedAs string
	// unique is set if no two rows may have the same text, and cleared if a masked text would be of no use.
	unique, cleared bool
}

func said(name string) Column     { return Column{Name: name, Reading: ReadSaid} }
func named(name string) Column    { return Column{Name: name, Reading: ReadName} }
func sentence(name string) Column { return Column{Name: name, Reading: ReadSentence} }

func typed[T any](name string) Column {
	return Column{Name: name, Reading: ReadTyped, Type: reflect.TypeFor[T]()}
}

func (c Column) read(as Reading) Column {
	c.Reading = as
	return c
}

func (c Column) sealed(as string) Column {
	c.sealedAs = as
	return c
}

func (c Column) secret() Column {
	c.Secret = true
	return c
}

func (c Column) list() Column {
	c.List = true
	return c
}
