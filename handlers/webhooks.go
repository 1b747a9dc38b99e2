package handlers

import (
	"encoding/json"
	"net/http"

	"github.com/labstack/echo/v4"

	"rote/db"
	"rote/internal/automate/webhooks"
	"rote/internal/model/webhook"
	"rote/views/settingsview"
	"rote/views/ui"
)

// Webhooks serves the pages of Settings on which admins keep webhooks and see their deliveries.
type Webhooks struct {
	Webhooks *webhooks.Webhooks
}

// List renders every webhook, and the form that adds one.
func (h Webhooks) List(c echo.Context) error { return h.list(c, settingsview.WebhooksData{}) }

// Create answers with the page itself, because a redirect would have to keep the secret somewhere.
func (h Webhooks) Create(c echo.Context) error {
	created, err := h.Webhooks.Create(c.Request().Context(), postedWebhook(c))
	form, ok := refused(c, settingsview.FormNewWebhook, err)
	if err != nil && !ok {
		return err
	}
	return h.list(c, settingsview.WebhooksData{Created: created, Form: form})
}

// Show renders one webhook with its deliveries.
func (h Webhooks) Show(c echo.Context) error { return h.show(c, settingsview.WebhookData{}) }

// Update changes a webhook's name, address and events.
func (h Webhooks) Update(c echo.Context) error {
	_, err := h.Webhooks.Update(c.Request().Context(), c.Param("id"), postedWebhook(c))
	if form, ok := refused(c, settingsview.FormWebhook, err); ok {
		return h.show(c, settingsview.WebhookData{Form: form})
	}
	return done(c, err, settingsview.WebhookPath(c.Param("id")), "The webhook is saved.")
}

// Switch turns a webhook on or off.
func (h Webhooks) Switch(c echo.Context) error {
	on := posted(c, "enabled") == "true"
	_, err := h.Webhooks.Update(c.Request().Context(), c.Param("id"), webhooks.Input{Enabled: &on})
	return done(c, err, settingsview.WebhookPath(c.Param("id")), map[bool]string{true: "The webhook is on.", false: "The webhook is off."}[on])
}

// ReplaceSecret answers with the page itself, as Create does.
func (h Webhooks) ReplaceSecret(c echo.Context) error {
	changed, err := h.Webhooks.ReplaceSecret(c.Request().Context(), c.Param("id"))
	if err != nil {
		return err
	}
	return h.show(c, settingsview.WebhookData{NewSecret: changed.Secret})
}

// Delete erases a webhook.
func (h Webhooks) Delete(c echo.Context) error {
	return done(c, h.Webhooks.Delete(c.Request().Context(), c.Param("id")), settingsview.WebhooksPath, "The webhook is deleted.")
}

// Test sends a test, and goes to its page.
func (h Webhooks) Test(c echo.Context) error {
	delivery, err := h.Webhooks.Test(c.Request().Context(), c.Param("id"))
	return proceed(c, err, settingsview.DeliveryPath(delivery))
}

// Redeliver makes one more attempt at a delivery.
func (h Webhooks) Redeliver(c echo.Context) error {
	delivery, err := h.Webhooks.Redeliver(c.Request().Context(), c.Param("id"), c.Param("delivery"))
	return proceed(c, err, settingsview.DeliveryPath(delivery))
}

// RedeliverFailed queues a webhook's failed deliveries again.
func (h Webhooks) RedeliverFailed(c echo.Context) error {
	queued, err := h.Webhooks.RedeliverFailed(c.Request().Context(), c.Param("id"))
	return done(c, err, settingsview.WebhookPath(c.Param("id")), "Rote will send "+ui.Count(queued, "message")+" again.")
}

// Delivery renders one delivery with its attempts and its body.
func (h Webhooks) Delivery(c echo.Context) error {
	ctx := c.Request().Context()
	webhook, err := h.Webhooks.Get(ctx, c.Param("id"))
	if err != nil {
		return err
	}
	delivery, err := h.Webhooks.Delivery(ctx, webhook.ID, c.Param("delivery"))
	if err != nil {
		return err
	}
	message, err := h.Webhooks.Message(ctx, delivery)
	if err != nil {
		return err
	}
	body, err := json.MarshalIndent(message, "", "  ")
	if err != nil {
		return err
	}
	return render(c, http.StatusOK, settingsview.Delivery(webhook, delivery, string(body)))
}

func postedWebhook(c echo.Context) webhooks.Input {
	input := webhooks.Input{Name: posted(c, "name"), URL: posted(c, "url"), Events: []webhook.NoticeKind{}}
	for _, kind := range c.Request().PostForm["events"] {
		input.Events = append(input.Events, webhook.NoticeKind(kind))
	}
	return input
}

func (h Webhooks) list(c echo.Context, d settingsview.WebhooksData) (err error) {
	if d.All, err = h.Webhooks.List(c.Request().Context()); err != nil {
		return err
	}
	return show(c, d.Form, settingsview.Webhooks(d))
}

func (h Webhooks) show(c echo.Context, d settingsview.WebhookData) (err error) {
	ctx := c.Request().Context()
	if d.Webhook, err = h.Webhooks.Get(ctx, c.Param("id")); err != nil {
		return err
	}
	page, err := h.Webhooks.Deliveries(ctx, d.ID, db.DeliveryFilter{
		State: webhook.DeliveryState(c.QueryParam("state")), Search: c.QueryParam("q"), After: c.QueryParam("after"), Limit: pageSize,
	})
	if err != nil {
		return err
	}
	d.Deliveries, d.Listing = page.Items, ui.Listing{Path: settingsview.WebhookPath(d.ID), Query: c.QueryParams(), Next: page.Next}
	return show(c, d.Form, settingsview.Webhook(d))
}
