package assistants

import (
	"context"
	"strings"

	"rote/db"
	"rote/internal/assist/rasaclient"
	"rote/internal/format/rasa"
	"rote/internal/format/tracker"
	"rote/internal/model/assistant"
	"rote/internal/platform/fault"
)

// SetServer says where an assistant's conversations are pulled from. No address clears it. With no credential
// the stored one stays, but only for the same address, so that nobody can have it sent elsewhere.
func (a *Assistants) SetServer(ctx context.Context, id string, server rasa.Server) error {
	return a.holding(ctx, id, func(q *db.Queries, _ assistant.Assistant) (err error) {
		if strings.TrimSpace(server.URL) == "" && server.Credential == "" {
			return q.Assistants.SaveServer(ctx, id, rasa.Server{})
		}
		if server, err = server.Tidied(); err != nil {
			return err
		}
		if server.Auth != assistant.AuthNone && server.Credential == "" {
			stored, err := q.Assistants.Server(ctx, id)
			if err != nil {
				return err
			}
			if stored.URL != server.URL || stored.Auth != server.Auth {
				return fault.Invalid("credential", "is missing; it must be given again whenever the address or the sign-in changes")
			}
			server.Credential = stored.Credential
		}
		return q.Assistants.SaveServer(ctx, id, server)
	})
}

// Pull imports one conversation from an assistant's Rasa server.
func (a *Assistants) Pull(ctx context.Context, assistant assistant.Assistant, senderID string) (Import, error) {
	senderID = strings.TrimSpace(senderID)
	server, err := a.options.DB.Assistants.Server(ctx, assistant.ID)
	switch {
	case err != nil:
		return Import{}, err
	case server.URL == "":
		return Import{}, fault.Invalid("assistant", "has no Rasa server; add one in its settings")
	case strings.Trim(senderID, ".") == "":
		return Import{}, fault.Invalid("sender_id", "is missing")
	case len(senderID) > tracker.MaxSenderLength:
		return Import{}, fault.Invalid("sender_id", "is longer than %d characters", tracker.MaxSenderLength)
	}
	log, err := rasaclient.Pull(ctx, a.options.HTTP, server, senderID)
	if err != nil {
		return Import{}, err
	}
	return a.AddTrackers(ctx, assistant.Name, Trackers{{Log: log}})
}
