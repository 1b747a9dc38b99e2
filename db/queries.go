package db

import (
	"rote/internal/platform/secret"
)

// Queries holds a store for each kind of record. All of them run on the pool, or all inside one transaction.
type Queries struct {
	*connection
	AllowedHosts   allowedHostStore
	Assistants     assistantStore
	AssistantFiles assistantFileStore
	AssistantLogs  assistantLogStore
	Audit          auditStore
	Batches        batchStore
	Calls          callStore
	Chats          chatStore
	Conversations  conversationStore
	Corrections    correctionStore
	Documents      documentStore
	Erasure        erasureStore
	Feedback       feedbackStore
	Guardrails     guardrailStore
	Hosts          hostStore
	Secrets        secretStore
	SignIns        signInStore
	Metrics        metricStore
	Packs          packStore
	People         personStore
	Sessions       sessionStore
	Tokens         tokenStore
	Runs           runStore
	Scenes         sceneStore
	Skills         skillStore
	Tools          toolStore
	Webhooks       webhookStore
	Deliveries     deliveryStore
}

type (
	allowedHostStore   struct{ *connection }
	assistantStore     struct{ *connection }
	assistantFileStore struct{ *connection }
	assistantLogStore  struct{ *connection }
	auditStore         struct{ *connection }
	batchStore         struct{ *connection }
	callStore          struct{ *connection }
	chatStore          struct{ *connection }
	conversationStore  struct{ *connection }
	correctionStore    struct{ *connection }
	documentStore      struct{ *connection }
	erasureStore       struct{ *connection }
	feedbackStore      struct{ *connection }
	guardrailStore     struct{ *connection }
	hostStore          struct{ *connection }
	secretStore        struct{ *connection }
	signInStore        struct{ *connection }
	metricStore        struct{ *connection }
	packStore          struct{ *connection }
	personStore        struct{ *connection }
	sessionStore       struct{ *connection }
	tokenStore         struct{ *connection }
	runStore           struct{ *connection }
	sceneStore         struct{ *connection }
	skillStore         struct{ *connection }
	toolStore          struct{ *connection }
	webhookStore       struct{ *connection }
	deliveryStore      struct{ *connection }
)

func newQueries(conn querier, sealer *secret.Sealer) *Queries {
	c := &connection{conn: scopedConn{conn}, sealer: sealer}
	c.all = &Queries{
		connection:     c,
		AllowedHosts:   allowedHostStore{c},
		Assistants:     assistantStore{c},
		AssistantFiles: assistantFileStore{c},
		AssistantLogs:  assistantLogStore{c},
		Audit:          auditStore{c},
		Batches:        batchStore{c},
		Calls:          callStore{c},
		Chats:          chatStore{c},
		Conversations:  conversationStore{c},
		Corrections:    correctionStore{c},
		Documents:      documentStore{c},
		Erasure:        erasureStore{c},
		Feedback:       feedbackStore{c},
		Guardrails:     guardrailStore{c},
		Hosts:          hostStore{c},
		Secrets:        secretStore{c},
		SignIns:        signInStore{c},
		Metrics:        metricStore{c},
		Packs:          packStore{c},
		People:         personStore{c},
		Sessions:       sessionStore{c},
		Tokens:         tokenStore{c},
		Runs:           runStore{c},
		Scenes:         sceneStore{c},
		Skills:         skillStore{c},
		Tools:          toolStore{c},
		Webhooks:       webhookStore{c},
		Deliveries:     deliveryStore{c},
	}
	return c.all
}
