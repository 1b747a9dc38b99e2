package webhooks

import (
	"context"
	"crypto/rand"
	"encoding/base64"
	"net/url"
	"time"

	"rote/db"
	"rote/internal/model/webhook"
	"rote/internal/platform/fault"
)

const (
	// MaxWebhooks bounds the requests that one notice causes.
	MaxWebhooks = 20
	// oldSecretLife is how long a replaced secret goes on signing.
	oldSecretLife = 24 * time.Hour
)

// Webhook is a webhook as an admin may see it.
type Webhook struct {
	webhook.Webhook
	// Origin is the address without its path, query and password, any of which may be a token.
	Origin string `json:"origin"`
	// Secret is set only where it has just been made.
	Secret string `json:"secret,omitempty"`
}

func shown(stored webhook.Webhook) Webhook {
	w := Webhook{Webhook: stored}
	if address, err := url.Parse(stored.Endpoint.URL); err == nil {
		w.Origin = address.Scheme + "://" + address.Host
	}
	w.Endpoint = webhook.Endpoint{}
	return w
}

// List returns every webhook, by name.
func (w *Webhooks) List(ctx context.Context) ([]Webhook, error) {
	stored, err := w.store.Webhooks.All(ctx)
	all := make([]Webhook, len(stored))
	for i := range stored {
		all[i] = shown(stored[i])
	}
	return all, err
}

// Get returns one webhook.
func (w *Webhooks) Get(ctx context.Context, id string) (Webhook, error) {
	stored, err := w.store.Webhooks.Get(ctx, id)
	return shown(stored), err
}

// Create adds a webhook, and returns it with its signing secret. It is told of every kind of notice unless the input picks some.
func (w *Webhooks) Create(ctx context.Context, input Input) (Webhook, error) {
	made := webhook.Webhook{ID: db.NewID(), Events: webhook.NoticeKinds(), Enabled: true, Endpoint: webhook.Endpoint{Secret: newSecret()}}
	if err := input.applyTo(&made); err != nil {
		return Webhook{}, err
	}
	others, err := w.store.Webhooks.All(ctx)
	if err != nil {
		return Webhook{}, err
	}
	if len(others) >= MaxWebhooks {
		return Webhook{}, fault.Invalid("", "Rote keeps at most %d webhooks. Delete one first.", MaxWebhooks)
	}
	if err := w.store.Webhooks.Save(ctx, made); err != nil {
		return Webhook{}, err
	}
	created, err := w.Get(ctx, made.ID)
	created.Secret = made.Endpoint.Secret
	return created, err
}

// Update changes the fields that the input has.
func (w *Webhooks) Update(ctx context.Context, id string, input Input) (Webhook, error) {
	return w.change(ctx, id, input.applyTo)
}

// ReplaceSecret returns the webhook with a new signing secret. Deliveries carry the old one's signature too for a day.
func (w *Webhooks) ReplaceSecret(ctx context.Context, id string) (Webhook, error) {
	secret := newSecret()
	changed, err := w.change(ctx, id, func(stored *webhook.Webhook) error {
		e := &stored.Endpoint
		e.Secret, e.OldSecret, e.OldUntil = secret, e.Secret, time.Now().Add(oldSecretLife)
		return nil
	})
	changed.Secret = secret
	return changed, err
}

// Delete erases a webhook with its deliveries.
func (w *Webhooks) Delete(ctx context.Context, id string) error {
	return w.store.Webhooks.Delete(ctx, id)
}

func (w *Webhooks) change(ctx context.Context, id string, edit func(*webhook.Webhook) error) (Webhook, error) {
	var stored webhook.Webhook
	err := w.store.Tx(ctx, func(q *db.Queries) (err error) {
		if stored, err = q.Webhooks.Lock(ctx, id); err != nil {
			return err
		}
		if err = edit(&stored); err != nil {
			return err
		}
		return q.Webhooks.Save(ctx, stored)
	})
	return shown(stored), err
}

func newSecret() string {
	key := make([]byte, 32)
	_, _ = rand.Read(key) // never fails
	return "whsec_" + base64.StdEncoding.EncodeToString(key)
}
