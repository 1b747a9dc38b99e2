package assistants

import (
	"context"

	"rote/db"
	"rote/internal/model/assistant"
	"rote/internal/model/paging"
	"rote/internal/platform/fault"
)

// Change is a change to an assistant's settings. A nil field stays as it is.
type Change struct {
	Name         *string `json:"name,omitempty"`
	MaskContacts *bool   `json:"mask_contacts,omitempty"`
}

var errNameTaken = fault.Invalid("name", "is already another assistant's")

// Create makes an assistant.
func (a *Assistants) Create(ctx context.Context, name string) (assistant.Assistant, error) {
	name = tidyName(name)
	if err := checkName("name", name); err != nil {
		return assistant.Assistant{}, err
	}
	added, err := a.options.DB.Assistants.Add(ctx, name)
	if err != nil {
		return assistant.Assistant{}, err
	}
	if !added {
		return assistant.Assistant{}, errNameTaken
	}
	return a.Named(ctx, name)
}

// Summary returns one assistant with counts of what it holds.
func (a *Assistants) Summary(ctx context.Context, id string) (assistant.Summary, error) {
	return a.options.DB.Assistants.Summary(ctx, id)
}

// Summaries lists a page of the assistants whose names hold a text.
func (a *Assistants) Summaries(ctx context.Context, search, after string, limit int) (paging.Page[assistant.Summary], error) {
	return a.options.DB.Assistants.Summaries(ctx, tidyName(search), after, limit)
}

// Update changes an assistant's settings. Switching masking on also masks the conversations and logs that it already has.
func (a *Assistants) Update(ctx context.Context, id string, change Change) error {
	return a.holding(ctx, id, func(q *db.Queries, assistant assistant.Assistant) error {
		wasMasking := assistant.MaskContacts
		if change.Name != nil {
			assistant.Name = tidyName(*change.Name)
		}
		if change.MaskContacts != nil {
			assistant.MaskContacts = *change.MaskContacts
		}
		if err := checkName("name", assistant.Name); err != nil {
			return err
		}
		switch free, err := q.Assistants.Update(ctx, assistant); {
		case err != nil:
			return err
		case !free:
			return errNameTaken
		case assistant.MaskContacts && !wasMasking:
			return maskStoredContacts(ctx, q, id)
		}
		return nil
	})
}

// Delete erases an assistant and all that it holds.
func (a *Assistants) Delete(ctx context.Context, id string) error {
	return a.options.DB.Tx(ctx, func(q *db.Queries) error { return q.Assistants.Delete(ctx, id) })
}

// holding runs work in a transaction in which nothing else changes the assistant or what it holds.
func (a *Assistants) holding(ctx context.Context, id string, work func(*db.Queries, assistant.Assistant) error) error {
	return a.options.DB.Tx(ctx, func(q *db.Queries) error {
		assistant, err := q.Assistants.Lock(ctx, id)
		if err != nil {
			return err
		}
		return work(q, assistant)
	})
}
