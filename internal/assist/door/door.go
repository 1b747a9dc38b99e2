// Package door is the one way from the copilot and the search to a model. It alone holds their client, and it applies the
// rules as they stand at the time of sending, whenever the text was written or stored.
package door

import (
	"context"

	"rote/db"
	"rote/internal/platform/clip"
	"rote/internal/platform/llm"
)

// Door sends texts to the model's endpoint.
type Door struct {
	store *db.DB
	model *llm.Client
}

// New returns the door to a model, which need not be configured.
func New(store *db.DB, model *llm.Client) *Door { return &Door{store: store, model: model} }

// HasModel reports whether a model is set.
func (d *Door) HasModel() bool { return d.model.Configured() }

// ModelName is the name of the model that answers chats.
func (d *Door) ModelName() string { return d.model.Model() }

// Moderate asks the endpoint whether a text breaks its policy.
func (d *Door) Moderate(ctx context.Context, topic Topic, text string) (flagged bool, err error) {
	rules, err := d.Rules(ctx, topic)
	if err != nil {
		return false, err
	}
	return d.model.Moderate(ctx, rules.Mask(text))
}

// Text is a passage or a query to embed.
type Text struct {
	// AssistantID is whose it is. Any other value stands for no assistant.
	AssistantID string
	Content     string
	// MaxBytes, if set, bounds what is sent. The text is cut after it has been masked.
	MaxBytes int
}

// Embed returns a vector for each text.
func (d *Door) Embed(ctx context.Context, model string, texts []Text) ([][]float32, error) {
	rulesOf, masked := map[string]Rules{}, make([]string, len(texts))
	for i, text := range texts {
		rules, known := rulesOf[text.AssistantID]
		if !known {
			contacts, err := d.store.Chats.MasksContacts(ctx, "", []string{text.AssistantID})
			if err != nil {
				return nil, err
			}
			rules = newRules(contacts, nil)
			rulesOf[text.AssistantID] = rules
		}
		masked[i] = rules.Mask(text.Content)
		if text.MaxBytes > 0 {
			masked[i] = clip.Unmarked(masked[i], text.MaxBytes)
		}
	}
	return d.model.Embed(ctx, model, masked)
}
